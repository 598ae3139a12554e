// Reviews, each made once. Review and Coach share them, so a puzzle agrees with its game's review.

/** @import { Store } from "../storage/store.js" */
/** @import { Color, Control, GameRecord, KeptReview } from "../types.js" */
/** @import { Engine } from "./engine.js" */

/**
 * @param {string | null | undefined} start
 * @param {string} moves
 * @param {boolean} xot
 */
export function reviewKey(start, moves, xot) {
  return [start, moves, xot && "xot"].filter(Boolean).join(" ");
}

export class Reviews {
  /** @type {{ version: number, name: string } | undefined} */
  #maker;
  #engine;
  #store;

  /**
   * @param {Engine} engine
   * @param {Store} store
   */
  constructor(engine, store) {
    this.#engine = engine;
    this.#store = store;
  }

  /**
   * The cached review of a game, or else a new one. A review made with other weights is redone.
   * @param {GameRecord & { xot: boolean }} record
   * @param {Control<number> & { signal: AbortSignal, onOutdated?: (kept: KeptReview) => void }} control
   * @returns {Promise<KeptReview>}
   */
  async of({ start, moves, xot }, { onOutdated, ...control }) {
    const key = reviewKey(start, moves, xot);
    const kept = await this.#store.review(key);
    if (kept && !this.#engine.isUp) return kept;
    const weights = await this.#weights();
    if (kept?.weights === weights) return kept;
    if (kept) onOutdated?.(kept);
    const fields = () => ({ record: { start, moves, xot } });
    const made = {
      key,
      weights,
      puzzles: {},
      ...(await this.#engine.runLong("examine", fields, control)),
    };
    await this.#store.keepReviews([made]);
    return made;
  }

  /**
   * The puzzles from the moves that one side missed.
   * @param {GameRecord} record
   * @param {KeptReview} kept
   * @param {Color} color
   * @param {AbortSignal} signal
   */
  async puzzles({ start, moves }, kept, color, signal) {
    const known = kept.puzzles[color];
    if (known) return known;
    const fields = () => ({ record: { start, moves }, searches: kept.searches, color });
    const found = await this.#engine.runLong("missed", fields, { signal });
    await this.#store.keepReviews([{ ...kept, puzzles: { ...kept.puzzles, [color]: found } }]);
    return found;
  }

  /** A program that has been restarted may have other weights. */
  async #weights() {
    const version = this.#engine.fileVersion;
    if (this.#maker?.version !== version) {
      this.#maker = { version, name: await this.#engine.run("weights", {}) };
    }
    return this.#maker.name;
  }
}
