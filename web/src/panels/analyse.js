// Every move's score on its square, the best lines, the book's moves, and the tree of variations.

import { LiveAnalysis } from "../engine/live-analysis.js";
import { forBlack, mover, transcript } from "../game/cells.js";
import { button, fill, h } from "../ui/dom.js";
import { MoveList } from "../ui/move-list.js";
import { gameScene, stepActions } from "../ui/navigation.js";
import { recordedScores } from "../ui/recorded-scores.js";
import { scoreBadge } from "../ui/score.js";
import { studyActions } from "../ui/study.js";
import { lead, signed, title } from "../ui/words.js";

/** @import { App } from "../app.js" */
/** @import { Findings } from "../engine/live-analysis.js" */
/** @import { Analysis, Label, Panel, Scene, ScoredMove } from "../types.js" */

const LINES = 3;
/** As much of a line as fits a row. */
const MOVES_IN_LINE = 12;
/** A move within this many discs of the best is drawn as a good one. */
const GOOD_MARGIN = 2;

/** @implements {Panel} */
export class AnalysePanel {
  #app;
  #live;
  #summary = h("div", { class: "summary" });
  #switch = h("input", { type: "checkbox", role: "switch", "aria-label": "Engine" });
  #lines = h("div", { class: "lines" });
  #recorded = h("div", { class: "recorded" });
  #moves = new MoveList((node) => this.#app.go(node));
  element = h(
    "div",
    { class: "analyse" },
    h(
      "div",
      { class: "card" },
      h("div", { class: "heading" }, this.#summary, this.#switch),
      this.#lines,
    ),
    this.#recorded,
    this.#moves.element,
  );

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.#live = new LiveAnalysis(app.engine, () => app.render());
    this.#switch.checked = app.view.state.isAnalysing;
    this.#switch.addEventListener("change", () => app.look({ isAnalysing: this.#switch.checked }));
  }

  /** @returns {Findings | undefined} */
  get #findings() {
    return this.#switch.checked ? this.#live.of(this.#app.node.step) : undefined;
  }

  update() {
    const { game, node } = this.#app;
    const findings = this.#findings;
    if (findings) this.#live.follow(node.step);
    else this.#live.stop();
    fill(this.#summary, this.#headline(findings));
    const lines = findings?.analysis?.moves.slice(0, LINES) ?? [];
    const book = findings?.book ?? [];
    fill(
      this.#lines,
      lines.map((line) => this.#line(line)),
      book.length > 0 && this.#book(book),
    );
    fill(this.#recorded, recordedScores(this.#app));
    this.#moves.draw(game, node);
  }

  leave() {
    this.#live.stop();
  }

  /** @returns {Scene} */
  scene() {
    const { analysis, book = [] } = this.#findings ?? {};
    return { ...gameScene(this.#app), labels: analysis && scoreLabels(analysis, book) };
  }

  actions() {
    return [...stepActions(this.#app), ...studyActions(this.#app)];
  }

  /** @param {string} square */
  pick(square) {
    return this.#app.explore(square);
  }

  /** @param {Findings | undefined} findings */
  #headline(findings) {
    const { step } = this.#app.node;
    const side = mover(step.position);
    const say = (
      /** @type {string} */ heading,
      /** @type {(Node | string | false)[]} */ ...rest
    ) => [h("h2", {}, heading), h("p", { class: "quiet" }, rest)];
    if (step.score !== null) return say(lead(step.score, true), "The game is over.");
    if (!findings) return say("The engine is off", "Switch it on to see every move's score.");
    const { analysis, isDone } = findings;
    if (!analysis) return say("…", "Searching");
    const isProven = analysis.moves.every((move) => move.exact);
    const deeper =
      isDone && !isProven && button("Go deeper", () => this.#live.deepen(step), { class: "link" });
    const progress = isProven ? "Proven" : reach(analysis);
    return say(
      lead(forBlack(side, analysis.score), analysis.exact),
      `${progress} · on the board, + is good for ${title(side)} `,
      deeper,
    );
  }

  /** @param {ScoredMove} line */
  #line({ score, exact, pv }) {
    const side = mover(this.#app.node.step.position);
    const moves = pv.slice(0, MOVES_IN_LINE).map((move, index) =>
      button(move, () => this.#app.explore(transcript(pv.slice(0, index + 1))), {
        tabindex: index ? -1 : 0,
      }),
    );
    return h(
      "div",
      { class: "line" },
      scoreBadge(forBlack(side, score), exact),
      h("span", { class: "pv" }, moves),
    );
  }

  /** @param {ScoredMove[]} book */
  #book(book) {
    const moves = book.map(({ move, score }) =>
      button([move, " ", h("small", {}, signed(score, false))], () => this.pick(move)),
    );
    return h(
      "div",
      { class: "line book" },
      h("span", { class: "score" }, "Book"),
      h("span", { class: "pv" }, moves),
    );
  }
}

/** @param {Analysis} analysis */
function reach({ depth, confidence }) {
  return confidence === null ? `Depth ${depth}` : `To the end, ${confidence}% sure`;
}

/**
 * @param {Analysis} analysis
 * @param {ScoredMove[]} book
 * @returns {Record<string, Label>}
 */
function scoreLabels({ moves, score: best }, book) {
  const labels = moves.map(({ move, score, exact }) => {
    const text = signed(score, exact);
    const rank = text === signed(best, exact) ? "top" : best - score <= GOOD_MARGIN ? "good" : "";
    const detail = exact ? "proven" : book.some((known) => known.move === move) ? "book" : "";
    const spoken = `${exact ? "proven" : "estimated"} ${text}`;
    return [move, { text, detail, spoken, kind: `scored ${rank} ${exact ? "proven" : ""}` }];
  });
  return Object.fromEntries(labels);
}
