// The package's entry point in Node.

import { readdirSync, readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { Worker } from "node:worker_threads";
import { read as readBytes } from "./formats.js";
import { setPlatform } from "./platform.js";

/** @import { ReadOptions } from "./formats.js" */

export * from "./api.js";

setPlatform({
  spawn(onMessage, onError) {
    // A flag such as `--input-type` would keep the worker from starting.
    const worker = new Worker(new URL("./node-worker.js", import.meta.url), { execArgv: [] });
    worker.on("message", onMessage).on("error", onError);
    return {
      post: (order, transfer) => worker.postMessage(order, transfer),
      setBusy: (isBusy) => (isBusy ? worker.ref() : worker.unref()),
      close: () => worker.terminate(),
    };
  },
  locate: (folder, name) =>
    /^(https?|file):/.test(String(folder))
      ? new URL(String(folder).replace(/\/?$/, `/${name}`))
      : pathToFileURL(join(String(folder), name)),
  fetch: async (url) => (url.protocol === "file:" ? new Response(await readFile(url)) : fetch(url)),
});

/**
 * The records of a file, given by its path or its bytes. WTHOR's names are read from beside a path.
 * @param {string | URL | Uint8Array | ArrayBuffer} file
 * @param {ReadOptions} [options]
 */
export function read(file, options) {
  if (typeof file !== "string" && !(file instanceof URL)) return readBytes(file, options);
  const folder = dirname(file instanceof URL ? fileURLToPath(file) : file);
  const bytes = readFileSync(file);
  const lists = readdirSync(folder).filter((name) => /^wth(or)?\.(jou|trn)$/i.test(name));
  const names = Object.fromEntries(lists.map((name) => [name, readFileSync(join(folder, name))]));
  return readBytes(bytes, { names, ...options });
}
