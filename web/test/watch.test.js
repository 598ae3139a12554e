// The page of `outflank match --watch`.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import { eventually, LAPTOP, launchBrowser } from "./harness.js";
import { MARKUP } from "./samples.js";

const BINARY = process.env.OUTFLANK_BINARY;
// A review has the lowest priority, so it gets 1.5% of a core from a process of the usual one. The
// engines yield to it here, but a build beside the tests would not.
const ENGINE = `cmd=nice '${BINARY}' --movetime 0.02 --hash 1`;
const REVIEW_PATIENCE = 400_000;
const browser = await launchBrowser();
after(() => browser.close());

test("a match shows its games as they go, and a finished one is a click from its review", async (t) => {
  const engine = (name) => ["--engine", ENGINE, `name=${name}`];
  const options = "--watch --no-open --sprt --tc 600 --concurrency 2".split(" ");
  const match = spawn(BINARY, ["match", ...options, ...engine(MARKUP), ...engine("Old")]);
  t.after(() => match.kill());
  const [line] = await once(createInterface(match.stderr), "line");
  const [page, errors] = [await (await browser.newContext(LAPTOP)).newPage(), []];
  page.context().setDefaultTimeout(90_000);
  page.on("pageerror", (error) => errors.push(error.message));
  await page.goto(line.split(" ").at(-1));

  await eventually(() => page.locator("article").count(), 2);
  await eventually(() => page.locator(".time").first().textContent(), /^\d+:\d\d$/);
  await eventually(() => page.locator("polyline.white").first().getAttribute("points"), /,.* .*,/);
  await page.getByRole("table", { name: "Standings" }).getByText(MARKUP).waitFor();
  await page.getByRole("meter").waitFor();
  await page.locator(".latest").hover({ position: { x: 5, y: 5 }, force: true });
  const link = page.getByRole("link", { name: "Review" }).first();
  const [review] = await Promise.all([page.context().waitForEvent("page"), link.click()]);
  await eventually(async () => (await review.locator('[data-disc=""]').count()) < 30, true);
  assert.match(review.url(), /view=review/);
  assert.ok(await review.getByLabel(/^XOT/).isChecked({ timeout: REVIEW_PATIENCE }));

  match.kill("SIGINT");
  await eventually(() => page.getByRole("status").textContent(), "outflank has stopped.");
  assert.deepEqual(errors, []);
});
