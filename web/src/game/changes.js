// Every change that a saved game can undergo. The store applies one to what it holds at that moment.
//
// A change alters its first argument. One that depends on the game's moves names the moves that it
// expects, and throws `Outdated` if another browser tab has changed them.

import { before, reaches, tidy } from "./lines.js";
import { hasMoves } from "./saved.js";

/** @import { Color, SavedGame } from "../types.js" */

/** @typedef {keyof typeof CHANGES} ChangeName */
/**
 * @template {ChangeName} Name
 * @typedef {Parameters<(typeof CHANGES)[Name]>[1]} ChangeFields
 */

export class Outdated extends Error {
  message = "The game has changed in another tab.";
}

/** The changes of Play. Nothing else touches a game that is played on the board. */
const PLAY = {
  /**
   * Gives the clock and the engine to one browser tab.
   * @param {SavedGame} saved
   * @param {{ owner: string }} fields
   */
  claim({ game }, { owner }) {
    if (game.match) game.match.owner = owner;
  },

  /**
   * A person's move also claims the game. The engine's is refused unless its tab owns the game.
   * @param {SavedGame} saved
   * @param {{ owner: string, from: string, color: Color, move: string }} fields
   */
  move(saved, { owner, from, color, move }) {
    const match = matchAt(saved, from);
    if (color === match.engine && match.owner !== owner) throw new Outdated();
    const { clock } = match;
    if (clock) clock[color] += clock.increment;
    saved.game.moves += move;
    match.owner = owner;
    if (!match.undone.startsWith(saved.game.moves)) match.undone = "";
  },

  /**
   * The moves that are taken back stay as a variation.
   * @param {SavedGame} saved
   * @param {{ owner: string, from: string, to: string }} fields
   */
  takeBack(saved, { owner, from, to }) {
    const match = matchAt(saved, from);
    Object.assign(match, { owner, undone: match.undone || from });
    saved.study.lines.unshift(from);
    saved.game.moves = to;
  },

  /**
   * @param {SavedGame} saved
   * @param {{ owner: string, from: string, to: string }} fields
   */
  redo(saved, { owner, from, to }) {
    const match = matchAt(saved, from);
    if (!match.undone.startsWith(to)) throw new Outdated();
    match.owner = owner;
    saved.game.moves = to;
  },

  /**
   * @param {SavedGame} saved
   * @param {{ from: string, color: Color }} fields
   */
  resign(saved, { from, color }) {
    matchAt(saved, from);
    saved.game.result = lossOf(color, "R");
  },

  /**
   * Runs a clock down to `left` seconds. At zero, that side has lost on time.
   * @param {SavedGame} saved
   * @param {{ owner: string, from: string, color: Color, left: number }} fields
   */
  runClock({ game }, { owner, from, color, left }) {
    const clock = game.match?.owner === owner && game.match.clock;
    if (!clock || game.moves !== from || game.result) return;
    clock[color] = Math.min(clock[color], left);
    if (left === 0) game.result = lossOf(color, "T");
  },
};

/** The changes to a study. None touches the game. */
const STUDY = {
  /**
   * @param {SavedGame} saved
   * @param {{ moves: string }} fields
   */
  addLine({ study }, { moves }) {
    study.lines.push(moves);
  },

  /**
   * Deletes a variation from the last of these moves on, with its notes.
   * @param {SavedGame} saved
   * @param {{ moves: string }} fields
   */
  cutLine(saved, { moves }) {
    if (saved.game.moves.startsWith(moves)) throw new Outdated();
    cut(saved, moves);
  },

  /**
   * Puts a variation before the others.
   * @param {SavedGame} saved
   * @param {{ moves: string }} fields
   */
  promoteLine({ study }, { moves }) {
    study.lines.unshift(moves);
  },

  /**
   * Changes a move's comment from `was`, and its sign if one is given.
   * @param {SavedGame} saved
   * @param {{ moves: string, was: string, comment: string, sign?: string }} fields
   */
  annotate({ study }, { moves, was, comment, sign }) {
    setNote(study.comments, moves, mergeComment(study.comments[moves] ?? "", was, comment));
    if (sign !== undefined) setNote(study.signs, moves, sign);
    study.lines.push(moves);
  },

  /**
   * Says whether a review leaves the first eight moves unjudged.
   * @param {SavedGame} saved
   * @param {{ xot: boolean }} fields
   */
  setXot({ study }, { xot }) {
    study.xot = xot;
  },
};

