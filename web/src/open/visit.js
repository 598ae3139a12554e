// Opens what the address names: at the start, and after Back or Forward.

import { showGames } from "../dialogs/games.js";
import { EngineGone } from "../engine/engine.js";
import { cancelWrite, writeAddress } from "../game/address.js";
import { fromRecord } from "../game/saved.js";
import { newGame } from "../panels/new-game.js";
import { migrate } from "../storage/version-1.js";
import { reopenFiles } from "./files.js";
import { visitLink } from "./link.js";

/** @import { App } from "../app.js" */
/** @import { ViewState } from "../view.js" */

/** @param {App} app */
export async function followAddress(app) {
  const visit = async () => {
    cancelWrite();
    try {
      await (app.isReadOnly ? visitStored(app) : visitAddress(app));
    } catch (error) {
      if (error instanceof EngineGone && !app.game) return setTimeout(visit, 1000);
      app.notices.fail(error, "This address cannot be opened: ");
      if (app.game) writeAddress(app, "replace");
      else if (app.isReadOnly) await visitStored(app, "");
      else await app.add(await newGame(app), { tab: "play", history: "replace" });
    }
  };
  if (!app.isReadOnly) {
    app.unreadable = await migrate(app.store);
    await app.unsaved.recover();
    await reopenFiles(app);
    // Not awaited, since an edit of a repertoire waits for the engine's download.
    app.trainer.unsaved.recover();
  }
  addEventListener("popstate", visit);
  await visit();
}

/** @param {App} app */
async function visitAddress(app) {
  const fields = new URLSearchParams(location.hash.slice(1));
  const view = app.view.state;
  const { id, draft } = history.state ?? (!app.game && isReloadOf(view, fields) ? view : {});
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
 * Chromium loses `history.state` if the address is written while a reload begins.
 * @param {ViewState} view
 * @param {URLSearchParams} fields
 */
function isReloadOf(view, fields) {
  const [load] = performance.getEntriesByType("navigation");
  const isReload = load instanceof PerformanceNavigationTiming && load.type === "reload";
  return isReload && (fields.get("id") ?? "") === (view.draft ? "" : view.id);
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
