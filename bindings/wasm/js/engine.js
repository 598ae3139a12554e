import { downloadAll } from "./assets.js";
import { EngineWorker } from "./engine-worker.js";
import { asMessage } from "./formats.js";
import { asGame, positionOf } from "./game.js";
import { MOST, refuse, split, whole } from "./options.js";

/** @import { LoadProgress } from "./assets.js" */
/** @import { RecordLike } from "./formats.js" */
/** @import { GameLike } from "./game.js" */
/** @import { Analysis, Color, Control, Level, Limits } from "./messages.js" */

/** @typedef {Omit<Limits, "clock"> & Control<number> & { exact?: number, xot?: boolean }} ReviewOptions */

/** An engine in a worker of its own. It does one search at a time, in the order of the calls. */
export class Engine {
  #worker;
  #assets;

  /**
   * @param {object} options
   * @param {number} [options.hash]  The transposition table, in megabytes. The default is 64.
   * @param {number} [options.threads]  WebAssembly searches on one.
   * @param {string | URL} [options.assets]  A folder with the package's `js/generated/*.bin`.
   */
  constructor({ hash = 64, threads = 1, assets, ...unknown } = {}) {
    refuse(unknown);
    if (threads !== 1) throw new RangeError("an engine has one thread: make several engines");
    if (!Number.isInteger(hash) || hash < 1) throw new RangeError("hash is megabytes, at least 1");
    this.#worker = new EngineWorker(hash, assets);
    this.#assets = assets;
  }

  /**
   * Downloads all that searches need. Otherwise each file waits for the first search that needs it.
   * @param {{ onProgress?: (progress: LoadProgress) => void }} options
   */
  async load({ onProgress, ...unknown } = {}) {
    refuse(unknown);
    return downloadAll(this.#assets, onProgress);
  }

  /**
   * Scores the best move, or the best `multipv`. Earlier searches have no effect on the result.
   * A `depth` of 0 gives the static evaluation, with no move.
   * @param {GameLike} game
   * @param {Limits & Control<Analysis> & { multipv?: number | "all" }} options
   */
  async analyze(game, { multipv = 1, ...options } = {}) {
    const position = positionOf(game);
    const lines = multipv === "all" ? MOST : whole("multipv", multipv, 1, MOST);
    const isStatic = options.depth === 0 && lines === 1;
    const { limits, control } = split(isStatic ? { ...options, depth: undefined } : options);
    if (isStatic) return this.#worker.run("evaluate", { position });
    return this.#worker.run("analyze", { position, limits, lines, afresh: true }, control);
  }

  /**
   * Proves the final score.
   * @param {GameLike} game
   * @param {Control<Analysis>} options
   */
  async solve(game, { signal, onProgress, ...unknown } = {}) {
    refuse(unknown);
    return this.#worker.run("solve", { position: positionOf(game) }, { signal, onProgress });
  }

  /**
   * The move to play at a level: a square, or `pass`.
   * @param {GameLike} game
   * @param {Limits & Control<Analysis> & { level?: Level, seed?: number, book?: boolean }} options
   */
  async chooseMove(game, { level = "max", seed, book, ...options } = {}) {
    const { limits, control } = split(options);
    if (seed != null && !(Number.isInteger(seed) && seed >= 0 && seed < 2 ** 64)) {
      throw new RangeError(`seed must be a whole number from 0 to 2 ** 64 - 1, not ${seed}`);
    }
    const fields = { position: asGame(game).position, limits, level: String(level), seed, book };
    return this.#worker.run("choose", fields, control);
  }

  /**
   * A move to suggest, with sentences that say why. It is null if the side to move has no square.
   * @param {GameLike} game
   */
  async hint(game) {
    return this.#worker.run("hint", { position: positionOf(game) });
  }

  /**
   * The opening book's moves, best first.
   * @param {GameLike} game
   */
  async bookMoves(game) {
    return this.#worker.run("book", { position: positionOf(game) });
  }

  /**
   * What each move lost, and why. The limits are for each position, and progress is the number of
   * moves left. A stopped review is rejected.
   * @param {RecordLike} game
   * @param {ReviewOptions} options
   */
  async review(game, options = {}) {
    const { fields, control } = reviewing(game, options);
    return this.#worker.run("review", fields, control);
  }

  /**
   * The positions of a game in which one move alone wins or holds. It reviews the game first.
   * @param {RecordLike} game
   * @param {ReviewOptions & { color?: Color, missed?: boolean }} options  `color` keeps one side's
   *   puzzles, and `missed` those that the player got wrong.
   */
  async puzzles(game, { color, missed = false, ...options } = {}) {
    const { fields, control } = reviewing(game, options);
    return this.#worker.run("gamePuzzles", { ...fields, color, missed }, control);
  }

  /** Stops every search that runs or waits. Each gives what it has found so far. */
  stop() {
    this.#worker.stop();
  }

  /** Frees the worker and its memory, and rejects its searches. */
  close() {
    this.#worker.close();
  }
}

/**
 * @param {RecordLike} game
 * @param {ReviewOptions} options
 */
function reviewing(game, { exact, xot, ...options }) {
  const { limits, control } = split(options);
  const record = xot === undefined ? asMessage(game) : { ...asMessage(game), xot };
  const fields = { record, limits, exact: whole("exact", exact, 0, MOST) };
  return { fields, control };
}
