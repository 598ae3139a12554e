// The entry point of the static site. `js/` is the npm package.

import "./js/browser.js";
import { downloadAll } from "./js/assets.js";
import { EngineWorker } from "./js/engine-worker.js";
import { ask } from "./js/runtime.js";
import { launch } from "./src/launch.js";

const download = /** @type {HTMLElement} */ (document.querySelector(".download"));
const bar = /** @type {HTMLProgressElement} */ (download.querySelector("progress"));
const label = /** @type {HTMLElement} */ (download.querySelector("span"));
const SECONDS_BETWEEN_TRIES = 5;
/** @type {import("./js/messages.js").Listing} */
const NO_FILE = {
  name: "",
  total: 0,
  matching: 0,
  games: [],
  refusals: [],
  refused: 0,
  repeats: 0,
  isOpen: true,
};

/**
 * Downloads the engine. The board is in use meanwhile: only a search waits for it.
 * @returns {Promise<void>}
 */
async function loadEngine() {
  try {
    await downloadAll(undefined, ({ loaded, total }) => {
      label.textContent = "Loading the engine";
      bar.value = loaded / total;
    });
  } catch (error) {
    label.textContent = `The engine has not come, and is tried again. ${error}`;
    await new Promise((resolve) => setTimeout(resolve, SECONDS_BETWEEN_TRIES * 1000));
    return loadEngine();
  }
  download.remove();
  // Registered last, so that it copies the engine from the browser's cache. It needs HTTPS.
  navigator.serviceWorker?.register("offline.js");
}

const worker = new EngineWorker();
let hasFile = false;

/** @type {typeof worker.run} */
function run(type, fields, control) {
  hasFile ||= type === "open";
  // The page lists the open file as it starts, which must not wait for the engine.
  if (type === "games" && !hasFile) return Promise.resolve(/** @type {any} */ (NO_FILE));
  return worker.run(type, fields, control);
}

try {
  // Throws at once if this browser cannot run the module.
  ask("state", { text: "" });
  /** @type {import("./src/types.js").Backend} */
  const backend = { ask: async (type, fields) => ask(type, fields), run, loaded: loadEngine() };
  worker.onCrash = () => backend.onCrash?.();
  launch(backend);
  download.hidden = false;
} catch (error) {
  const note = document.querySelector(".loading");
  if (note) note.textContent = `The board cannot be started: ${error}`;
}
