// Black's score through a game: the dark area grows with Black's lead.

import { forBlack } from "../game/cells.js";
import { button, h, svg } from "./dom.js";

/** @import { MarkedReview } from "../types.js" */

/** A lead of this many discs is half way to the edge, so that close games still show. */
const HALF_HEIGHT_DISCS = 12;

/**
 * How far from the top of a graph a score is, in percent.
 * @param {number} blackScore
 */
export function heightOf(blackScore) {
  return 50 - (52 * blackScore) / (Math.abs(blackScore) + HALF_HEIGHT_DISCS);
}

/**
 * @param {MarkedReview} review
 * @param {number} ply  Where the cursor is.
 * @param {(ply: number) => void} onPick
 */
export function graph({ moves, blackScore }, ply, onPick) {
  const scores = [...moves.map((it) => forBlack(it.color, it.bestScore)), blackScore];
  const x = (/** @type {number} */ at) => (100 * at) / Math.max(moves.length, 1);
  const curve = scores.map((score, at) => `${x(at)},${heightOf(score)}`).join(" ");
  const plot = svg(
    "svg",
    { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": "true" },
    svg("polygon", { class: "area", points: `0,100 ${curve} 100,100` }),
    svg("path", { class: "level", d: "M0 50H100" }),
    svg("path", { class: "cursor", d: `M${x(ply)} 0V100` }),
  );
  const dots = moves.flatMap((move, at) => {
    const { mark } = move;
    if (!mark) return [];
    const dot = button("", () => onPick(at), {
      class: `dot ${mark}`,
      "aria-label": `Move ${at + 1}, ${move.move}, ${mark}`,
      tabindex: -1,
    });
    Object.assign(dot.style, { left: `${x(at)}%`, top: `${heightOf(scores[at])}%` });
    return [dot];
  });
  plot.addEventListener("click", (event) => {
    const { left, width } = plot.getBoundingClientRect();
    onPick(Math.round(((event.clientX - left) / width) * moves.length));
  });
  return h("div", { class: "graph", role: "group", "aria-label": "Score graph" }, plot, dots);
}
