// The caller's side of a worker: jobs as promises, with progress and a way to stop them.

import { download } from "./assets.js";
import { platform } from "./platform.js";
import { newFlag, raise } from "./stop-flag.js";

/** @import { AssetName, Folder } from "./assets.js" */
/** @import { Control, Jobs, Run } from "./messages.js" */
/** @import { Port } from "./platform.js" */
/** @import { Reply } from "./serve.js" */

/**
 * @typedef {object} Pending
 * @property {(value: any) => void} resolve
 * @property {(error: unknown) => void} reject
 * @property {() => void} stop
 * @property {Control<any>} control
 */

/** @type {AssetName[]} The engine's code comes first. */
const ALL = ["engine", "weights", "book"];

/** @type {{ [type in keyof Jobs]?: AssetName[] }} The assets of each job that needs less than all. */
const NEEDS = {
  analyze: ["engine", "weights"],
  evaluate: ["engine", "weights"],
  solve: ["engine", "weights"],
  book: ["engine", "book"],
  open: ["engine"],
  games: ["engine"],
  players: ["engine"],
  gamesOf: ["engine"],
  explore: ["engine"],
};
/** The tasks of the job `train` that need only the engine's code. */
const PLAIN_TASKS = [
  "load",
  "write",
  "recognize",
  "look",
  "journal",
  "spellings",
  "progress",
  "drill",
];

export class EngineWorker {
  /** Called when the worker crashes, which loses all the state that earlier jobs set up. */
  onCrash = () => {};
  /** @type {{ port: Port, assets: Set<AssetName>, sent: Promise<void> } | undefined} */
  #worker;
  /** @type {Map<number, Pending>} */
  #pending = new Map();
  #lastId = 0;
  #hash;
  #folder;

  /**
   * @param {number} hash  The size of the transposition table, in megabytes.
   * @param {Folder} [folder]
   */
  constructor(hash = 64, folder = undefined) {
    this.#hash = hash;
    this.#folder = folder;
  }

  /** @type {Run} */
  run = (type, fields, control = {}) =>
    new Promise((resolve, reject) => {
      const job = JSON.stringify({ type, ...fields });
      this.#worker ??= { port: this.#spawn(), assets: new Set(), sent: Promise.resolve() };
      const [worker, id, flag] = [this.#worker, ++this.#lastId, newFlag()];
      const stop = () => raise(flag);
      control.signal?.addEventListener("abort", stop);
      if (control.signal?.aborted) stop();
      this.#pending.set(id, { resolve, reject, stop, control });
      worker.port.setBusy(true);
      const send = async () => {
        if (!this.#pending.has(id)) return;
        const isPlain = "task" in fields && PLAIN_TASKS.includes(String(fields.task));
        const needs = isPlain ? ALL.slice(0, 1) : (NEEDS[type] ?? ALL);
        const missing = needs.filter((name) => !worker.assets.has(name));
        const files = await Promise.all(missing.map((it) => download(it, this.#folder).inflate()));
        const assets = missing.map((name, index) => [name, files[index]]);
        worker.port.post({ id, job, flag, assets, hash: this.#hash }, files);
        for (const name of missing) worker.assets.add(name);
      };
      // Jobs keep their order, though one may wait for a download.
      worker.sent = worker.sent.then(send).catch((error) => this.#finish(id)?.reject(error));
    });

  /** Stops every job that runs or waits. */
  stop() {
    for (const job of this.#pending.values()) job.stop();
  }

  /** Ends the worker, and rejects its jobs. A later job starts another. */
  close(cause = new Error("the engine was closed")) {
    this.#worker?.port.close();
    this.#worker = undefined;
    for (const id of [...this.#pending.keys()]) this.#finish(id)?.reject(cause);
  }

  #spawn() {
    return platform.spawn(
      (reply) => this.#receive(reply),
      (error) => {
        this.onCrash();
        this.close(error);
      },
    );
  }

  /** @param {Reply} reply */
  #receive({ id, progress, value, error }) {
    if (progress) this.#progress(id, JSON.parse(progress));
    else if (value) this.#finish(id)?.resolve(JSON.parse(value));
    else this.#finish(id)?.reject(new Error(error));
  }

  /**
   * If the callback throws or rejects, the job is stopped, and rejected with that error.
   * @param {number} id
   * @param {unknown} progress
   */
  async #progress(id, progress) {
    try {
      await this.#pending.get(id)?.control.onProgress?.(progress);
    } catch (error) {
      this.#finish(id)?.reject(error);
    }
  }

  /** @param {number} id */
  #finish(id) {
    const job = this.#pending.get(id);
    this.#pending.delete(id);
    this.#worker?.port.setBusy(this.#pending.size > 0);
    // This also frees the flag's blob URL.
    job?.stop();
    job?.control.signal?.removeEventListener("abort", job.stop);
    return job;
  }
}
