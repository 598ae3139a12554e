// What release 0.2 left in the browser, and its downloads, still open. The fixtures never change: a
// new version of a format gets one beside the old.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, it } from "node:test";
import { eventually, outflank } from "./harness.js";
import { useBoard } from "./suite.js";

const WEEK = 7 * 86_400_000;

const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url));
/** The database with its schema, and both kinds of web storage. */
const profile = () => JSON.parse(fixture("database-v2.json"));
const GAMES = profile().database.tables.games.rows;
const PLAYED = GAMES.find(({ game }) => game.match);
const IMPORTED = GAMES.find(({ game }) => !game.match);
const JOURNAL = profile().database.tables.journal.rows;

/** Runs in a page of the board's origin. It uses none of the board's code. */
async function install({ database: { name, version, tables }, ...areas }) {
  indexedDB.deleteDatabase(name);
  const request = indexedDB.open(name, version);
  request.onupgradeneeded = () => {
    for (const [table, { indexes, rows, ...options }] of Object.entries(tables)) {
      const store = request.result.createObjectStore(table, options);
      for (const { name, keyPath, ...flags } of indexes) store.createIndex(name, keyPath, flags);
      for (const row of rows) store.add(row);
    }
  };
  await new Promise((onsuccess, onerror) => Object.assign(request, { onsuccess, onerror }));
  request.result.close();
  for (const [area, entries] of Object.entries(areas)) {
    window[area].clear();
    for (const [key, value] of Object.entries(entries)) window[area].setItem(key, value);
  }
}

/** A later release may add fields, so only those that were stored are compared. */
async function assertHas(tab, table, rows) {
  const like = (found, old) => {
    if (!found || !old || typeof old !== "object") return found;
    if (Array.isArray(old)) return found.map((it, at) => like(it, old[at]));
    return Object.fromEntries(Object.keys(old).map((key) => [key, like(found[key], old[key])]));
  };
  assert.deepEqual(like(await tab.stored(table), rows), rows);
}

/** Both of Ada's mistakes were dismissed and then reinstated. Bo's stays dismissed. */
async function showsVerdicts(tab) {
  await tab.page.fill("[name=trainee]", "Nobody");
  await tab.keys("Enter");
  await tab.shows(".own button", "Dismiss 2 mistakes of Ada");
  await tab.shows(".refused", "");
}

/** Walks through Black's repertoire, which the Train tab must be showing. */
async function showsRepertoire(tab) {
  await tab.shows(".size", "4 positions to learn");
  await tab.play("f5d6");
  await tab.shows('[aria-label="Go to c7"] .name', "To avoid · Never");
  await tab.play("c3");
  await tab.shows(".repertoire .comment", "The Tiger");
}

