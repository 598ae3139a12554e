// The repertoire on the board. Any move may be tried, and a line is kept only when it is added.

import { showComment } from "../dialogs/comment.js";
import { LiveAnalysis } from "../engine/live-analysis.js";
import { forBlack, mover } from "../game/cells.js";
import { chooseFiles } from "../open/files.js";
import { button, fill, fillCard, h } from "../ui/dom.js";
import { showDialog } from "../ui/forms.js";
import { scoreBadge } from "../ui/score.js";
import { counted, signed, spaced, title } from "../ui/words.js";
import { ColorChoice } from "./color-choice.js";
import { ownScene, Pending } from "./pending.js";
import { chooseRepertoire, downloadRepertoire, editAndTell } from "./repertoire-files.js";
import { look, viewOf } from "./train-view.js";

/** @import { App } from "../app.js" */
/** @import { Action, Label, Panel, RepertoirePage } from "../types.js" */

/** @implements {Panel} */
export class RepertoirePart {
  #app;
  #live;
  /** @type {Pending<RepertoirePage>} */
  #page;
  #color;
  /** The moves that were last shown before a step back. */
  #ahead = "";
  #isProposing = false;
  #card = h("div", { class: "card" });
  #moves = h("div", { class: "written" });
  #file = h("div", { class: "tools" });

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.#live = new LiveAnalysis(app.engine, () => app.render());
    this.#page = new Pending(app);
    this.#color = new ColorChoice(app);
    const whole = h("form", { class: "card whole" }, this.#color.element, this.#file);
    this.element = h("div", { class: "repertoire" }, this.#card, this.#moves, whole);
  }

  update() {
    const app = this.#app;
    const { color, line } = viewOf(app);
    this.#page.ask([color, line, app.trainer.versions.repertoires], (signal) =>
      app.trainer.run("look", { color, line }, signal),
    );
    this.#color.update();
    const page = this.#page.fresh;
    if (!page) {
      this.#live.stop();
      if (!this.#page.last) fill(this.#card, h("p", {}, this.#page.refusal || "Opening"));
      return;
    }
    this.#live.follow(page.step);
    fillCard(this.#card, this.#heading(page));
    fill(
      this.#moves,
      page.moves.map((move) => this.#row(page, move)),
    );
    fill(this.#file, this.#tools(page));
  }

  leave() {
    this.#page.stop();
    this.#live.stop();
  }

  scene() {
    const page = this.#page.last;
    const scores = (page && this.#live.of(page.step).analysis?.moves) ?? [];
    /** @type {[string, Label][]} */
    const labels = scores.map(({ move, score, exact }) => {
      const [text, rank] = [signed(score, exact), score === scores[0].score ? "top" : ""];
      return [move, { text, kind: `scored ${rank} ${exact ? "proven" : ""}`, spoken: text }];
    });
    const lit = page?.moves.filter((it) => !it.isAvoided).map((it) => it.move);
    const scene = ownScene(this.#app, page?.step, this.#page.fresh);
    return { ...scene, lit, labels: Object.fromEntries(labels) };
  }

  /** @returns {Action[]} */
  actions() {
    const [app, page] = [this.#app, this.#page.fresh];
    const { color, line } = viewOf(app);
    const { moves } = line;
    const again = this.#ahead.startsWith(moves) && this.#ahead.slice(moves.length).slice(0, 2);
    const next = page && (again || page.moves.find((it) => !it.isAvoided)?.move);
    const go = (/** @type {number} */ length) => moves !== "" && (() => this.#back(length));
    const remove = async () => {
      await editAndTell(app, color, { name: "remove", line });
      if (viewOf(app).line === line) this.#back(-2);
    };
    const add = () => editAndTell(app, color, { name: "addLine", line });
    const isKept = page?.hasLine && !page.isEmpty;
    const start = () => look(app, { line: { moves: "" } });
    return [
      { label: "Start", icon: "first", keys: ["Home"], run: line.start ? start : go(0) },
      { label: "Previous move", icon: "back", keys: ["ArrowLeft"], run: go(-2) },
      {
        label: "Next move",
        icon: "forward",
        keys: ["ArrowRight"],
        run: next ? () => this.pick(next) : null,
      },
      {
        label: "Add",
        icon: "plus",
        keys: ["+"],
        run: page && !page.hasLine && add,
        isWorded: true,
      },
      {
        label: "Comment",
        icon: "comment",
        keys: ["k"],
        run: isKept && (() => this.#comment(page)),
        isWorded: true,
      },
      {
        label: "Remove",
        icon: "trash",
        keys: ["Delete"],
        run: isKept && moves !== "" && remove,
        isWorded: true,
      },
      {
        label: "Undo the edit",
        icon: "undo",
        keys: ["u"],
        run: app.trainer.edits.length > 0 && (() => app.trainer.undo()),
      },
    ];
  }

  /** @param {string} square */
  pick(square) {
    const { line } = viewOf(this.#app);
    if (this.#page.fresh) look(this.#app, { line: { ...line, moves: line.moves + square } });
  }

  /** @param {number} end  Where to cut the moves. */
  #back(end) {
    const { line } = viewOf(this.#app);
    if (!this.#ahead.startsWith(line.moves)) this.#ahead = line.moves;
    look(this.#app, { line: { ...line, moves: line.moves.slice(0, end) } });
  }

  /** @param {RepertoirePage} page */
  #heading({ step, opening, positions, isEmpty, hasLine, comment, moves }) {
    const { color, line } = viewOf(this.#app);
    const lacks =
      mover(step.position) === color ? "You have no move here yet." : "The line ends here.";
    const advice = !hasLine
      ? "This line is not in the repertoire until you add it."
      : isEmpty
        ? "Play a line on the board, both sides, and add it."
        : moves.length === 0 && lacks;
    return [
      h(
        "div",
        { class: "heading" },
        h("h2", {}, opening ?? `${title(color)}'s repertoire`),
        h("span", { class: "quiet size" }, `${counted(positions, "position")} to learn`),
      ),
      line.moves && h("p", { class: "quiet" }, spaced(line.moves)),
      advice && h("p", { class: hasLine ? "" : "feedback wrong" }, advice),
      comment && h("p", { class: "comment" }, comment),
    ];
  }

  /**
   * @param {RepertoirePage} page
   * @param {RepertoirePage["moves"][0]} written
   */
  #row({ step }, { move, isAvoided, positions, comment }) {
    const scored = this.#live.of(step).analysis?.moves.find((it) => it.move === move);
    const size = isAvoided ? "To avoid" : positions > 0 && `${positions} to learn`;
    return button(
      [
        h("b", {}, move, isAvoided && "?"),
        h("span", { class: "quiet name" }, [size, comment].filter(Boolean).join(" · ")),
        scored && scoreBadge(forBlack(mover(step.position), scored.score), scored.exact),
      ],
      () => this.pick(move),
      { "aria-label": `Go to ${move}` },
    );
  }

  /** @param {RepertoirePage} page */
  #tools({ step, isEmpty, moves }) {
    const app = this.#app;
    const { color } = viewOf(app);
    const drill = () =>
      look(app, { part: "drills", focus: { color, position: step.position, since: Date.now() } });
    const save = (/** @type {"pgn" | "sgf"} */ format) =>
      button(
        `Download ${format.toUpperCase()}`,
        !isEmpty && (() => downloadRepertoire(app, color, format)),
      );
    return h(
      "div",
      { class: "buttons" },
      button("Drill all from here", moves.length > 0 && drill),
      button(
        this.#isProposing ? "Proposing…" : "Propose lines",
        !this.#isProposing && (() => this.#propose()),
      ),
      button("Add a file", () => chooseRepertoire(app)),
      save("pgn"),
      save("sgf"),
    );
  }

  async #propose() {
    const app = this.#app;
    const { color } = viewOf(app);
    if ((await app.engine.run("games", {})).total === 0) {
      const text =
        "Lines are proposed from what people play. Open some games, such as WTHOR's, and ask again.";
      const choose = button("Choose files", () => chooseFiles(app), { class: "primary" });
      return showDialog("Propose lines", h("p", {}, text), h("div", { class: "buttons" }, choose));
    }
    this.#isProposing = true;
    app.render();
    try {
      await editAndTell(app, color, { name: "propose" });
    } finally {
      this.#isProposing = false;
      this.element.closest(".panel")?.scrollTo(0, 0);
      app.render();
    }
  }

  /** @param {RepertoirePage} page */
  #comment({ step: { position, move }, comment }) {
    const app = this.#app;
    const { color } = viewOf(app);
    showComment(`Comment on ${move ?? "the start"}`, { comment }, ({ was, comment: text }) =>
      app.trainer.comment(color, { name: "comment", position, was, text }),
    );
  }
}
