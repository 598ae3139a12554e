// A game's moves, with each variation indented under the move that it replaces.

import { button, fill, h } from "./dom.js";
import { disc } from "./icons.js";
import { playerOf, SIGNS, title } from "./words.js";

/** @import { OpenGame } from "../game/open-game.js" */
/** @import { Node } from "../game/tree.js" */

export class MoveList {
  element = h("div", { class: "moves", role: "group", "aria-label": "Moves" });
  #onPick;
  /** @type {unknown[]} What it was last drawn from. */
  #drawn = [];

  /** @param {(node: Node) => void} onPick */
  constructor(onPick) {
    this.#onPick = onPick;
  }

  /**
   * @param {OpenGame} game
   * @param {Node | undefined} current
   * @param {Map<Node, string | null>} [marks]
   */
  draw(game, current, marks) {
    const inputs = [game, current, marks, game.end, JSON.stringify(game.study)];
    if (inputs.every((input, index) => input === this.#drawn[index])) return;
    if (game !== this.#drawn[0]) fill(this.element);
    this.#drawn = inputs;
    // Laying the list out takes a frame, so defer it until the board has been painted.
    requestAnimationFrame(() =>
      setTimeout(() => this.#drawn === inputs && this.#fill(game, current, marks)),
    );
  }

  /**
   * @param {OpenGame} game
   * @param {Node | undefined} current
   * @param {Map<Node, string | null>} [marks]
   */
  #fill(game, current, marks) {
    const { comments: written, signs } = game.study;
    const comments = (/** @type {Node} */ { moves }) =>
      written[moves] ? [h("p", { class: "quiet comment" }, written[moves])] : [];
    /** @type {(node: Node) => HTMLElement[]} */
    const move = (node) => {
      const [color, mark] = [playerOf(node), marks?.get(node) ?? ""];
      const content = [
        h("small", {}, node.ply),
        disc(color),
        `${node.step.move}${SIGNS[mark] ?? signs[node.moves] ?? ""}`,
      ];
      const played = button(content, () => this.#onPick(node), {
        class: `move ${mark}`,
        "aria-label": `Move ${node.ply}, ${title(color)} ${node.step.move} ${mark}`.trim(),
        "aria-current": node === current && "step",
        tabindex: node === current ? 0 : -1,
      });
      const pass = node.step.passed ? [h("span", { class: "pass" }, "pass")] : [];
      return [played, ...pass, ...comments(node)];
    };
    /** @type {(parent: Node) => HTMLElement[]} */
    const after = (parent) => {
      const variation = (/** @type {Node} */ first) =>
        h("div", { class: "variation" }, move(first), after(first));
      const [main, ...others] = parent.children;
      // Whatever follows the game's last move is a variation.
      if (!main || parent === game.end) return parent.children.map(variation);
      return [...move(main), ...others.map(variation), ...after(main)];
    };
    const moves = [...comments(game.root), ...after(game.root)];
    fill(this.element, moves.length ? moves : h("p", { class: "quiet" }, "No moves yet."));
    // Not `scrollIntoView`, which would also scroll the explanation off a phone's screen.
    const chosen = this.element.querySelector("[aria-current]");
    if (!(chosen instanceof HTMLElement)) return;
    this.element.scrollTop =
      chosen.offsetTop - (this.element.clientHeight - chosen.offsetHeight) / 2;
  }
}
