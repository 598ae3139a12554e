// Stands in for the engine in the pages of `review --html` and `report --html`, and answers from
// what is stored there.

import { hasPlayer, playersLike } from "../ui/names.js";

/** @import { Backend, Coaching, Filter, GameRecord, Listing, MarkedReview, Step, Summary } from "../types.js" */

/**
 * @typedef {object} StoredGame
 * @property {GameRecord} record
 * @property {Summary} summary
 * @property {Step} start
 * @property {() => { review: MarkedReview, lines: Step[][] }} load  The game, and then each better line.
 */

const PAGE = 50;
const NOT_STORED =
  "This page holds the game and its better lines. For other moves, run outflank board.";

/** @implements {Backend} */
export class StoredReviews {
  isReadOnly = true;
  /** @type {Map<string, Step>} Starts by their board line, and other steps by `position + move`. */
  #steps = new Map();
  #games;

  /**
   * @param {StoredGame[]} games
   * @param {Coaching} [coaching]
   */
  constructor(games, coaching) {
    this.#games = games;
    this.coaching = coaching;
    for (const { record, start } of games) this.#steps.set(record.start ?? "", start);
  }

  /** @type {(type: string, fields: any) => Promise<any>} */
  ask = async (type, fields) => {
    if (type === "summary") return this.#find(fields).summary;
    if (type !== "line") throw new Error(NOT_STORED);
    const { start, moves } = /** @type {GameRecord} */ (fields);
    const steps = [this.#steps.get(start ?? "") ?? { position: start }];
    for (const move of moves.match(/../g) ?? []) {
      const step = this.#steps.get(steps[steps.length - 1].position + move);
      if (!step) throw new Error(NOT_STORED);
      steps.push(step);
    }
    return steps;
  };

  /** @type {(type: string, fields: any) => Promise<any>} */
  run = async (type, fields) => {
    if (type === "weights") return "";
    if (type === "players")
      return playersLike(
        this.#games.map(({ record }) => record),
        fields.like,
      );
    if (type === "games") return this.#list(fields);
    if (type === "examine") return { review: this.#find(fields.record).load().review };
    throw new Error(NOT_STORED);
  };

  /**
   * Finds a game, and learns its lines. A page may have thousands, so they are read only now.
   * @param {GameRecord} wanted
   */
  #find({ start, moves, result }) {
    const alike = this.#games.filter(
      ({ record }) => record.moves === moves && record.start === start,
    );
    const game = alike.find(({ record }) => record.result === result) ?? alike[0];
    if (!game) throw new Error(NOT_STORED);
    for (const line of alike.flatMap((it) => it.load().lines)) {
      for (const [index, step] of line.slice(1).entries()) {
        this.#steps.set(line[index].position + step.move, step);
      }
    }
    return game;
  }

  /**
   * @param {Filter} filter
   * @returns {Listing}
   */
  #list({ player = "", date = "", result = "", offset = 0 }) {
    const all = this.#games.map(({ record, summary }, at) => ({ number: at + 1, record, summary }));
    const isPlayers = hasPlayer(player);
    const matching = all.filter(
      ({ record }) =>
        isPlayers(record) &&
        (record.date ?? "").includes(date.trim()) &&
        (record.result ?? "").startsWith(result),
    );
    const games = matching.slice(offset, offset + PAGE);
    const counts = { total: all.length, matching: matching.length, refused: 0, repeats: 0 };
    return { name: "Reviewed games", games, refusals: [], isOpen: true, ...counts };
  }
}
