// Clicks and keys take effect in order: each acts on the game as the ones before have left it.

import { Queue } from "../engine/queue.js";
import { busyWith } from "./busy.js";

/** @import { App } from "../app.js" */
/** @import { Action } from "../types.js" */

let waiting = 0;
const queue = new Queue();

/**
 * Runs `input` now, or else once the pending changes have been saved and drawn.
 * @param {App} app
 * @param {() => unknown} input
 */
export function inTurn(app, input) {
  if (waiting === 0 && app.game.awaited.length === 0) return input();
  waiting++;
  const turn = queue.add(async () => {
    do {
      await Promise.allSettled(app.game.awaited);
      // Lets the code that awaits the change finish first.
      await new Promise((resolve) => setTimeout(resolve));
    } while (app.game.awaited.length > 0);
    waiting--;
  });
  return busyWith(turn).then(input);
}

/**
 * Runs an action in its turn, if it applies then.
 * @param {App} app
 * @param {() => Action | undefined} find
 */
export function perform(app, find) {
  return inTurn(app, () => {
    const run = find()?.run;
    return run ? run() : undefined;
  });
}

/**
 * Gives a square to the panel, if the board takes it.
 * @param {App} app
 * @param {string} square
 */
export function pick(app, square) {
  const isTaken = () => {
    const { accepts, step } = app.panel.scene();
    return accepts === "any" || (accepts === "legal" && step.legal.includes(square));
  };
  const give = () =>
    isTaken() ? app.panel.pick(square) : app.notices.speak(`${square} cannot be played now.`);
  // A move that is legal on the board as shown need not wait for the store.
  return waiting === 0 && isTaken() ? give() : inTurn(app, give);
}
