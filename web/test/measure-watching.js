// How much longer a match's engines think while Chromium watches. The depth is fixed, so every run
// plays the same games.

import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { LAPTOP, launchBrowser } from "./harness.js";

const BINARY = process.env.OUTFLANK_BINARY;
// The runs alternate, since a machine's speed drifts.
const [PAIRS, GAMES] = [48, 54];
// The page loads during these, which a match of any length soon outweighs.
const WARM_UP_ROUNDS = 7;
const ENGINE = `cmd='${BINARY}' --no-book --depth 18 --threads 1 --hash 4`;
const browser = await launchBrowser();

/** The seconds that both engines used after the warm-up. */
async function thinking(isWatched) {
  const engines = ["A", "B"].flatMap((name) => ["--engine", ENGINE, `name=${name}`]);
  const options = `--json --games ${GAMES} --concurrency 1`.split(" ");
  if (isWatched) options.push("--watch", "--no-open");
  const match = spawn(BINARY, ["match", ...options, ...engines]);
  const rows = createInterface(match.stdout)[Symbol.asyncIterator]();
  const page = await browser.newPage(LAPTOP);
  if (isWatched) {
    const { value } = await createInterface(match.stderr)[Symbol.asyncIterator]().next();
    await page.goto(value.split(" ").at(-1));
    await page.locator("article").waitFor();
  }
  let seconds = 0;
  for await (const line of rows) {
    const row = JSON.parse(line);
    if (row.standings) break;
    if (row.round > WARM_UP_ROUNDS) seconds += row.black_seconds + row.white_seconds;
  }
  await page.close();
  match.kill();
  return seconds;
}

const changes = [];
for (let pair = 0; pair < PAIRS; pair++) {
  const isWatchedFirst = pair % 2 === 0;
  const [first, second] = [await thinking(isWatchedFirst), await thinking(!isWatchedFirst)];
  changes.push(100 * ((isWatchedFirst ? first / second : second / first) - 1));
}
await browser.close();
const mean = changes.reduce((sum, it) => sum + it) / PAIRS;
const variance = changes.reduce((sum, it) => sum + (it - mean) ** 2, 0) / (PAIRS - 1);
const error = Math.sqrt(variance / PAIRS);
console.log(`${mean.toFixed(1)}% longer, with a standard error of ${error.toFixed(1)}%`);
