// Drives two browser tabs at random, and checks every saved game against the model after each action.
// OUTFLANK_SEED and OUTFLANK_ACTIONS choose another run, or a longer one.

import assert from "node:assert/strict";
import { eventually, Tab } from "../harness.js";
import { IN_A_DIALOG, ON_THE_PAGE } from "./actions.js";
import { assertHolds, game, Model } from "./model.js";
import { installProbe } from "./probe.js";

/** Out of all actions. */
const SHARES = { switchTab: 0.15, reload: 0.012, stop: 0.004, restart: 0.15 };
/** A run this long must meet every kind of action. */
const ENOUGH_FOR_ALL = 1500;
/** Such a run goes on until it has met them, up to this many actions. */
const MOST_FOR_ALL = 9000;
const REMEMBERED_ACTIONS = 15;

/** Park and Miller's generator. */
function generator(seed) {
  let state = (seed * 2654435761) % 2147483647;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}

/** `site.restart` is given if its program can be stopped. Returns how often each action was done. */
export async function runAtRandom(browser, site, usualCount) {
  const [seed, count] = [
    process.env.OUTFLANK_SEED ?? 1,
    process.env.OUTFLANK_ACTIONS ?? usualCount,
  ].map(Number);
  const random = generator(seed);
  const pick = (items) => items[Math.floor(random() * items.length)];
  const options = {
    viewport: { width: 640, height: 400 },
    reducedMotion: "reduce",
    serviceWorkers: "block",
  };
  const context = await browser.newContext(options);
  await context.addInitScript(installProbe);
  const tabs = [await Tab.open(context, site.url), await Tab.open(context, site.url)];
  const act = async (tab, steps, options = {}) => {
    // As text, since Playwright is slow to pass objects.
    const call = `probe.act(...${JSON.stringify([steps, options])}).then(JSON.stringify)`;
    tab.shown = JSON.parse(await tab.page.evaluate(call));
  };
  const banners = (expected) => Promise.all(tabs.map((tab) => tab.shows(".banner", expected)));
  const [model, done, log] = [new Model(), {}, []];
  let isStopped = false;

  function choose([{ shown }, other]) {
    if (site.restart && random() < (isStopped ? SHARES.restart : SHARES.stop)) {
      isStopped = !isStopped;
      const run = () =>
        (isStopped ? site.stop() : site.restart()).then(() => banners(isStopped ? /gone/ : ""));
      return { name: isStopped ? "stop the program" : "restart the program", run };
    }
    if (!isStopped && random() < SHARES.reload)
      return { name: "reload", run: (tab) => tab.reload(), stays: true };
    const table = Object.entries(shown.dialog ? IN_A_DIALOG : ON_THE_PAGE);
    const names = table.flatMap((entry) => Array(entry[1][0]).fill(entry));
    const given = {
      shown,
      other: other.shown,
      current: model.games.get(shown.id),
      model,
      random,
      pick,
    };
    for (;;) {
      const [name, [, make]] = pick(names);
      const action = make(given);
      if (action) return { name, ...action };
    }
  }

  async function step(number) {
    if (random() < SHARES.switchTab) tabs.reverse();
    const [tab, other] = tabs;
    const [before, beside] = [tab.shown, other.shown];
    const { name, steps = [], run, opens, follows, stays, edits, disables, ...says } = choose(tabs);
    log.push(
      `${number}. ${name} in ${before.tab} of ${before.id} at "${before.at}": ${JSON.stringify(steps)}`,
    );
    done[name] = (done[name] ?? 0) + 1;
    await run?.(tab);
    await act(tab, steps, { sent: `mark ${number}` });
    await act(other, [], { awaited: `mark ${number}`, isRead: true });
    const stored = new Map(
      other.shown.stored.map(({ id, match, ...it }) => [
        id,
        game({ ...it, match: match && { engine: match.engine } }),
      ]),
    );
    const inPlay = [before, beside, tab.shown].filter((it) => it.tab === "play").map((it) => it.id);
    model.check(stored, {
      ...says,
      id: before.id,
      opens: opens && tab.shown.id,
      mayFail: isStopped,
      inPlay,
    });
    const isShown = [before, beside, tab.shown].some((it) => it.tab === "train");
    model.checkTraining(other.shown.training, { edits, isShown });
    if (isStopped) return;
    if (disables) assert.ok(!tab.shown.buttons.includes(disables), `${disables} is still offered`);
    if (opens?.tree) assertHolds(stored.get(tab.shown.id), opens);
    if (follows && stored.has(beside.id)) assert.equal(tab.shown.id, beside.id);
    if (stays) assert.deepEqual([tab.shown.id, tab.shown.tab], [before.id, before.tab]);
    if (stays && before.tab !== "play") assert.equal(tab.shown.at, before.at);
  }

  const kinds = count >= ENOUGH_FOR_ALL ? Object.keys({ ...ON_THE_PAGE, ...IN_A_DIALOG }) : [];
  const omitted = () => kinds.filter((name) => !done[name]);
  const goesOn = (number) => number <= count || (omitted().length > 0 && number <= MOST_FOR_ALL);
  try {
    for (const tab of tabs) await eventually(() => tab.page.locator(".download").count(), 0);
    for (const tab of tabs) await act(tab, []);
    for (let number = 1; goesOn(number); number++) await step(number);
    assert.deepEqual(
      tabs.flatMap((tab) => tab.errors),
      [],
    );
  } catch (cause) {
    throw new Error(`with seed ${seed}, after\n${log.slice(-REMEMBERED_ACTIONS).join("\n")}`, {
      cause,
    });
  } finally {
    await context.close();
  }
  assert.deepEqual(omitted(), [], "every action is done");
  return { ...done, "entries of the journal": model.training.journal.length };
}
