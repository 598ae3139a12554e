// JSON in `localStorage` and `sessionStorage`. Merely accessing either throws if it is disabled.

/** @typedef {"localStorage" | "sessionStorage"} Area */

/**
 * Undefined, if it is missing or damaged.
 * @param {Area} area
 * @param {string} key
 */
export function readJson(area, key) {
  return attempt(() => JSON.parse(window[area].getItem(key) ?? ""));
}

/**
 * Returns false if the storage is full or turned off.
 * @param {Area} area
 * @param {string} key
 * @param {unknown} value
 */
export function writeJson(area, key, value) {
  const write = () => {
    window[area].setItem(key, JSON.stringify(value));
    return true;
  };
  return attempt(write) ?? false;
}

/** @param {string} prefix */
export function localKeys(prefix) {
  return (attempt(() => Object.keys(localStorage)) ?? []).filter((key) => key.startsWith(prefix));
}

/**
 * Undefined, if the action throws.
 * @template T
 * @param {() => T} action
 */
export function attempt(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}
