// The edits of the open game that can be undone. Each browser tab keeps its own through a reload.

import { readJson, writeJson } from "../storage/web-storage.js";

/** @import { SavedGame } from "../types.js" */

/** @typedef {{ earlier: SavedGame, later: SavedGame, at: string }} Edit */

const KEY = "outflank.edits";
/** An edit holds two copies of its game, and must leave `sessionStorage` room for the view. */
const MOST_KEPT_CHARACTERS = 1_000_000;

export class Edits {
  /** @type {Edit[]} */
  #edits = readJson("sessionStorage", KEY) ?? [];

  /**
   * Those of a game, the latest last.
   * @param {string} id
   */
  of(id) {
    return this.#edits.filter(({ later }) => later.id === id);
  }

  /** @param {Edit} edit */
  add(edit) {
    this.#keep([...this.#edits, edit]);
  }

  /** @param {Edit} edit */
  remove(edit) {
    this.#keep(this.#edits.filter((it) => it !== edit));
  }

  /** @param {Edit[]} edits */
  #keep(edits) {
    this.#edits = edits;
    let room = MOST_KEPT_CHARACTERS;
    const tooOld = edits.findLastIndex((edit) => {
      room -= JSON.stringify(edit).length;
      return room < 0;
    });
    writeJson("sessionStorage", KEY, edits.slice(tooOld + 1));
  }
}
