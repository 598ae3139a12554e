// A tree of moves as text: a transcript from the start for each line, the foremost first.

/**
 * Whether one of the lines plays these moves.
 * @param {string[]} lines
 * @param {string} moves
 */
export function reaches(lines, moves) {
  return lines.some((line) => line.startsWith(moves));
}

/**
 * The variations of a game in the order of their tree, each once, and none that another continues.
 * @param {string} played  The game's moves.
 * @param {string[]} lines
 */
export function tidy(played, lines) {
  /** @typedef {Map<string, Branches>} Branches */
  /** @type {Branches} */
  const root = new Map();
  for (const line of [played, ...lines]) {
    let branches = root;
    for (const move of line.match(/../g) ?? []) {
      const next = branches.get(move) ?? new Map();
      branches.set(move, next);
      branches = next;
    }
  }
  /** @type {(branches: Branches, moves: string) => string[]} */
  const ends = (branches, moves) =>
    branches.size ? [...branches].flatMap(([move, next]) => ends(next, moves + move)) : [moves];
  return ends(root, "").filter((line) => line !== played);
}

/**
 * The moves before the last.
 * @param {string} moves
 */
export function before(moves) {
  return moves.slice(0, -2);
}
