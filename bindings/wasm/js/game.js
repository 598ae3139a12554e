import { ask } from "./runtime.js";

/** @import { BoardLine, Color, Move } from "./messages.js" */

/** @typedef {{ start: BoardLine, moves: Move[] }} GameJSON */
/** @typedef {Game | GameJSON | string} GameLike */

const SQUARES = [..."12345678"].flatMap((row) => [..."abcdefgh"].map((column) => column + row));

/** A start and the moves played from it. */
export class Game {
  /**
   * @param {GameLike} source  A transcript, a board line, or both; or a game, also as `JSON.parse`
   *   gives it back. Without one, the usual start.
   */
  constructor(source = "") {
    /** @private Not a `#` field, which the proxies of Vue and MobX cannot reach. */
    this.state = ask("state", { text: typeof source === "string" ? source : asText(source) });
  }

  /** Eight random moves that leave the game even. */
  static xot() {
    return new Game(ask("start", { xot: true, handicap: 0, color: "black" }).moves);
  }

  /**
   * The usual start, with up to four corners given to one side.
   * @param {number} corners
   * @param {Color} color
   */
  static handicap(corners, color) {
    return new Game(ask("start", { xot: false, handicap: corners, color }).start ?? "");
  }

  /** @returns {BoardLine} The position before the first move. */
  get start() {
    return this.state.start;
  }

  /** @returns {BoardLine} The position now. A blocked side stays to move until it passes. */
  get position() {
    return this.state.position;
  }

  /** @returns {Move[]} The moves so far, passes included. */
  get moves() {
    return [...this.state.moves];
  }

  /** @returns {Color} */
  get sideToMove() {
    return this.position.endsWith("X") ? "black" : "white";
  }

  /** @returns {string | null} The traditional name of the opening. */
  get opening() {
    return this.state.opening;
  }

  /** @returns {Move[]} The squares to play, or `pass` alone, or nothing if the game is over. */
  legalMoves() {
    return this.state.mustPass ? ["pass"] : [...this.state.legal];
  }

  mustPass() {
    return this.state.mustPass;
  }

  isOver() {
    return this.state.score !== null;
  }

  /** Black's margin, empty squares going to the winner, or null while the game goes on. */
  finalScore() {
    return this.state.score;
  }

  /** @param {Color} color */
  discs(color) {
    if (color !== "black" && color !== "white") {
      throw new TypeError(`color must be "black" or "white", not ${color}`);
    }
    return this.position.slice(0, 64).split(color === "black" ? "X" : "O").length - 1;
  }

  /**
   * Plays a move, after a pass if one is forced. An illegal one throws, and changes nothing.
   * @param {Move} move
   * @returns {string[]} The squares of the discs that it flips.
   */
  play(move) {
    const before = this.position;
    this.state = ask("state", { text: asText(this), play: String(move) });
    const after = this.position;
    return SQUARES.filter((_, at) => before[at] !== "-" && before[at] !== after[at]);
  }

  /**
   * The squares of the discs that a legal move would flip.
   * @param {Move} move
   */
  flips(move) {
    return this.copy().play(move);
  }

  /** @returns {Move | undefined} The move or pass that it takes back. */
  undo() {
    const moves = this.moves;
    const last = moves.pop();
    this.state = ask("state", { text: asText({ start: this.start, moves }) });
    return last;
  }

  copy() {
    return new Game(this);
  }

  /** The transcript, after a board line if the game has a start of its own. */
  toString() {
    const record = { start: this.start, moves: this.moves.join(" ") };
    return ask("write", { record, format: "transcript" }).trimEnd();
  }

  /** @returns {GameJSON} */
  toJSON() {
    return { start: this.start, moves: this.moves };
  }
}

/** @param {GameJSON} game */
function asText(game) {
  if (typeof game?.start !== "string" || !Array.isArray(game.moves)) {
    throw new TypeError("expected a game, a transcript or a board line");
  }
  return [game.start, ...game.moves].join(" ");
}

/** @param {GameLike} game */
export function asGame(game) {
  return game instanceof Game ? game : new Game(game);
}

/**
 * The position to analyse. A game and a board line keep their side to move, even a blocked one. A
 * transcript stands for its last position after any forced pass, as on the command line.
 * @param {GameLike} source
 */
export function positionOf(source) {
  const game = asGame(source);
  if (typeof source === "string" && game.mustPass() && game.moves.length > 0) game.play("pass");
  return game.position;
}