export function describeStored(build, browser, start) {
  describe(`what release 0.2 stored, on the ${build} board`, () => {
    const board = useBoard(browser, start);
    const openWith = async (stored, address) => {
      const tab = await board.open("#view=learn");
      await tab.page.route("**/blank", (route) => route.fulfill({ contentType: "text/html" }));
      await tab.page.goto(new URL("blank", board.site.url).href);
      await tab.page.evaluate(install, stored);
      await tab.page.clock.setFixedTime(JOURNAL.at(-1).time + WEEK);
      await tab.page.goto(new URL(address, board.site.url).href);
      await tab.page.locator(".board").waitFor({ state: "attached" });
      return tab;
    };

    it("has its games, settings and edits, and the games go on", async () => {
      const tab = await openWith(profile(), `#view=analyse&id=${IMPORTED.id}&moves=f5d6c3`);
      await tab.shows(".moves", "1f5Usual2d6!2f63c3");
      await tab.shows(".player.white .name", "Zoë");
      await assertHas(tab, "games", GAMES);
      assert.equal(await tab.page.evaluate("document.documentElement.style.colorScheme"), "dark");
      await tab.keys("u");
      await tab.shows(".moves", "1f5Usual2d6!2f63c34d3");

      await tab.press("Games");
      await tab.page.locator(`[data-id="${PLAYED.id}"] button.game`).click();
      await tab.isAt("f5d6");
      await tab.shows(".white .clock", /^(30:00|29:59)$/);
      await tab.press("Redo");
      await tab.isAt("f5d6c3");
      await tab.play("d3");
      const ends = (await tab.stored("games")).map(({ game }) => `${game.moves} ${game.result}`);
      assert.deepEqual(ends.sort(), ["f5d6c3d3 W+", "f5d6c3d3 null"]);
    });

    it("has its repertoires and its journal, which grows", async () => {
      const tab = await openWith(profile(), "#view=train");
      await tab.shows(".drills .counts", /^1 due, /);
      assert.equal(await tab.page.inputValue("[name=trainee]"), "Ada");
      await assertHas(tab, "journal", JOURNAL);
      await showsVerdicts(tab);
      await tab.press("Dismiss 2 mistakes of Ada");
      await eventually(async () => (await tab.stored("journal")).length, JOURNAL.length + 2);

      await tab.choose("Repertoire");
      await showsRepertoire(tab);
      await tab.choose("White");
      await tab.shows(".size", "1 position to learn");
      assert.match(String((await tab.download("Download PGN")).bytes), /f6 \{The Diagonal, Zoë\}/);
    });

    it("has its open files, and reviews that give drills, a report and puzzles", async () => {
      const stored = profile();
      const { journal, reviews } = stored.database.tables;
      // The drills must then come from the reviews.
      journal.rows = [];
      // Reviews by other weights would be made again, and not read.
      const [, weights] = /weights (\w+)/.exec(outflank("--version"));
      for (const review of reviews.rows) review.weights = weights;
      const tab = await openWith(stored, "#view=train");
      const notes = (entries) => entries.map((it) => [it.position, it.best, it.player]);
      await eventually(async () => notes(await tab.stored("journal")), notes(JOURNAL.slice(0, 2)));

      await tab.press("Coach");
      await tab.shows(".coach h3", /^Ada.*accuracy in 2 games/);
      await tab.choose("Puzzles");
      await tab.shows(".coach h2", "White to play and win");
      await tab.play("b2");
      await tab.shows(".feedback.right", /^Right/);
      await assertHas(tab, "reviews", reviews.rows);
    });

    it("leaves a closed page's answers alone while the database cannot be written", async () => {
      const later = profile();
      later.database.version++;
      const { name, value } = JSON.parse(fixture("unsaved-v1.json")).find((it) =>
        it.value.includes('"entries"'),
      );
      later.localStorage[name] = value;
      const tab = await openWith(later, "#view=learn");
      await tab.reload();
      assert.equal(await tab.page.evaluate((key) => localStorage.getItem(key), name), value);
    });

    it("has each kind of change that a closing page left", async () => {
      const tab = await openWith(profile(), "#view=learn");
      const left = JSON.parse(fixture("unsaved-v1.json"));
      const applyNext = async () => {
        const { name, value } = left.shift();
        await tab.page.evaluate((entry) => localStorage.setItem(...entry), [name, value]);
        await tab.reload();
        await eventually(() => tab.page.evaluate((key) => localStorage.getItem(key), name), null);
      };
      const saved = async ({ id }) => (await tab.stored("games")).find((it) => it.id === id);
      /** Each step is the change's name, and then the moves, result and variations after it. */
      const follow = async (stored, steps) => {
        for (const [name, ...expected] of steps) {
          await applyNext();
          const { game, study } = await saved(stored);
          assert.deepEqual([game.moves, game.result, ...study.lines], expected, name);
        }
        return saved(stored);
      };

      const timed = await follow(PLAYED, [["runClock, redo", "f5d6c3", null]]);
      assert.ok(timed.game.match.clock.black < PLAYED.game.match.clock.black);
      const before = await follow(PLAYED, [
        ["runClock, move", "f5d6c3d3", null],
        ["runClock, takeBack", "f5d6c3", null, "f5d6c3d3"],
      ]);
      const after = await follow(PLAYED, [["claim", "f5d6c3", null, "f5d6c3d3"]]);
      assert.notEqual(after.game.match.owner, before.game.match.owner);
      await follow(PLAYED, [
        ["runClock, resign", "f5d6c3", "B+R", "f5d6c3d3"],
        ["addLine", "f5d6c3", "B+R", "f5d6c3d3", "f5d6c3f4"],
        ["promoteLine", "f5d6c3", "B+R", "f5d6c3f4", "f5d6c3d3"],
      ]);

      const { study } = await follow(IMPORTED, [
        ["revert", "f5d6c3d3", "W+", "f5f6"],
        ["addLine", "f5d6c3d3", "W+", "f5f6e6"],
        ["annotate", "f5d6c3d3", "W+", "f5f6e6"],
        ["replaceGame", "f5f6e6", null, "f5d6c3d3"],
        ["cutLine", "f5f6e6", null, "f5d6c3"],
        ["addLine", "f5f6e6", null, "f5f6e6f4", "f5d6c3"],
        ["replaceGame", "f5f6e6f4", null, "f5d6c3"],
        ["cutGame", "f5f6e6", null, "f5d6c3"],
        ["setXot", "f5f6e6", null, "f5d6c3"],
      ]);
      assert.deepEqual(
        [study.comments.f5f6e6, study.signs.f5f6e6, study.xot],
        ["Mine", "!?", true],
      );

      // An answer in a drill, and then the edits addLine, comment, remove and merge.
      while (left.length > 0) await applyNext();
      const added = (await tab.stored("journal")).slice(JOURNAL.length);
      assert.deepEqual(
        added.map((it) => [it.kind, it.isRight]),
        [["drill", false]],
      );
      await tab.press("Train");
      await tab.choose("Repertoire");
      const lines = async () => {
        const text = String((await tab.download("Download PGN")).bytes);
        return text.slice(text.indexOf("1. ")).trim().replaceAll("\n", " ");
      };
      assert.equal(
        await lines(),
        "1. f5 d6 (1... f4 2. e3 {The Parallel}) 2. c3 {The Tiger} (2. c7? {Never}) 2... d3 3. c4 *",
      );
      await tab.choose("White");
      await tab.shows(".size", "2 positions to learn");
    });

    it("has the reinstatements in its download of all games", async () => {
      const tab = await board.open("#view=train");
      await tab.drop(["all.json", fixture("backup-v3-reinstated.json")]);
      await tab.shows(".toast", "Restored 2 games. Training too.");
      await tab.press("Close");
      await assertHas(tab, "journal", JOURNAL);
      await showsVerdicts(tab);
    });

    for (const name of ["repertoire-v1.pgn", "repertoire-v1.sgf"]) {
      it(`has the repertoire that it downloaded as ${name}`, async () => {
        const tab = await board.open("#view=train");
        await tab.drop([name, fixture(name)]);
        await showsRepertoire(tab);
      });
    }
  });
}
