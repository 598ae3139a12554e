// Work that a panel waits for. Asking for other work stops it.

export class Task {
  /** @type {unknown} */
  #key;
  #control = new AbortController();

  /**
   * Starts `work`, unless it has been started for this key.
   * @param {unknown} key
   * @param {(signal: AbortSignal) => unknown} work
   */
  ensure(key, work) {
    if (key === this.#key) return;
    this.cancel();
    this.#key = key;
    const { signal } = this.#control;
    // Deferred, since the caller is drawing the page and the work may draw it again.
    queueMicrotask(async () => {
      try {
        if (!signal.aborted) await work(signal);
      } catch (error) {
        // Stopped work is expected to fail.
        if (!signal.aborted) throw error;
      }
    });
  }

  cancel() {
    this.#key = undefined;
    this.#control.abort();
    this.#control = new AbortController();
  }
}
