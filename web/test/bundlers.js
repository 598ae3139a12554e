// The packed tarball in an app with no settings, under each bundler.
// usage: node bundlers.js FOLDER, where the package is installed

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { after, test } from "node:test";
import { promisify } from "node:util";
import * as vite6 from "vite6";
import * as vite7 from "vite7";
import webpack from "webpack";
import { launchBrowser } from "./harness.js";

const root = process.argv[2];
const APP = `
import { Engine, Game } from "outflank";
window.legal = new Game("f5").legalMoves();
window.search = async () => {
  const engine = new Engine();
  const { move } = await engine.analyze("d3c3b3d2e1d6d7e3", { depth: 2 });
  return [move, (await engine.bookMoves("f5")).length > 0];
};`;
const page = (script) => `<!doctype html><script type="module" src="${script}"></script>`;
await writeFile(join(root, "app.js"), APP);
await writeFile(join(root, "index.html"), page("./app.js"));

const browser = await launchBrowser();
after(() => browser.close());

/** The app has the rules before any asset is asked for, and then it searches. */
async function works(url) {
  const tab = await browser.newPage();
  const assets = [];
  tab.on("request", (request) => request.url().endsWith(".bin") && assets.push(request.url()));
  await tab.goto(url);
  await tab.waitForFunction("window.search");
  assert.deepEqual([await tab.evaluate("legal"), assets], [["f4", "d6", "f6"], []]);
  assert.deepEqual([await tab.evaluate("search()"), assets.length], [["f4", true], 3]);
  await tab.close();
}

async function worksFrom(t, folder) {
  const types = { ".html": "text/html", ".js": "text/javascript" };
  const server = createServer(async ({ url }, response) => {
    const body = await readFile(join(folder, url)).catch(() => "");
    response.setHeader("Content-Type", types[extname(url)] ?? "application/octet-stream").end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close());
  await works(`http://127.0.0.1:${server.address().port}/index.html`);
}

for (const vite of [vite6, vite7]) {
  test(`Vite ${vite.version}'s dev server`, async (t) => {
    const options = { root, logLevel: "warn", server: { host: "127.0.0.1", port: 0 } };
    const server = await (await vite.createServer(options)).listen();
    t.after(() => server.close());
    await works(server.resolvedUrls.local[0]);
  });
}

// A build sets NODE_ENV for the whole process, so the dev servers come first.
for (const vite of [vite6, vite7]) {
  test(`Vite ${vite.version}'s build`, async (t) => {
    process.env.NODE_ENV = "production";
    await vite.build({ root, logLevel: "error" });
    await worksFrom(t, join(root, "dist"));
  });
}

for (const mode of ["development", "production"]) {
  test(`webpack in ${mode} mode`, async (t) => {
    const path = join(root, mode);
    const stats = await promisify(webpack)({
      context: root,
      entry: "./app.js",
      mode,
      output: { path },
    });
    assert.deepEqual(stats.compilation.errors, []);
    await writeFile(join(path, "index.html"), page("main.js"));
    await worksFrom(t, path);
  });
}
