// What Play says.

import { pathTo } from "../game/tree.js";
import { h } from "../ui/dom.js";
import { playerOf, situation, title } from "../ui/words.js";

/** @import { Node } from "../game/tree.js" */
/** @import { Match, Outcome } from "../types.js" */

/**
 * @param {string} heading
 * @param {string[]} lines
 * @param {(HTMLElement | false)[]} buttons
 */
export function card(heading, lines, ...buttons) {
  return [
    h("h2", {}, heading),
    ...lines.map((line) => h("p", {}, line)),
    buttons.some(Boolean) && h("div", { class: "buttons" }, buttons),
  ];
}

/**
 * @param {Outcome} outcome
 * @param {Match | null} match
 */
export function verdict({ winner }, match) {
  if (!winner) return "A draw";
  if (!match?.engine) return `${title(winner)} wins`;
  return match.engine === winner ? "The engine wins" : "You win";
}

/**
 * Tells a person who had to pass what the engine has played since their last move.
 * @param {Node} node
 * @param {Match | null} match
 */
export function ownPass(node, match) {
  const path = pathTo(node);
  const run = path.slice(path.findLastIndex((it) => playerOf(it) !== match?.engine) + 1);
  if (!match?.engine || run.length < 2) return "";
  const moves = new Intl.ListFormat("en-GB").format(run.map(({ moves }) => moves.slice(-2)));
  const end = node.step.outcome ? ` ${situation(node.step)}` : "";
  return `You had no move, so ${title(match.engine)} played ${moves}.${end}`;
}
