// The package's entry point in Node.

import { readFileSync } from "node:fs";
import { Worker } from "node:worker_threads";
import { inflateRawSync } from "node:zlib";
import { read as readBytes } from "./formats.js";
import { start } from "./runtime.js";

export * from "./api.js";

const file = readFileSync(new URL("./generated/engine.bin", import.meta.url));

await start({
  module: await WebAssembly.compile(inflateRawSync(file)),
  spawn(onMessage, onError) {
    // A flag such as `--input-type` would keep the worker from starting.
    const worker = new Worker(new URL("./node-worker.js", import.meta.url), { execArgv: [] });
    worker.on("message", onMessage).on("error", onError);
    return {
      post: (order) => worker.postMessage(order),
      setBusy: (isBusy) => (isBusy ? worker.ref() : worker.unref()),
      close: () => worker.terminate(),
    };
  },
});

/**
 * The records of a file, given by its path or its bytes.
 * @param {string | URL | Uint8Array | ArrayBuffer} file
 * @param {import("./formats.js").ReadOptions} [options]
 */
export function read(file, options) {
  const isPath = typeof file === "string" || file instanceof URL;
  return readBytes(isPath ? readFileSync(file) : file, options);
}
