// Measures the board in Chromium: how soon it answers a click and lists many saved games, and how fast
// WebAssembly searches.
// usage: OUTFLANK_BINARY=target/release/outflank node web/test/measure.js [clicks] [list] [speed]

import { host, LAPTOP, launchBrowser, outflank, serve, Tab } from "./harness.js";

/** Games of `outflank bench`, each of forty moves. */
const GAMES = [
  "f5f4e3d6e6g5g4f3d3h4c5c6c4b5d7b4g3d2c3e2f2g1b3c2e1d1b1c1f1a1h1c7a4g2e7d8f6a6a5b6",
  "f5f6e6f4g4e7f7g5f3h4e3d6c6d7g6f8e8c8g8d8b8d2h5h3e2d3c7e1g3h6c4b4c3c2c1d1f1h2b5c5",
  "d3c3c4e3f3d6e6e7f4f5f7f6c7d7e8d8c5b5c6g8c8g4g3g5d2c2f8b8e2c1d1f1e1f2g1h1g2h4h2h3",
];
/** With 32 to 26 squares empty, scoring every move outlasts the wait before each click. */
const [FIRST_CLICK, LAST_CLICK] = [28, 34];
const ROUNDS = 3;
const SAVED_GAMES = 10_000;
const OPENINGS_OF_LIST = 9;

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** In the page: the milliseconds from the next press to the frames with its disc and its scores. */
function timeNextClick(square) {
  const frameWith = async (selector) => {
    do await new Promise(requestAnimationFrame);
    while (!document.querySelector(selector));
    // This task runs once the frame has been laid out and painted.
    await new Promise((resolve) => setTimeout(resolve));
    return performance.now();
  };
  window.timing = new Promise((resolve) => {
    const onClick = async ({ timeStamp }) => {
      const disc = `[data-square=${square}].last`;
      const times = await Promise.all([disc, `.board:has(${disc}) .scored`].map(frameWith));
      resolve(times.map((time) => time - timeStamp));
    };
    addEventListener("click", onClick, { once: true, capture: true });
  });
}

async function measureClicks(context, url) {
  const times = [];
  let duringSearch = 0;
  for (const game of GAMES) {
    const tab = await Tab.open(context, `${url}#moves=${game.slice(0, 2 * FIRST_CLICK)}`);
    for (const square of game.match(/../g).slice(FIRST_CLICK, LAST_CLICK)) {
      await tab.page.waitForTimeout(300);
      if (!(await tab.page.textContent(".summary p")).startsWith("Proven")) duringSearch++;
      await tab.page.evaluate(timeNextClick, square);
      await tab.page.click(`[data-square=${square}]`);
      times.push(await tab.page.evaluate(() => window.timing));
    }
    await tab.page.close();
  }
  console.log(`  ${times.length} clicks, ${duringSearch} of them during a search`);
  for (const [index, what] of ["move", "scores"].entries()) {
    const column = times.map((pair) => Math.round(pair[index]));
    console.log(`  ${what}: median ${median(column)} ms, most ${Math.max(...column)} ms`);
  }
}

/** In the page: the milliseconds from a press on Games to the frame with the saved games. */
async function timeList() {
  const started = performance.now();
  document.querySelector("header .wide").click();
  do await new Promise(requestAnimationFrame);
  while (!document.querySelector(".saved .game"));
  await new Promise((resolve) => setTimeout(resolve));
  return Math.round(performance.now() - started);
}

async function measureList(context, url) {
  const tab = await Tab.open(context, `${url}#view=learn`);
  const study = { lines: [], comments: {}, signs: {}, xot: null };
  const games = Array.from({ length: SAVED_GAMES }, (_, at) => {
    const match = {
      engine: "white",
      level: 5,
      warn: false,
      from: 0,
      clock: null,
      owner: "",
      undone: "",
    };
    return { id: `${at}`, updated: at, black: `Player ${at}`, moves: GAMES[at % 3], match, study };
  });
  const backup = JSON.stringify({ format: "outflank-board", version: 2, games });
  await tab.paste(backup);
  await tab.shows(".toast", /^Restored/);
  await tab.reload();
  const times = [];
  for (let round = 0; round < OPENINGS_OF_LIST; round++) {
    await tab.page.waitForTimeout(300);
    times.push(await tab.page.evaluate(timeList));
    await tab.press("Close");
  }
  console.log(
    `  list of ${SAVED_GAMES} games: median ${median(times)} ms, most ${Math.max(...times)} ms`,
  );
  await tab.page.close();
}

/** The two sides take turns, so that a busy machine slows both. */
async function measureSpeed(context, url) {
  const { page } = await Tab.open(context, url);
  const inBrowser = ([game, limit, value]) =>
    import("./js/browser.js").then(({ Engine }) => {
      window.engine ??= new Engine();
      return window.engine.analyze(game, { [limit]: value });
    });
  const command = "analyze --json --threads 1 --hash 64 --position".split(" ");
  const native = ([game, limit, value]) =>
    JSON.parse(outflank(...command, game, `--${limit}`, String(value)));
  for (const [what, moves, ...limit] of [
    ["midgame", 20, "nodes", 2_000_000],
    ["endgame", 37, "depth", 60],
  ]) {
    const searches = GAMES.map((game) => [game.slice(0, 2 * moves), ...limit]);
    const rounds = [];
    for (let round = 0; round < ROUNDS; round++) {
      const pairs = [];
      for (const it of searches) pairs.push([await page.evaluate(inBrowser, it), native(it)]);
      const sum = (side, field) => pairs.reduce((total, pair) => total + pair[side][field], 0);
      rounds.push([0, 1].map((side) => sum(side, "nodes") / sum(side, "seconds") / 1e6));
    }
    const [wasm, program] = [0, 1].map((side) => median(rounds.map((round) => round[side])));
    const share = Math.round((100 * wasm) / program);
    console.log(
      `  ${what}: ${wasm.toFixed(1)} and ${program.toFixed(1)} million nodes a second, ${share}%`,
    );
  }
}

const parts = process.argv.length > 2 ? process.argv.slice(2) : ["clicks", "list", "speed"];
const browser = await launchBrowser();
for (const [build, start] of Object.entries({ served: serve, static: host })) {
  const [site, context] = [
    await start(),
    await browser.newContext({ ...LAPTOP, serviceWorkers: "block" }),
  ];
  console.log(build);
  if (parts.includes("clicks")) await measureClicks(context, site.url);
  if (parts.includes("list")) await measureList(context, site.url);
  if (parts.includes("speed") && build === "static") await measureSpeed(context, site.url);
  await context.close();
  await site.stop();
}
await browser.close();
