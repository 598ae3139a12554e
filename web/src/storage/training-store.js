// What the browser keeps of training: a repertoire for each colour, and the journal.

import { result } from "./database.js";

/** @import { Color, JournalEntry } from "../types.js" */
/** @import { Table } from "./database.js" */

/**
 * Runs a transaction. The result is undefined if the browser's storage fails.
 * @typedef {<T>(table: Table, work: (rows: IDBObjectStore) => Promise<T>) => Promise<T | undefined>} Transact
 */

export class CannotSave extends Error {
  message = "the browser cannot save the repertoire.";
}

export class TrainingStore {
  onChangeElsewhere = () => {};
  /** @type {JournalEntry[]} Entries that could not be saved. The next `note` tries them again. */
  #unsaved = [];
  #read;
  #write;
  #announce;

  /**
   * @param {Transact} read
   * @param {Transact} write
   * @param {() => void} announce  Tells the other browser tabs of a change.
   */
  constructor(read, write, announce) {
    this.#read = read;
    this.#write = write;
    this.#announce = announce;
  }

  /** @returns {Promise<Record<Color, string>>} Each as SGF, or empty. */
  async repertoires() {
    const rows = (await this.#read("repertoires", (all) => result(all.getAll()))) ?? [];
    return { black: "", white: "", ...Object.fromEntries(rows.map((it) => [it.color, it.text])) };
  }

  /**
   * Compare-and-swap: replaces a repertoire only if its text is still `was`. An edit needs the
   * engine, which a transaction cannot wait for, so the caller redoes it after a conflict.
   * @param {Color} color
   * @param {string} was
   * @param {string} text
   */
  async replace(color, was, text) {
    const isDone = await this.#write("repertoires", async (rows) => {
      const isSame = ((await result(rows.get(color)))?.text ?? "") === was;
      if (isSame) rows.put({ color, text, updated: Date.now() });
      return isSame;
    });
    if (isDone === undefined) throw new CannotSave();
    if (isDone) this.#announce();
    return isDone;
  }

  /**
   * The entries whose keys are above `after`, and the last key.
   * @returns {Promise<{ entries: JournalEntry[], last: number }>}
   */
  async journal(after = 0) {
    const range = IDBKeyRange.lowerBound(after, true);
    const read = (/** @type {IDBObjectStore} */ rows) =>
      Promise.all([result(rows.getAll(range)), result(rows.openKeyCursor(range, "prev"))]);
    const [entries = [], cursor] = (await this.#read("journal", read)) ?? [];
    return { entries: [...entries, ...this.#unsaved], last: Number(cursor?.key ?? after) };
  }

  /**
   * As `add`, but entries that cannot be saved are tried again with the next ones.
   * @param {JournalEntry[]} given
   */
  async note(given) {
    const all = [...this.#unsaved.splice(0), ...given];
    const added = await this.add(all);
    if (added === undefined) this.#unsaved = [...this.#unsaved, ...all];
    return added ?? given.length;
  }

  /**
   * Adds the entries that the journal lacks, and counts them; `undefined` if it cannot be written.
   * A position has one mistake at most.
   * @param {JournalEntry[]} all
   */
  async add(all) {
    const added = await this.#write("journal", async (rows) => {
      const count = (/** @type {JournalEntry} */ { kind, position, time }) => {
        const [first, last] = kind === "mistake" ? [0, Number.MAX_VALUE] : [time, time];
        const range = IDBKeyRange.bound([kind, position, first], [kind, position, last]);
        return result(rows.index("event").count(range));
      };
      const counts = await Promise.all(all.map(count));
      return all.filter((_, at) => counts[at] === 0).map((entry) => rows.add(entry)).length;
    });
    if (added) this.#announce();
    return added;
  }
}
