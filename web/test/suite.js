// A group of tests that share one build of the board. Each test has a fresh browser profile.

import assert from "node:assert/strict";
import { after, afterEach, before } from "node:test";
import { LAPTOP, Tab } from "./harness.js";

/** Call it inside a `describe`. */
export function useBoard(browser, start) {
  let [context, tabs] = [undefined, []];
  const board = {
    /** Opens a tab. The options of a test's first one hold for all of them. */
    async open(address = "", options = LAPTOP) {
      context ??= await browser.newContext({
        reducedMotion: "reduce",
        serviceWorkers: "block",
        ...options,
      });
      tabs.push(await Tab.open(context, new URL(address, board.site.url).href));
      return tabs.at(-1);
    },
  };
  before(async () => {
    board.site = await start();
  });
  after(() => board.site.stop());
  afterEach(async () => {
    const errors = tabs.flatMap((tab) => tab.errors);
    await context?.close();
    [context, tabs] = [undefined, []];
    assert.deepEqual(errors, []);
  });
  return board;
}
