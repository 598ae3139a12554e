// The few settings that all tabs share. They are in `localStorage`, since the first frame needs them.

const KEY = "outflank.settings";
const VERSION = 1;

/** @type {Record<string, any>} Stands in where the browser keeps nothing. */
let unsaved = {};

/** @returns {Record<string, any>} */
export function settings() {
  return { ...attempt(() => JSON.parse(localStorage.getItem(KEY) ?? "{}")), ...unsaved };
}

/** @param {Record<string, unknown>} changes */
export function changeSettings(changes) {
  const all = { ...settings(), ...changes, version: VERSION };
  unsaved = attempt(() => localStorage.setItem(KEY, JSON.stringify(all)) ?? {}) ?? all;
}

/**
 * Web storage throws when it is full or turned off.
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
