// Starts Chromium and each build of the board, and gives the tests the board's own verbs.

import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";
import { BLACK_BLOCKED, MARKUP, WIPEOUT } from "./samples.js";

const BINARY = process.env.OUTFLANK_BINARY;
const SITE = new URL("../../target/dist/board/", import.meta.url);
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};
/** Far beyond what any step needs on a loaded machine. */
const PATIENCE = 90_000;

export const LAPTOP = { viewport: { width: 1366, height: 700 } };
export const PHONE = { viewport: { width: 390, height: 664 }, hasTouch: true, isMobile: true };

/** The last is on its side. */
export const SMALL_PHONES = [
  { width: 320, height: 568 },
  { width: 375, height: 553 },
  { width: 740, height: 340 },
];

export const folder = mkdtempSync(join(tmpdir(), "outflank-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

export function launchBrowser() {
  // The shell has no window to set up for each test, which halves the time.
  const found = spawnSync("which", ["chromium-headless-shell", "chromium"], { encoding: "utf8" });
  const executablePath = process.env.CHROMIUM ?? found.stdout.split("\n")[0];
  assert.ok(executablePath, "install Chromium, or set CHROMIUM to its path");
  return chromium.launch({ executablePath });
}

export function outflank(...args) {
  return String(execFileSync(BINARY, args, { cwd: folder }));
}

/** A tab that lasts as long as the test `t`. */
export async function openFor(t, browser, url, options = LAPTOP) {
  const context = await browser.newContext({ reducedMotion: "reduce", ...options });
  t.after(() => context.close());
  return Tab.open(context, url);
}

/** A file of two games: a wipeout under a name that is markup, and one with a pass, resigned. */
export function writeGames() {
  const games = [
    { black: MARKUP, moves: WIPEOUT },
    { black: "Ada", moves: `${BLACK_BLOCKED}e3`, result: "W+R" },
  ];
  const path = join(folder, "games.json");
  writeFileSync(path, games.map((game) => JSON.stringify(game)).join("\n"));
  return path;
}

/** `outflank board`. */
export async function serve(args = [], port = 0) {
  const all = ["board", "--no-open", "--threads", "1", "--port", String(port), ...args];
  const child = spawn(BINARY, all, { cwd: folder, stdio: ["ignore", "pipe", "inherit"] });
  const [url] = await once(createInterface(child.stdout), "line");
  const site = {
    url,
    stop: async () => child.kill() && once(child, "exit"),
    /** Starts it again on its port, once it has been stopped. */
    async restart() {
      site.stop = (await serve(args, new URL(url).port)).stop;
    },
  };
  return site;
}

/** The static site, in a folder of a host that sends no special header. */
export async function host() {
  const server = createServer((request, response) => {
    const path = request.url.replace("/othello/", "") || "index.html";
    try {
      const body = readFileSync(new URL(path, SITE));
      response
        .setHeader("Content-Type", TYPES[extname(path)] ?? "application/octet-stream")
        .end(body);
    } catch {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const stop = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${server.address().port}/othello/`, stop };
}

/** Waits until `read` gives the expected value, or matches the expected pattern. */
export async function eventually(read, expected) {
  for (const started = Date.now(); ; await sleep(50)) {
    const value = await read();
    try {
      return expected instanceof RegExp
        ? assert.match(value, expected)
        : assert.deepEqual(value, expected);
    } catch (error) {
      if (Date.now() - started > PATIENCE) throw error;
    }
  }
}

/** The browser contexts whose storage a test holds, and whose pages are thus busy. */
const held = new WeakSet();

/** A tab with the board in it. */
export class Tab {
  /** Its uncaught errors. */
  errors = [];

  static async open(context, url) {
    const tab = new Tab();
    tab.page = await context.newPage();
    tab.page.setDefaultTimeout(PATIENCE);
    tab.page.on("pageerror", (error) => tab.errors.push(error.message));
    await tab.page.goto(url);
    await tab.page.locator(".board").waitFor({ state: "attached" });
    return tab;
  }

  /** Waits until each click and key has taken effect, which is late if the storage is slow. */
  async settle() {
    if (held.has(this.page.context())) return;
    await this.page.locator("main[aria-busy=true]").waitFor({ state: "detached" });
  }

  async reload() {
    await this.page.reload();
    await this.page.locator(".board").waitFor({ state: "attached" });
  }

  /** Presses a button, and gives the name and the bytes of the file that it downloads. */
  async download(name) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(name)]);
    return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
  }

  /** Every row of a table of the browser's database. */
  stored(table) {
    return this.page.evaluate(async (table) => {
      const result = (request) =>
        new Promise((resolve) =>
          request.addEventListener("success", () => resolve(request.result)),
        );
      const database = await result(indexedDB.open("outflank"));
      return result(database.transaction(table).objectStore(table).getAll());
    }, table);
  }

  /** Keeps every tab from saving a game, until the function that it returns is called. */
  async holdStorage(table = "games") {
    await this.page.evaluate(async (table) => {
      const request = indexedDB.open("outflank");
      await new Promise((resolve) => request.addEventListener("success", resolve));
      const games = request.result.transaction(table, "readwrite").objectStore(table);
      const spin = () => window.isHeld && games.count().addEventListener("success", spin);
      window.isHeld = true;
      spin();
    }, table);
    held.add(this.page.context());
    return () => {
      held.delete(this.page.context());
      return this.page.evaluate("window.isHeld = false");
    };
  }

  /** Each choice is a radio button's name, a list's name with a value, or a function. */
  async startGame(...choices) {
    await this.keys("w");
    for (const choice of choices) {
      if (Array.isArray(choice)) await this.page.selectOption(`[name=${choice[0]}]`, choice[1]);
      else await (choice.call ? choice() : this.choose(choice));
    }
    await this.press("Start");
    await this.page.locator("dialog").waitFor({ state: "detached" });
    await this.settle();
  }

  async play(moves) {
    for (const move of moves.match(/../g)) {
      await this.page.locator(`[data-square=${move}].legal`).click();
      await this.page.locator(`[data-square=${move}]:not([data-disc=""])`).waitFor();
    }
    await this.settle();
  }

  async press(name) {
    const scope = this.page.locator("dialog, body:not(:has(dialog))");
    await scope.getByRole("button", { name, exact: true }).last().click();
    await this.settle();
  }

  /** It needs no real click, since the toast may have timed out. */
  undoByToast() {
    return this.page.locator(".toast button").dispatchEvent("click");
  }

  choose(name) {
    return this.page.getByRole("radio", { name, exact: true }).first().check();
  }

  async keys(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
    await this.settle();
  }

  paste(text) {
    return this.page.evaluate((text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }, text);
  }

  /** Drops files, each given as its name and its bytes. */
  drop(...files) {
    const drop = (files) => {
      const dataTransfer = new DataTransfer();
      for (const [name, bytes] of files)
        dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    };
    return this.page.evaluate(
      drop,
      files.map(([name, bytes]) => [name, [...Buffer.from(bytes)]]),
    );
  }

  /** The names of the squares that match a selector. */
  squares(selector) {
    const names = (all) => all.map((square) => square.dataset.square);
    return this.page.locator(`.square${selector}`).evaluateAll(names);
  }

  shows(selector, expected) {
    const text = async () => (await this.page.locator(selector).allTextContents()).join(" ");
    return eventually(text, expected);
  }

  /** Waits until the address has these moves, or moves of this pattern. */
  isAt(moves) {
    const address = () => new URLSearchParams(new URL(this.page.url()).hash.slice(1));
    return eventually(() => address().get("moves") ?? "", moves);
  }

  /** Asserts that each element is whole on the screen, with nothing scrolled. */
  async fits(...selectors) {
    for (const selector of selectors) {
      const share = await this.page
        .locator(selector)
        .first()
        .evaluate(
          (element) =>
            new Promise((resolve) => {
              new IntersectionObserver(([entry]) => resolve(entry.intersectionRatio)).observe(
                element,
              );
            }),
        );
      assert.ok(share > 0.99, `${share} of ${selector} is on the screen`);
    }
    const overflow = ({ scrollWidth, scrollHeight }) => [
      scrollWidth > innerWidth,
      scrollHeight > innerHeight,
    ];
    assert.deepEqual(await this.page.locator("html").evaluate(overflow), [false, false]);
  }
}
