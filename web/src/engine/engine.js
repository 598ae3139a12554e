// The page's one engine. It does one job at a time, and any other job pre-empts a long one.

import { Queue } from "./queue.js";

/** @import { Backend, Control, Jobs, Run } from "../types.js" */

export class EngineGone extends Error {
  message = "The engine is not running.";
}

export class Engine {
  isUp = true;
  /** @type {Promise<void> | undefined} Pending while the engine is being downloaded. */
  loading;
  /** Grows when files are opened or the program restarts, which makes cached replies stale. */
  fileVersion = 0;
  /** Grows whenever the engine loses what it was given, such as the repertoires. */
  restarts = 0;
  #backend;
  #queue = new Queue();
  #giveWay = new AbortController();
  /** @type {Jobs["open"][0] | undefined} A restarted engine must open it again. */
  #file;

  /**
   * @param {Backend} backend
   * @param {(isUp: boolean) => void} onStatus
   */
  constructor(backend, onStatus) {
    this.#backend = backend;
    this.loading = backend.loaded?.then(() => {
      this.loading = undefined;
    });
    backend.onCrash = () => this.restarts++;
    backend.onStatus = (isUp) => {
      this.isUp = isUp;
      this.fileVersion++;
      this.restarts++;
      if (isUp && this.#file) this.run("open", this.#file);
      onStatus(isUp);
    };
  }

  /** @type {Backend["ask"]} */
  ask = (type, fields) => this.#backend.ask(type, fields);

  /**
   * Does a job. Unlike the backend's, a stopped one is rejected, and reports no more progress.
   * @type {Run}
   */
  run = (type, fields, control = {}) => {
    this.#giveWay.abort();
    return this.#enqueue(type, fields, control);
  };

  /**
   * Runs a long job in the background. Any other job interrupts it, and it then starts again.
   * @template {keyof Jobs} T
   * @param {T} type
   * @param {() => Jobs[T][0]} fields  Called at each start, since a clock may have run meanwhile.
   * @param {Control<Jobs[T][2]> & { signal: AbortSignal }} control
   */
  async runLong(type, fields, { signal, onProgress }) {
    for (;;) {
      this.#giveWay = new AbortController();
      const either = AbortSignal.any([signal, this.#giveWay.signal]);
      try {
        return await this.#enqueue(type, fields(), { signal: either, onProgress });
      } catch (error) {
        if (signal.aborted || !either.aborted) throw error;
      }
    }
  }

  /** @param {Jobs["open"][0]} file */
  async open(file) {
    const listing = await this.run("open", file);
    if (listing.isOpen) {
      this.#file = file;
      this.fileVersion++;
    }
    return listing;
  }

  /** @type {Run} */
  #enqueue = (type, fields, { signal, onProgress } = {}) =>
    this.#queue.add(async () => {
      signal?.throwIfAborted();
      const report = (/** @type {any} */ progress) => signal?.aborted || onProgress?.(progress);
      const running = this.#backend.run(type, fields, { signal, onProgress: report });
      return running.finally(() => signal?.throwIfAborted());
    });
}
