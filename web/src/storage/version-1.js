// Moves what release 0.1 kept in `localStorage` into the store.

import { reviewKey } from "../engine/reviews.js";
import { fromRecord } from "../game/saved.js";
import { SIGNS } from "../ui/words.js";
import { isSound } from "./backup.js";
import { attempt, localKeys } from "./web-storage.js";

/** @import { GameRecord, KeptReview, MarkedReview, Match, SavedGame } from "../types.js" */
/** @import { Store } from "./store.js" */

/**
 * @typedef {object} OldGame
 * @property {number} updated
 * @property {GameRecord} record  As it was read, or as it stood at the last move in Play.
 * @property {string[]} lines  The tree as it was last, the main line first.
 * @property {Omit<Match, "owner" | "undone"> | null} match
 */

const GAME = "outflank.game.";
const REVIEW = "outflank.review.";

/**
 * An entry is removed only once the store has it. This runs at every start, since a tab of the old
 * release may have written more.
 * @param {Store} store
 * @returns {Promise<number>} How many games are damaged or of another version, and were left.
 */
export async function migrate(store) {
  const all = localKeys(GAME);
  const games = all.flatMap((key) => {
    const saved = attempt(() => upgradeGame(key.slice(GAME.length), read(key)));
    return saved && isSound(saved) ? [saved] : [];
  });
  if (games.length > 0) {
    const reviews = games.flatMap(
      ({ id, game }) => attempt(() => upgradeReview(game.start, read(REVIEW + id))) ?? [],
    );
    const isMoved = (await store.add(games)) && (await store.keepReviews(reviews));
    for (const { id } of isMoved ? games : []) {
      for (const prefix of [GAME, REVIEW]) localStorage.removeItem(prefix + id);
    }
  }
  return all.length - games.length;
}

/** @param {string} key */
function read(key) {
  const value = JSON.parse(localStorage.getItem(key) ?? "");
  if (value.version !== 1) throw new Error(`${key} is not of version 1`);
  return value;
}

/**
 * Version 1 had one tree, and its main line may have run on into analysis or been cut short. So the
 * record's moves become the game, and every line is kept as a variation. The exception is a record
 * with no match, result or names, such as a link that the user extended by hand: its game is the
 * whole main line.
 * @param {string} id
 * @param {OldGame} old
 * @returns {SavedGame}
 */
function upgradeGame(id, { updated, record, lines, match }) {
  const isTypedIn = !match && !record.result && !record.black && !record.white;
  const moves = isTypedIn && lines[0].startsWith(record.moves) ? lines[0] : record.moves;
  const commented = (record.comments ?? []).map(([at]) => at);
  const upgraded = { ...record, moves, variations: [...lines, ...commented] };
  return { ...fromRecord(upgraded, match && { ...match, owner: "", undone: "" }), id, updated };
}

/**
 * Upgrades a review. Its weights are unknown, so it is shown only until the game is reviewed again.
 * @param {string | null} start
 * @param {{ moves: string, review: MarkedReview }} old
 * @returns {KeptReview}
 */
function upgradeReview(start, { moves, review }) {
  for (const move of review.moves) {
    move.mark = move.grade in SIGNS ? move.grade : null;
    move.noteParts = move.notes.map((note) => ["", note]);
  }
  const key = reviewKey(start, moves, review.xot);
  return { key, weights: "unknown", review, searches: "", puzzles: {} };
}
