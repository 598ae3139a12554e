// Draws a scene on 64 squares, and reports the one that is clicked or chosen by keyboard.

import { cell, mover, SQUARES } from "../game/cells.js";
import { h } from "../ui/dom.js";
import { SIGNS } from "../ui/words.js";

/** @import { Scene } from "../types.js" */
/** @import { Orientation } from "./orientation.js" */

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Board {
  #squares = SQUARES.map((name) =>
    h(
      "div",
      { class: "square", role: "gridcell", tabindex: name === "d3" ? 0 : -1, "data-square": name },
      h("span", { class: "disc" }),
      h("span", { class: "label", "aria-hidden": "true" }),
    ),
  );
  #grid = h("div", { class: "squares", role: "grid", "aria-label": "Board" });
  #top = h("div", { class: "coordinates top", "aria-hidden": "true" });
  #side = h("div", { class: "coordinates side", "aria-hidden": "true" });
  element = h("div", { class: "board" }, this.#top, this.#side, this.#grid);
  /** @type {number[]} */
  #order = [];

  /** @param {(square: string) => void} onPick */
  constructor(onPick) {
    for (const [index, square] of this.#squares.entries()) {
      square.addEventListener("click", () => onPick(SQUARES[index]));
      square.addEventListener("keydown", (event) => {
        if (event.key in ARROWS) this.#moveFocus(index, ARROWS[event.key]);
        else if (event.key === "Enter" || event.key === " ") onPick(SQUARES[index]);
        else if (event.key === "Escape") square.blur();
        else return;
        event.preventDefault();
      });
    }
    // A click must not focus a square, or the arrow keys would no longer walk the game.
    this.#grid.addEventListener("mousedown", (event) => event.preventDefault());
  }

  /**
   * @param {Scene} scene
   * @param {Orientation} orientation
   */
  draw(scene, orientation) {
    if (orientation.order !== this.#order) this.#arrange(orientation);
    this.element.classList.toggle("editable", scene.accepts === "any");
    for (const index of SQUARES.keys()) this.#drawSquare(index, scene);
  }

  /**
   * @param {number} index
   * @param {Scene} scene
   */
  #drawSquare(index, { step, accepts, labels, best, played, lit }) {
    const [name, square] = [SQUARES[index], this.#squares[index]];
    const [color, label] = [cell(step.position, index), labels?.[name]];
    const states = {
      legal: accepts === "legal" && step.legal.includes(name),
      last: step.move === name,
      best: best === name,
      played: played?.square === name,
      lit: lit?.includes(name),
    };
    const active = Object.entries(states).flatMap(([state, isOn]) => (isOn ? [state] : []));
    const mark = (states.played && played?.mark) || "";
    if (square.dataset.disc !== (color ?? "")) {
      // Animate a flip only where there was a disc, with a delay that grows with the distance from
      // the move.
      square.dataset.change = color && square.dataset.disc ? "turned" : "placed";
      square.style.setProperty("--distance", String(distance(name, step.move ?? name)));
      square.dataset.disc = color ?? "";
    }
    // On the board itself, this class would restyle all 64 squares at each move.
    const side = (states.legal || states.played) && mover(step.position) === "white" && "for-white";
    square.className = ["square", ...active, side, mark, label?.kind].filter(Boolean).join(" ");
    const text = /** @type {HTMLElement} */ (square.lastChild);
    const [words, detail] = [label?.text ?? SIGNS[mark] ?? "", label?.detail ?? ""];
    // Writing even the same text would lay the square out again.
    if (text.textContent !== words) text.textContent = words;
    if (text.dataset.detail !== detail) text.dataset.detail = detail;
    const spoken = [name, color ?? "empty", ...active.map((it) => SPOKEN[it]), label?.spoken];
    square.setAttribute("aria-label", spoken.filter(Boolean).join(", "));
  }

  /** @param {Orientation} orientation */
  #arrange({ order, coordinates }) {
    this.#order = order;
    const row = (/** @type {number} */ number) =>
      order.slice(8 * number, 8 * number + 8).map((index) => this.#squares[index]);
    for (const square of this.#squares) delete square.dataset.change;
    this.#grid.replaceChildren(
      ...coordinates.side.map((_, at) => h("div", { role: "row" }, row(at))),
    );
    this.#top.replaceChildren(...coordinates.top.map((text) => h("span", {}, text)));
    this.#side.replaceChildren(...coordinates.side.map((text) => h("span", {}, text)));
  }

  /**
   * @param {number} index
   * @param {[number, number]} direction
   */
  #moveFocus(index, [right, down]) {
    const place = this.#order.indexOf(index);
    const [column, row] = [(place % 8) + right, (place >> 3) + down];
    if (column < 0 || column > 7 || row < 0 || row > 7) return;
    const target = this.#squares[this.#order[8 * row + column]];
    for (const square of this.#squares) square.tabIndex = square === target ? 0 : -1;
    target.focus();
  }
}

/** @type {Record<string, string>} */
const SPOKEN = {
  legal: "legal move",
  last: "last move",
  best: "best move",
  played: "played in the game",
  lit: "highlighted",
};

/**
 * @param {string} from
 * @param {string} to
 */
function distance(from, to) {
  return Math.max(...[0, 1].map((at) => Math.abs(from.charCodeAt(at) - to.charCodeAt(at))));
}
