// What differs between Node and a browser. Each entry point sets its own.

/**
 * A worker, as either platform has it.
 * @typedef {object} Port
 * @property {(message: unknown, transfer?: ArrayBuffer[]) => void} post
 * @property {(isBusy: boolean) => void} setBusy  An idle worker does not keep Node alive.
 * @property {() => void} close
 */

/**
 * @typedef {object} Platform
 * @property {(onMessage: (message: any) => void, onError: (error: Error) => void) => Port} spawn
 * @property {(folder: string | URL, name: string) => URL} locate
 * @property {(url: URL) => Promise<Response>} fetch
 */

/** @type {Platform} */
export let platform;

/** @param {Platform} given */
export function setPlatform(given) {
  platform = given;
}
