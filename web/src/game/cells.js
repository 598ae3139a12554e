// Reads a board line. It knows no rules.

/** @import { BoardLine, Color } from "../types.js" */

/** The squares' names, in the order of a board line. */
export const SQUARES = [..."12345678"].flatMap((row) => [..."abcdefgh"].map((it) => it + row));

/** @type {Color[]} */
export const COLORS = ["black", "white"];

export const SYMBOLS = { black: "X", white: "O" };

export const USUAL_START = `${"-".repeat(27)}OX------XO${"-".repeat(27)} X`;

/**
 * @param {BoardLine} position
 * @param {number} index
 */
export function cell(position, index) {
  return COLORS.find((color) => SYMBOLS[color] === position[index]) ?? null;
}

/**
 * @param {BoardLine} position
 * @returns {Color}
 */
export function mover(position) {
  return position.endsWith(SYMBOLS.black) ? "black" : "white";
}

/**
 * @param {Color} color
 * @returns {Color}
 */
export function opponent(color) {
  return color === "black" ? "white" : "black";
}

/**
 * @param {BoardLine} position
 * @param {Color} color
 */
export function discs(position, color) {
  return position.slice(0, SQUARES.length).split(SYMBOLS[color]).length - 1;
}

/**
 * A side's score, as Black counts it.
 * @param {Color} color
 * @param {number} score
 */
export function forBlack(color, score) {
  return color === "black" ? score : 0 - score;
}

/**
 * A line of moves as a transcript, which has no passes.
 * @param {string[]} moves
 */
export function transcript(moves) {
  return moves.filter((move) => move !== "pass").join("");
}