/** The edits of a game from a file or a link. A change to its moves drops its result. */
const EDITS = {
  /**
   * Ends the game before the last of these moves.
   * @param {SavedGame} saved
   * @param {{ from: string, moves: string }} fields
   */
  cutGame(saved, { from, moves }) {
    editGame(saved, from, before(moves));
    cut(saved, moves);
  },

  /**
   * Makes a variation the game, and the game a variation.
   * @param {SavedGame} saved
   * @param {{ from: string, moves: string }} fields
   */
  replaceGame(saved, { from, moves }) {
    editGame(saved, from, moves);
    saved.study.lines.unshift(from);
  },

  /**
   * Undoes what turned `earlier` into `later`, and keeps all that was done since.
   * @param {SavedGame} saved
   * @param {{ earlier: SavedGame, later: SavedGame }} fields
   */
  revert(saved, { earlier, later }) {
    const { game, study } = saved;
    const isStillWanted = (/** @type {string} */ line) =>
      !hasMoves(later, line) || hasMoves(saved, line);
    study.lines.unshift(...earlier.study.lines.filter(isStillWanted));
    if (earlier.game.moves !== later.game.moves) {
      editGame(saved, later.game.moves, earlier.game.moves);
      game.result = earlier.game.result;
    }
    for (const kind of /** @type {const} */ (["comments", "signs"])) {
      const [old, changed, now] = [earlier.study[kind], later.study[kind], study[kind]];
      for (const moves of Object.keys({ ...old, ...changed })) {
        if (old[moves] === changed[moves] || now[moves] !== changed[moves]) continue;
        setNote(now, moves, old[moves]);
        if (old[moves] && !reaches(study.lines, moves)) study.lines.push(moves);
      }
    }
  },
};

const CHANGES = { ...PLAY, ...STUDY, ...EDITS };

/**
 * The game after a change, or the same object if the change makes no difference.
 * @template {ChangeName} Name
 * @param {SavedGame} saved
 * @param {Name} name
 * @param {ChangeFields<Name>} fields
 * @returns {SavedGame}
 */
export function changed(saved, name, fields) {
  const next = structuredClone(saved);
  CHANGES[name](next, /** @type {any} */ (fields));
  next.study.lines = tidy(next.game.moves, next.study.lines);
  if (JSON.stringify(next) === JSON.stringify(saved)) return saved;
  const updated = name === "claim" ? saved.updated : Date.now();
  return { ...next, updated, revision: saved.revision + 1 };
}

/**
 * The `match` of a game that is still in play and has exactly these moves. Otherwise it throws.
 * @param {SavedGame} saved
 * @param {string} moves
 */
function matchAt({ game }, moves) {
  if (!game.match || game.result || game.moves !== moves) throw new Outdated();
  return game.match;
}

/**
 * @param {SavedGame} saved
 * @param {string} from
 * @param {string} to
 */
function editGame({ game }, from, to) {
  if (game.match || game.moves !== from) throw new Outdated();
  Object.assign(game, { moves: to, result: null });
}

/**
 * @param {SavedGame} saved
 * @param {string} moves
 */
function cut({ study }, moves) {
  study.lines = study.lines.map((line) => (line.startsWith(moves) ? before(moves) : line));
  for (const notes of [study.comments, study.signs]) {
    for (const at of Object.keys(notes)) if (at.startsWith(moves)) delete notes[at];
  }
}

/**
 * Replaces `was` with `text`. What another tab has written meanwhile stays above it.
 * @param {string} stored
 * @param {string} was
 * @param {string} text
 */
function mergeComment(stored, was, text) {
  if (text === was) return stored;
  if (stored === was || stored === text) return text;
  // A dialog saves at each pause, so `was` may already follow the other tab's text. Remove it.
  const others = was && stored.endsWith(`\n${was}`) ? stored.slice(0, -was.length - 1) : stored;
  return `\n${others}`.endsWith(`\n${text}`) ? others : `${others}\n${text}`.trim();
}

/**
 * @param {Record<string, string>} notes
 * @param {string} moves
 * @param {string | undefined} text
 */
function setNote(notes, moves, text) {
  if (text) notes[moves] = text;
  else delete notes[moves];
}

/**
 * @param {Color} loser
 * @param {"R" | "T"} ending  By resignation or on time.
 */
function lossOf(loser, ending) {
  return `${loser === "black" ? "W" : "B"}+${ending}`;
}
