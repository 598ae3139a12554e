// What the saved games and the training must be. It knows nothing of how the board keeps or changes them.

import assert from "node:assert/strict";
import { after } from "./rules.js";

/** Every position of some lines, as the moves that lead to it. */
export function positions(...lines) {
  const all = lines.flatMap((line) =>
    (line.match(/../g) ?? []).map((_, at) => line.slice(0, 2 * at + 2)),
  );
  return [...new Set(all)].sort();
}

/** A game as the model holds it. `tree` has the positions of the game and of its variations. */
export function game({
  start = null,
  moves = "",
  result = null,
  lines = [],
  notes = {},
  match = null,
}) {
  return { start, moves, result, tree: positions(moves, ...lines), notes, match };
}

export const withLines = (it, ...lines) => ({ ...it, tree: positions(...it.tree, ...lines) });

export const withMoves = (it, moves) => ({ ...withLines(it, moves), moves });

export function without(it, moves) {
  const isKept = (path) => !path.startsWith(moves);
  const notes = Object.fromEntries(Object.entries(it.notes).filter(([path]) => isKept(path)));
  return { ...it, tree: it.tree.filter(isKept), notes };
}

/** Asserts that a game is another, to which lines and comments may have been added. */
export function assertHolds(whole, part) {
  const notes = Object.fromEntries(Object.keys(part.notes).map((at) => [at, whole.notes[at]]));
  const tree = whole.tree.filter((path) => part.tree.includes(path));
  // A file gives a result to a game that was played to its end.
  const isOver = after(part.start, part.moves).legal.length === 0;
  const result = isOver && !part.result ? null : whole.result;
  assert.deepEqual({ ...whole, tree, notes, result, match: null }, { ...part, match: null });
}

export class Model {
  games = new Map();
  training = { repertoires: [], journal: [] };

  /** The journal only grows, and only while Train is shown. A repertoire changes only by an edit. */
  checkTraining(stored, { edits, isShown }) {
    const { repertoires, journal } = this.training;
    assert.deepEqual(isShown ? stored.journal.slice(0, journal.length) : stored.journal, journal);
    if (!edits) assert.deepEqual(stored.repertoires, repertoires);
    this.training = stored;
  }

  /**
   * Compares what is stored with what an action says, and takes it as the new state.
   *
   * - `becomes`: the game `id` after the action. A function gets the stored one, for a change that
   *   the engine chooses. `mayFail` allows the game to stay as it was.
   * - `opens`: the id of the game that the action has opened, which may be new.
   * - `deletes`: the id of a game that must be gone.
   * - `inPlay`: the ids of the games that a tab shows in Play, where the engine may move.
   */
  check(stored, { id, becomes, mayFail, opens, deletes, inPlay }) {
    this.games.delete(deletes);
    for (const key of new Set([...this.games.keys(), ...stored.keys(), ...(becomes ? [id] : [])])) {
      const [known, found] = [this.games.get(key), stored.get(key)];
      if (!known && key === opens) continue;
      assert.ok(found || !known, `game ${key} is lost`);
      assert.ok(known || key === id || inPlay.includes(key), `game ${key} has come from nowhere`);
      // An untouched start is not stored.
      const [was, is] = [known ?? game({ match: found?.match }), found ?? game({})];
      const said = key === id && becomes ? becomes(was, is) : was;
      const allowed = (it) => (inPlay.includes(key) ? withEngineMoves(it, is.moves) : it);
      if (mayFail && JSON.stringify(is) === JSON.stringify(allowed(was))) continue;
      assert.deepEqual(is, allowed(said), `game ${key}`);
    }
    this.games = stored;
  }
}

/** The game after as many of these moves as are the engine's to make. */
function withEngineMoves(it, moves) {
  const isDue = !it.result && it.match?.engine === after(it.start, it.moves).color;
  if (!isDue || moves.length <= it.moves.length || !moves.startsWith(it.moves)) return it;
  return withEngineMoves(withMoves(it, moves.slice(0, it.moves.length + 2)), moves);
}
