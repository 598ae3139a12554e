// A player's report as charts and tables. Whatever names a game opens it.

import { button, h } from "../ui/dom.js";
import { disc } from "../ui/icons.js";
import { counted, reasonName, SIGNS, title } from "../ui/words.js";

/** @import { Child } from "../ui/dom.js" */
/** @import { Coaching, Results } from "../types.js" */

const MOST_ROWS = 6;

/**
 * @param {Coaching} coaching
 * @param {(number: number, move: number, isQuiz: boolean) => unknown} openGame
 */
export function report(coaching, openGame) {
  const { history, periods, phases, mistakes, costliest, colors, openings, knownPlay, ...total } =
    coaching.report;
  const games = new Map(history.map((game) => [game.id, game]));
  const open = (/** @type {number} */ id, /** @type {number} */ move, isQuiz = false) =>
    openGame(games.get(id)?.index ?? 0, move, isQuiz);
  const columns = history.map(({ id, index, accuracy, outcome, opponent, date, turningPoint }) => {
    const facts = [
      `#${index}`,
      date,
      `against ${opponent ?? "an unknown player"}`,
      outcome,
      `accuracy ${percent(accuracy)}`,
    ];
    const label = facts.filter(Boolean).join(", ");
    const column = button("", () => open(id, turningPoint ?? 1), {
      class: outcome,
      title: label,
      "aria-label": label,
    });
    column.style.setProperty("--share", `${accuracy ?? 0}%`);
    return column;
  });
  const legend = ["win", "draw", "loss"].map((it) => h("span", { class: it }, title(it)));
  const moves = costliest.map(({ game, moveNumber, move, grade, chanceLost }) => {
    const { index, opponent } = games.get(game) ?? {};
    const place = `#${index}${opponent ? ` against ${opponent}` : ""}`;
    const cells = row(
      `${moveNumber}. ${move}${SIGNS[grade]}`,
      place,
      `−${percent(100 * chanceLost)}`,
    );
    return button(cells, () => open(game, moveNumber, true), { class: "row costly" });
  });
  const mostLost = mistakes[0]?.chanceLost || 1;
  const faults = mistakes
    .slice(0, MOST_ROWS)
    .map(({ reason, count, chanceLost, worst }) =>
      button(
        row(reasonName(reason), bar((100 * chanceLost) / mostLost), `${count}×`),
        () => open(worst.game, worst.moveNumber, true),
        { class: "row", title: "Try the worst of them" },
      ),
    );
  const departures = knownPlay.departures
    .slice(0, MOST_ROWS)
    .map(({ moveNumber, move, known, loss, games }) =>
      button(
        row(`${moveNumber}. ${move}`, known ? `the book has ${known}` : "", `−${loss.toFixed(1)}`),
        () => open(games[0], moveNumber),
        { class: "row" },
      ),
    );
  const plain = (/** @type {Child} */ cells) => h("div", { class: "row" }, cells);
  const results = [
    row("All games", record(total), percent(total.accuracy)),
    ...colors.map((it) =>
      row([disc(it.color), `As ${title(it.color)}`], record(it), percent(it.accuracy)),
    ),
    ...openings
      .slice(0, MOST_ROWS)
      .map((it) =>
        row([disc(it.color), it.opening ?? "No name"], record(it), percent(it.accuracy)),
      ),
  ];
  return [
    section(
      `${coaching.player}: ${percent(total.accuracy)} accuracy in ${counted(total.games, "game")}`,
      h("div", { class: "history" }, columns),
      h("p", { class: "legend quiet" }, legend, "Each bar opens its game."),
    ),
    moves.length > 0 &&
      section(
        "Costliest moves",
        h("p", { class: "quiet" }, "With the chance of winning lost. Each opens as a puzzle."),
        moves,
      ),
    section(
      "Accuracy by phase",
      phases.map((it) => plain(row(title(it.phase), bar(it.accuracy ?? 0), percent(it.accuracy)))),
    ),
    faults.length > 0 && section("Mistakes that cost most", faults),
    section("Results and accuracy", results.map(plain)),
    periods.length > 1 &&
      section(
        "Over time",
        periods.map((it) => plain(row(title(it.period), record(it), percent(it.accuracy)))),
      ),
    departures.length > 0 && section("Leaving the book, and the discs lost", departures),
  ];
}

/**
 * @param {string} heading
 * @param {Child[]} content
 */
function section(heading, ...content) {
  return h("section", {}, h("h3", {}, heading), ...content);
}

/**
 * @param {Child} name
 * @param {Child} middle
 * @param {string} figure
 */
function row(name, middle, figure) {
  return [
    h("span", { class: "name" }, name),
    h("span", { class: "quiet" }, middle),
    h("b", {}, figure),
  ];
}

/** @param {number} share  In percent. */
function bar(share) {
  const element = h("span", { class: "bar" });
  element.style.width = `${share}%`;
  return element;
}

/** @param {number | null} accuracy */
function percent(accuracy) {
  return accuracy === null ? "–" : `${accuracy.toFixed(0)}%`;
}

/** @param {Results} results */
function record({ wins, draws, losses }) {
  const counts = Object.entries({ won: wins, drawn: draws, lost: losses });
  return counts.flatMap(([word, count]) => (count ? [`${count} ${word}`] : [])).join(", ");
}
