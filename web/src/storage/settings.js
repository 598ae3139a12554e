// The few settings that all tabs share. They are in `localStorage`, since the first frame needs them.

import { readJson, writeJson } from "./web-storage.js";

const KEY = "outflank.settings";
const VERSION = 1;

/** @type {Record<string, any>} The settings, while the browser cannot save them. */
let unsaved = {};

/** @returns {Record<string, any>} */
export function settings() {
  return { ...readJson("localStorage", KEY), ...unsaved };
}

/** @param {Record<string, unknown>} changes */
export function changeSettings(changes) {
  const all = { ...settings(), ...changes, version: VERSION };
  unsaved = writeJson("localStorage", KEY, all) ? {} : all;
}
