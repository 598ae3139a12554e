/** Black must pass, and White can play e3. */
export const BLACK_BLOCKED = "d3c3b3b2f5a3a1c1";
/** Black wins 13-0, after White's blunder at move 8. */
export const WIPEOUT = "d3c3b3d2e1d6d7e3f4";
export const MARKUP = "<img src=x onerror=alert(1)></script> & Zoë";
/** White wins with `best` alone. */
export const MISSED_WIN = {
  start: "-OOOOO----OOOOOOXXXOOOOOXOOXOOOO-OXOXXOOOOOXXXOO--XXXXXO--XXXXX- O",
  best: "b2",
  played: "a2",
};
/** Three positions to drill, a comment, and a move to avoid. */
export const REPERTOIRE = `[Repertoire "black"]

1. f5 d6 (1... f6 2. e6) 2. c3 {The Tiger} (2. c7? {Never}) d3 3. c4 *
`;
