// The package's entry point in a browser.

import { setPlatform } from "./platform.js";

export * from "./api.js";

setPlatform({
  spawn(onMessage, onError) {
    const worker = new Worker(new URL("./browser-worker.js", import.meta.url), { type: "module" });
    worker.onmessage = (event) => onMessage(event.data);
    worker.onerror = (event) => onError(new Error(event.message || "the worker did not start"));
    return {
      post: (order, transfer = []) => worker.postMessage(order, transfer),
      setBusy() {},
      close: () => worker.terminate(),
    };
  },
  locate: (folder, name) => new URL(String(folder).replace(/\/?$/, `/${name}`), location.href),
  fetch: (url) => fetch(url),
});
