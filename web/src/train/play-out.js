// An endgame played to its end against perfect defence, and then what each move lost.

import { Task } from "../engine/task.js";
import { cell, mover, SQUARES } from "../game/cells.js";
import { button, fillCard, h } from "../ui/dom.js";
import { disc } from "../ui/icons.js";
import { signed, situation, title } from "../ui/words.js";
import { ownScene, Pending, PendingSteps } from "./pending.js";

/** @import { App } from "../app.js" */
/** @import { Action, MarkedMove, Panel } from "../types.js" */
/** @import { Trying } from "./train-view.js" */

/** @implements {Panel} */
export class PlayOut {
  element = h("div", { class: "card play-out" });
  #app;
  #trying;
  #steps;
  #task = new Task();
  /** @type {Pending<MarkedMove[]>} */
  #review;
  /** @type {number | undefined} After the end, the move before which the board stands. */
  #shown;

  /**
   * @param {App} app
   * @param {Trying} trying
   */
  constructor(app, trying) {
    this.#app = app;
    this.#trying = trying;
    this.#steps = new PendingSteps(app);
    this.#review = new Pending(app);
  }

  get #side() {
    return mover(this.#trying.attempt().endgame.position);
  }

  get #last() {
    return this.#steps.fresh?.at(-1);
  }

  /** Every move's loss, once the game is over. */
  get #reviewed() {
    return this.#last?.outcome && this.#review.fresh;
  }

  update() {
    const [{ engine }, attempt] = [this.#app, this.#trying.attempt()];
    const { position: start, winningMoves } = attempt.endgame;
    const record = { start, moves: attempt.moves };
    const empties = SQUARES.filter((_, index) => !cell(start, index)).length;
    this.#steps.follow(record);
    const last = this.#last;
    const isWon = last?.outcome?.winner === this.#side;
    if (last?.outcome) {
      this.#task.ensure(attempt, () => this.#trying.finish(isWon));
      this.#review.ask(record, async (signal) => {
        return (await engine.run("examine", { record, exact: empties }, { signal })).review.moves;
      });
    } else if (last && mover(last.position) !== this.#side && engine.isUp) {
      this.#task.ensure(attempt, async (signal) => {
        const { move } = await engine.run("solve", { position: last.position }, { signal });
        this.#app.notices.speak(`${title(mover(last.position))} plays ${move}.`);
        this.#trying.change({ moves: attempt.moves + move });
      });
    }
    const wins = winningMoves === 1 ? "One move wins." : `${winningMoves} moves win.`;
    fillCard(
      this.element,
      h(
        "div",
        { class: "heading" },
        h("h2", {}, disc(this.#side), `${title(this.#side)} to play and win`),
        h("span", { class: "quiet" }, `${empties} empty`),
      ),
      last?.outcome
        ? [
            h("p", { class: `feedback ${isWon ? "right" : "wrong"}` }, situation(last)),
            this.#losses(),
          ]
        : h(
            "p",
            {},
            attempt.moves ? "" : `${wins} `,
            "Play it to the end: the defence is perfect.",
          ),
    );
  }

  leave() {
    this.#task.cancel();
    this.#steps.stop();
    this.#review.stop();
    this.#shown = undefined;
  }

  scene() {
    const move = this.#reviewed?.[this.#shown ?? -1];
    const step = this.#steps.last?.at(move ? (this.#shown ?? -1) : -1);
    const isPlayers = !move && this.#last && mover(this.#last.position) === this.#side;
    const scene = ownScene(this.#app, step, isPlayers);
    if (!move) return scene;
    const played = { square: move.move, mark: move.mark };
    return { ...scene, played, best: move.loss > 0 ? move.best : undefined };
  }

  /** @returns {Action[]} */
  actions() {
    const count = this.#reviewed?.length ?? 0;
    const go = (/** @type {number} */ by) => {
      const to = (this.#shown ?? count) + by;
      return count > 0 && to >= 0 && to <= count && (() => this.#show(to));
    };
    const again = () => {
      this.#trying.finish(false);
      this.leave();
      this.#trying.change({ moves: "" });
    };
    const hasMoves = this.#trying.attempt().moves !== "";
    return [
      { label: "Previous move", icon: "back", keys: ["ArrowLeft"], run: go(-1) },
      { label: "Next move", icon: "forward", keys: ["ArrowRight"], run: go(1) },
      { label: "Try again", icon: "undo", keys: ["u"], run: hasMoves && again, isWorded: true },
    ];
  }

  /** @param {string} square */
  pick(square) {
    this.#trying.change({ moves: this.#trying.attempt().moves + square });
  }

  /** @param {number} ply */
  #show(ply) {
    this.#shown = ply;
    this.#app.render();
  }

  #losses() {
    const moves = this.#reviewed;
    if (!moves) return h("p", { class: "quiet" }, this.#review.refusal || "Solving each move");
    const row = (/** @type {MarkedMove} */ it, /** @type {number} */ ply) =>
      it.color === this.#side &&
      button(
        [
          h("b", {}, it.move),
          h(
            "span",
            {},
            it.loss > 0
              ? `loses ${it.loss}; ${it.best} gives ${signed(it.bestScore, true)}`
              : "loses nothing",
          ),
          h("span", {}, signed(it.score, true)),
        ],
        () => this.#show(ply),
        { class: it.mark, "aria-current": ply === this.#shown && "step" },
      );
    return h("div", { class: "losses" }, moves.map(row));
  }
}
