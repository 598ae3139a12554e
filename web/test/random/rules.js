// The rules, written plainly, so that the model owes nothing to the program.

const START = `${"-".repeat(27)}OX------XO${"-".repeat(27)} X`;
const STEPS = [-1, 0, 1].flatMap((x) => [-1, 0, 1].map((y) => [x, y]));
const NAMES = [..."12345678"].flatMap((row) => [..."abcdefgh"].map((it) => it + row));
const other = (side) => (side === "X" ? "O" : "X");

function flips(cells, side, square) {
  if (cells[square] !== "-") return [];
  return STEPS.flatMap(([right, down]) => {
    const run = [];
    for (let [x, y] = [(square % 8) + right, (square >> 3) + down]; ; x += right, y += down) {
      const cell = x >= 0 && x < 8 ? cells[8 * y + x] : undefined;
      if (cell !== other(side)) return cell === side ? run : [];
      run.push(8 * y + x);
    }
  });
}

/** Who is to move after these moves and any pass, and that side's moves. */
export function after(start, moves) {
  const cells = [...(start ?? START).slice(0, 64)];
  const movesOf = (side) => NAMES.filter((_, square) => flips(cells, side, square).length > 0);
  const orPass = (side) => (movesOf(side).length > 0 ? side : other(side));
  let side = orPass((start ?? START)[65]);
  for (const square of (moves.match(/../g) ?? []).map((move) => NAMES.indexOf(move))) {
    for (const turned of [square, ...flips(cells, side, square)]) cells[turned] = side;
    side = orPass(other(side));
  }
  return { color: side === "X" ? "black" : "white", legal: movesOf(side) };
}
