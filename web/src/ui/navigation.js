// The actions that walk a game, and its position as a scene.

import { endOf, openingAt } from "../game/tree.js";
import { outcome, situation } from "./words.js";

/** @import { App } from "../app.js" */
/** @import { Node } from "../game/tree.js" */
/** @import { Action, Scene } from "../types.js" */

/**
 * A function that goes to a node, unless there is none or the board is there.
 * @param {App} app
 * @param {Node | null | undefined} node
 */
export function goTo(app, node) {
  return node && node !== app.node ? () => app.go(node) : null;
}

/**
 * @param {App} app
 * @returns {Action[]}
 */
export function stepActions(app) {
  const { game, node } = app;
  const end = game.isPlayed(node) && game.end !== game.root ? game.end : endOf(node);
  return [
    { label: "Start", icon: "first", keys: ["Home"], run: goTo(app, game.root) },
    { label: "Previous move", icon: "back", keys: ["ArrowLeft"], run: goTo(app, node.parent) },
    { label: "Next move", icon: "forward", keys: ["ArrowRight"], run: goTo(app, node.children[0]) },
    { label: "End", icon: "last", keys: ["End"], run: goTo(app, end) },
  ];
}

/**
 * The open game's position, ready for a move.
 * @param {Pick<App, "game" | "node">} app
 * @returns {Scene}
 */
export function gameScene({ game, node }) {
  const { step } = node;
  // After a resignation, a loss on time or a komi, the result differs from the board's.
  const recorded = node === game.end && game.details.result ? game.outcome : null;
  const result = recorded && JSON.stringify(recorded) !== JSON.stringify(step.outcome) && recorded;
  const opening = !step.passed && step.score === null && node.ply < 30 && openingAt(node);
  const status = result
    ? outcome(result)
    : situation(step) + (opening ? ` Opening: ${opening}.` : "");
  return { step, status, accepts: "legal" };
}
