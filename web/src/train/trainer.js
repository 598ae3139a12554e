// Between the Train tab, the store and the engine. Before each task the engine is given what the store
// has now.

import { EngineGone } from "../engine/engine.js";
import { COLORS } from "../game/cells.js";
import { Unfinished } from "./unfinished.js";

/** @import { Engine } from "../engine/engine.js" */
/** @import { Store } from "../storage/store.js" */
/** @import { Training } from "../storage/backup.js" */
/** @import { Color, JournalEntry, RepertoireEdit, TrainingTasks } from "../types.js" */

/** A message to the server has a limit. */
const ENTRIES_PER_JOB = 20_000;
const MILLISECONDS_PER_DAY = 86_400_000;

/** In days since 1970, by the local calendar. */
export function dayNumber() {
  const now = new Date();
  return Date.UTC(now.getFullYear(), now.getMonth(), now.getDate()) / MILLISECONDS_PER_DAY;
}

export class Trainer {
  /** They count the changes, so that what was learnt before one can be dropped. */
  versions = { repertoires: 0, journal: 0 };
  /** @type {{ [color in Color]?: string }} Why a stored repertoire cannot be read. */
  faults = {};
  /** How many entries of the journal cannot. */
  unreadable = 0;
  /** @type {{ color: Color, was: string, text: string }[]} The edits that can be undone. */
  edits = [];
  /** @type {{ version?: number, texts: { [color in Color]?: string }, last: number }} */
  #given = { texts: {}, last: 0 };
  /** @type {Promise<Record<Color, string>> | undefined} They may be long, so they are read anew only when in doubt. */
  #stored;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #unfinished = new Unfinished((work) =>
    "entries" in work ? this.note(work.entries) : this.edit(work.color, work.edit),
  );
  #app;

  /** @param {{ engine: Engine, store: Store, render(): void, isReadOnly: boolean }} app */
  constructor(app) {
    this.#app = app;
    const doubt = () => {
      this.#stored = undefined;
      this.#changed("journal");
    };
    app.store.training.onChangeElsewhere = doubt;
    // A tab that is out of sight may miss a message, or the end of the day.
    document.addEventListener("visibilitychange", doubt);
    if (!app.isReadOnly) this.#unfinished.recover();
  }

  /**
   * @template {keyof TrainingTasks} T
   * @param {T} task
   * @param {TrainingTasks[T][0]} fields
   * @param {AbortSignal} [signal]
   */
  async run(task, fields, signal) {
    await this.#inTurn(() => this.#sync());
    return this.#send(task, fields, signal);
  }

  /**
   * Applies an edit to the stored repertoire.
   * @param {Color} color
   * @param {RepertoireEdit} edit
   * @returns {Promise<{ added: number, isChanged: boolean }>} `added` counts positions to learn.
   */
  edit(color, edit) {
    const saving = this.#inTurn(async () => {
      for (;;) {
        await this.#sync();
        if (this.faults[color]) throw new Error("the stored repertoire cannot be read.");
        const { texts } = this.#given;
        const was = texts[color] ?? "";
        const { text, added } = await this.#send("edit", { color, edit });
        texts[color] = text;
        if (text === was) return { added, isChanged: false };
        if (!(await this.#replace(color, was, text))) continue;
        this.edits.push({ color, was, text });
        this.#changed("repertoires");
        return { added, isChanged: true };
      }
    });
    return this.#unfinished.hold({ color, edit }, saving);
  }

  async undo() {
    await this.#inTurn(async () => {
      const last = this.edits.pop();
      const isDone = last && (await this.#replace(last.color, last.text, last.was));
      this.#changed("repertoires");
      if (last && !isDone) throw new Error("Another tab has changed the repertoire since.");
    });
  }

  /**
   * Adds to the journal what has just happened, unless an entry has a time of its own.
   * @param {Partial<JournalEntry>[]} events
   */
  async note(events) {
    const now = { time: Date.now(), day: dayNumber() };
    const entries = events.map((it) => /** @type {JournalEntry} */ ({ ...now, ...it }));
    const added = await this.#unfinished.hold({ entries }, this.#app.store.training.note(entries));
    if (added) this.#changed("journal");
    return added;
  }

  /**
   * Adds what a backup has and this browser lacks, and says whether there was any.
   * @param {Training} training
   */
  async restore({ repertoires, journal }) {
    const stored = await this.#app.store.training.repertoires();
    let isChanged = (await this.note(journal)) > 0;
    for (const [color, text] of repertoires.filter(([it, text]) => text && text !== stored[it])) {
      const data = base64(text);
      isChanged = (await this.edit(color, { name: "merge", data })).isChanged || isChanged;
    }
    return isChanged;
  }

  /** @type {Store["training"]["replace"]} */
  #replace = (color, was, text) => {
    this.#stored = undefined;
    return this.#app.store.training.replace(color, was, text);
  };

  async #sync() {
    const { engine, store } = this.#app;
    // A program that has been restarted knows nothing.
    if (this.#given.version !== engine.fileVersion) {
      [this.#given, this.unreadable] = [{ version: engine.fileVersion, texts: {}, last: 0 }, 0];
    }
    const given = this.#given;
    this.#stored ??= store.training.repertoires();
    const [texts, { entries, last }] = await Promise.all([
      this.#stored,
      store.training.journal(given.last),
    ]);
    for (const color of COLORS.filter((it) => texts[it] !== given.texts[it])) {
      this.faults[color] = await this.#load(color, texts[color]);
      if (given.texts[color] !== undefined) this.#changed("repertoires");
      given.texts[color] = texts[color];
    }
    while (entries.length > 0) {
      const part = entries.splice(0, ENTRIES_PER_JOB);
      this.unreadable += await this.#send("journal", { entries: part });
    }
    given.last = last;
  }

  /**
   * Gives the cause, if the engine refuses it.
   * @param {Color} color
   * @param {string} text
   */
  async #load(color, text) {
    try {
      await this.#send("load", { color, text });
    } catch (error) {
      if (error instanceof EngineGone) throw error;
      await this.#send("load", { color, text: "" });
      return /** @type {Error} */ (error).message;
    }
  }

  /** @type {<T extends keyof TrainingTasks>(task: T, fields: TrainingTasks[T][0], signal?: AbortSignal) => Promise<TrainingTasks[T][1]>} */
  #send = (task, fields, signal) =>
    /** @type {Promise<any>} */ (this.#app.engine.run("train", { task, ...fields }, { signal }));

  /** @param {keyof Trainer["versions"]} what */
  #changed(what) {
    this.versions[what]++;
    this.#app.render();
  }

  /**
   * @template T
   * @param {() => Promise<T>} work
   */
  #inTurn(work) {
    const done = this.#queue.then(work);
    this.#queue = done.catch(() => {});
    return done;
  }
}

/** @param {string} text */
function base64(text) {
  return btoa(Array.from(new TextEncoder().encode(text), (it) => String.fromCharCode(it)).join(""));
}
