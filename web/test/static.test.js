// The static site.

import { after, test } from "node:test";
import { describeBoard } from "./both-builds.js";
import { eventually, host, launchBrowser, openFor, Tab } from "./harness.js";
import { runAtRandom } from "./random/run.js";
import { REPERTOIRE } from "./samples.js";

const browser = await launchBrowser();
after(() => browser.close());

describeBoard("static", browser, host);

test("no game changes unless an action says so, through random actions", async (t) => {
  const site = await host();
  t.after(() => site.stop());
  t.diagnostic(JSON.stringify(await runAtRandom(browser, site, 500)));
});

test("the static board works with no network, and survives a bad address", async (t) => {
  const site = await host();
  t.after(() => site.stop());
  const tab = await openFor(t, browser, `${site.url}#moves=f5a1`);
  await tab.shows(".toast", /cannot be opened.*a1 flips no disc/);
  await eventually(
    () => tab.page.evaluate(() => navigator.serviceWorker.controller !== null),
    true,
  );
  site.stop();
  await tab.page.reload();
  await tab.play("f5");
  await tab.isAt(/^f5..$/);
});

test("an edit after a crash of the engine keeps the rest of the repertoire", async (t) => {
  const site = await host();
  t.after(() => site.stop());
  const tab = await openFor(t, browser, `${site.url}#view=train`);
  await tab.page.evaluate(() => {
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (...order) {
      window.worker = this;
      postMessage.apply(this, order);
    };
  });
  await tab.paste(REPERTOIRE);
  await tab.shows(".size", "4 positions to learn");
  await tab.play("f5f4e3");
  await tab.shows(".repertoire .feedback", /not in the repertoire/);
  await tab.page.evaluate(() => worker.dispatchEvent(new ErrorEvent("error", { message: "trap" })));
  await tab.press("Add");
  await tab.shows(".toast", /1 position more/);
  await tab.reload();
  await tab.shows(".size", "5 positions to learn");
});

test("the static board can be played before its engine has come, whose clock stands", async (t) => {
  const [site, context] = [await host(), await browser.newContext()];
  t.after(() => Promise.all([site.stop(), context.close()]));
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await context.route("**/*.bin", (route) => released.then(() => route.continue()));
  const tab = await Tab.open(context, site.url);
  await tab.page.clock.install();
  await tab.startGame(["clock", "1+0"]);
  await tab.play("f5");
  await tab.page.getByRole("progressbar", { name: "Loading the engine" }).waitFor();
  await tab.shows(".card h2", "The game waits for the engine");
  await tab.page.clock.fastForward(120_000);
  await tab.shows(".white .clock", "1:00");
  await tab.press("Resign");
  release();
  await tab.isAt(/^f5..$/);
  await tab.shows(".card h2", "Resign as Black?");
  await tab.page.locator(".download").waitFor({ state: "detached" });
});
