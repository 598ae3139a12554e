// What one browser tab is looking at. It survives a reload, and no saved game depends on it.

import { readJson, writeJson } from "./storage/web-storage.js";

/** @import { Color, SavedGame } from "./types.js" */

const KEY = "outflank.view";

const DEFAULTS = {
  /** The open game's id. */
  id: "",
  /** @type {SavedGame | null} The open game, while the store does not have it. */
  draft: null,
  /** @type {string | null} The moves to the position shown, or null to follow a game in play. */
  at: null,
  tab: "",
  /** `App.owner`, kept so that the page knows its own game after a reload. */
  owner: "",
  /** @type {number[] | null} */
  orientation: null,
  /** The id of the open files in the store. */
  files: "",
  isPaused: false,
  isAnalysing: true,
  /** Whether Review hides the answer to each mistake until it has been tried. */
  isQuiz: false,
  /** @type {{ position: string, brush: Color | "empty" } | null} */
  setup: null,
  games: { player: "", date: "", result: "" },
  explore: { player: "", since: "", until: "" },
  coach: { player: "", part: "report", puzzle: "" },
  lesson: 0,
  /** Its fields are in `train/train-view.js`. */
  train: {},
};

/** @typedef {typeof DEFAULTS} ViewState */

export class View {
  /** @type {Readonly<ViewState>} */
  state = DEFAULTS;
  #key;

  /** @param {boolean} isReadOnly  Each page of `--html` has a view of its own. */
  constructor(isReadOnly) {
    this.#key = isReadOnly ? `${KEY} ${location.pathname}` : KEY;
    this.state = { ...DEFAULTS, ...readJson("sessionStorage", this.#key) };
  }

  /** @param {Partial<ViewState>} changes */
  set(changes) {
    this.state = { ...this.state, ...changes };
    writeJson("sessionStorage", this.#key, this.state);
  }

  /** Forgets the filters, which were for other files. */
  resetFilters() {
    const { games, explore, coach } = DEFAULTS;
    this.set({ games, explore, coach });
  }
}
