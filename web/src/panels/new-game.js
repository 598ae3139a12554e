// The terms of a new game: the dialog that asks for them, and the game that they give.

import { mover, opponent } from "../game/cells.js";
import { fromRecord, YOU } from "../game/saved.js";
import { changeSettings, settings } from "../storage/settings.js";
import { h } from "../ui/dom.js";
import { choice, closeDialog, select, showDialog } from "../ui/forms.js";
import { disc } from "../ui/icons.js";
import { counted, today } from "../ui/words.js";

/** @import { App } from "../app.js" */
/** @import { Color, GameRecord } from "../types.js" */

/** The default terms, as the form's string values. */
const DEFAULTS = {
  side: "black",
  level: "5",
  clock: "",
  opening: "usual",
  handicap: "0",
  warn: "",
};
/** @type {Record<string, string>} */
const LEVEL_NAMES = { 2: "Easy", 5: "Medium", 8: "Hard", 10: "Full strength" };
/** @type {[string, string][]} Minutes, and seconds added for each move. */
const CLOCKS = [
  ["", "No clock"],
  ["1+0", "1 minute"],
  ["3+2", "3 minutes + 2 s"],
  ["5+0", "5 minutes"],
  ["10+5", "10 minutes + 5 s"],
  ["20+0", "20 minutes"],
  ["30+0", "30 minutes"],
];

/** @param {number | string} level */
function levelName(level) {
  return LEVEL_NAMES[level] ?? `Level ${level}`;
}

/**
 * A game on the terms last chosen.
 * @param {App} app
 * @param {Partial<typeof DEFAULTS>} changes
 */
export async function newGame(app, changes = { opening: "usual", handicap: "0" }) {
  /** @type {typeof DEFAULTS} */
  const terms = { ...DEFAULTS, ...settings().terms, ...changes };
  const drawn = Math.random() < 0.5 ? "black" : "white";
  const person = /** @type {Color} */ (terms.side === "random" ? drawn : terms.side);
  const engine = terms.side === "both" ? null : opponent(person);
  /** @type {GameRecord} */
  const given =
    terms.opening === "here"
      ? { start: app.game.details.start, moves: app.node.moves }
      : await app.engine.ask("start", {
          xot: terms.opening === "xot",
          handicap: terms.opening === "usual" ? Number(terms.handicap) : 0,
          color: engine ? person : "black",
        });
  const names = engine && { [person]: YOU, [engine]: `outflank (${levelName(terms.level)})` };
  const [minutes, increment] = terms.clock.split("+").map(Number);
  const match = {
    engine,
    level: Number(terms.level),
    warn: Boolean(terms.warn),
    from: given.moves.length / 2,
    clock: terms.clock ? { black: 60 * minutes, white: 60 * minutes, increment } : null,
    owner: app.owner,
    undone: "",
  };
  return fromRecord({ ...given, ...names, date: today() }, match);
}

/**
 * Plays on against the engine from the position on the board, as a game of its own.
 * @param {App} app
 * @param {Color} side
 */
export async function tryAgainstEngine(app, side) {
  const terms = { side, opening: "here", clock: "", level: "10", warn: "" };
  await app.add(await newGame(app, terms), { tab: "play" });
}

/**
 * @param {App} app
 * @param {boolean} isFromHere
 */
export function showNewGame(app, isFromHere = false) {
  const here = isFromHere && { opening: "here", side: mover(app.node.step.position) };
  const terms = { ...DEFAULTS, ...settings().terms, ...here };
  /** @type {[string, string][]} */
  const openings = [
    ["usual", "Usual start"],
    ["xot", "XOT"],
    ["here", "This position"],
  ];
  const level = h("input", {
    type: "range",
    name: "level",
    min: 1,
    max: 10,
    value: terms.level,
    "aria-label": "Level",
  });
  const shownLevel = h("output");
  const presets = choice(
    "Level",
    "preset",
    Object.entries(LEVEL_NAMES).map(([value, name]) => [value, value === "10" ? "Max" : name]),
    terms.level,
  );
  presets.append(h("div", { class: "slider" }, level, shownLevel));
  const corners = [0, 1, 2, 3, 4].map(
    (count) => /** @type {[number, string]} */ ([count, count ? counted(count, "corner") : "None"]),
  );
  const handicap = select("Handicap", "handicap", corners, terms.handicap);
  const form = h(
    "form",
    {},
    choice(
      "You play",
      "side",
      [
        ["black", [disc("black"), "Black"]],
        ["white", [disc("white"), "White"]],
        ["random", "Either"],
        ["both", "Two players"],
      ],
      terms.side,
    ),
    presets,
    choice(
      "Opening",
      "opening",
      app.node.step.score === null ? openings : openings.slice(0, 2),
      terms.opening,
    ),
    h("div", { class: "columns" }, select("Clock", "clock", CLOCKS, terms.clock), handicap),
    h(
      "label",
      { class: "check" },
      h("input", { type: "checkbox", name: "warn", checked: Boolean(terms.warn) }),
      "Warn me before a blunder",
    ),
    h("button", { class: "primary", autofocus: true }, "Start"),
  );

  const read = () => ({
    ...DEFAULTS,
    level: level.value,
    ...Object.fromEntries(new FormData(form)),
  });
  const refresh = (/** @type {Event | undefined} */ event = undefined) => {
    const { target } = event ?? {};
    if (target instanceof HTMLInputElement && target.name === "preset") level.value = target.value;
    for (const preset of presets.querySelectorAll("input"))
      preset.checked = preset.value === level.value;
    shownLevel.value = `${level.value} of ${level.max}`;
    presets.disabled = read().side === "both";
    handicap.querySelector("select")?.toggleAttribute("disabled", read().opening !== "usual");
  };
  form.addEventListener("input", refresh);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const chosen = read();
    changeSettings({
      terms: { ...chosen, opening: chosen.opening === "here" ? "usual" : chosen.opening },
    });
    await app.add(await newGame(app, chosen), { tab: "play" });
    closeDialog();
  });
  refresh();
  showDialog("New game", form);
}
