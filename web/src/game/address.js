// The address holds the tab, the game and the position. Each game opened is a step in the history.

/** @import { OpenGame } from "./open-game.js" */
/** @import { Node } from "./tree.js" */

/** @typedef {{ game: OpenGame, node: Node, tab: string, isReadOnly: boolean }} Shown */

/** Safari refuses more than a hundred changes of the address in ten seconds. */
const MILLISECONDS_BETWEEN_CHANGES = 120;
let timer = 0;

/**
 * `id` finds the game in this browser. Elsewhere, `start` and `line` give its moves.
 * @param {Shown} shown
 */
export function addressOf({ game, node, tab, isReadOnly }) {
  const own = {
    id: game.isSaved ? game.id : "",
    line: node === game.end ? "" : game.end.moves,
    start: game.details.start?.replace(" ", "") ?? "",
  };
  return linkTo({ view: tab, ...(isReadOnly ? { game: game.number } : own), moves: node.moves });
}

/** @param {Record<string, string | number | undefined>} fields */
export function linkTo(fields) {
  const given = Object.entries(fields).filter(([, value]) => value);
  const hash = given.map(([name, value]) => `${name}=${encodeURIComponent(String(value))}`);
  return new URL(`#${hash.join("&")}`, location.href).href;
}

/**
 * @param {Shown} shown
 * @param {"push" | "replace" | "replaceSoon"} how
 */
export function writeAddress(shown, how) {
  clearTimeout(timer);
  const { id, isSaved, saved } = shown.game;
  const state = { id, draft: isSaved || shown.isReadOnly ? null : saved };
  if (how === "push") history.pushState(state, "", addressOf(shown));
  else if (how === "replace") history.replaceState(state, "", addressOf(shown));
  else timer = setTimeout(() => writeAddress(shown, "replace"), MILLISECONDS_BETWEEN_CHANGES);
}

/** After Back or Forward, a delayed write would overwrite another entry of the history. */
export function cancelWrite() {
  clearTimeout(timer);
}
