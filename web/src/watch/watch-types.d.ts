// What `/feed` sends, as `src/cli/matches/watch.rs` writes it.

import type { BoardLine, Color } from "../types.js";

export interface Feed {
  live: LiveGame[];
  progress: Progress;
}

export interface LiveGame {
  round: number;
  /** Black's, then White's, as are the seconds left. */
  names: string[];
  seconds: (number | null)[];
  position: BoardLine;
  move: string | null;
  /** Each for the side that moved, with the discs that were on the board. */
  scores: { color: Color; discs: number; score: number }[];
}

export interface Progress {
  result: { games: number; standings: Standing[]; sprt?: Sprt };
  total: number | null;
  finished: FinishedGame[];
  over: boolean;
}

export interface Standing {
  name: string;
  wins: number;
  draws: number;
  losses: number;
  score: number;
  elo: number | null;
  elo_low: number | null;
  elo_high: number | null;
}

export interface Sprt {
  elo0: number;
  elo1: number;
  llr: number;
  lower: number;
  upper: number;
  accepted: "H0" | "H1" | null;
}

export interface FinishedGame {
  round: number;
  black: string;
  white: string;
  discs: number;
  reason: string | null;
  start: BoardLine | null;
  moves: string[];
  xot: boolean;
}
