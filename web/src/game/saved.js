// A saved game is a game and its study. A record is the two together, as a file has them.

import { USUAL_START } from "./cells.js";
import { reaches, tidy } from "./lines.js";

/** @import { Game, GameRecord, Match, SavedGame, Study } from "../types.js" */

/** The person's name in a game against the engine. */
export const YOU = "You";

/** @type {Exclude<keyof Game, "match">[]} */
const FACTS = ["start", "moves", "black", "white", "date", "event", "site", "result", "extras"];

/**
 * @param {GameRecord} record
 * @param {Match | null} match
 * @returns {SavedGame}
 */
export function fromRecord(record, match = null) {
  const facts = Object.fromEntries(FACTS.map((name) => [name, record[name] ?? null]));
  // As in a record from a file, so that a game and its export are the same game.
  if (facts.start === USUAL_START) facts.start = null;
  /** @type {Record<string, string>} */
  const comments = {};
  for (const [moves, text] of record.comments ?? []) {
    comments[moves] = moves in comments ? `${comments[moves]}\n${text}` : text;
  }
  return {
    id: newId(),
    updated: Date.now(),
    revision: 0,
    game: /** @type {Game} */ ({ ...facts, match }),
    study: {
      lines: tidy(record.moves, record.variations ?? []),
      comments,
      signs: Object.fromEntries(record.signs ?? []),
      xot: record.xot ?? null,
    },
  };
}

/**
 * @param {SavedGame} saved
 * @returns {GameRecord}
 */
export function toRecord({ game: { match, ...facts }, study }) {
  return {
    ...facts,
    variations: study.lines,
    comments: Object.entries(study.comments),
    signs: Object.entries(study.signs),
    xot: study.xot,
  };
}

/**
 * Whether `whole` is the same game as `part`, with all of its study in the same order.
 * @param {SavedGame} whole
 * @param {SavedGame} part
 */
export function holds({ game, study }, part) {
  return (
    FACTS.every((name) => game[name] === part.game[name]) &&
    String(tidy(game.moves, [...part.study.lines, ...study.lines])) === String(study.lines) &&
    hasNotes(study, part.study)
  );
}

/**
 * Whether the game `now` contains everything in an earlier `copy` of it.
 * @param {SavedGame} now
 * @param {SavedGame} copy
 */
export function outgrows(now, { game, study }) {
  return (
    now.game.moves.startsWith(game.moves) &&
    (!game.result || (game.result === now.game.result && game.moves === now.game.moves)) &&
    study.lines.every((line) => hasMoves(now, line)) &&
    hasNotes(now.study, study)
  );
}

/**
 * @param {Study} whole
 * @param {Study} part
 */
function hasNotes(whole, part) {
  return (
    Object.entries(part.comments).every(([moves, text]) => whole.comments[moves]?.includes(text)) &&
    Object.entries(part.signs).every(([moves, sign]) => whole.signs[moves] === sign)
  );
}

/**
 * Whether the game or one of its variations plays these moves.
 * @param {SavedGame} saved
 * @param {string} moves
 */
export function hasMoves({ game, study }, moves) {
  return reaches([game.moves, ...study.lines], moves);
}

/**
 * Whether it is the usual start with nothing added. Such a game is not saved.
 * @param {SavedGame} saved
 */
export function isBlank({ game, study }) {
  const notes = study.lines.length + Object.keys(study.comments).length;
  return !game.start && !game.moves && !game.result && notes === 0;
}

export function newId() {
  return crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
}
