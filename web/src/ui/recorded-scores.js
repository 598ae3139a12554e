// The scores that a file gives with its moves, as a line for each player.

import { COLORS } from "../game/cells.js";
import { pathTo } from "../game/tree.js";
import { h, svg } from "./dom.js";
import { heightOf } from "./graph.js";
import { lead, playerOf, title } from "./words.js";

/** @import { App } from "../app.js" */

/** @param {App} app */
export function recordedScores(app) {
  const { game, node: current } = app;
  const { scores } = game.summary;
  const path = pathTo(game.end);
  const scored = path.flatMap((node) => {
    const score = scores[node.ply - 1] ?? null;
    return score === null ? [] : [{ node, score }];
  });
  if (scored.length === 0) return [];
  const x = (/** @type {number} */ ply) => (100 * ply) / path.length;
  const { ply } = pathTo(current).findLast((node) => game.isPlayed(node)) ?? game.root;
  const sides = COLORS.map((color) => ({
    color,
    own: scored.filter((it) => playerOf(it.node) === color),
  }));
  const plot = svg(
    "svg",
    { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": "true" },
    svg("path", { class: "level", d: "M0 50H100" }),
    sides.map(({ color, own }) => {
      const points = own.map(({ node, score }) => `${x(node.ply)},${heightOf(score)}`);
      return svg("polyline", { class: color, points: points.join(" ") });
    }),
    svg("path", { class: "cursor", d: `M${x(ply)} 0V100` }),
  );
  plot.addEventListener("click", (event) => {
    const { left, width } = plot.getBoundingClientRect();
    app.go(path[Math.round(((event.clientX - left) / width) * path.length) - 1] ?? game.root);
  });
  const latest = sides.map(({ color, own }) => {
    const last = own.findLast(({ node }) => node.ply <= ply);
    const name = h("bdi", { class: "name" }, game.details[color] ?? title(color));
    return (
      own.length > 0 &&
      h("span", { class: color }, name, last ? `: ${lead(last.score, false)}` : "")
    );
  });
  return [
    h("div", { class: "graph", role: "img", "aria-label": "Recorded scores" }, plot),
    h("p", { class: "legend quiet" }, "Recorded by", latest),
  ];
}
