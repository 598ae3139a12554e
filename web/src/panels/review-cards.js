// What the review says: of a move, of a variation, of the end, and of the whole game.

import { COLORS, forBlack, transcript } from "../game/cells.js";
import { endOf, pathTo } from "../game/tree.js";
import { button, h } from "../ui/dom.js";
import { disc, icon } from "../ui/icons.js";
import { gameScene } from "../ui/navigation.js";
import { scoreBadge } from "../ui/score.js";
import { amount, counted, outcome, SIGNS, title } from "../ui/words.js";

/** @import { App } from "../app.js" */
/** @import { OpenGame } from "../game/open-game.js" */
/** @import { Node } from "../game/tree.js" */
/** @import { Leaf } from "../ui/dom.js" */
/** @import { MarkedMove, MarkedReview } from "../types.js" */

/**
 * @param {MarkedMove} reviewed
 * @param {object} options
 * @param {number} options.number
 * @param {boolean} options.isTurningPoint
 * @param {string} options.praise  For having found the answer.
 * @param {number} options.shown  Which reason the board shows.
 * @param {(reason: number) => void} options.show
 * @param {Leaf[]} options.buttons
 */
export function moveCard(reviewed, { number, isTurningPoint, praise, shown, show, buttons }) {
  const { color, move, score, best, bestScore, loss, exact, grade, noteParts, evidence } = reviewed;
  const heading = h(
    "div",
    { class: "heading" },
    h("h2", {}, disc(color), `${number}. ${title(color)} plays ${move}`),
    h(
      "span",
      { class: `grade ${grade}` },
      isTurningPoint
        ? [h("span", { class: "roomy" }, `${title(grade)} · `), "Turning point"]
        : grade === "xot"
          ? "XOT opening"
          : title(grade),
    ),
  );
  const badge = (/** @type {number} */ own) => scoreBadge(forBlack(color, own), exact);
  const comparison =
    best === move
      ? [badge(score)]
      : [
          h("b", {}, move),
          badge(score),
          h("b", {}, best),
          badge(bestScore),
          h("span", { class: "quiet" }, `loses ${amount(loss, exact)}`),
        ];
  const reasons = noteParts.map(([verdict, facts], index) => {
    const attributes = {
      class: "note",
      "aria-pressed": String(index === shown),
      title: "Show it on the board",
    };
    const words = [h("b", {}, verdict), facts];
    return h(
      "li",
      {},
      evidence[index] ? button([...words, icon("eye")], () => show(index), attributes) : words,
    );
  });
  return [
    heading,
    praise && h("p", { class: "feedback right" }, praise),
    h("p", { class: "comparison" }, comparison),
    reasons.length > 0 && h("ul", { class: "notes" }, reasons),
    buttons.length > 0 && h("div", { class: "buttons" }, buttons),
  ];
}

/**
 * @param {App} app
 * @param {Node} fork  Where the variation leaves the game.
 * @param {MarkedMove | undefined} left  The game's move there.
 * @param {Leaf[]} buttons
 */
export function variationCard(app, fork, left, buttons) {
  const line = pathTo(endOf(app.node)).slice(fork.ply);
  const soFar = line.slice(0, app.node.ply - fork.ply).map(({ step }) => step.move);
  const isBetter = left && transcript(left.pv).startsWith(soFar.join(""));
  const moves = line.map((node) =>
    button(node.step.move, () => app.go(node), { "aria-current": node === app.node && "step" }),
  );
  return [
    h(
      "div",
      { class: "heading" },
      h("h2", {}, isBetter ? `Better line for move ${fork.ply + 1}` : "Your variation"),
      isBetter && scoreBadge(forBlack(left.color, left.bestScore), left.exact),
    ),
    h("p", { class: "pv wrapped" }, moves),
    h("div", { class: "buttons" }, buttons),
  ];
}

/**
 * @param {App} app
 * @param {MarkedReview} review
 */
export function endCard({ game, node }, { blackScore, moves }) {
  if (node.step.outcome)
    return [h("h2", {}, "The end"), h("p", {}, gameScene({ game, node }).status)];
  return [
    h("h2", {}, game.outcome ? outcome(game.outcome) : "The record ends here"),
    h(
      "p",
      { class: "comparison" },
      "With best play from here:",
      scoreBadge(blackScore, moves[moves.length - 1].exact),
    ),
  ];
}

/**
 * Each player's figures and mistakes, and the turning point.
 * @param {OpenGame} game
 * @param {MarkedReview} review
 * @param {(ply: number) => void} go
 */
export function summary(game, review, go) {
  const players = COLORS.map((color) => {
    const [accuracy, loss] = [review[`${color}Accuracy`], review[`${color}Loss`]];
    const faults = review.moves.flatMap((it, ply) => {
      const { mark } = it;
      if (it.color !== color || !mark) return [];
      const attributes = {
        class: `fault ${mark}`,
        "aria-label": `Move ${ply + 1}, ${it.move}, ${mark}`,
      };
      return [button([h("small", {}, ply + 1), it.move + SIGNS[mark]], () => go(ply), attributes)];
    });
    const figures = [
      accuracy !== null && `${accuracy.toFixed(0)}% accuracy`,
      `${counted(Math.round(loss), "disc")} lost`,
    ];
    return h(
      "div",
      { class: "record" },
      h("h3", {}, disc(color), h("bdi", { class: "name" }, game.details[color] ?? title(color))),
      h("p", { class: "quiet" }, figures.filter(Boolean).join(" · ")),
      h(
        "div",
        { class: "faults" },
        faults.length ? faults : h("span", { class: "quiet" }, "No mistakes"),
      ),
    );
  });
  const turn = review.turningPoint;
  const turningPoint =
    turn !== null &&
    button(`Turning point: move ${turn}, ${review.moves[turn - 1].move}`, () => go(turn - 1), {
      class: "link",
    });
  const { event, site, date } = game.details;
  const details = [event, site, date].filter(Boolean).join(" · ");
  return [
    h("div", { class: "heading" }, turningPoint, h("bdi", { class: "quiet name" }, details)),
    h("div", { class: "columns" }, players),
  ];
}
