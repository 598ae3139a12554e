// The module of the rules, which answers queries on this thread.

import { answer, initSync } from "./generated/rules.js";
import { TEXT } from "./generated/rules-module.js";
import { decode } from "./module-text.js";

/** @import { Ask } from "./messages.js" */

let isStarted = false;

/** Compiles the module at its first use. */
export function start() {
  if (!isStarted) initSync({ module: decode(TEXT) });
  isStarted = true;
}

/** @type {Ask} */
export const ask = (type, fields) => {
  start();
  return JSON.parse(answer(JSON.stringify({ type, ...fields })));
};
