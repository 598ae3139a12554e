// Puzzles: the positions in which a player missed the one move that won or held.

import { Task } from "../engine/task.js";
import { mover } from "../game/cells.js";
import { button, h } from "../ui/dom.js";
import { reasonName, situation, title } from "../ui/words.js";

/** @import { App } from "../app.js" */
/** @import { Action, Coaching, Scene, Step } from "../types.js" */

export class Puzzles {
  #app;
  #open;
  #task = new Task();
  /** @type {Coaching["puzzles"]} */
  #all = [];
  /** The puzzle's index, which tells apart two games that had the same position. */
  #place = 0;
  /** @type {Step | undefined} */
  #question;
  /** @type {Step | undefined} The position after the solver's move. */
  #attempt;
  #isRevealed = false;

  /**
   * @param {App} app
   * @param {(game: number, move: number) => unknown} open
   */
  constructor(app, open) {
    this.#app = app;
    this.#open = open;
  }

  /** The view names a puzzle by its position, since the list grows. */
  get #index() {
    const { puzzle } = this.#app.view.state.coach;
    return this.#all[this.#place]?.[1].position === puzzle
      ? this.#place
      : Math.max(
          this.#all.findIndex(([, it]) => it.position === puzzle),
          0,
        );
  }

  get #puzzle() {
    return this.#all[this.#index]?.[1];
  }

  get isReady() {
    return Boolean(this.#puzzle && this.#question);
  }

  /** @param {Coaching} coaching */
  card({ puzzles, report, total }) {
    const shown = this.#puzzle?.position;
    this.#all = puzzles;
    if (shown !== this.#puzzle?.position) this.#reset();
    if (!this.#puzzle) {
      const text =
        report.games < total
          ? "None so far."
          : "This player missed no move that alone won or held.";
      return h("div", { class: "card" }, h("h2", {}, "No puzzles"), h("p", {}, text));
    }
    const [game, { position, move, theme, difficulty, moveNumber }] = puzzles[this.#index];
    this.#task.ensure(position, async (signal) => {
      const [question] = await this.#app.engine.ask("line", { start: position, moves: "" });
      if (signal.aborted) return;
      this.#question = question;
      this.#app.render();
    });
    const isSolved = this.#attempt?.move === move;
    const buttons = [
      button("Next puzzle", this.#turn(1), { class: "primary" }),
      button("See the game", () => this.#open(game, moveNumber)),
    ];
    return h(
      "div",
      { class: "card" },
      h(
        "div",
        { class: "heading" },
        h("h2", {}, this.#goal),
        h("span", { class: "quiet" }, `${this.#index + 1} of ${puzzles.length}`),
      ),
      this.#attempt
        ? h("p", { class: `feedback ${isSolved ? "right" : "wrong"}` }, this.#feedback)
        : h("p", {}, `Only one move does it. Difficulty ${difficulty} of 5.`),
      (isSolved || this.#isRevealed) &&
        h("p", { class: "quiet" }, `Theme: ${reasonName(theme).toLowerCase()}`),
      isSolved && h("div", { class: "buttons" }, buttons),
    );
  }

  leave() {
    this.#task.cancel();
  }

  /** @returns {Scene} */
  scene() {
    const step = /** @type {Step} */ (this.#attempt ?? this.#question);
    const best = this.#isRevealed && !this.#attempt ? this.#puzzle.move : undefined;
    return {
      step,
      status: situation(step),
      accepts: this.#attempt ? "none" : "legal",
      best,
      isOwn: true,
    };
  }

  /** @returns {Action[]} */
  actions() {
    const reveal = () => {
      [this.#isRevealed, this.#attempt] = [true, undefined];
      this.#app.notices.speak(`The move is ${this.#puzzle.move}.`);
      this.#app.render();
    };
    return [
      { label: "Previous", icon: "back", keys: ["ArrowLeft"], run: this.#turn(-1), isWorded: true },
      {
        label: "Try again",
        icon: "undo",
        keys: ["u"],
        run: this.#attempt && this.#turn(0),
        isWorded: true,
      },
      { label: "Solution", icon: "eye", keys: ["i"], run: reveal, isWorded: true },
      { label: "Next", icon: "forward", keys: ["ArrowRight"], run: this.#turn(1), isWorded: true },
    ];
  }

  /** @param {string} square */
  async pick(square) {
    const { position } = this.#puzzle;
    const [, attempt] = await this.#app.engine.ask("line", { start: position, moves: square });
    if (position !== this.#puzzle?.position) return;
    this.#attempt = attempt;
    this.#app.notices.speak(this.#feedback);
    this.#app.render();
  }

  get #goal() {
    const { position, goal } = this.#puzzle;
    return `${title(mover(position))} to play and ${goal}`;
  }

  get #feedback() {
    const { move, played, notes, pv } = this.#puzzle;
    const tried = this.#attempt?.move;
    if (tried === move)
      return `Right. The game had ${played}. Best play goes ${pv.slice(0, 8).join(" ")}.`;
    return tried === played
      ? `That is what the game had. ${notes[0] ?? ""}`
      : `${tried} is not it.`;
  }

  /**
   * A function that goes to another puzzle, if there is one.
   * @param {number} by
   */
  #turn(by) {
    const go = () => {
      this.#place = this.#index + by;
      this.#reset();
      const puzzle = this.#all[this.#place][1].position;
      this.#app.look({ coach: { ...this.#app.view.state.coach, puzzle } });
    };
    return this.#index + by in this.#all && go;
  }

  #reset() {
    [this.#attempt, this.#isRevealed] = [undefined, false];
  }
}
