// The review: the board stands before each move of the game, and the panel says what that move did.

import { Task } from "../engine/task.js";
import { transcript } from "../game/cells.js";
import { endOf, pathTo } from "../game/tree.js";
import { button, fill, fillCard, h } from "../ui/dom.js";
import { toggle } from "../ui/forms.js";
import { graph } from "../ui/graph.js";
import { MoveList } from "../ui/move-list.js";
import { gameScene, stepActions } from "../ui/navigation.js";
import { counted, spokenMove } from "../ui/words.js";
import { tryAgainstEngine } from "./new-game.js";
import { Quiz } from "./quiz.js";
import { endCard, moveCard, summary, variationCard } from "./review-cards.js";

/** @import { App } from "../app.js" */
/** @import { Node } from "../game/tree.js" */
/** @import { Action, KeptReview, MarkedMove, MarkedReview, Panel, Scene } from "../types.js" */

/**
 * @typedef {object} Reviewed
 * @property {MarkedReview} review
 * @property {Node[]} nodes  The position before each move, and the last one.
 * @property {Map<Node, string | null>} marks  By the position after the move.
 * @property {boolean} isOutdated  Whether other weights made it, so that a new one is on its way.
 */

/** @implements {Panel} */
export class ReviewPanel {
  #app;
  #quiz;
  #card = h("div", { class: "card verdict" });
  #graph = h("div", { class: "trend" });
  #overview = h("div", { class: "overview" });
  #moves = new MoveList((node) =>
    this.#go(this.#app.game.isPlayed(node) ? (node.parent ?? node) : node),
  );
  element = h(
    "div",
    { class: "review" },
    this.#card,
    this.#graph,
    this.#overview,
    this.#moves.element,
  );
  #task = new Task();
  /** @type {Reviewed | undefined} */
  #reviewed;
  /** @type {{ end?: Node, xot?: boolean }} What `#reviewed` is of. */
  #wanted = {};
  /** The share of the review that is done. */
  #progress = 0;
  /** @type {{ from: Node, to: Node, index: number } | undefined} A reason, and where its line leads. */
  #evidence;
  /** @type {Node | undefined} */
  #lastSpoken;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.#quiz = new Quiz(app);
  }

  /** The position that the panel describes. The board may be further on, to show a reason. */
  get #subject() {
    return this.#evidence?.to === this.#app.node ? this.#evidence.from : this.#app.node;
  }

  /** The game's move in that position. */
  get #move() {
    const node = this.#subject;
    return this.#app.game.isPlayed(node) ? this.#reviewed?.review.moves[node.ply] : undefined;
  }

  /**
   * The last position of the game on the way to `#subject`: itself, unless it is in a variation.
   */
  get #fork() {
    const { game } = this.#app;
    return pathTo(this.#subject).findLast((it) => game.isPlayed(it)) ?? game.root;
  }

  /** The mistake on the board, while its answer is hidden. */
  get #question() {
    return this.#quiz.asks(this.#subject, this.#move) ? this.#move : undefined;
  }

  update() {
    const app = this.#app;
    this.#request();
    if (this.#evidence?.to !== app.node) this.#evidence = undefined;
    const reviewed = this.#reviewed;
    if (!reviewed) return this.#wait();
    const { review, nodes, marks } = reviewed;
    const go = (/** @type {number} */ ply) => this.#go(nodes[ply]);
    const move = this.#move;
    fillCard(this.#card, this.#explanation(review));
    this.#card.dataset.mark = move?.mark ?? "";
    fill(this.#graph, graph(review, this.#fork.ply, go));
    fill(this.#overview, summary(app.game, review, go), this.#options(reviewed));
    this.#moves.draw(app.game, move ? nodes[this.#subject.ply + 1] : app.node, marks);
    if (move?.mark && this.#lastSpoken !== app.node) {
      const verdict = `Next, ${move.color} plays ${move.move}: ${move.grade}.`;
      const answer = this.#question
        ? ["Find a better move."]
        : [`Best was ${move.best}.`, ...move.notes];
      app.notices.speak([spokenMove(app.node), verdict, ...answer].join(" "));
    }
    this.#lastSpoken = app.node;
  }

  leave() {
    this.#task.cancel();
    this.#evidence = undefined;
  }

  /** @returns {Scene} */
  scene() {
    const [move, scene] = [this.#move, gameScene(this.#app)];
    if (!move) return scene;
    const played = { square: move.move, mark: move.mark };
    if (this.#question) return { ...scene, played };
    const lit = move.evidence[this.#shownReason]?.squares;
    if (this.#subject !== this.#app.node) return { ...scene, lit };
    return { ...scene, lit, played, best: move.best === move.move ? undefined : move.best };
  }

  /** @returns {Action[]} */
  actions() {
    const app = this.#app;
    const { nodes = [], review } = this.#reviewed ?? {};
    const mistakes = nodes.filter((node) => review?.moves[node.ply]?.mark);
    const fork = this.#fork;
    const previous = mistakes.findLast((node) => node.ply < fork.ply + Number(fork !== app.node));
    const next = mistakes.find((node) => node.ply > fork.ply);
    // Not `goTo`, which is disabled at the current node. The board may be there to show a reason,
    // and `#go` must still clear that.
    const visit = (/** @type {Node | undefined} */ node) => node && (() => this.#go(node));
    const [start, back, forward, end] = stepActions(app);
    const { isQuiz } = app.view.state;
    const switchQuiz = () => {
      app.view.set({ isQuiz: !isQuiz });
      this.#go(isQuiz || this.#move?.mark ? fork : (next ?? mistakes[0]));
    };
    return [
      start,
      { label: "Previous mistake", icon: "mistakeBack", keys: ["p"], run: visit(previous) },
      back,
      forward,
      { label: "Next mistake", icon: "mistakeForward", keys: ["n"], run: visit(next) },
      end,
      {
        label: "Try the mistakes as puzzles",
        icon: "hint",
        keys: ["i"],
        isOn: isQuiz,
        run: (isQuiz || mistakes.length > 0) && switchQuiz,
      },
    ];
  }

  /** @param {string} square */
  pick(square) {
    const [move, question] = [this.#move, this.#question];
    if (question) return this.#quiz.attempt(this.#subject, question, square);
    const isBefore = move && this.#subject === this.#app.node;
    const isBetter = isBefore && square === move.best && square !== move.move;
    return isBetter ? this.#playBetterLine(move) : this.#app.explore(square);
  }

  /** @param {Node} node */
  #go(node) {
    this.#evidence = undefined;
    this.#app.go(node);
  }

  /** The reason whose squares are lit: the chosen one, or the first that needs no moves. */
  get #shownReason() {
    return this.#evidence?.index ?? this.#move?.evidence.findIndex((it) => !it.line.length) ?? -1;
  }

  /**
   * @param {MarkedMove} move
   * @param {number} index
   */
  async #showReason({ evidence }, index) {
    const [app, from] = [this.#app, this.#subject];
    const to = await app.game.tree.reach(from.moves + transcript(evidence[index].line));
    if (app.panel !== this || this.#subject !== from) return;
    const added = app.change("addLine", { moves: to.moves });
    this.#evidence = { from, to, index };
    app.go(to);
    await added;
  }

  /** @param {MarkedMove} move */
  #playBetterLine({ pv }) {
    return this.#app.explore(transcript(pv), this.#subject, 1);
  }

  /** Asks for the review of the game as it stands, unless that has been done. */
  #request() {
    const app = this.#app;
    const { end, root, details, summary } = app.game;
    if (this.#wanted.end !== end || this.#wanted.xot !== summary.xot) {
      [this.#wanted, this.#reviewed, this.#progress] = [{ end, xot: summary.xot }, undefined, 0];
    }
    if (end === root || this.#reviewed?.isOutdated === false) {
      return this.#task.cancel();
    }
    this.#task.ensure(this.#wanted, async (signal) => {
      const take = (/** @type {KeptReview} */ { review }, isOutdated = true) => {
        if (signal.aborted) return;
        const nodes = [root, ...pathTo(end)];
        const marks = new Map(review.moves.map(({ mark }, index) => [nodes[index + 1], mark]));
        this.#reviewed = { review, nodes, marks, isOutdated };
        app.render();
      };
      const onProgress = (/** @type {number} */ left) => {
        this.#progress = 1 - left / end.ply;
        app.render();
      };
      const record = { ...details, xot: summary.xot };
      take(await app.reviews.of(record, { signal, onProgress, onOutdated: take }), false);
    });
  }

  #wait() {
    const app = this.#app;
    const { game } = app;
    const working = [
      h("h2", {}, `Reviewing ${counted(game.end.ply, "move")}`),
      h("progress", { value: this.#progress, "aria-label": "Review" }),
    ];
    const empty = [
      h("h2", {}, "No moves to review"),
      game.root.children.length > 0
        ? [
            h("p", {}, "The moves here are variations."),
            h("div", { class: "buttons" }, this.#asGame()),
          ]
        : h("p", {}, "Play a game, or open one from Games."),
    ];
    this.#card.dataset.mark = "";
    fill(this.#card, game.end.ply > 0 ? working : empty);
    fill(this.#graph);
    fill(this.#overview);
    this.#moves.draw(game, app.node);
  }

  /** A button that opens the line on the board as a game of its own. */
  #asGame() {
    const app = this.#app;
    const record = { start: app.game.details.start, moves: endOf(app.node).moves };
    return button("Review this line", () => app.openRecord(record, { at: app.node.moves }));
  }

  /** @param {Reviewed} reviewed */
  #options({ isOutdated }) {
    const app = this.#app;
    const { details, summary } = app.game;
    const setQuiz = (/** @type {boolean} */ isQuiz) => app.look({ isQuiz });
    const setXot = (/** @type {boolean} */ xot) => app.change("setXot", { xot });
    return [
      isOutdated &&
        h("p", { class: "quiet" }, "Other weights made this review. A new one is coming."),
      toggle("Hide each answer until I have tried", app.view.state.isQuiz, setQuiz),
      !app.isReadOnly &&
        !details.start &&
        toggle("XOT: the first eight moves were given", summary.xot, setXot),
    ];
  }

  /** @param {MarkedReview} review */
  #explanation(review) {
    const app = this.#app;
    const [move, fork] = [this.#move, this.#fork];
    const attempt = (/** @type {MarkedMove | undefined} */ at) =>
      at && !app.isReadOnly && app.node.step.score === null
        ? button("Try against the engine", () => tryAgainstEngine(app, at.color))
        : null;
    if (fork !== this.#subject) {
      const left = review.moves[fork.ply];
      const back = button("Back to the game", () => this.#go(fork), { class: "primary" });
      return variationCard(app, fork, left, [
        back,
        attempt(left),
        !app.isReadOnly && this.#asGame(),
      ]);
    }
    if (!move) return endCard(app, review);
    if (this.#question) return this.#quiz.card(fork, move);
    const better = button("Better line", () => this.#playBetterLine(move), { class: "primary" });
    const second =
      fork === app.node ? attempt(move) : button("Back to the move", () => this.#go(fork));
    return moveCard(move, {
      number: fork.ply + 1,
      isTurningPoint: review.turningPoint === fork.ply + 1,
      praise: this.#quiz.praise(fork),
      shown: this.#shownReason,
      show: (index) => this.#showReason(move, index),
      buttons: move.best === move.move ? [] : [better, second],
    });
  }
}
