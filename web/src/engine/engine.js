// The page's one engine. It does a job at a time, and a long one gives way to any other.

/** @import { Backend, Control, Jobs, Run } from "../types.js" */

export class EngineGone extends Error {
  message = "The engine is not running.";
}

export class Engine {
  isUp = true;
  /** @type {Promise<void> | undefined} Pending while the engine is being downloaded. */
  loading;
  /** Counts the files opened, so that what was learnt from an earlier one can be dropped. */
  fileVersion = 0;
  #backend;
  /** @type {Promise<unknown>} Settles when the last job in the queue has. */
  #queue = Promise.resolve();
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
    backend.onStatus = (isUp) => {
      this.isUp = isUp;
      this.fileVersion++;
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
   * Does a long job in the background, and begins again after each job that it has given way to.
   * @template {keyof Jobs} T
   * @param {T} type
   * @param {() => Jobs[T][0]} fields  Asked at each beginning, since a clock may have run on.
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
  #enqueue = (type, fields, { signal, onProgress } = {}) => {
    const job = this.#queue.then(async () => {
      signal?.throwIfAborted();
      const report = (/** @type {any} */ progress) => signal?.aborted || onProgress?.(progress);
      const running = this.#backend.run(type, fields, { signal, onProgress: report });
      return running.finally(() => signal?.throwIfAborted());
    });
    this.#queue = job.catch(() => {});
    return job;
  };
}
