// Every move's score in the position on the board, deepening while it is shown.

import { Task } from "./task.js";

/** @import { Analysis, ScoredMove, Step } from "../types.js" */
/** @import { Engine } from "./engine.js" */

/** A search ends after this long, so that a forgotten tab does not run a battery down. */
const SECONDS = 60;
const MOST_REMEMBERED = 2000;
/** The first depths come faster than anyone reads, and drawing each would delay the next click. */
const MILLISECONDS_BETWEEN_DRAWINGS = 200;
/** A delay that lets the move be drawn before the search occupies the cores. */
const MILLISECONDS_BEFORE_SEARCH = 30;

/** @typedef {{ analysis?: Analysis, book: ScoredMove[], seconds: number, isDone: boolean }} Findings */

export class LiveAnalysis {
  /** @type {Map<string, Findings>} By position. */
  #known = new Map();
  #task = new Task();
  #engine;
  #onChange;

  /**
   * @param {Engine} engine
   * @param {() => void} onChange
   */
  constructor(engine, onChange) {
    this.#engine = engine;
    this.#onChange = onChange;
  }

  /**
   * What is known of a position so far.
   * @param {Step} step
   */
  of({ position }) {
    const findings = this.#known.get(position) ?? { book: [], seconds: SECONDS, isDone: false };
    if (this.#known.size > MOST_REMEMBERED) this.#known.clear();
    this.#known.set(position, findings);
    return findings;
  }

  /** @param {Step} step */
  follow(step) {
    const findings = this.of(step);
    if (findings.isDone || step.score !== null || !this.#engine.isUp) return this.stop();
    this.#task.ensure(step.position, (signal) => this.#search(step.position, findings, signal));
  }

  /** @param {Step} step */
  deepen(step) {
    const findings = this.of(step);
    Object.assign(findings, { seconds: 4 * findings.seconds, isDone: false });
    this.#onChange();
  }

  stop() {
    this.#task.cancel();
  }

  /**
   * @param {string} position
   * @param {Findings} findings
   * @param {AbortSignal} signal
   */
  async #search(position, findings, signal) {
    let [timer, drawnAt] = [0, -MILLISECONDS_BETWEEN_DRAWINGS];
    const draw = () => {
      [timer, drawnAt] = [0, performance.now()];
      if (!signal.aborted) this.#onChange();
    };
    const onProgress = (/** @type {Analysis} */ analysis) => {
      // A restarted search repeats depths that were already shown, so skip those.
      if (findings.analysis && effort(analysis) < effort(findings.analysis)) return;
      findings.analysis = analysis;
      timer ||= setTimeout(draw, drawnAt + MILLISECONDS_BETWEEN_DRAWINGS - performance.now());
    };
    await new Promise((resolve) => setTimeout(resolve, MILLISECONDS_BEFORE_SEARCH));
    findings.book = await this.#engine.run("book", { position }, { signal });
    const fields = () => ({ position, limits: { movetime: findings.seconds } });
    onProgress(await this.#engine.runLong("analyze", fields, { signal, onProgress }));
    findings.isDone = true;
    clearTimeout(timer);
    draw();
  }
}

/** @param {Analysis} analysis */
function effort({ depth, confidence }) {
  return depth + (confidence ?? 0);
}
