// The address holds the tab, the game and the position. Each game opened is a step in the history.

import { reopenFiles } from "../dialogs/files.js";
import { showGames } from "../dialogs/open.js";
import { EngineGone } from "../engine/engine.js";
import { newGame } from "../panels/new-game.js";
import { migrate } from "../storage/version-1.js";
import { fromRecord, hasMoves } from "./saved.js";

/** @import { App } from "../app.js" */

/** Safari refuses more than a hundred changes of the address in ten seconds. */
const MILLISECONDS_BETWEEN_CHANGES = 120;
let timer = 0;

/**
 * `id` finds the game in this browser. Elsewhere, `start` and `line` give its moves.
 * @param {App} app
 */
export function addressOf({ game, node, tab, isStored }) {
  const own = {
    id: game.isSaved ? game.id : "",
    line: node === game.end ? "" : game.end.moves,
    start: game.details.start?.replace(" ", "") ?? "",
  };
  return linkTo({ view: tab, ...(isStored ? { game: game.number } : own), moves: node.moves });
}

/** @param {Record<string, string | number | undefined>} fields */
export function linkTo(fields) {
  const given = Object.entries(fields).filter(([, value]) => value);
  const hash = given.map(([name, value]) => `${name}=${encodeURIComponent(String(value))}`);
  return new URL(`#${hash.join("&")}`, location.href).href;
}

/**
 * @param {App} app
 * @param {"push" | "now" | "replace"} how  `replace` is `now` after a short wait.
 */
export function writeAddress(app, how) {
  clearTimeout(timer);
  const { id, isSaved, saved } = app.game;
  const state = { id, draft: isSaved || app.isStored ? null : saved };
  if (how === "push") history.pushState(state, "", addressOf(app));
  else if (how === "now") history.replaceState(state, "", addressOf(app));
  else timer = setTimeout(() => writeAddress(app, "now"), MILLISECONDS_BETWEEN_CHANGES);
}

/**
 * Shows what the address names, now and after each Back or Forward.
 * @param {App} app
 */
export async function followAddress(app) {
  const visit = async () => {
    clearTimeout(timer);
    try {
      await (app.isStored ? visitStored(app) : visitAddress(app));
    } catch (error) {
      if (error instanceof EngineGone && !app.game) return setTimeout(visit, 1000);
      app.notices.fail(error, "This address cannot be opened: ");
      if (app.game) writeAddress(app, "now");
      else if (app.isStored) await visitStored(app, "");
      else await app.add(await newGame(app), { tab: "play", history: "replace" });
    }
  };
  if (!app.isStored) {
    app.unreadable = await migrate(app.store);
    await app.unsaved.recover();
    await reopenFiles(app);
  }
  addEventListener("popstate", visit);
  await visit();
}

/**
 * The fields of a text that is one of the board's own links.
 * @param {string} text
 */
export function fieldsOfLink(text) {
  const [, hash] = /^\s*[^\s#]*#((?:\S*&)?(?:moves|start|line|id)=\S*)\s*$/.exec(text) ?? [];
  return hash ? new URLSearchParams(hash) : undefined;
}

/**
 * @param {App} app
 * @param {URLSearchParams} fields
 * @param {"push" | "replace"} history
 */
export async function visitLink(app, fields, history) {
  const [at, line] = ["moves", "line"].map((it) => fields.get(it)?.toLowerCase() ?? "");
  const start = fields.get("start")?.replace(/^(.{64})(.)$/, "$1 $2") ?? null;
  const place = { at, tab: fields.get("view") ?? "analyse", history };
  const saved = await app.store.game(fields.get("id") ?? "");
  if (saved?.game.start === start && hasMoves(saved, at)) {
    const isLive = place.tab === "play" && saved.game.match && !line;
    return app.open(saved.id, { ...place, at: isLive ? null : at });
  }
  if (place.tab === "play" && !start && !at && !line) return app.add(await newGame(app), place);
  // The engine tidies what was typed by hand, such as passes and spaces.
  const [moves, shown] = await Promise.all(
    [line || at, at].map(async (typed) => {
      const steps = await app.engine.ask("line", { start, moves: typed });
      return steps.map(({ move }) => move).join("");
    }),
  );
  return app.openRecord({ start, moves, variations: [shown] }, { ...place, at: shown });
}

/** @param {App} app */
async function visitAddress(app) {
  const fields = new URLSearchParams(location.hash.slice(1));
  const [view, { id, draft } = {}] = [app.view.state, history.state ?? undefined];
  const isThere = id && (draft || (await app.store.game(id)));
  // The address lags behind the view, so a reload trusts the view.
  if (!app.game && id === view.id && (isThere || view.draft)) {
    return app.open(id, { at: view.at, tab: view.tab, history: "replace" }, view.draft);
  }
  if (isThere) {
    const tab = fields.get("view") ?? "";
    const at = tab === "play" && !fields.has("line") ? null : (fields.get("moves") ?? "");
    return app.open(id, { at, tab, history: "replace" }, draft);
  }
  const isLink = ["view", "moves", "start", "line", "id"].some((name) => fields.get(name));
  return isLink ? visitLink(app, fields, "replace") : visitHome(app);
}

/**
 * Opens the files of the command line, or else the last game, or else a new one.
 * @param {App} app
 */
async function visitHome(app) {
  const { games, total } = await app.engine.run("games", {});
  const [last] = (await app.store.latest(1)).games;
  if (total > 0) {
    await app.openRecord(games[0].record, { tab: "analyse", history: "replace" });
    if (total > 1) await showGames(app);
  } else if (last) {
    await app.open(last.id, { tab: last.game.match ? "play" : "analyse", history: "replace" });
  } else {
    await app.add(await newGame(app), { tab: "play", history: "replace" });
  }
}

/**
 * `#23` and `#2.23` stand for move 23 of the first game and of the second.
 * @param {App} app
 */
async function visitStored(app, hash = location.hash.slice(1)) {
  const fields = new URLSearchParams(hash);
  const [, shortGame, shortMove] = /^(?:(\d+)\.)?(\d+)$/.exec(hash) ?? [];
  const number = Number(fields.get("game") ?? shortGame ?? 1);
  const [found] = (await app.engine.run("games", { offset: number - 1 })).games;
  if (found?.number !== number) throw new Error(`there is no game ${number}`);
  const { record } = found;
  const before = shortMove && record.moves.slice(0, 2 * Math.max(Number(shortMove) - 1, 0));
  const at = before || (fields.get("moves") ?? "");
  const tab = fields.get("view") ?? (hash ? "review" : Object.keys(app.panels)[0]);
  const variations = [...(record.variations ?? []), at];
  await app.add(fromRecord({ ...record, variations }), { at, tab, number, history: "replace" });
}
