import { asMessage } from "./formats.js";
import { positionOf } from "./game.js";
import { GameIndex } from "./generated/rules.js";
import { refuse } from "./options.js";
import { start } from "./runtime.js";

/** @import { RecordLike } from "./formats.js" */
/** @import { GameLike } from "./game.js" */
/** @import { Color, Exploration } from "./messages.js" */

/** @typedef {number | string | Date} Day  A date, or just a year. */

/** Games, searched by position in any orientation and by any order of moves. */
export class Explorer {
  /** @param {RecordLike | Iterable<RecordLike>} games */
  constructor(games = []) {
    start();
    /** @private */
    this.index = new GameIndex();
    this.add(games);
  }

  /**
   * Adds one game or many, such as those that `read` yields.
   * @param {RecordLike | Iterable<RecordLike>} games
   */
  add(games) {
    const isMany = typeof games === "object" && Symbol.iterator in games;
    for (const game of isMany ? games : [games]) this.ask("add", { record: asMessage(game) });
  }

  /** @returns {number} How many games have been added. */
  get size() {
    return this.ask("size", {});
  }

  /**
   * What was played in a position, the most played move first.
   * @param {GameLike} game
   * @param {{ player?: string, color?: Color, since?: Day, until?: Day }} filter
   * @returns {Exploration}
   */
  explore(game = "", { player, color, since, until, ...unknown } = {}) {
    refuse(unknown);
    if (color && !player) throw new TypeError("color needs a player");
    const position = positionOf(game);
    return this.ask("explore", { position, player, color, since: day(since), until: day(until) });
  }

  /**
   * @private
   * @param {string} type
   * @param {object} fields
   */
  ask(type, fields) {
    return JSON.parse(this.index.answer(JSON.stringify({ type, ...fields })));
  }
}

/** @param {Day | undefined} date  A `Date` stands for its day in UTC. */
function day(date) {
  return date instanceof Date ? date.toISOString().slice(0, 10) : date?.toString();
}
