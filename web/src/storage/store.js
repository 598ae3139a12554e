// What the browser keeps: games with their studies, reviews, the files that are open, and training.
//
// Every later release must open these. `web/test/fixtures` has a sample of each version.

import { holds, isBlank, newId, outgrows } from "../game/saved.js";
import { Database, descending, result } from "./database.js";
import { TrainingStore } from "./training-store.js";

/** @import { Jobs, KeptReview, SavedGame } from "../types.js" */

/** Open files are only copies of the user's own, so the oldest sets can be dropped. */
const MOST_FILE_SETS = 8;
/** What is announced in place of a game's id, when training has changed. */
const TRAINING = "*training";

export class Store {
  /** @type {(id: string) => void} */
  onChangeElsewhere = () => {};
  #database;
  #channel = new BroadcastChannel("outflank");
  /** How many reads and writes have failed. */
  failures = 0;
  #hasAskedToPersist = false;
  #onStatus;

  /**
   * @param {boolean} isTemporary  Whether nothing is to outlast the page.
   * @param {(failure: Error | null) => void} onStatus  Told how each attempt to save has gone.
   */
  constructor(isTemporary, onStatus) {
    this.#database = isTemporary ? undefined : new Database();
    this.#onStatus = onStatus;
    this.training = new TrainingStore(this.#read, this.#write, () => this.#announce(TRAINING));
    this.#channel.onmessage = ({ data }) => {
      if (data === TRAINING) this.training.onChangeElsewhere();
      else if (!isTemporary) this.onChangeElsewhere(data);
    };
  }

  /**
   * @param {string} id
   * @returns {Promise<SavedGame | null | undefined>} Null if there is none, undefined on a failure.
   */
  game(id) {
    return this.#read("games", async (games) => (await result(games.get(id))) ?? null);
  }

  /**
   * The games that pass a test, the latest first, and how many there are in all.
   * @param {number} most
   * @param {(saved: SavedGame) => boolean} [isWanted]
   */
  async latest(most, isWanted) {
    const found = await this.#read("games", async (rows) => {
      const [total, index] = [await result(rows.count()), rows.index("updated")];
      /** @type {SavedGame[]} */
      const games = [];
      // `getAll` is faster for a full scan, and a cursor for the first few.
      if (isWanted || most >= total) {
        const all = (await result(index.getAll())).reverse();
        return { total, games: all.filter(isWanted ?? Boolean).slice(0, most) };
      }
      for await (const saved of descending(index)) if (games.push(saved) >= most) break;
      return { total, games };
    });
    return found ?? { total: 0, games: [] };
  }

  /**
   * Applies a change to the stored game, in one transaction. It is applied to `draft` if there is
   * no stored one: the game is blank, has been deleted, or the browser cannot save.
   * @param {SavedGame} draft
   * @param {(saved: SavedGame) => SavedGame} apply
   */
  async change(draft, apply) {
    const outcome = await this.#write("games", async (games) => {
      /** @type {SavedGame | undefined} */
      const stored = await result(games.get(draft.id));
      const [earlier, later] = [stored ?? draft, apply(stored ?? draft)];
      const isWritten = later !== earlier && (Boolean(stored) || !isBlank(later));
      if (isWritten) games.put(later);
      return { earlier, later, isSaved: isWritten || Boolean(stored) };
    });
    if (outcome?.isSaved && outcome.later !== outcome.earlier) this.#announce(draft.id);
    return outcome ?? { earlier: draft, later: apply(draft), isSaved: false };
  }

  /**
   * Saves games, and replaces none. If an id is taken, the added game is skipped when a stored one
   * has all of it, and otherwise gets a new id.
   * @param {SavedGame[]} added
   * @param {boolean} isRecord  Whether to look for such a stored game even if the id is free.
   * @returns {Promise<{ saved: SavedGame, isNew: boolean }[] | undefined>} Undefined if saving fails.
   */
  async add(added, isRecord = false) {
    const outcomes = await this.#write("games", async (games) => {
      const outcomes = [];
      for (const saved of added) {
        /** @type {SavedGame | undefined} */
        const namesake = await result(games.get(saved.id));
        /** @type {SavedGame[]} */
        const alike =
          namesake || isRecord ? await result(games.index("moves").getAll(saved.game.moves)) : [];
        const same =
          namesake && outgrows(namesake, saved) ? namesake : alike.find((it) => holds(it, saved));
        const kept = same ?? (namesake ? { ...saved, id: newId() } : saved);
        if (!same) games.add(kept);
        outcomes.push({ saved: kept, isNew: !same });
      }
      return outcomes;
    });
    for (const { saved, isNew } of outcomes ?? []) if (isNew) this.#announce(saved.id);
    return outcomes;
  }

  /**
   * Deletes a game, and returns it as it was last.
   * @param {string} id
   * @returns {Promise<SavedGame | undefined>}
   */
  async remove(id) {
    const removed = await this.#write("games", async (games) => {
      const saved = await result(games.get(id));
      games.delete(id);
      return saved;
    });
    this.#channel.postMessage(id);
    return removed;
  }

  /**
   * @param {string} key
   * @returns {Promise<KeptReview | undefined>}
   */
  review(key) {
    return this.#read("reviews", (reviews) => result(reviews.get(key)));
  }

  async reviewKeys() {
    return new Set(await this.#read("reviews", (reviews) => result(reviews.getAllKeys())));
  }

  /** @param {KeptReview[]} kept */
  keepReviews(kept) {
    return this.#write("reviews", (reviews) =>
      Promise.all(kept.map((it) => result(reviews.put(it)))),
    );
  }

  /**
   * @param {string} id
   * @returns {Promise<Jobs["open"][0] | undefined>}
   */
  files(id) {
    return this.#read("files", async (sets) => (await result(sets.get(id)))?.files);
  }

  /**
   * @param {string} id
   * @param {Jobs["open"][0]} files
   */
  keepFiles(id, files) {
    return this.#write("files", async (sets) => {
      sets.put({ id, opened: Date.now(), files });
      const oldestFirst = await result(sets.index("opened").getAllKeys());
      for (const old of oldestFirst.slice(0, -MOST_FILE_SETS)) sets.delete(old);
    });
  }

  /** @param {string} id */
  #announce(id) {
    this.#channel.postMessage(id);
    // Without this, a browser may erase a site's storage. Some prompt, so ask only once it is used.
    if (!this.#hasAskedToPersist) navigator.storage?.persist();
    this.#hasAskedToPersist = true;
  }

  /** @type {<T>(...args: Parameters<typeof Database.prototype.read<T>>) => Promise<T | undefined>} */
  #read = async (table, work) => this.#database?.read(table, work).catch(this.#fail);

  /** @type {<T>(...args: Parameters<typeof Database.prototype.write<T>>) => Promise<T | undefined>} */
  #write = async (table, work) => {
    try {
      const outcome = await this.#database?.write(table, work);
      // Saving a review or open files does not show that the user's own work is safe again.
      if (table !== "reviews" && table !== "files") this.#onStatus(null);
      return outcome;
    } catch (error) {
      return this.#fail(error);
    }
  };

  /**
   * The browser's storage may be full or turned off. The page then goes on without it.
   * @param {unknown} error
   */
  #fail = (error) => {
    if (!(error instanceof DOMException)) throw error;
    this.failures++;
    this.#onStatus(error);
    return undefined;
  };
}
