// The games of the open files as a list to choose from, and the row that every list is made of.

import { Task } from "../engine/task.js";
import { button, fill, h } from "../ui/dom.js";
import { closeDialog, field, select, setForm } from "../ui/forms.js";
import { PlayerBox } from "../ui/names.js";
import { counted, pairing, shortOutcome } from "../ui/words.js";

/** @import { App, Place } from "../app.js" */
/** @import { GameRecord, Listed, Listing, Summary } from "../types.js" */

/** @type {[string, string][]} */
const RESULTS = [
  ["", "Any"],
  ["B", "Black won"],
  ["W", "White won"],
  ["0", "Draw"],
];
/** A game with no players is named by this many moves. */
const NAMING_MOVES = 8;

/**
 * @param {App} app
 * @param {Listed} listed
 * @param {Place} place
 */
export function openListed(app, { number, record }, place = {}) {
  const tab = place.tab ?? (app.isReadOnly || app.tab === "review" ? "review" : "analyse");
  return app.openRecord(record, { at: place.at ?? (tab === "review" ? "" : null), tab, number });
}

/**
 * Fills a section with the games of the open files and a filter, and shows it if there are any.
 * @param {App} app
 * @param {HTMLElement} section
 */
export async function fileGames(app, section) {
  const first = await app.engine.run("games", app.view.state.games);
  const [rows, count] = [h("ul", { class: "games" }), h("p", { class: "quiet", role: "status" })];
  const more = button("Show more", () => search(rows.childElementCount));
  const player = new PlayerBox((like) => app.engine.run("players", { like }));
  const form = h(
    "form",
    { class: "filter", oninput: () => search(0), onsubmit: (event) => event.preventDefault() },
    player.field,
    field("Date", h("input", { name: "date", type: "search", autocomplete: "off" })),
    select("Result", "result", RESULTS, ""),
  );
  setForm(form, app.view.state.games);
  const show = (/** @type {Listing} */ { games, matching, total }, offset = 0) => {
    if (offset === 0) rows.replaceChildren();
    for (const listed of games) {
      const { number, record, summary } = listed;
      const isOpen = app.isReadOnly && app.game.number === number;
      const open = () => openListed(app, listed);
      rows.append(h("li", {}, gameRow(record, summary, [`#${number}`, record.date], open, isOpen)));
    }
    count.textContent =
      (matching < total ? `${matching.toLocaleString("en")} of ` : "") + counted(total, "game");
    more.hidden = rows.childElementCount >= matching;
  };
  const task = new Task();
  const search = (/** @type {number} */ offset) => {
    const games = { ...app.view.state.games, ...Object.fromEntries(new FormData(form)) };
    app.view.set({ games });
    task.ensure(JSON.stringify([games, offset]), async (signal) =>
      show(await app.engine.run("games", { ...games, offset }, { signal }), offset),
    );
  };
  show(first);
  const refused =
    first.refused > 0 &&
    h(
      "details",
      { class: "refused" },
      h("summary", {}, `${counted(first.refused, "record")} could not be read`),
      first.refusals.map((cause) => h("p", {}, cause)),
    );
  const repeats =
    first.repeats > 0 &&
    h(
      "p",
      { class: "quiet" },
      `Left out as repeats from another file: ${counted(first.repeats, "game")}.`,
    );
  const heading = h("div", { class: "heading" }, h("h3", {}, first.name), count);
  const list = h("div", { class: "scroller" }, rows, more);
  fill(section, heading, refused, repeats, form, player.suggestions, list);
  section.hidden = first.total === 0;
}

/**
 * @param {GameRecord} record
 * @param {Summary | undefined} summary  None, while the engine is gone.
 * @param {(string | null | undefined)[]} lead  What the second line begins with.
 * @param {() => unknown} open
 */
export function gameRow(record, summary, lead, open, isOpen = false) {
  const { black, white, start, moves, event, variations = [] } = record;
  const opening = summary?.xot ? "XOT" : summary?.opening;
  const line = moves || variations[0] || "";
  const beginning = line.slice(0, 2 * NAMING_MOVES) + (line.length > 2 * NAMING_MOVES ? "…" : "");
  const unnamed = [start ? "Set-up position" : opening, beginning].filter(Boolean).join(" · ");
  const details = [
    ...lead,
    (black || white) && opening,
    event !== opening && event,
    counted(moves.length / 2, "move"),
    variations.length > 0 && counted(variations.length, "variation"),
  ];
  const result =
    summary && (summary.outcome ? shortOutcome(summary.outcome) : moves && "Unfinished");
  const content = [
    h("bdi", { class: "name" }, black || white ? pairing(record) : unnamed || "The start"),
    h("span", { class: "result" }, result),
    h("small", {}, details.filter(Boolean).join(" · ")),
  ];
  const choose = () => {
    closeDialog();
    return open();
  };
  return button(content, choose, { class: "game", "aria-current": isOpen && "true" });
}
