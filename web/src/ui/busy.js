// Tells screen readers, and tests, that what the page shows is about to change.

let count = 0;

/**
 * Marks the page as busy until `work` has settled.
 * @template T
 * @param {Promise<T>} work
 */
export function busyWith(work) {
  const add = (/** @type {number} */ step) => {
    count += step;
    document.querySelector("main")?.setAttribute("aria-busy", String(count > 0));
  };
  const end = () => add(-1);
  add(1);
  work.then(end, end);
  return work;
}
