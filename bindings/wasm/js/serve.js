// The worker's side: it does each job that it is sent, in order.

import { initSync, Session, supply } from "./generated/engine.js";
import { reader } from "./stop-flag.js";

/** @import { Flag } from "./stop-flag.js" */

/**
 * @typedef {object} Order
 * @property {number} id
 * @property {string} job
 * @property {Flag} flag
 * @property {[string, ArrayBuffer][]} assets  Those that the job needs and the worker lacks.
 * @property {number} hash
 */
/** @typedef {{ id: number, progress?: string, value?: string, error?: string }} Reply */

/**
 * @param {(reply: Reply) => void} post
 * @returns {(order: Order) => void}
 */
export function server(post) {
  /** @type {Session | undefined} */
  let session;
  return ({ id, job, flag, assets, hash }) => {
    try {
      for (const [name, file] of assets) {
        if (name === "engine") initSync({ module: file });
        else supply(name, new Uint8Array(file));
      }
      session ??= new Session(hash);
      const progress = (/** @type {string} */ progress) => post({ id, progress });
      post({ id, value: session.run(job, { progress, isStopped: reader(flag) }) });
    } catch (error) {
      // After a trap the memory cannot be trusted, so the whole worker fails.
      if (error instanceof WebAssembly.RuntimeError) throw error;
      post({ id, error: /** @type {Error} */ (error).message });
    }
  };
}
