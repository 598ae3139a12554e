// The types that the board's modules share.

import type {
  BoardLine,
  Color,
  Details,
  MarkedReview,
  Puzzle,
  Queries,
  Report,
  Run,
  Step,
} from "../../bindings/wasm/js/messages.js";

export type * from "../../bindings/wasm/js/messages.js";

/** Where the rules and the scores come from: a server, WebAssembly, or a review stored in the page. */
export interface Backend {
  ask<T extends keyof Queries>(type: T, fields: Queries[T][0]): Promise<Queries[T][1]>;
  run: Run;
  /** Whether it is a page of `review --html` or `report --html`: no engine, and no saving. */
  isReadOnly?: boolean;
  /** The report that is stored in the page. */
  coaching?: Coaching;
  /** Fulfilled once the engine has been downloaded, if it must be. */
  loaded?: Promise<void>;
  /** Called when the engine goes away, and when it is back. */
  onStatus?: (isUp: boolean) => void;
  /** Called when the engine has crashed. The next job starts an empty one. */
  onCrash?: () => void;
}

/** The terms of a game that is played on the board. */
export interface Match {
  /** The engine's side, or null for two people. */
  engine: Color | null;
  level: number;
  /** Whether to ask before a blunder. */
  warn: boolean;
  /** How many moves it began with, as in XOT. They cannot be taken back. */
  from: number;
  /** In seconds. */
  clock: { black: number; white: number; increment: number } | null;
  /** The browser tab that runs the clock and the engine. */
  owner: string;
  /** The game's moves before a take-back, as long as they can be redone. */
  undone: string;
}

/** What was played. Only Play changes a game with a `match`, and only `EDITS` any other. */
export interface Game extends Required<Details> {
  start: BoardLine | null;
  moves: string;
  extras: string | null;
  match: Match | null;
}

/** What has been tried and written around a game. */
export interface Study {
  /** The variations, each a transcript from the start. */
  lines: string[];
  /** Keyed by the transcript up to the move. */
  comments: Record<string, string>;
  signs: Record<string, string>;
  /** Whether the first eight moves were given, if the user has said. */
  xot: boolean | null;
}

export interface SavedGame {
  id: string;
  /** In milliseconds since 1970. */
  updated: number;
  /** Counts the changes. */
  revision: number;
  game: Game;
  study: Study;
}

export interface KeptReview {
  /** The start, the moves, and whether they begin with XOT. */
  key: string;
  /** The name of the weights that made it. */
  weights: string;
  review: MarkedReview;
  /** The same in the engine's own form, from which it makes reports and puzzles. */
  searches: string;
  puzzles: { [color in Color]?: Puzzle[] };
}

export interface Coaching {
  player: string;
  /** How many games the report will have. */
  total: number;
  report: Report;
  /** Each with the number of its game. */
  puzzles: [number, Puzzle][];
}

/** Text that stands on a square. */
export interface Label {
  text: string;
  /** Smaller, under the text. */
  detail?: string;
  /** Class names. */
  kind?: string;
  /** For a screen reader. */
  spoken: string;
}

/** What the board shows. */
export interface Scene {
  step: Step;
  /** The sentence under the board. */
  status: string;
  /** Whether that sentence is highlighted. A pass and the end of the game always are. */
  isNotable?: boolean;
  /** The time of the side to move, while its clock runs. */
  seconds?: number;
  /** Which squares take a click. */
  accepts: "legal" | "any" | "none";
  labels?: Record<string, Label>;
  best?: string;
  played?: { square: string; mark: string | null };
  lit?: string[];
  /** Whether the position is the panel's own, and not of the open game. */
  isOwn?: boolean;
}

/** A button under the panel. Its keys work wherever the focus is. */
export interface Action {
  label: string;
  icon: string;
  keys?: string[];
  /** Absent while the action does not apply. */
  run?: (() => unknown) | false | null;
  /** Whether the label is shown beside the icon. */
  isWorded?: boolean;
  /** Whether it has keys, and no button. */
  isKeyOnly?: boolean;
  /** For a switch, whether it is on. */
  isOn?: boolean;
}

/** What one tab shows and does. */
export interface Panel {
  element: HTMLElement;
  /** Whether it shows the open file as a whole, so that no game need be chosen from it. */
  isOfCollection?: boolean;
  /** Brings the element, and any work that it waits for, up to date. */
  update(): void;
  scene(): Scene;
  actions(): Action[];
  pick(square: string): unknown;
  /** Is offered the files that are being opened, and says whether it has taken them. */
  takeFiles?(files: { name: string; data: string }[]): Promise<boolean>;
  /** Ends its work: the tab is hidden, or the engine has changed. */
  leave?(): void;
}
