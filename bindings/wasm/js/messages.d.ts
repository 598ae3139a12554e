// The requests that `src/session` takes, and its replies.

/** 64 cells from a1 to h8 (`X`, `O` or `-`), a space, and the side to move. */
export type BoardLine = string;
/** A square in lower case, or `pass`. */
export type Move = string;
export type Color = "black" | "white";
export type Level = "easy" | "medium" | "hard" | "max" | number;
export type Format = "obf" | "transcript" | "ggf" | "sgf" | "pgn" | "json" | "csv";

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
  /** The same for signs such as `!?`. */
  signs?: [string, string][];
  /** Clocks, evaluations and other tags, in a form that is only to be handed back. */
  extras?: string | null;
  /** Whether the first eight moves were given, if the user has said. */
  xot?: boolean | null;
}

export interface Outcome {
  winner: Color | null;
  /** The winner's lead in discs, if it is known. */
  margin: number | null;
  /** The winner's discs and the loser's, with the empty squares counted for the winner. */
  points: [number, number] | null;
  ending: "played" | "resigned" | "timeout" | "forfeit" | "agreed";
}

/** What a list or a heading says of a game. */
export interface Summary {
  outcome: Outcome | null;
  opening: string | null;
  xot: boolean;
  /** For each disc, the score that the file gives with it, for Black. Empty if it gives none. */
  scores: (number | null)[];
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
  outcome?: Outcome;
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

/** A reviewed move as the board takes it. */
export interface MarkedMove extends ReviewedMove {
  /** The grade, if it is an inaccuracy, a mistake or a blunder. */
  mark: Grade | null;
  /** Whether a player who asked for warnings gets one. */
  isBlunder: boolean;
  /** Each note as its verdict and its facts. */
  noteParts: [string, string][];
}

export interface MarkedReview extends Review {
  moves: MarkedMove[];
}

/** One side of a game, with the `searches` of its review. */
export interface ReviewedSide {
  number?: number;
  record: GameRecord;
  color: Color;
  searches: string;
}

/** A game of the open files. */
export interface Listed {
  /** From 1. */
  number: number;
  record: GameRecord;
  summary: Summary;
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
  games: Listed[];
  /** The first few causes. */
  refusals: string[];
  refused: number;
  /** How many records were left out since another file had them. */
  repeats: number;
  /** Whether these are now the open files. Opening a single game leaves those as they were. */
  isOpen: boolean;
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
  /** The moves of the records' variations, which count as no games. */
  variations?: { move: Move; lines: number }[];
  /** The games left out since only one reading of their date passes the filter. */
  ambiguousDates?: number;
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
    /** The game's number in the open files, or in the page. */
    index: number;
    date: string | null;
    opponent: string | null;
    outcome: "win" | "draw" | "loss" | null;
    accuracy: number | null;
    turningPoint: number | null;
  }[];
  periods: (Results & { period: string })[];
  costliest: { game: number; moveNumber: number; move: string; grade: Grade; chanceLost: number }[];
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

/** One thing done in training. docs/storage.md has the format. */
export type JournalEntry = { time: number; day: number; position: BoardLine } & (
  | { kind: "drill" | Exercise; isRight: boolean }
  | ({ kind: "mistake"; player?: string } & OwnMistake)
  | { kind: "dismissal" | "reinstatement" }
);

export interface OwnMistake {
  played: string;
  best: string;
  note: string;
}

export type RepertoireEdit =
  | { name: "addLine" | "remove"; line: GameRecord }
  | { name: "comment"; position: BoardLine; was: string; text: string }
  | { name: "merge"; data: string }
  | { name: "propose" };

/** What a repertoire has at the end of a line. */
export interface RepertoirePage {
  step: Step;
  opening: string | null;
  /** How many positions the whole repertoire has to learn. */
  positions: number;
  isEmpty: boolean;
  hasLine: boolean;
  comment: string;
  moves: { move: string; isAvoided: boolean; positions: number; comment: string }[];
}

export interface DrillDay {
  /** In days since 1970. */
  today: number;
  /** How many new positions to allow beyond the daily limit. */
  extra: number;
  /** Drills every position from this one on, until each has been found after `since`. */
  focus: { color: Color; position: BoardLine; since: number } | null;
}

export interface Question {
  line: GameRecord;
  step: Step;
  opening: string | null;
  /** Whether it continues the line of the last question. */
  continues: boolean;
  isNew: boolean;
  answers: string[];
  comment: string;
  /** Each move that has a comment, and that comment. */
  comments: [string, string][];
  mistake: OwnMistake | null;
}

export type Exercise = "endgame" | "count";

export type Progress = {
  /** `next` has the days until more are due, and how many. */
  drills: { due: number; new: number; unseen: number; total: number; next: number[] | null };
} & Record<Exercise, { empties: number; solved: number; tried: number }>;

export interface Endgame {
  position: BoardLine;
  /** Null for self-play. */
  game: Details | null;
  winningMoves: number;
  /** The line to count, and the mover's discs after it. */
  line: Move[];
  discs: number;
}

/** A player of the open files, with their colour. */
export interface Opponent {
  player: string;
  color: Color;
  since: string;
}

/** A row of an opponent's tree. Results are the opponent's, and the score is Black's. */
export interface Branch extends Omit<Results, "accuracy"> {
  depth: number;
  /** The moves from the root. This branch's own begin at index `from`. */
  moves: string[];
  from: number;
  isOpponents: boolean;
  share: number;
  score: number;
  opening: string | null;
}

export interface Habit {
  moves: string[];
  games: number;
  of: number;
  loss: number | null;
  isAnswered: boolean;
}

/** As in `repertoire check --json`. */
export interface RepertoireCheck {
  leftAt: number | null;
  by: "player" | "opponent" | null;
  played: string | null;
  expected: string[];
}

/** The fields and the reply of each task of the job `train`. */
export interface TrainingTasks {
  load: [{ color: Color; text: string }, null];
  edit: [{ color: Color; edit: RepertoireEdit }, { text: string; added: number }];
  write: [{ color: Color; format: Format }, string];
  recognize: [{ data: string }, { isRepertoire: boolean; color: Color | null }];
  look: [{ color: Color; line: GameRecord }, RepertoirePage];
  journal: [{ entries: JournalEntry[] }, number];
  spellings: [{ name: string; names: string[] }, string[]];
  /** Each other name, with the positions of its mistakes that are still asked. */
  mistakesOfOthers: [{ name: string }, [string, string[]][]];
  progress: [DrillDay, Progress];
  drill: [DrillDay & { after?: GameRecord }, Question | null];
  cost: [
    { position: BoardLine; move: string },
    { loss: number; exact: boolean; isRight: boolean } | null,
  ];
  tree: [
    { opponent: Opponent; position: BoardLine },
    { results: Omit<Results, "accuracy">; branches: Branch[] },
  ];
  habits: [{ opponent: Opponent }, { weak: Habit[]; unanswered: Habit[] }];
  spar: [
    { opponent: Opponent; line: GameRecord; level: string },
    { move: string; known: { games: number; of: number } | null; check: RepertoireCheck },
  ];
  endgame: [{ exercise: Exercise; empties: number | null; not?: BoardLine }, Endgame];
}

/** Each query's fields, and its reply. */
export interface Queries {
  line: [GameRecord, Step[]];
  summary: [GameRecord, Summary];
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
  examine: [
    { record: GameRecord; limits?: Limits; exact?: number },
    { review: MarkedReview; searches: string },
    number,
  ];
  check: [{ position: BoardLine; move: string }, MarkedMove, never];
  weights: [object, string, never];
  open: [
    { name: string; files?: { name: string; data: string }[]; records?: GameRecord[] },
    Listing,
    never,
  ];
  games: [Filter, Listing, never];
  players: [{ like: string }, [string, number][], never];
  gamesOf: [{ player: string }, (Listed & { color: Color })[], never];
  missed: [ReviewedSide, Puzzle[], never];
  report: [{ games: ReviewedSide[] }, Report, never];
  train: [{ task: keyof TrainingTasks }, unknown, never];
  explore: [
    { position: BoardLine; player: string; since: string; until: string },
    Exploration & { examples: Listed[] },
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
