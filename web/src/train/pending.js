// A reply that a part of the tab waits for. The last one stays on the screen until the next has come.

import { Task } from "../engine/task.js";
import { situation } from "../ui/words.js";

/** @import { App } from "../app.js" */
/** @import { GameRecord, Scene, Step } from "../types.js" */

/** @template T */
export class Pending {
  /** @type {T | undefined} */
  last;
  /** Why the last request failed. */
  refusal = "";
  #wanted = "";
  #answered = "";
  #task = new Task();
  #app;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
  }

  /** The reply, if it is to the last request. */
  get fresh() {
    return this.#answered === this.#wanted ? this.last : undefined;
  }

  /**
   * Starts `work`, unless it has been started with these inputs, files and engine.
   * @param {unknown} inputs
   * @param {(signal: AbortSignal) => Promise<T>} work
   */
  ask(inputs, work) {
    const key = JSON.stringify([inputs, this.#app.engine.fileVersion]);
    this.#wanted = key;
    if (key === this.#answered) return this.stop();
    this.#task.ensure(key, async (signal) => {
      const { value, refusal } = await work(signal).then(
        (value) => ({ value, refusal: "" }),
        (error) => ({ value: undefined, refusal: error.message }),
      );
      if (signal.aborted) return;
      [this.last, this.refusal, this.#answered] = [value, refusal, key];
      this.#app.render();
    });
  }

  stop() {
    this.#task.cancel();
  }
}

/** @extends {Pending<Step[]>} */
export class PendingSteps extends Pending {
  #app;

  /** @param {App} app */
  constructor(app) {
    super(app);
    this.#app = app;
  }

  /** @param {GameRecord} line */
  follow(line) {
    this.ask(line, () => this.#app.engine.ask("line", line));
  }
}

/**
 * The scene for a Train position. Until it arrives, the open game's start is shown, read-only.
 * @param {App} app
 * @param {Step | undefined} given
 * @param {unknown} takesMove
 * @returns {Scene}
 */
export function ownScene(app, given, takesMove) {
  const step = given ?? app.game.root.step;
  const accepts = given && takesMove && app.engine.isUp ? "legal" : "none";
  return { step, status: given ? situation(step) : "", accepts, isOwn: true };
}
