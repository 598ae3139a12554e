// Runs down the time of the side to move, and reports what is left so that it can be saved.

/** @import { Color } from "../types.js" */

/** @typedef {{ id: string, from: string, color: Color }} Turn  A game, its moves, and who is next. */

const MILLISECONDS_BETWEEN_TICKS = 100;
/** If the page crashes, the player gets back at most this much time. */
const MILLISECONDS_BETWEEN_REPORTS = 1000;

export class Clock {
  /** @type {{ turn: Turn, deadline: number, report: (left: number) => void } | undefined} */
  #running;
  #timer = 0;
  #onTick;

  /** @param {() => void} onTick */
  constructor(onTick) {
    this.#onTick = onTick;
  }

  /**
   * The seconds that a side has left, if its clock runs.
   * @param {Color} color
   */
  left(color) {
    if (this.#running?.turn.color !== color) return undefined;
    return Math.max(0, (this.#running.deadline - performance.now()) / 1000);
  }

  /**
   * Starts the clock of a turn, unless it is running.
   * @param {Turn} turn
   * @param {number} seconds
   * @param {(left: number) => void} report  Called now and then, at zero, and on a stop.
   */
  run(turn, seconds, report) {
    if (JSON.stringify(turn) === JSON.stringify(this.#running?.turn)) return;
    this.stop();
    let reportedAt = performance.now();
    this.#running = { turn, deadline: reportedAt + 1000 * seconds, report };
    this.#timer = setInterval(() => {
      const left = this.left(turn.color) ?? 0;
      if (left === 0) clearInterval(this.#timer);
      if (left === 0 || performance.now() - reportedAt >= MILLISECONDS_BETWEEN_REPORTS) {
        reportedAt = performance.now();
        report(left);
      }
      this.#onTick();
    }, MILLISECONDS_BETWEEN_TICKS);
  }

  stop() {
    const running = this.#running;
    const left = running && this.left(running.turn.color);
    this.#running = undefined;
    clearInterval(this.#timer);
    if (left !== undefined) running?.report(left);
  }
}
