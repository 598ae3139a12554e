// Downloads the engine's code, its weights and its book, once for all engines.

import { ASSETS } from "./generated/assets.js";
import { platform } from "./platform.js";

/** @typedef {keyof typeof ASSETS} AssetName */
/** @typedef {string | URL | undefined} Folder  Where the assets are, if not in the package. */
/** @typedef {{ loaded: number, total: number }} LoadProgress  In bytes. */

/** @type {Map<string, Download>} By address. A failed one is removed, to be tried again. */
const downloads = new Map();

class Download {
  loaded = 0;
  /** @type {Set<() => void>} Each is called when `loaded` grows. */
  listeners = new Set();

  /**
   * @param {URL} url
   * @param {number} size
   */
  constructor(url, size) {
    this.url = url;
    this.size = size;
    this.deflated = this.#fetch().catch((cause) => this.#fail(cause));
  }

  /** The decompressed asset. The stream's checksum detects damage. */
  async inflate() {
    const stream = (await this.deflated).stream().pipeThrough(new DecompressionStream("deflate"));
    return new Response(stream).arrayBuffer().catch((cause) => this.#fail(cause));
  }

  async #fetch() {
    const response = await platform.fetch(this.url);
    if (!response.ok || !response.body) throw new Error(`status ${response.status}`);
    const counter = new TransformStream({
      transform: (chunk, output) => {
        this.loaded += chunk.length;
        for (const listener of this.listeners) listener();
        output.enqueue(chunk);
      },
    });
    const file = await new Response(response.body.pipeThrough(counter)).blob();
    // Many hosts answer with their front page in place of a missing file.
    if (file.size !== this.size) throw new Error(`it has ${file.size} bytes, not ${this.size}`);
    return file;
  }

  /**
   * @param {Error} cause
   * @returns {never}
   */
  #fail(cause) {
    downloads.delete(this.url.href);
    throw new Error(`cannot load ${this.url}: ${cause.message}`, { cause });
  }
}

/**
 * An asset's download, which the first call begins.
 * @param {AssetName} asset
 * @param {Folder} folder
 */
export function download(asset, folder) {
  const { name, size, url: packaged } = ASSETS[asset];
  const url = folder === undefined ? packaged() : platform.locate(folder, name);
  const begun = downloads.get(url.href) ?? new Download(url, size);
  downloads.set(url.href, begun);
  return begun;
}

/**
 * Downloads every asset. It is rejected if `onProgress` throws, and the download goes on.
 * @param {Folder} folder
 * @param {(progress: LoadProgress) => void} [onProgress]
 */
export async function downloadAll(folder, onProgress) {
  const parts = Object.keys(ASSETS).map((it) => download(/** @type {AssetName} */ (it), folder));
  const sum = (/** @type {"loaded" | "size"} */ field) =>
    parts.reduce((bytes, part) => bytes + part[field], 0);
  let listener = () => {};
  await new Promise((resolve, reject) => {
    const report = async () => onProgress?.({ loaded: sum("loaded"), total: sum("size") });
    listener = () => report().catch(reject);
    for (const part of parts) part.listeners.add(listener);
    listener();
    Promise.all(parts.map((part) => part.deflated)).then(resolve, reject);
  }).finally(() => {
    for (const part of parts) part.listeners.delete(listener);
  });
}
