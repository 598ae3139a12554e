// Checks the options of a search. JSON turns Infinity and NaN into null, which means "not given".

/** @import { Control, Limits } from "./messages.js" */

/** No position has more moves or empty squares. */
export const MOST = 64;
/** Over 30 years. */
const MOST_SECONDS = 1e9;

/**
 * @template Progress
 * @param {Limits & Control<Progress>} options
 */
export function split({ depth, nodes, movetime, clock, signal, onProgress, ...unknown }) {
  refuse(unknown);
  const limits = {
    depth: whole("depth", depth, 1, MOST),
    nodes: whole("nodes", nodes, 1, Number.MAX_SAFE_INTEGER),
    movetime: movetime == null ? undefined : seconds("movetime", movetime),
    clock: clock && {
      left: seconds("clock.left", clock.left),
      increment: seconds("clock.increment", clock.increment),
    },
  };
  return { limits, control: { signal, onProgress } };
}

/**
 * A whole number or Infinity, lowered to `most`.
 * @param {string} name
 * @param {number | undefined} value
 * @param {number} least
 * @param {number} most
 */
export function whole(name, value, least, most) {
  if (value == null) return undefined;
  if (value >= least && (Number.isInteger(value) || value === Infinity))
    return Math.min(value, most);
  throw new RangeError(`${name} must be a whole number, at least ${least}, not ${value}`);
}

/**
 * @param {string} name
 * @param {number} value
 */
function seconds(name, value) {
  if (typeof value === "number" && value >= 0) return Math.min(value, MOST_SECONDS);
  throw new RangeError(`${name} must be 0 seconds or more, not ${value}`);
}

/**
 * A misspelt option would otherwise be ignored.
 * @param {object} unknown
 */
export function refuse(unknown) {
  const [name] = Object.keys(unknown);
  if (name) throw new TypeError(`unknown option: ${name}`);
}
