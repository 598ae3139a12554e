// The entry point of the page that `outflank match --watch` serves.

import { fill, h } from "../ui/dom.js";
import { LiveBoard } from "./live-board.js";
import { finishedGames, sprtGauge, standings } from "./match-results.js";

/** @import { Feed, LiveGame, Progress } from "./watch-types.js" */

const status = h("p", { class: "quiet", role: "status" });
const boards = h("section", { class: "live", "aria-label": "Games in progress" });
const [results, latest] = [h("div"), h("div", { class: "latest" })];
const header = h("header", {}, h("h1", {}, "outflank match"), status);
document.body.append(
  h("div", { class: "watch" }, header, h("div", {}, boards, h("aside", {}, results, latest))),
);

/** @type {LiveBoard[]} */
const places = [];
/** @type {Progress | undefined} */
let shown;
let listedGames = 0;

const feed = new EventSource("/feed");
feed.addEventListener("message", (event) => {
  /** @type {Feed} */
  const { live, progress } = JSON.parse(event.data);
  drawGames(live, progress.over);
  if (shown?.result.games !== progress.result.games || shown.over !== progress.over) {
    drawResults(progress);
  }
  // The list holds still under a mouse, so that a link can be hit.
  const isAimedAt = matchMedia("(hover: hover)").matches && latest.matches(":hover");
  if (listedGames !== progress.result.games && progress.finished.length > 0 && !isAimedAt) {
    listedGames = progress.result.games;
    fill(latest, finishedGames(progress.finished));
  }
});
feed.addEventListener("error", () => {
  status.textContent = "outflank has stopped.";
  shown = undefined;
});

/**
 * A game keeps its place on the page, and a finished one stays until another needs that place.
 * @param {LiveGame[]} games
 * @param {boolean} isOver
 */
function drawGames(games, isOver) {
  const free = places.filter((place) => !games.some((game) => place.shows(game)));
  for (const game of games) {
    const place = places.find((it) => it.shows(game)) ?? free.shift() ?? new LiveBoard();
    if (!places.includes(place)) {
      places.push(place);
      boards.append(place.element);
    }
    place.draw(game);
  }
  for (const place of free) place.rest();
  boards.hidden = isOver;
}

/** @param {Progress} progress */
function drawResults(progress) {
  const { result, total, over } = progress;
  const count = `${result.games}${total === null ? "" : ` of ${total}`} games`;
  shown = progress;
  status.textContent = over ? `The match is over, after ${result.games} games.` : count;
  document.title = `${over ? "Over" : count} - outflank match`;
  fill(
    results,
    result.sprt && sprtGauge(result.sprt),
    result.standings.length > 0 && standings(result.standings),
  );
}
