// The package's entry point in a browser.

import { start } from "./runtime.js";

export * from "./api.js";

const response = await fetch(new URL("./generated/engine.bin", import.meta.url));
if (!response.ok) throw new Error(`cannot load ${response.url}: status ${response.status}`);

const unpacked = response.body?.pipeThrough(new DecompressionStream("deflate-raw"));
const headers = { "Content-Type": "application/wasm" };

await start({
  module: await WebAssembly.compileStreaming(new Response(unpacked, { headers })),
  spawn(onMessage, onError) {
    const worker = new Worker(new URL("./browser-worker.js", import.meta.url), { type: "module" });
    worker.onmessage = (event) => onMessage(event.data);
    worker.onerror = (event) => onError(new Error(event.message || "the worker did not start"));
    return {
      post: (order) => worker.postMessage(order),
      setBusy() {},
      close: () => worker.terminate(),
    };
  },
});
