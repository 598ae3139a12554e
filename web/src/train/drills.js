// Drills: the board plays the other side, and the player finds their move.

import { Task } from "../engine/task.js";
import { mover } from "../game/cells.js";
import { button, fillCard, h } from "../ui/dom.js";
import { disc } from "../ui/icons.js";
import { counted, spaced } from "../ui/words.js";
import { answerOf, praiseOf, remarks, taskOf, words } from "./drill-words.js";
import { ownScene } from "./pending.js";
import { drillDay, look, viewOf } from "./train-view.js";

/** @import { App } from "../app.js" */
/** @import { Action, GameRecord, Panel, Progress, Question } from "../types.js" */
/** @import { Turn } from "./drill-words.js" */
/** @import { OwnMistakes } from "./own-mistakes.js" */
/** @import { Pending } from "./pending.js" */

/** At the end of a line, the next one comes by itself unless there is something to read. */
const MILLISECONDS_BETWEEN_LINES = 700;
const MORE_NEW = 10;
const ANSWER = { text: "✓", kind: "scored top", spoken: "the move to play" };

/** @implements {Panel} */
export class Drills {
  #app;
  #progress;
  #mistakes;
  #task = new Task();
  /** @type {Turn | undefined} */
  #turn;
  /** What `#turn` was chosen from. */
  #inputs = "";
  #timer = 0;
  #card = h("div", { class: "card" });

