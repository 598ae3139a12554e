// The board of `outflank board`.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { describeBoard } from "./both-builds.js";
import { eventually, launchBrowser, openFor, serve, writeGames } from "./harness.js";
import { runAtRandom } from "./random/run.js";
import { BLACK_BLOCKED, REPERTOIRE } from "./samples.js";

const browser = await launchBrowser();
after(() => browser.close());

describeBoard("served", browser, serve);

test("no game changes unless an action says so, through random actions", async (t) => {
  const site = await serve(["--hash", "1"]);
  t.after(() => site.stop());
  t.diagnostic(JSON.stringify(await runAtRandom(browser, site, 1500)));
});

test("the served board offers its files, says when the engine is gone, and goes on after", async (t) => {
  const site = await serve([writeGames()]);
  t.after(() => site.stop());
  const tab = await openFor(t, browser, site.url);
  await tab.shows("dialog h3:first-child:has(+ p)", "games.json");
  await tab.page.getByRole("button", { name: /^Ada/ }).click();
  await tab.isAt(`${BLACK_BLOCKED}e3`);
  await site.stop();
  await tab.shows(".banner", /The engine is gone/);
  await tab.keys("Home");
  await tab.isAt("");
  await tab.press("Share");
  await tab.page.selectOption("[name=format]", "sgf");
  tab.page.on("download", () => tab.errors.push("a file was downloaded"));
  await tab.press("Download");
  await tab.shows(".toast", "The engine is not running.");
  assert.deepEqual([await tab.page.inputValue("textarea"), tab.errors], ["", []]);
  await tab.press("Close");
  await site.restart();
  await tab.shows(".banner", "");
  await eventually(() => tab.squares(".scored"), ["d3", "c4", "f5", "e6"]);
  await tab.play("f5");
  await tab.shows(".variation", "1f5");
});

test("a repertoire's comment that is typed while the engine is gone is saved once", async (t) => {
  const site = await serve();
  t.after(() => site.stop());
  const tab = await openFor(t, browser, `${site.url}#view=train`);
  await tab.paste(REPERTOIRE);
  await tab.shows(".size", "4 positions to learn");
  await tab.page.click('.actions [aria-label="Comment"][aria-disabled=false]');
  await site.stop();
  await tab.shows(".banner", /The engine is gone/);
  await tab.page.fill("dialog textarea", "Mine");
  await tab.page.waitForFunction(() => JSON.stringify(localStorage).includes("Mine"));
  await tab.page.fill("dialog textarea", "Mine too");
  await tab.press("Done");
  await site.restart();
  await tab.shows(".repertoire .comment", "Mine too");
});
