// Results and edits that a page had begun to save when it closed. As with a game's changes, they go to
// `localStorage`, and the next page applies them. Applied twice, they do nothing more.

import { newId } from "../game/saved.js";
import { attempt } from "../storage/settings.js";

/** @import { Color, JournalEntry, RepertoireEdit } from "../types.js" */

/** @typedef {{ entries: JournalEntry[] } | { color: Color, edit: RepertoireEdit }} Work */

const PREFIX = "outflank.unfinished.";

export class Unfinished {
  /** @type {Set<Work>} */
  #works = new Set();
  #apply;

  /** @param {(work: Work) => Promise<unknown>} apply */
  constructor(apply) {
    const key = PREFIX + newId();
    this.#apply = apply;
    addEventListener("pagehide", () => {
      const works = [...this.#works];
      if (works.length) attempt(() => localStorage.setItem(key, JSON.stringify(works)));
    });
    // Back can revive a closed page, which then goes on saving.
    addEventListener("pageshow", () => attempt(() => localStorage.removeItem(key)));
    addEventListener("storage", (event) => event.key?.startsWith(PREFIX) && this.recover());
  }

  /**
   * @template T
   * @param {Work} work
   * @param {Promise<T>} saving
   */
  hold(work, saving) {
    this.#works.add(work);
    return saving.finally(() => this.#works.delete(work));
  }

  /** Applies what closed pages have left. */
  async recover() {
    const keys = attempt(() => Object.keys(localStorage)) ?? [];
    for (const key of keys.filter((it) => it.startsWith(PREFIX))) {
      /** @type {Work[]} */
      const works = attempt(() => JSON.parse(localStorage[key])) ?? [];
      const applying = works.map(this.#apply);
      // This page holds them now.
      localStorage.removeItem(key);
      await Promise.all(applying);
    }
  }
}
