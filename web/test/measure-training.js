// Measures the Train tab in Chromium: how soon a large repertoire opens, and a drill replies.
// usage: OUTFLANK_BINARY=target/release/outflank node web/test/measure-training.js BLACKS_REPERTOIRE [served]

import { readFileSync } from "node:fs";
import { host, LAPTOP, launchBrowser, serve, Tab } from "./harness.js";

const ROUNDS = 5;
const REPLIES = 12;
const MILLISECONDS_OF_THOUGHT = 1000;

/** In the page: the milliseconds from a click to the frame in which a selector has a new text. */
async function time([clicked, watched]) {
  const text = () => document.querySelector(watched)?.textContent;
  const [before, started] = [text(), performance.now()];
  document.querySelector(clicked).click();
  do await new Promise(requestAnimationFrame);
  while (!text() || text() === before);
  await new Promise((resolve) => setTimeout(resolve));
  return Math.round(performance.now() - started);
}

function print(what, times) {
  const sorted = times.toSorted((a, b) => a - b);
  console.log(`  ${what}: median ${sorted[sorted.length >> 1]} ms, most ${sorted.at(-1)} ms`);
}

async function measure(context, url, repertoire) {
  const tab = await Tab.open(context, `${url}#view=train`);
  const { page } = tab;
  await tab.shows(".drills h2", "Nothing to drill yet");
  const started = performance.now();
  await tab.paste(repertoire);
  const size = await page.locator(".size", { hasNotText: /^0/ }).textContent();
  console.log(`  ${size}, added in ${Math.round(performance.now() - started)} ms`);
  await page.check("[name=part][value=drills]");

  // Learn asks nothing of the engine, so after a reload there the repertoire has still to be read.
  const openings = [];
  for (let round = 0; round < ROUNDS; round++) {
    await tab.press("Learn");
    await tab.reload();
    await page.locator(".download").waitFor({ state: "detached" });
    openings.push(await page.evaluate(time, [".tabs :last-child", ".drills .task"]));
  }
  print("from Train to the first question", openings);

  // The end of a line has no reply, and is left out.
  const replies = [];
  const shownLine = async () =>
    (await page.textContent(".drills .task ~ .quiet")).replaceAll(" ", "");
  while (replies.length < REPLIES) {
    await page.waitForTimeout(MILLISECONDS_OF_THOUGHT);
    const line = await shownLine();
    const answer = await page.evaluate((line) => window.answers.get(line), line);
    const reply = await page.evaluate(time, [`[data-square=${answer}]`, ".drills .task ~ .quiet"]);
    await page.locator(".drills .task").waitFor();
    if ((await shownLine()).startsWith(line + answer)) {
      replies.push(reply);
    }
  }
  print("from a right move to the reply", replies);
}

/** In the page: keeps the answer to each question that the engine sends. */
function watchQuestions() {
  const { parse } = JSON;
  window.answers = new Map();
  JSON.parse = (...args) => {
    const parsed = parse(...args);
    const value = parsed?.value ?? parsed;
    if (value?.answers) window.answers.set(value.line.moves, value.answers[0]);
    return parsed;
  };
}

const [file, only] = process.argv.slice(2);
const browser = await launchBrowser();
for (const [build, start] of Object.entries({ served: serve, static: host })) {
  if (only && only !== build) continue;
  const site = await start();
  const context = await browser.newContext({ ...LAPTOP, serviceWorkers: "block" });
  await context.addInitScript(watchQuestions);
  console.log(build);
  await measure(context, site.url, readFileSync(file, "utf8")).finally(() => site.stop());
  await context.close();
}
await browser.close();
