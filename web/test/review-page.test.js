// The pages of `review --html` and `report --html`.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { folder, launchBrowser, openFor, outflank, PHONE, writeGames } from "./harness.js";
import { BLACK_BLOCKED, MARKUP, MISSED_WIN, WIPEOUT } from "./samples.js";

const browser = await launchBrowser();
after(() => browser.close());

test("a review's page loads nothing, and holds each game with its better lines", async (t) => {
  const rows = outflank("review", writeGames(), "--depth", "3", "--json", "--html", "page.html");
  const review = JSON.parse(rows.split("\n")[0]);
  const tab = await openFor(t, browser, `${pathToFileURL(join(folder, "page.html"))}#8`, PHONE);
  const blunder = review.moves[7];
  await tab.shows(".player.black .name", MARKUP);
  await tab.shows(".notes li", blunder.notes.join(" "));
  await tab.fits(".board", ".comparison", ".notes li", ".actions");
  assert.deepEqual(
    [await tab.squares(".played"), await tab.squares(".best")],
    [["e3"], [blunder.best]],
  );

  await tab.page.tap(".square.best");
  await tab.press("End");
  await tab.isAt(WIPEOUT.slice(0, 14) + blunder.pv.join("").replaceAll("pass", ""));
  await tab.press("Start");
  await tab.page.tap("[data-square=f5]");
  await tab.shows(".toast", /For other moves, run outflank board/);
  await tab.page.getByRole("button", { name: /^Turning point/ }).click();
  await tab.isAt(WIPEOUT.slice(0, 2 * (review.turning_point - 1)));

  await tab.keys("o");
  await tab.page.getByRole("button", { name: /^Ada/ }).click();
  await tab.keys("End", "ArrowLeft");
  await tab.shows(".status", "Black has no move and passes. White to move.");
  await tab.isAt(BLACK_BLOCKED);
  await tab.page.reload();
  await tab.keys("End");
  await tab.shows(".verdict h2", "Black resigned. White wins.");
  await tab.page.goBack();
  await tab.shows(".player.black .name", MARKUP);
  await tab.keys("o");
  await tab.shows(".game[aria-current] small", /^#1/);
  assert.deepEqual(await tab.page.evaluate(() => performance.getEntriesByType("resource")), []);
  assert.deepEqual(tab.errors, []);
});

test("a report's page is the Coach tab, and leads to the right games", async (t) => {
  const game = (white, date, moves) =>
    JSON.stringify({ black: MARKUP, white, date, start: MISSED_WIN.start, moves });
  const games = [
    game("Cy", "2021", MISSED_WIN.best),
    game("Ada", "2024", MISSED_WIN.played),
    game("Ada", "2022", MISSED_WIN.best),
  ];
  writeFileSync(join(folder, "club.json"), games.join("\n"));
  outflank("report", "club.json", "--player", "ada", "--no-cache", "--html", "report.html");
  const tab = await openFor(t, browser, String(pathToFileURL(join(folder, "report.html"))), PHONE);
  await tab.shows(".coach h3", /^ada: \d+% accuracy in 2 games/);
  await tab.page.locator(".history button").first().tap();
  await tab.shows(".verdict h2", `1. White plays ${MISSED_WIN.best}`);
  await tab.page.goBack();
  await tab.shows(".costly .quiet", `#1 against ${MARKUP}`);
  await tab.page.tap(".costly");
  await tab.shows(".verdict h2", `1. White plays ${MISSED_WIN.played}`);
  await tab.page.tap(`[data-square=${MISSED_WIN.best}]`);
  await tab.shows(".feedback.right", /is best/);
  assert.deepEqual(tab.errors, []);
});
