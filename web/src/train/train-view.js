// The Train tab's part of the view. It survives a reload, and is stored nowhere else.

import { dayNumber } from "./trainer.js";

/** @import { App } from "../app.js" */
/** @import { Color, DrillDay, Endgame, Exercise, GameRecord, Opponent } from "../types.js" */

/**
 * @typedef {object} Sparring
 * @property {Opponent} opponent
 * @property {string} level
 * @property {string} from  The moves that it begins with.
 * @property {string} moves
 * @property {string} news  What is to be said of the opponent's last move.
 * @property {string} departure  How the player has left the repertoire.
 */

/**
 * @typedef {object} Attempt
 * @property {Exercise} exercise
 * @property {Endgame} endgame
 * @property {number} time  When it began, which is its key in the journal.
 * @property {string} moves
 * @property {number | null} guess
 * @property {boolean} isNoted  Only the first try counts.
 */

/**
 * What an exercise may do with the attempt at it.
 * @typedef {object} Trying
 * @property {() => Attempt} attempt
 * @property {(changes: Partial<Attempt>) => void} change
 * @property {(isRight: boolean) => void} finish  Only the first time counts.
 */

const DEFAULTS = {
  part: "drills",
  /** @type {Color} The player's, in the repertoire and against the opponent. */
  color: "black",
  /** @type {GameRecord} What the repertoire shows. */
  line: { moves: "" },
  /** How many more new positions Learn more has allowed, and on which day. */
  extra: { day: 0, count: 0 },
  /** @type {DrillDay["focus"]} */
  focus: null,
  opponent: { player: "", since: "", level: "8" },
  /** The moves to the root of the opponent's tree. */
  scouted: "",
  /** @type {Sparring | null} */
  sparring: null,
  /** With no `empties`, the size adapts to the player's results. */
  endgames: { exercise: "endgame", empties: "" },
  /** @type {Attempt | null} */
  attempt: null,
};

/** @typedef {typeof DEFAULTS} TrainView */

/**
 * @param {App} app
 * @returns {TrainView}
 */
export function viewOf(app) {
  return { ...DEFAULTS, ...app.view.state.train };
}

/**
 * @param {App} app
 * @param {Partial<TrainView>} changes
 */
export function look(app, changes) {
  app.look({ train: { ...app.view.state.train, ...changes } });
}

/**
 * @param {App} app
 * @returns {DrillDay}
 */
export function drillDay(app) {
  const [{ extra, focus }, today] = [viewOf(app), dayNumber()];
  return { today, extra: extra.day === today ? extra.count : 0, focus };
}