  /**
   * @param {App} app
   * @param {Pending<Progress>} progress
   * @param {OwnMistakes} mistakes
   */
  constructor(app, progress, mistakes) {
    this.#app = app;
    this.#progress = progress;
    this.#mistakes = mistakes;
    mistakes.onChange = () => this.#next();
    this.element = h("div", { class: "drills" }, this.#card, mistakes.form);
  }

  /** Whether an answer is being judged. Other jobs then wait, so that the reply is quick. */
  get isReplying() {
    return Boolean(this.#turn?.isBusy);
  }

  update() {
    const app = this.#app;
    const { repertoires, journal } = app.trainer.versions;
    const inputs = JSON.stringify([drillDay(app), repertoires, app.engine.fileVersion]);
    if (inputs !== this.#inputs) {
      this.leave();
      [this.#inputs, this.#turn] = [inputs, undefined];
    }
    // With no question to show, ask again whenever the journal changes.
    if (!this.#turn?.question && app.engine.isUp) {
      this.#task.ensure(`${inputs} ${journal}`, async (signal) => {
        this.#begin(await app.trainer.run("drill", drillDay(app), signal));
      });
    }
    const turn = this.#turn;
    fillCard(this.#card, turn?.question ? this.#asking(turn, turn.question) : this.#resting());
  }

  leave() {
    this.#task.cancel();
    clearTimeout(this.#timer);
    if (this.#turn?.found || this.#turn?.isBusy) this.#turn = undefined;
  }

  scene() {
    const { question, miss, found, isBusy } = this.#turn ?? {};
    const scene = ownScene(this.#app, found ?? question?.step, !found && !isBusy);
    if (found || !miss) return scene;
    const played = miss.square ? { square: miss.square, mark: "mistake" } : undefined;
    const labels = Object.fromEntries(question?.answers.map((it) => [it, ANSWER]) ?? []);
    return { ...scene, played, labels };
  }

  /** @returns {Action[]} */
  actions() {
    const [app, turn] = [this.#app, this.#turn];
    const { question, miss, found, isBusy } = turn ?? {};
    const show =
      turn && question && !miss && !found && !isBusy && (() => this.#miss(turn, question));
    const edit = (/** @type {Question} */ { step, line }) =>
      look(app, { part: "repertoire", color: mover(step.position), line });
    const dismiss = (/** @type {Question} */ { step }) => this.#mistakes.dismiss([step.position]);
    const next = found && !isBusy && (() => this.#next());
    return [
      { label: "Show the move", icon: "eye", keys: ["i"], run: show, isWorded: true },
      question?.mistake
        ? { label: "Ask it no more", icon: "trash", run: () => dismiss(question), isWorded: true }
        : {
            label: "Edit the line",
            icon: "edit",
            run: question && (() => edit(question)),
            isWorded: true,
          },
      { label: "Next", icon: "forward", keys: ["n", "ArrowRight"], run: next, isWorded: true },
    ];
  }

  /** @param {string} square */
  async pick(square) {
    const turn = this.#turn;
    const question = turn?.question;
    if (!turn || !question) return;
    const { position } = question.step;
    const judge = () => this.#app.trainer.run("cost", { position, move: square });
    turn.isBusy = true;
    // Redraws the board as busy, unless a fetched reply has begun the next turn by then.
    queueMicrotask(() => turn === this.#turn && this.#app.render());
    try {
      // Any good move answers a mistake's question, so a search must judge it.
      const isRight =
        question.answers.includes(square) || (question.mistake && (await judge())?.isRight);
      if (isRight) return await this.#solve(turn, question, square);
    } finally {
      turn.isBusy = false;
      this.#app.render();
    }
    const miss = await this.#miss(turn, question, square);
    const cost = await judge();
    if (!cost) return;
    const lost = `${cost.exact ? "" : "about "}${counted(Math.round(cost.loss), "disc")}`;
    const fault = question.mistake ? "the move asked for" : "your line";
    miss.cost =
      cost.loss < 0.5
        ? `${square} is no worse, but it is not ${fault}.`
        : `${square} costs ${lost}.`;
    this.#app.notices.speak(`${answerOf(question)} ${miss.cost}`);
    this.#app.render();
  }

  /**
   * Shows the answer. Only the first try counts.
   * @param {Turn} turn
   * @param {Question} question
   * @param {string} [square]
   */
  async #miss(turn, question, square) {
    const [isFirst, miss] = [!turn.miss, { square, cost: "" }];
    turn.miss = miss;
    this.#app.notices.speak(answerOf(question));
    this.#app.render();
    if (isFirst) await this.#note(question, false);
    return miss;
  }

  /**
   * @param {Turn} turn
   * @param {Question} question
   * @param {string} square
   */
  async #solve(turn, question, square) {
    const [app, after, { reply }] = [this.#app, lineAfter(question, square), turn];
    // `reply` was prefetched before this answer, which may use up the daily quota of new positions.
    const hasRoom = !reply?.isNew || (this.#progress.fresh?.drills.new ?? 0) > 1;
    if (reply?.continues && hasRoom && square === question.answers[0]) {
      const saving = turn.miss || this.#note(question, true);
      this.#begin(reply, praiseOf(question, square));
      await saving;
      return;
    }
    const [steps] = await Promise.all([
      app.engine.ask("line", after),
      turn.miss || this.#note(question, true),
    ]);
    turn.found = steps.at(-1);
    app.render();
    const next = await app.trainer.run("drill", { ...drillDay(app), after });
    if (turn !== this.#turn) return;
    if (next?.continues) return this.#begin(next, praiseOf(question, square));
    app.notices.speak(praiseOf(question, square));
    if (!remarks(question, square)) {
      this.#timer = setTimeout(() => this.#begin(next), MILLISECONDS_BETWEEN_LINES);
    }
  }

  /**
   * @param {Question} question
   * @param {boolean} isRight
   */
  #note({ step }, isRight) {
    return this.#app.trainer.note([{ kind: "drill", position: step.position, isRight }]);
  }

  /** @param {Question | null} question */
  #begin(question, praise = "") {
    clearTimeout(this.#timer);
    /** @type {Turn} */
    const turn = { question, praise };
    this.#turn = turn;
    if (question) this.#task.ensure(turn, (signal) => this.#fetchReply(turn, question, signal));
    if (question)
      this.#app.notices.speak(`${praise} ${taskOf(question)} ${spaced(question.line.moves)}`);
    this.#app.render();
  }

  /**
   * @param {Turn} turn
   * @param {Question} question
   * @param {AbortSignal} signal
   */
  async #fetchReply(turn, question, signal) {
    const fields = { ...drillDay(this.#app), after: lineAfter(question, question.answers[0]) };
    turn.reply = await this.#app.trainer.run("drill", fields, signal);
  }

  #next() {
    this.leave();
    this.#turn = undefined;
    this.#app.render();
  }

  /**
   * @param {Turn} turn
   * @param {Question} question
   */
  #asking(turn, question) {
    const { step, line, opening, mistake } = question;
    const { due, new: fresh } = this.#progress.last?.drills ?? {};
    return [
      h(
        "div",
        { class: "heading" },
        h(
          "h2",
          {},
          disc(mover(step.position)),
          mistake ? "From your game" : (opening ?? "Your line"),
        ),
        due !== undefined && h("span", { class: "quiet counts" }, `${due} due, ${fresh} new`),
      ),
      ...words(turn, question),
      h("p", { class: "quiet" }, spaced(line.moves + (turn.found?.move ?? ""))),
      this.#unfocus(),
    ];
  }

  /** What is shown while there is no question. */
  #resting() {
    const app = this.#app;
    const drills = this.#progress.last?.drills;
    if (!this.#turn || !drills) return h("h2", {}, "Drills");
    const toRepertoire = () => look(app, { part: "repertoire" });
    if (drills.total === 0) {
      return [
        h("h2", {}, "Nothing to drill yet"),
        h(
          "p",
          {},
          "Enter your opening lines, or add a file of them. Your mistakes in reviewed games come here too.",
        ),
        h(
          "div",
          { class: "buttons" },
          button("Make a repertoire", toRepertoire, { class: "primary" }),
        ),
      ];
    }
    if (viewOf(app).focus) return [h("h2", {}, "You have found them all"), this.#unfocus()];
    const { today, extra } = drillDay(app);
    const more = () => look(app, { extra: { day: today, count: extra + MORE_NEW } });
    const [days, count] = drills.next ?? [];
    const when = days === 1 ? "tomorrow" : `in ${days} days`;
    return [
      h("h2", {}, "Done for today"),
      h(
        "p",
        {},
        `You have met ${drills.total - drills.unseen} of ${counted(drills.total, "position")}.`,
        count && ` ${count} will be due ${when}.`,
      ),
      drills.unseen > 0 && h("div", { class: "buttons" }, button("Learn more", more)),
    ];
  }

  #unfocus() {
    const back = () => look(this.#app, { focus: null });
    return (
      viewOf(this.#app).focus && h("div", { class: "buttons" }, button("Back to what is due", back))
    );
  }
}

/**
 * @param {Question} question
 * @param {string} square
 * @returns {GameRecord}
 */
function lineAfter({ line }, square) {
  return { ...line, moves: line.moves + square };
}
