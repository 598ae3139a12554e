// Endgames: the choice of exercise and size, and the position that is being tried.

import { Task } from "../engine/task.js";
import { fill, h } from "../ui/dom.js";
import { choice, formValues, select, setForm } from "../ui/forms.js";
import { pairing } from "../ui/words.js";
import { Counting } from "./counting.js";
import { ownScene } from "./pending.js";
import { PlayOut } from "./play-out.js";
import { look, viewOf } from "./train-view.js";

/** @import { App } from "../app.js" */
/** @import { Action, Exercise, Panel, Progress } from "../types.js" */
/** @import { Pending } from "./pending.js" */
/** @import { Attempt, Trying } from "./train-view.js" */

/** @type {[string, string][]} */
const SIZES = Array.from({ length: 17 }, (_, at) => [`${at + 4}`, `${at + 4}`]);

/** @implements {Panel} */
export class Endgames {
  #app;
  #progress;
  /** @type {Record<Exercise, Panel>} */
  #exercises;
  #task = new Task();
  /** @type {string | undefined} The position that was shown last. */
  #last;
  /** @type {Promise<unknown>} Saves the last result, on which the next position's size depends. */
  #noting = Promise.resolve();
  #body = h("div");
  #waiting = h("div", { class: "card" }, h("h2", {}, "Finding a position"));
  #about = h("p", { class: "quiet about" });
  #form = h(
    "form",
    { class: "card whole" },
    h(
      "div",
      { class: "columns" },
      choice(
        "Exercise",
        "exercise",
        [
          ["endgame", "Play out"],
          ["count", "Count"],
        ],
        "",
      ),
      select("Empty squares", "empties", [["", "By my results"], ...SIZES], ""),
    ),
    this.#about,
  );
  element = h("div", { class: "endgames" }, this.#body, this.#form);

  /**
   * @param {App} app
   * @param {Pending<Progress>} progress
   */
  constructor(app, progress) {
    this.#app = app;
    this.#progress = progress;
    const attempt = () => /** @type {Attempt} */ (viewOf(app).attempt);
    /** @type {Trying} */
    const trying = {
      attempt,
      change: (changes) => look(app, { attempt: { ...attempt(), ...changes } }),
      finish: (isRight) => {
        if (this.#note(isRight)) trying.change({ isNoted: true });
      },
    };
    this.#exercises = { endgame: new PlayOut(app, trying), count: new Counting(app, trying) };
    this.#form.addEventListener("change", () => {
      const { exercise, empties } = formValues(this.#form);
      this.#next({ exercise, empties });
    });
  }

  get #exercise() {
    const { attempt } = viewOf(this.#app);
    return attempt && this.#exercises[attempt.exercise];
  }

  update() {
    const app = this.#app;
    const { endgames, attempt } = viewOf(app);
    const exercise = /** @type {Exercise} */ (endgames.exercise);
    setForm(this.#form, endgames);
    if (attempt || !app.engine.isUp) this.#task.cancel();
    else this.#task.ensure(endgames, (signal) => this.#find(exercise, endgames.empties, signal));
    const shown = this.#exercise?.element ?? this.#waiting;
    if (this.#body.firstChild !== shown) this.#body.replaceChildren(shown);
    this.#exercise?.update();
    const { solved, tried } = this.#progress.last?.[exercise] ?? {};
    const game = attempt?.endgame.game;
    const source = game ? [pairing(game), game.date].filter(Boolean).join(", ") : "self-play";
    fill(
      this.#about,
      attempt && ["From ", h("bdi", {}, source), ". "],
      tried ? `You have solved ${solved} of ${tried}.` : null,
    );
  }

  leave() {
    this.#task.cancel();
    for (const exercise of Object.values(this.#exercises)) exercise.leave?.();
  }

  scene() {
    return this.#exercise?.scene() ?? ownScene(this.#app, undefined, false);
  }

  /** @returns {Action[]} */
  actions() {
    const run = this.#exercise && (() => this.#next());
    const next = { label: "New position", icon: "plus", keys: ["n"], run, isWorded: true };
    return [...(this.#exercise?.actions() ?? []), next];
  }

  /** @param {string} square */
  pick(square) {
    return this.#exercise?.pick(square);
  }

  /**
   * @param {Exercise} exercise
   * @param {string} empties
   * @param {AbortSignal} signal
   */
  async #find(exercise, empties, signal) {
    await this.#noting;
    const fields = { exercise, empties: Number(empties) || null, not: this.#last };
    const endgame = await this.#app.trainer.run("endgame", fields, signal);
    const attempt = { exercise, endgame, time: Date.now(), moves: "", guess: null, isNoted: false };
    look(this.#app, { attempt });
  }

  /** Goes to a new position. An endgame that is left half way counts as lost. */
  #next(endgames = viewOf(this.#app).endgames) {
    const { attempt } = viewOf(this.#app);
    if (attempt?.moves) this.#note(false);
    this.#last = attempt?.endgame.position;
    this.leave();
    look(this.#app, { endgames, attempt: null });
    this.element.closest(".panel")?.scrollTo(0, 0);
  }

  /**
   * Adds the result to the journal, unless the attempt has one. Returns whether it did.
   * @param {boolean} isRight
   */
  #note(isRight) {
    const { attempt } = viewOf(this.#app);
    if (!attempt || attempt.isNoted) return false;
    const { exercise: kind, endgame, time } = attempt;
    this.#noting = this.#app.trainer.note([{ kind, position: endgame.position, time, isRight }]);
    return true;
  }
}
