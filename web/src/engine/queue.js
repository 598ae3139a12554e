// Runs asynchronous work one piece at a time, in order. A failure does not stop the next.

export class Queue {
  /** @type {Promise<unknown>} Fulfilled once all that has been added has settled. */
  idle = Promise.resolve();

  /**
   * @template T
   * @param {() => Promise<T>} work
   */
  add(work) {
    const done = this.idle.then(work);
    this.idle = done.catch(() => {});
    return done;
  }
}
