// Changes that a page was still saving when it closed. The browser aborts their transactions, so
// they go to `localStorage`, which is written at once, and the next page applies them.
//
// A change may have been saved after all, and every open tab applies it, so it must be idempotent.

import { newId } from "../game/saved.js";
import { attempt, localKeys, readJson, writeJson } from "./web-storage.js";

/** @template Change */
export class Unsaved {
  /** @type {Set<Change>} */
  #changes = new Set();
  #isClosing = false;
  #prefix;
  #key;
  #apply;

  /**
   * @param {"games" | "training"} kind
   * @param {(change: Change) => Promise<boolean>} apply  False, if it must be tried again later.
   */
  constructor(kind, apply) {
    this.#prefix = `outflank.unsaved.${kind}.`;
    this.#key = this.#prefix + newId();
    this.#apply = apply;
    addEventListener("pagehide", () => this.#setClosing(true));
    addEventListener("pageshow", () => this.#setClosing(false));
    addEventListener("storage", ({ key, newValue }) => {
      if (newValue && key?.startsWith(this.#prefix)) this.recover();
    });
  }

  /**
   * Holds a change until `saving` has settled.
   * @template T
   * @param {Change} change
   * @param {Promise<T>} saving
   */
  hold(change, saving) {
    const release = () => this.#changes.delete(change);
    this.#changes.add(change);
    saving.then(release, release);
    if (this.#isClosing) this.#write();
    return saving;
  }

  /**
   * Leaves a change for `recover`, in place of an earlier one of that name. False if it cannot.
   * @param {string} name
   * @param {(earlier?: Change) => Change} make
   */
  postpone(name, make) {
    const key = `${this.#key}.${name}`;
    return writeJson("localStorage", key, [make(readJson("localStorage", key)?.[0])]);
  }

  /** Applies the changes that were left. One that throws is reported, and dropped. */
  async recover() {
    for (const key of localKeys(this.#prefix)) {
      /** @type {Change[]} */
      const changes = readJson("localStorage", key) ?? [];
      for (const change of changes) {
        if ((await this.#apply(change).catch(reportError)) === false) return;
      }
      // The closing page may have added more meanwhile, which its next `storage` event brings.
      if (localStorage.getItem(key) === JSON.stringify(changes)) localStorage.removeItem(key);
    }
  }

  /** @param {boolean} isClosing  Back can revive a closed page, which then goes on saving. */
  #setClosing(isClosing) {
    this.#isClosing = isClosing;
    if (isClosing) this.#write();
    else attempt(() => localStorage.removeItem(this.#key));
  }

  #write() {
    if (this.#changes.size > 0) writeJson("localStorage", this.#key, [...this.#changes]);
  }
}
