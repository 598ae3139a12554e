// A game in progress: its board, its clocks, and each engine's scores as a line.

import { Board } from "../board/board.js";
import { Orientation } from "../board/orientation.js";
import { COLORS, discs, forBlack, mover } from "../game/cells.js";
import { fill, h, svg } from "../ui/dom.js";
import { heightOf } from "../ui/graph.js";
import { clockFace } from "../ui/words.js";

/** @import { LiveGame } from "./watch-types.js" */

const UPRIGHT = new Orientation();

export class LiveBoard {
  #board = new Board(() => {});
  #sides = h("div", { class: "sides" });
  #graph = h("div", { class: "graph", role: "img", "aria-label": "The engines' scores for Black" });
  element = h("article", {}, this.#sides, this.#board.element, this.#graph);
  /** @type {LiveGame | undefined} */
  #game;

  /** @param {LiveGame} game */
  shows({ round, names }) {
    return this.#game?.round === round && names.every((name, at) => this.#game?.names[at] === name);
  }

  /** @param {LiveGame} game */
  draw(game) {
    const { position, move } = game;
    if (!this.shows(game) || this.#game?.position !== position) {
      const step = /** @type {any} */ ({ position, move, legal: [] });
      this.#board.draw({ step, status: "", accepts: "none" }, UPRIGHT);
      fill(this.#graph, plot(game));
    }
    this.#game = game;
    this.element.classList.remove("resting");
    fill(this.#sides, h("span", { class: "quiet" }, `Round ${game.round}`), sides(game));
  }

  rest() {
    this.element.classList.add("resting");
  }
}

/** @param {LiveGame} game */
function sides({ names, seconds, position, scores }) {
  return COLORS.map((color, at) => {
    const [score, left] = [scores.findLast((it) => it.color === color)?.score, seconds[at]];
    return h(
      "p",
      { class: `side-of ${color}`, "aria-current": mover(position) === color && "true" },
      h("span", { class: "tally", title: `The discs of ${color}` }, discs(position, color)),
      h("bdi", {}, names[at]),
      score !== undefined &&
        h(
          "span",
          { class: "own", title: "Its own score" },
          (score > 0 ? "+" : "") + score.toFixed(1),
        ),
      left !== null && h("span", { class: "time" }, clockFace(left)),
    );
  });
}

/** @param {LiveGame} game */
function plot({ scores }) {
  const lines = COLORS.map((color) => {
    const own = scores.filter((it) => it.color === color);
    const points = own.map((it) => `${it.discs - 4},${heightOf(forBlack(color, it.score))}`);
    return svg("polyline", { class: color, points: points.join(" ") });
  });
  const level = svg("path", { class: "level", d: "M0 50H60" });
  return svg("svg", { viewBox: "0 0 60 100", preserveAspectRatio: "none" }, level, lines);
}
