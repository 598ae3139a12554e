// The rules and the first ideas of strategy, each with a position to try.

import { Task } from "../engine/task.js";
import { button, fillCard, h } from "../ui/dom.js";
import { situation } from "../ui/words.js";
import { LESSONS } from "./lessons.js";
import { newGame } from "./new-game.js";

/** @import { App } from "../app.js" */
/** @import { Action, Panel, Scene, Step } from "../types.js" */

/** @implements {Panel} */
export class LearnPanel {
  #app;
  element = h("div", { class: "card learn" });
  #task = new Task();
  /** @type {Step | undefined} */
  #question;
  /** @type {Step | undefined} The position after the learner's move. */
  #attempt;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
  }

  get #index() {
    return this.#app.view.state.lesson;
  }

  get #lesson() {
    return LESSONS[this.#index];
  }

  get #isRight() {
    const { answers } = this.#lesson;
    return Boolean(this.#attempt && (!answers || answers.includes(this.#attempt.move ?? "")));
  }

  update() {
    const app = this.#app;
    const lesson = this.#lesson;
    this.#task.ensure(lesson, async (signal) => {
      const steps = await app.engine.ask("line", { moves: lesson.moves });
      if (signal.aborted) return;
      this.#question = steps.at(-1);
      app.render();
    });
    const isLast = this.#index === LESSONS.length - 1;
    const playEasy = async () => {
      const terms = {
        side: "black",
        level: "2",
        clock: "",
        opening: "usual",
        handicap: "0",
        warn: "on",
      };
      await app.add(await newGame(app, terms), { tab: "play" });
    };
    const onward = this.#isRight
      ? button(
          isLast ? "Play an easy game" : "Go on",
          isLast ? playEasy : () => this.#turnTo(this.#index + 1),
          { class: "primary" },
        )
      : button("Try again", () => this.#turnTo(this.#index), { class: "primary" });
    fillCard(
      this.element,
      h(
        "div",
        { class: "heading" },
        h("h2", {}, lesson.title),
        h("span", { class: "quiet" }, `${this.#index + 1} of ${LESSONS.length}`),
      ),
      this.#attempt
        ? [
            h("p", { class: `feedback ${this.#isRight ? "right" : "wrong"}` }, this.#feedback),
            h("div", { class: "buttons" }, onward),
          ]
        : [h("p", {}, lesson.text), h("p", { class: "task" }, lesson.task)],
      h(
        "ol",
        { class: "contents" },
        LESSONS.map(({ title }, index) =>
          h(
            "li",
            {},
            button(title, () => this.#turnTo(index), {
              class: "link",
              "aria-current": index === this.#index && "step",
            }),
          ),
        ),
      ),
    );
  }

  leave() {
    this.#task.cancel();
  }

  /** @returns {Scene} */
  scene() {
    const step = this.#attempt ?? this.#question ?? this.#app.node.step;
    const accepts = this.#question && !this.#attempt ? "legal" : "none";
    return { step, status: situation(step), accepts, lit: this.#lesson.lit, isOwn: true };
  }

  /** @returns {Action[]} */
  actions() {
    const turn = (/** @type {number} */ by) =>
      this.#index + by in LESSONS && (() => this.#turnTo(this.#index + by));
    return [
      {
        label: "Previous lesson",
        icon: "back",
        keys: ["ArrowLeft"],
        run: turn(-1),
        isWorded: true,
      },
      { label: "Next lesson", icon: "forward", keys: ["ArrowRight"], run: turn(1), isWorded: true },
    ];
  }

  /** @param {string} square */
  async pick(square) {
    const question = this.#question;
    const [, attempt] = await this.#app.engine.ask("line", {
      start: question?.position,
      moves: square,
    });
    if (question !== this.#question) return;
    this.#attempt = attempt;
    this.#app.notices.speak(this.#feedback);
    this.#app.render();
  }

  get #feedback() {
    return (this.#isRight ? this.#lesson.right : this.#lesson.wrong) ?? "";
  }

  /** @param {number} index */
  #turnTo(index) {
    this.#attempt = undefined;
    this.#app.look({ lesson: index });
  }
}
