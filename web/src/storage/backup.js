// All saved games and all training as one file, which can be dropped back in. Other commands read its
// games too.

import { COLORS } from "../game/cells.js";
import { tidy } from "../game/lines.js";
import { fromRecord } from "../game/saved.js";

/** @import { Color, JournalEntry, SavedGame } from "../types.js" */
/** @import { Store } from "./store.js" */

/** @typedef {{ repertoires: [Color, string][], journal: JournalEntry[] }} Training */

const FORMAT = "outflank-board";
const VERSIONS = { games: 2, withTraining: 3 };
/** The readers of JSON games skip this member. */
const TRAINING = "outflankTraining";
/** Those readers take lines of at most 1 MiB, so a repertoire is written in pieces. */
const PIECES = /.{1,1000}/gsu;
const TRANSCRIPT = /^(?:[a-h][1-8]){0,64}$/;

const isText = (/** @type {unknown} */ it) => typeof it === "string";

/** @param {Store} store */
export async function backUp(store) {
  const { failures } = store;
  const { games } = await store.latest(Number.POSITIVE_INFINITY);
  // With the game's fields at the top of each row, the file is JSON as `outflank` reads it.
  const rows = games
    .reverse()
    .map(({ id, updated, game, study }) => JSON.stringify({ id, updated, ...game, study }));
  const training = await trainingMember(store);
  if (store.failures > failures) throw new Error("The browser's storage cannot be read.");
  const version = training ? VERSIONS.withTraining : VERSIONS.games;
  const head = `{"format":"${FORMAT}","version":${version},"games":[\n`;
  return new Blob([head, rows.join(",\n"), "\n]", training, "}\n"], { type: "application/json" });
}

/** @param {Store} store */
async function trainingMember({ training }) {
  const [texts, { entries }] = [await training.repertoires(), await training.journal()];
  const list = (/** @type {unknown[]} */ items) =>
    `[\n${items.map((it) => JSON.stringify(it)).join(",\n")}\n]`;
  const members = [
    ...COLORS.map((color) => `"${color}":${list(texts[color].match(PIECES) ?? [])}`),
    `"journal":${list(entries)}`,
  ];
  return texts.black || texts.white || entries.length ? `,"${TRAINING}":{${members}}` : "";
}

/** @param {Blob} file */
export async function isBackup(file) {
  return (await file.slice(0, 200).text()).includes(`"${FORMAT}"`);
}

/**
 * Adds the games of a backup to the store, which replaces none of its own, and gives its training.
 * @param {Store} store
 * @param {Blob} file
 */
export async function restore(store, file) {
  const { version, games: rows, [TRAINING]: member } = JSON.parse(await file.text());
  if (!Object.values(VERSIONS).includes(version))
    throw new Error("it was made by a later release of outflank.");
  if (!Array.isArray(rows)) throw new Error("it has no list of games.");
  /** @type {SavedGame[]} */
  const games = rows.map((row, index) => {
    const { id, updated, study, match = null, ...facts } = row ?? {};
    const blank = fromRecord({ moves: "" });
    const saved = { ...blank, id, updated, study, game: { ...blank.game, ...facts, match } };
    if (!isSound(saved)) throw new Error(`its game ${index + 1} is damaged.`);
    saved.study.lines = tidy(saved.game.moves, study.lines);
    return saved;
  });
  const training = member && readTraining(member);
  const outcomes = await store.add(games);
  if (!outcomes) throw new Error("the browser cannot save its games.");
  const added = outcomes.filter(({ isNew }) => isNew).length;
  return { added, known: games.length - added, training };
}

/**
 * Checks its shape. The engine checks the rest.
 * @param {Record<string, any>} member
 * @returns {Training}
 */
function readTraining({ journal, ...texts }) {
  const isEntry = (/** @type {any} */ it) =>
    [it?.kind, it?.position].every(isText) && [it.time, it.day].every(Number.isSafeInteger);
  const isList = (/** @type {unknown} */ list, /** @type {typeof isEntry} */ test) =>
    Array.isArray(list) && list.every(test);
  if (!isList(journal, isEntry) || !COLORS.every((color) => isList(texts[color], isText))) {
    throw new Error("its training is damaged.");
  }
  return { repertoires: COLORS.map((color) => [color, texts[color].join("")]), journal };
}

/**
 * Whether data from outside has the shape of a saved game. The rules are checked when it is opened.
 * @param {SavedGame} saved
 */
export function isSound({ id, updated, game: { match, ...facts }, study }) {
  const isLine = (/** @type {string} */ it) => isText(it) && TRANSCRIPT.test(it);
  const areNotes = (/** @type {object} */ it) =>
    Boolean(it) && Object.entries(it).every(([moves, text]) => isLine(moves) && isText(text));
  const times = match?.clock ? [match.clock.black, match.clock.white, match.clock.increment] : [];
  return (
    isText(id) &&
    [updated, ...(match ? [match.level, match.from, ...times] : [])].every(Number.isFinite) &&
    (!match || isLine(match.undone)) &&
    Object.values(facts).every((it) => it === null || isText(it)) &&
    Array.isArray(study?.lines) &&
    [facts.moves, ...study.lines].every(isLine) &&
    [study.comments, study.signs].every(areNotes)
  );
}
