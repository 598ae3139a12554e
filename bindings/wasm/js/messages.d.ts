// The requests that `src/session` takes, and its replies.

/** 64 cells from a1 to h8 (`X`, `O` or `-`), a space, and the side to move. */
export type BoardLine = string;
/** A square in lower case, or `pass`. */
export type Move = string;
export type Color = "black" | "white";
export type Level = "easy" | "medium" | "hard" | "max" | number;
export type Format = "obf" | "transcript" | "ggf" | "sgf" | "pgn" | "json";

/** What a file says about a game. */
export interface Details {
  black?: string | null;
  white?: string | null;
  date?: string | null;
  event?: string | null;
  site?: string | null;
  /** Such as `B+12`, `W+R` for a resignation, or `0` for a draw. */
  result?: string | null;
}

export interface GameRecord extends Details {
  /** Absent for the usual start. */
  start?: BoardLine | null;
  /** A transcript, with no passes. */
  moves: string;
  /** Each a whole transcript, from the start. */
  variations?: string[];
  /** The moves that a comment follows, and its text. */
  comments?: [string, string][];
}

/** A position, with all that a board shows of it. */
export interface Step {
  /** The disc that led here. */
  move: string | null;
  /** After any forced pass. */
  position: BoardLine;
  /** Whether the side that is not to move has just had to pass. */
  passed: boolean;
  legal: string[];
  /** Black's final margin, once the game is over. */
  score: number | null;
  /** The name of this very position. */
  opening: string | null;
}

export interface State {
  start: BoardLine;
  moves: Move[];
  position: BoardLine;
  legal: string[];
  mustPass: boolean;
  score: number | null;
  opening: string | null;
}

/** The first limit reached ends a search. With none, it takes a second. */
export interface Limits {
  /** Discs to look ahead. At or above the empty squares, it is an exact solve. */
  depth?: number;
  /** About how many positions to visit. */
  nodes?: number;
  /** Seconds for the search. */
  movetime?: number;
  /** The mover's clock, in seconds, from which the engine takes its share. */
  clock?: { left: number; increment: number };
}

export interface ScoredMove {
  move: Move;
  /** In discs for the side to move. */
  score: number;
  /** Whether the score is proven. */
  exact: boolean;
  /** The move and its expected continuation. */
  pv: Move[];
}

export interface Analysis {
  /** The best move, or null if the game is over. */
  move: Move | null;
  /** In discs for the side to move. */
  score: number;
  /** Whether the score is proven. */
  exact: boolean;
  depth: number;
  /** For a search that reached the end of the game, how sure each of its cuts was, in percent. */
  confidence: number | null;
  nodes: number;
  seconds: number;
  pv: Move[];
  /** The moves asked for, best first. */
  moves: ScoredMove[];
}

export interface Hint {
  move: string;
  score: number;
  exact: boolean;
  notes: string[];
}

/** A fact that speaks against a move. */
export interface Evidence {
  /** Its kind, such as `corner-given`. */
  reason: string;
  note: string;
  /** The moves that show it, from the position before the mistake. There may be none. */
  line: Move[];
  /** The squares that it is about, on the board after `line`. */
  squares: string[];
}

export type Grade = "xot" | "forced" | "best" | "good" | "inaccuracy" | "mistake" | "blunder";

/** A move beside the best one, as in `review --json`. Scores and chances are for its player. */
export interface ReviewedMove {
  /** Before the move. */
  position: BoardLine;
  color: Color;
  move: string;
  score: number;
  winChance: number;
  /** The move and the best play after it. */
  playedPv: Move[];
  best: string;
  bestScore: number;
  bestWinChance: number;
  /** The best move and its expected continuation. */
  pv: Move[];
  loss: number;
  exact: boolean;
  grade: Grade;
  changesResult: boolean;
  /** For a mistake, a sentence for each reason, or else one on what happens instead. */
  notes: string[];
  evidence: Evidence[];
}

export interface Review {
  /** One for each disc placed. */
  moves: ReviewedMove[];
  /** The score of the last position, for Black. */
  blackScore: number;
  blackLoss: number;
  whiteLoss: number;
  /** From 0 to 100, or null for a player who had no choice to make. */
  blackAccuracy: number | null;
  whiteAccuracy: number | null;
  /** The number of the move that decided the game, from 1. */
  turningPoint: number | null;
  /** Whether the first eight moves were taken for an XOT opening. */
  xot: boolean;
}

