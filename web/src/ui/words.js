// Scores, results and moves in words. A score in words always names the side that leads.

import { discs, mover, opponent } from "../game/cells.js";

/** @import { Node } from "../game/tree.js" */
/** @import { Color, Details, Outcome, Step } from "../types.js" */

/** @type {Record<string, string>} */
export const SIGNS = { inaccuracy: "?!", mistake: "?", blunder: "??" };

/** @param {string} word */
export function title(word) {
  return word.charAt(0).toUpperCase() + word.slice(1);
}

/**
 * A reason's name in JSON, such as `corner-given`, as a heading.
 * @param {string} reason
 */
export function reasonName(reason) {
  return title(reason.replace(/(?<=\w\w)-/g, " "));
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {number} share  From 0 to 1. */
export function percent(share) {
  return share < 0.01 ? "<1%" : `${(100 * share).toFixed(0)}%`;
}

/**
 * A proven number of discs is whole, and an estimate has a decimal.
 * @param {number} discs
 * @param {boolean} exact
 */
export function amount(discs, exact) {
  return Math.abs(discs).toFixed(exact ? 0 : 1);
}

/**
 * @param {number} score
 * @param {boolean} exact
 */
export function signed(score, exact) {
  const size = amount(score, exact);
  return Number(size) === 0 ? size : (score > 0 ? "+" : "−") + size;
}

/**
 * Such as `White +3.5`.
 * @param {number} blackScore
 * @param {boolean} exact
 */
export function lead(blackScore, exact) {
  const size = amount(blackScore, exact);
  if (Number(size) === 0) return exact ? "Draw" : "Even";
  return `${blackScore > 0 ? "Black" : "White"} +${size}`;
}

/**
 * Whose turn it is, who has passed, or how the game has ended.
 * @param {Step} step
 */
export function situation({ position, passed, outcome }) {
  const side = mover(position);
  if (!outcome) {
    const pass = passed ? `${title(opponent(side))} has no move and passes. ` : "";
    return `${pass}${title(side)} to move.`;
  }
  const { winner, points } = outcome;
  const first = winner ?? "black";
  const count = `${discs(position, first)}–${discs(position, opponent(first))}`;
  if (!winner) return `The game is drawn, ${count}.`;
  const empties =
    points?.join("–") === count ? "" : `, or ${points?.join("–")} with the empty squares`;
  return `${title(winner)} wins ${count}${empties}.`;
}

/** @type {Record<string, string>} What the loser did. */
const ENDINGS = { resigned: "resigned", timeout: "ran out of time", forfeit: "forfeited" };

/**
 * A recorded result as a sentence.
 * @param {Outcome} outcome
 */
export function outcome({ winner, margin, ending }) {
  if (!winner) return "The game is drawn.";
  if (ending in ENDINGS)
    return `${title(opponent(winner))} ${ENDINGS[ending]}. ${title(winner)} wins.`;
  return `${title(winner)} wins${margin ? ` by ${margin}` : ""}.`;
}

/**
 * A result in a few words, for a list.
 * @param {Outcome} outcome
 */
export function shortOutcome({ winner, margin, points, ending }) {
  if (!winner) return "Draw";
  if (ending === "timeout") return `${title(winner)} won on time`;
  if (ending in ENDINGS) return `${title(opponent(winner))} ${ENDINGS[ending]}`;
  return `${title(winner)} won ${points?.join("–") ?? (margin ? `by ${margin}` : "")}`.trim();
}

/** The local date as `2024-05-31`, which is the Swedish locale's format. */
export function today() {
  return new Date().toLocaleDateString("sv");
}

/**
 * The side that placed a node's disc.
 * @param {Node} node
 * @returns {Color}
 */
export function playerOf(node) {
  return mover((node.parent ?? node).step.position);
}

/** @param {Node} node */
export function spokenMove(node) {
  const { move, position } = node.step;
  const played = move ? `Move ${node.ply}: ${title(playerOf(node))} plays ${move}.` : "The start.";
  const count = `Black ${discs(position, "black")}, White ${discs(position, "white")}.`;
  return `${played} ${count} ${situation(node.step)}`;
}

/** @param {Details} details */
export function pairing({ black, white }) {
  return `${black ?? "Black"} – ${white ?? "White"}`;
}

/** @param {number} seconds */
export function clockFace(seconds) {
  if (seconds < 10) return `0:0${(Math.floor(seconds * 10) / 10).toFixed(1)}`;
  const whole = Math.floor(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

/**
 * A transcript with spaces between its moves.
 * @param {string} moves
 */
export function spaced(moves) {
  return moves.replace(/..(?!$)/g, "$& ");
}
