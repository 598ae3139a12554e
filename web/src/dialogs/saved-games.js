// The games that this browser has kept: a list to search, open and delete from, and their backup.

import { Task } from "../engine/task.js";
import { toRecord } from "../game/saved.js";
import { backUp } from "../storage/backup.js";
import { button, download, fill, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { hasPlayer, PlayerBox, playersLike } from "../ui/names.js";
import { counted, pairing, today } from "../ui/words.js";
import { gameRow } from "./game-lists.js";

/** @import { App } from "../app.js" */
/** @import { SavedGame, Summary } from "../types.js" */

const PAGE = 20;
/** A shorter list needs no search. */
const LEAST_SEARCHED = 8;
const WHEN = new Intl.DateTimeFormat([], { dateStyle: "medium", timeStyle: "short" });

/** @param {App} app */
export async function savedGames(app) {
  const { store, engine } = app;
  const [heading, list] = [h("div", { class: "heading" }), h("div")];
  const everything = async () => (await store.latest(Number.POSITIVE_INFINITY)).games;
  /** @type {Promise<SavedGame[]> | undefined} */
  let all;
  const player = new PlayerBox(async (typed) => {
    all ??= everything();
    return playersLike(
      (await all).map(({ game }) => game),
      typed,
    );
  });
  /** @type {SavedGame[]} */
  const removed = [];
  let most = PAGE;

  const row = (/** @type {SavedGame} */ saved, /** @type {Summary | undefined} */ summary) => {
    const { id, game, updated } = saved;
    const open = () => app.open(id, { tab: game.match ? "play" : "analyse" });
    const remove = async () => {
      const last = await store.remove(id);
      if (last) removed.push(last);
      redraw();
    };
    const isOpen = id === app.game.id;
    return h(
      "li",
      { "data-id": id },
      gameRow(toRecord(saved), summary, [WHEN.format(updated)], open, isOpen),
      !isOpen &&
        button(icon("trash"), remove, { class: "plain", "aria-label": `Delete ${pairing(game)}` }),
    );
  };
  const undo = async () => {
    const last = removed.pop();
    // If it cannot be saved, this list has the only copy.
    if (last && !(await store.add([last]))) removed.push(last);
    redraw();
  };
  const showMore = () => {
    most += 10 * PAGE;
    redraw();
  };
  const draw = async (/** @type {AbortSignal | undefined} */ signal = undefined) => {
    const typed = player.input.value.trim();
    const isPlayers = hasPlayer(typed);
    const { games, total } = await store.latest(
      most + 1,
      typed ? (it) => isPlayers(it.game) : undefined,
    );
    const shown = games.slice(0, most);
    // One game that the rules refuse, or an engine that is gone, must not hide the list.
    const summaries = await Promise.all(
      shown.map((it) => engine.ask("summary", toRecord(it)).catch(() => undefined)),
    );
    if (signal?.aborted) return;
    player.field.hidden = total < LEAST_SEARCHED && !typed;
    fill(
      heading,
      h("h3", {}, "Saved in this browser"),
      removed.length > 0
        ? button("Undo delete", undo, { class: "link" })
        : total > 0 && h("span", { class: "quiet" }, counted(total, "game")),
    );
    const rows = h(
      "ul",
      { class: "games" },
      shown.map((saved, at) => row(saved, summaries[at])),
    );
    const none = typed
      ? "No saved game has that player."
      : "Every game that you play or open is kept here.";
    list.className = shown.length > 0 ? "scroller" : "quiet";
    fill(
      list,
      shown.length > 0 ? [rows, games.length > most && button("Show more", showMore)] : none,
    );
  };
  const task = new Task();
  const redraw = () => task.ensure({}, draw);
  player.input.addEventListener("input", redraw);
  const [, isLasting] = await Promise.all([draw(), navigator.storage?.persisted()]);

  const unreadable = `Damaged or saved by a later release, and left as is: ${counted(app.unreadable, "game")}.`;
  const saveAll = async () => download(await backUp(store), `outflank-games-${today()}.json`);
  const risk = isLasting ? "" : "This browser may erase a site's data when it goes unused. ";
  return h(
    "section",
    { class: "saved" },
    heading,
    app.unreadable > 0 && h("p", { class: "refused" }, unreadable),
    player.field,
    player.suggestions,
    list,
    h("div", { class: "buttons" }, button("Download all games", saveAll)),
    h(
      "p",
      { class: "quiet" },
      `${risk}Drop the download on any board to bring its games and training back.`,
    ),
  );
}
