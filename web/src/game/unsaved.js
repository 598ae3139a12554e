// Changes that a page had begun when it closed. The browser aborts their transactions, so they go to
// `localStorage`, which is written at once, and the next page applies them.
//
// The first may have been saved after all. Applied again, a change does nothing or is `Outdated`.

import { attempt } from "../storage/settings.js";
import { changed, Outdated } from "./changes.js";
import { newId } from "./saved.js";

/** @import { Store } from "../storage/store.js" */
/** @import { SavedGame } from "../types.js" */
/** @import { ChangeName } from "./changes.js" */

/** @typedef {{ draft: SavedGame, name: ChangeName, fields: any }} Change */

const PREFIX = "outflank.unsaved.";

export class Unsaved {
  /** @type {Set<Change>} */
  #changes = new Set();
  #key = PREFIX + newId();
  #isClosing = false;
  #store;

  /** @param {Store} store */
  constructor(store) {
    this.#store = store;
    addEventListener("pagehide", () => this.#setClosing(true));
    addEventListener("pageshow", () => this.#setClosing(false));
    addEventListener("storage", ({ key }) => key?.startsWith(PREFIX) && this.recover());
  }

  /**
   * Holds a change until `saving` has settled.
   * @param {Change} change
   * @param {Promise<unknown>} saving
   */
  hold(change, saving) {
    const release = () => this.#changes.delete(change);
    this.#changes.add(change);
    saving.then(release, release);
    if (this.#isClosing) this.#write();
  }

  /** Saves what closed pages have left. */
  async recover() {
    const keys = attempt(() => Object.keys(localStorage)) ?? [];
    for (const key of keys.filter((it) => it.startsWith(PREFIX))) {
      /** @type {Change[]} */
      const changes = attempt(() => JSON.parse(localStorage[key])) ?? [];
      for (const { draft, name, fields } of changes) {
        try {
          await this.#store.change(draft, (saved) => changed(saved, name, fields));
        } catch (error) {
          if (!(error instanceof Outdated)) reportError(error);
        }
        this.#store.onChangeElsewhere(draft.id);
      }
      localStorage.removeItem(key);
    }
  }

  /** @param {boolean} isClosing  Back can revive a closed page, which then goes on saving. */
  #setClosing(isClosing) {
    this.#isClosing = isClosing;
    if (isClosing) this.#write();
    else attempt(() => localStorage.removeItem(this.#key));
  }

  #write() {
    const changes = [...this.#changes];
    if (changes.length) attempt(() => localStorage.setItem(this.#key, JSON.stringify(changes)));
  }
}