export interface Filter {
  player?: string;
  date?: string;
  result?: string;
  offset?: number;
}

export interface Listing {
  name: string;
  total: number;
  matching: number;
  /** Each with its number, from 1. */
  games: [number, GameRecord][];
  /** The first few causes. */
  refusals: string[];
  refused: number;
}

/** A move and its games, as in `explore --json`. Results are for the side that played it. */
export interface ExploredMove {
  move: Move;
  games: number;
  wins: number;
  draws: number;
  losses: number;
  firstYear: number | null;
  lastYear: number | null;
  examples: (Details & { id: number; transcript: string })[];
}

export interface Exploration {
  position: BoardLine;
  games: number;
  moves: ExploredMove[];
}

export interface Results {
  games: number;
  wins: number;
  draws: number;
  losses: number;
  accuracy: number | null;
}

/** What the board shows of `report --json`. It names a game by its `id`. */
export interface Report extends Results {
  history: {
    id: number;
    date: string | null;
    opponent: string | null;
    outcome: "win" | "draw" | "loss" | null;
    accuracy: number | null;
    turningPoint: number | null;
  }[];
  phases: { phase: string; accuracy: number | null }[];
  mistakes: {
    reason: string;
    count: number;
    chanceLost: number;
    worst: { game: number; moveNumber: number; note: string };
  }[];
  colors: (Results & { color: Color })[];
  openings: (Results & { color: Color; opening: string | null })[];
  knownPlay: {
    departures: {
      moveNumber: number;
      move: string;
      known: Move | null;
      loss: number;
      games: number[];
    }[];
  };
}

/** What the board shows of `puzzles --json`. */
export interface Puzzle {
  position: BoardLine;
  move: string;
  pv: Move[];
  goal: "win" | "hold";
  theme: string;
  difficulty: number;
  moveNumber: number;
  /** The move in the game, and what speaks against it. */
  played: string | null;
  notes: string[];
}

export interface Coaching {
  /** How many games the report will have. */
  total: number;
  report: Report;
  /** By `id`. */
  games: Listing["games"];
  /** Each after its game's `id`. */
  puzzles: [number, Puzzle][];
}

/** Each query's fields, and its reply. */
export interface Queries {
  line: [GameRecord, Step[]];
  start: [{ xot: boolean; handicap: number; color: Color }, GameRecord];
  state: [{ text: string; play?: Move }, State];
  read: [
    { data: string; names?: { [file: string]: string } },
    ({ record: GameRecord } | { error: string })[],
  ];
  write: [{ record: GameRecord; format: Format }, string];
}

/** Each job's fields, its reply, and its progress. */
export interface Jobs {
  analyze: [
    { position: BoardLine; limits: Limits; lines?: number; afresh?: boolean },
    Analysis,
    Analysis,
  ];
  evaluate: [{ position: BoardLine }, Analysis, never];
  gamePuzzles: [
    { record: GameRecord; limits: Limits; exact?: number; color?: Color; missed: boolean },
    Puzzle[],
    number,
  ];
  solve: [{ position: BoardLine }, Analysis, Analysis];
  choose: [
    { position: BoardLine; limits: Limits; level: string; seed?: number; book?: boolean },
    Move,
    Analysis,
  ];
  book: [{ position: BoardLine }, ScoredMove[], never];
  hint: [{ position: BoardLine }, Hint | null, never];
  review: [{ record: GameRecord; limits: Limits; exact?: number }, Review, number];
  open: [{ name: string; data: string }, Listing, never];
  games: [Filter, Listing, never];
  players: [object, [string, number][], never];
  coach: [{ player: string }, Coaching, never];
  explore: [
    { position: BoardLine; player: string; since: string; until: string },
    Exploration,
    never,
  ];
}

export interface Control<Progress> {
  /** Stops the work. A search then gives what it has found so far. */
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

export type Ask = <T extends keyof Queries>(type: T, fields: Queries[T][0]) => Queries[T][1];

export type Run = <T extends keyof Jobs>(
  type: T,
  fields: Jobs[T][0],
  control?: Control<Jobs[T][2]>,
) => Promise<Jobs[T][1]>;
