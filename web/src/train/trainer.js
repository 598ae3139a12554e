// Connects the Train tab, the store and the engine. It syncs the engine before each task.

import { EngineGone } from "../engine/engine.js";
import { Queue } from "../engine/queue.js";
import { COLORS } from "../game/cells.js";
import { CannotSave } from "../storage/training-store.js";
import { Unsaved } from "../storage/unsaved.js";

/** @import { Engine } from "../engine/engine.js" */
/** @import { Store } from "../storage/store.js" */
/** @import { Training } from "../storage/backup.js" */
/** @import { Color, JournalEntry, RepertoireEdit, TrainingTasks } from "../types.js" */

/** @typedef {{ entries: JournalEntry[] } | { color: Color, edit: RepertoireEdit }} Change */
/** @typedef {{ color: Color, was: string, text: string }} MadeEdit  The texts before and after. */

/** Keeps a message to the server under its size limit. */
const ENTRIES_PER_JOB = 20_000;
const MILLISECONDS_PER_DAY = 86_400_000;

/** In days since 1970, by the local calendar. */
export function dayNumber() {
  const now = new Date();
  return Date.UTC(now.getFullYear(), now.getMonth(), now.getDate()) / MILLISECONDS_PER_DAY;
}

export class Trainer {
  /** Each grows with every change, which makes cached replies stale. */
  versions = { repertoires: 0, journal: 0 };
  /** @type {{ [color in Color]?: string }} Why a stored repertoire cannot be read. */
  faults = {};
  /** How many entries of the journal cannot be read. */
  unreadable = 0;
  /** @type {MadeEdit[]} The edits that can be undone, the latest last. */
  edits = [];
  /**
   * What the engine has been given. `last` is the key of the journal's last entry.
   * @type {{ restarts: number, texts: { [color in Color]?: string }, last: number }}
   */
  #given = { restarts: 0, texts: {}, last: 0 };
  /** @type {Promise<Record<Color, string>> | undefined} Cached, since they may be long. */
  #stored;
  #queue = new Queue();
  /** @type {Unsaved<Change>} */
  unsaved = new Unsaved("training", (change) => this.#applyUnsaved(change));
  #app;

  /** @param {{ engine: Engine, store: Store, render(): void }} app */
  constructor(app) {
    this.#app = app;
    const reread = () => {
      this.#stored = undefined;
      this.#changed("journal");
    };
    app.store.training.onChangeElsewhere = reread;
    // A tab that is out of sight may miss a message, or the end of the day.
    document.addEventListener("visibilitychange", reread);
  }

  /**
   * @template {keyof TrainingTasks} T
   * @param {T} task
   * @param {TrainingTasks[T][0]} fields
   * @param {AbortSignal} [signal]
   */
  async run(task, fields, signal) {
    await this.#queue.add(() => this.#sync());
    return this.#send(task, fields, signal);
  }

  /**
   * Applies an edit to the stored repertoire.
   * @param {Color} color
   * @param {RepertoireEdit} edit
   * @returns {Promise<{ added: number, made?: MadeEdit }>} `added` counts positions to learn. There
   *   is no `made` if nothing has changed.
   */
  edit(color, edit) {
    const saving = this.#queue.add(async () => {
      for (;;) {
        await this.#sync();
        if (this.faults[color]) throw new Error("the stored repertoire cannot be read.");
        const { texts, restarts } = this.#given;
        const was = texts[color] ?? "";
        const { text, added } = await this.#send("edit", { color, edit });
        // If the engine restarted meanwhile, it edited an empty repertoire, so try again.
        if (restarts !== this.#app.engine.restarts) continue;
        texts[color] = text;
        if (text === was) return { added };
        if (!(await this.#replace(color, was, text))) continue;
        const made = { color, was, text };
        this.edits.push(made);
        this.#changed("repertoires");
        return { added, made };
      }
    });
    // Each proposal adds more lines, so it must not be repeated.
    return edit.name === "propose" ? saving : this.unsaved.hold({ color, edit }, saving);
  }

  /**
   * Saves a comment, or while the engine is away keeps it until that is back.
   * @param {Color} color
   * @param {Extract<RepertoireEdit, { name: "comment" }>} edit
   */
  async comment(color, edit) {
    /** @type {(earlier?: Change) => Change} */
    const joined = (earlier) => {
      const first = earlier && "edit" in earlier ? earlier.edit : edit;
      return { color, edit: { ...edit, was: "was" in first ? first.was : edit.was } };
    };
    await this.edit(color, edit).catch((error) => {
      const isKept =
        error instanceof EngineGone && this.unsaved.postpone(color + edit.position, joined);
      if (!isKept) throw error;
    });
  }

  /** @param {MadeEdit} [made]  By default, the last edit that is not undone. */
  async undo(made) {
    await this.#queue.add(async () => {
      const last = this.edits.at(-1);
      if (!last || (made && !this.edits.includes(made))) return;
      if (made && made !== last) throw new Error("Undo the later edits of the repertoire first.");
      const isDone = await this.#replace(last.color, last.text, last.was);
      this.edits.pop();
      this.#changed("repertoires");
      if (!isDone) throw new Error("Another tab has changed the repertoire since.");
    });
  }

  /**
   * Adds to the journal what has just happened, unless an entry has a time of its own.
   * @param {Partial<JournalEntry>[]} events
   */
  async note(events) {
    const now = { time: Date.now(), day: dayNumber() };
    const entries = events.map((it) => /** @type {JournalEntry} */ ({ ...now, ...it }));
    const added = await this.unsaved.hold({ entries }, this.#app.store.training.note(entries));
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
      isChanged = Boolean((await this.edit(color, { name: "merge", data })).made) || isChanged;
    }
    return isChanged;
  }

  /** @type {Store["training"]["replace"]} */
  #replace = (color, was, text) => {
    this.#stored = undefined;
    return this.#app.store.training.replace(color, was, text);
  };

  /** @param {Change} change */
  async #applyUnsaved(change) {
    if ("entries" in change) {
      const added = await this.#app.store.training.add(change.entries);
      if (added) this.#changed("journal");
      return added !== undefined;
    }
    try {
      await this.edit(change.color, change.edit);
      return true;
    } catch (error) {
      if (error instanceof EngineGone || error instanceof CannotSave) return false;
      throw error;
    }
  }

  async #sync() {
    const { engine, store } = this.#app;
    if (this.#given.restarts !== engine.restarts) {
      [this.#given, this.unreadable] = [{ restarts: engine.restarts, texts: {}, last: 0 }, 0];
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
   * Loads a repertoire into the engine. If it is refused, loads an empty one and returns the cause.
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
}

/** @param {string} text */
function base64(text) {
  return btoa(Array.from(new TextEncoder().encode(text), (it) => String.fromCharCode(it)).join(""));
}
