// The finished part of a match: the test's progress, the standings and the latest games.

import { transcript } from "../game/cells.js";
import { h } from "../ui/dom.js";

/** @import { FinishedGame, Sprt, Standing } from "./watch-types.js" */

/** @param {Sprt} sprt */
export function sprtGauge({ elo0, elo1, llr, lower, upper, accepted }) {
  const verdict = {
    H0: `H0 accepted: the lead is less than ${elo1} Elo.`,
    H1: `H1 accepted: the lead is more than ${elo0} Elo.`,
  };
  return h(
    "section",
    {},
    h("h2", {}, `SPRT: LLR ${llr.toFixed(2)}`),
    h("meter", { min: lower, max: upper, value: llr, "aria-label": "LLR between its bounds" }),
    h(
      "p",
      { class: "bounds quiet" },
      h("span", {}, `H0, ${elo0} Elo, at ${lower.toFixed(2)}`),
      h("span", {}, `H1, ${elo1} Elo, at ${upper.toFixed(2)}`),
    ),
    accepted && h("p", {}, verdict[accepted]),
  );
}

/** @param {Standing[]} rows */
export function standings(rows) {
  const cells = rows.map((it) => [
    h("bdi", {}, it.name),
    `${it.wins}-${it.draws}-${it.losses}`,
    `${(100 * it.score).toFixed(1)}%`,
    it.elo === null ? "" : signed(it.elo),
    it.elo === null
      ? ""
      : `${signed(it.elo_low ?? -Infinity)} to ${signed(it.elo_high ?? Infinity)}`,
  ]);
  return table("Standings", ["Engine", "W-D-L", "Score", "Elo", "95% interval"], cells);
}

/** @param {FinishedGame[]} games */
export function finishedGames(games) {
  const cells = games.map((game) => {
    const result =
      game.discs === 0 ? "Draw" : `${game.discs > 0 ? "B" : "W"}+${Math.abs(game.discs)}`;
    return [
      h("bdi", {}, game.black),
      h("bdi", {}, game.white),
      game.round,
      h("span", {}, result, game.reason && h("small", { class: "quiet" }, game.reason)),
      h("a", { href: reviewOf(game), target: "_blank" }, "Review"),
    ];
  });
  return table("Latest games", ["Black", "White", "Round", "Result", ""], cells);
}

/**
 * The board's address for a game.
 * @param {FinishedGame} game
 */
function reviewOf({ start, moves, xot }) {
  const fields = new URLSearchParams({ view: "review", moves: transcript(moves) });
  if (start) fields.set("start", start.replace(" ", ""));
  if (xot) fields.set("xot", "1");
  return `/#${fields}`;
}

/**
 * @param {string} title
 * @param {string[]} columns
 * @param {(Node | string | number)[][]} rows
 */
function table(title, columns, rows) {
  const row = (/** @type {"th" | "td"} */ tag, /** @type {(Node | string | number)[]} */ cells) =>
    h("tr", {}, ...cells.map((cell) => h(tag, {}, cell)));
  const body = rows.map((cells) => row("td", cells));
  return h(
    "section",
    {},
    h("h2", {}, title),
    h("table", { "aria-label": title }, row("th", columns), body),
  );
}

/** @param {number} elo */
function signed(elo) {
  return `${Math.round(elo) > 0 ? "+" : ""}${Math.round(elo) + 0}`.replace("Infinity", "∞");
}
