// No game is lost or rewritten: between tabs, through reloads, in files and across releases.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import { eventually, folder, LAPTOP, outflank } from "./harness.js";
import { MISSED_WIN } from "./samples.js";
import { useBoard } from "./suite.js";

const ANNOTATED =
  '[Black "Ada"]\n[Round "3"]\n[Result "0-1"]\n\n1. f5 {Usual} d6! (1... f6) 2. c3 0-1\n';
const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url));
const movesOf = async (tab) => (await tab.stored("games")).map(({ game }) => game.moves).sort();

/** Runs in the page, where saving then fails until `freeStorage()`. */
function fillStorage() {
  const { add, put } = IDBObjectStore.prototype;
  const refuse = () => {
    throw new DOMException("", "QuotaExceededError");
  };
  Object.assign(IDBObjectStore.prototype, { add: refuse, put: refuse });
  window.freeStorage = () => void Object.assign(IDBObjectStore.prototype, { add, put });
}

export function describeKeeping(build, browser, start) {
  describe(`the games of the ${build} board`, () => {
    const board = useBoard(browser, start);
    const openWith = (localStorage) => {
      const origins = [{ origin: new URL(board.site.url).origin, localStorage }];
      return board.open("", { ...LAPTOP, storageState: { cookies: [], origins } });
    };

    it("open as they are now, from an old list and from a tab that has slept", async () => {
      const tab = await board.open();
      await tab.startGame("Two players");
      await tab.play("f5d6");
      const other = await board.open("#view=learn");
      await other.press("Games");
      await other.shows(".saved small", /2 moves/);
      await tab.play("c3d3");
      await tab.isAt("f5d6c3d3");
      await other.page.locator("button.game").click();
      await other.isAt("f5d6c3d3");

      await tab.page.evaluate(() =>
        Object.assign(BroadcastChannel.prototype, { postMessage() {} }),
      );
      await tab.play("c4f4");
      await tab.isAt("f5d6c3d3c4f4");
      await other.page.click("[data-square=e3]");
      await other.shows(".toast", /changed in another tab/);
      await other.isAt("f5d6c3d3c4f4");
      assert.deepEqual(await movesOf(tab), ["f5d6c3d3c4f4"]);
    });

    it("have one tab for their clock, which stands while that tab pauses", async () => {
      const tab = await board.open();
      await tab.page.clock.install();
      await tab.startGame("Two players", ["clock", "1+0"]);
      await tab.play("f5d6");
      await tab.press("Undo");
      await tab.play("d6");
      await tab.isAt("f5d6");
      const other = await board.open(tab.page.url());
      await other.shows(".card h2", /another tab/);
      for (const [pause, resume] of [
        ["Analyse", "Play"],
        ["Pause", "Resume"],
      ]) {
        await tab.press(pause);
        await tab.page.clock.fastForward(120_000);
        await tab.press(resume);
      }
      await tab.reload();
      await tab.shows(".card h2", "Black to move");
      await other.press("Resume here");
      await tab.shows(".card h2", /another tab/);
      await other.shows(".card h2", "Black to move");
      await tab.page.clock.fastForward(61_000);
      await tab.shows(".status", "Black ran out of time. White wins.");
      assert.deepEqual(await tab.squares(".legal"), []);
    });

    it("lose no click that waits to be saved, nor one that a reload cuts short", async () => {
      const [holder, tab] = [await board.open("#view=learn"), await board.open()];
      await tab.startGame("Two players");
      await tab.play("f5");
      await tab.isAt("f5");
      let release = await holder.holdStorage();
      await tab.play("d6");
      await tab.keys("c", "3", "d", "3", "u", "u", "r");
      await release();
      await tab.settle();
      await tab.isAt("f5d6c3");

      release = await holder.holdStorage();
      await tab.press("Resign");
      await tab.press("Yes, resign");
      await tab.page.reload();
      await release();
      await tab.shows(".status", "White resigned. Black wins.");

      await tab.press("Analyse");
      await tab.press("Comment");
      await tab.page.fill("dialog textarea", "Too soon");
      await tab.reload();
      await tab.shows(".moves p", "Too soon");
      await eventually(() => tab.page.evaluate("Object.keys(localStorage)"), ["outflank.settings"]);
    });

    it("keep a resignation that came while the clock was being saved", async () => {
      const [holder, tab] = [await board.open("#view=learn"), await board.open()];
      await tab.page.clock.install();
      await tab.startGame("Two players", ["clock", "30+0"]);
      await tab.play("f5");
      await tab.press("Resign");
      await tab.shows(".panel h2", "Resign as White?");
      const release = await holder.holdStorage();
      await tab.page.clock.fastForward(2000);
      await tab.press("Yes, resign");
      await tab.page.reload();
      await release();
      await tab.shows(".status", "White resigned. Black wins.");
    });

    it("keep their terms before the first move, and their result after analysis", async () => {
      const tab = await board.open();
      await tab.startGame("Easy");
      await tab.page.evaluate(() => localStorage.clear());
      await tab.reload();
      await tab.shows(".player.white .name", "outflank (Easy)");
      await tab.startGame("Two players");
      await tab.play("f5d6");
      await tab.press("Resign");
      await tab.press("Yes, resign");
      await tab.press("Analyse");
      await tab.play("c3d3");
      await tab.press("Share");
      for (const format of ["ggf", "json", "sgf", "pgn"]) {
        await tab.page.selectOption("[name=format]", format);
        const { name, bytes } = await tab.download("Download");
        writeFileSync(join(folder, name), bytes);
        const { moves, result, movetext } = JSON.parse(outflank("convert", name, "--to", "json"));
        assert.deepEqual([moves, result], [["f5", "d6"], "W+R"], format);
        assert.match(movetext, /\(1\.\.\. d6 2\. c3 d3\)/);
      }
      await tab.press("Close");
      await tab.press("Play");
      await tab.shows(".status", "Black resigned. White wins.");
      assert.deepEqual(await tab.squares(".legal"), []);
    });

    it("come from a file as the file has them, and every edit can be undone", async () => {
      const tab = await board.open();
      await tab.paste(ANNOTATED);
      await tab.isAt("f5d6c3");
      await tab.press("Comment");
      await tab.page.fill("dialog textarea", "Mine");
      await tab.choose("?!");
      await tab.keys("Escape");
      const whole = "1f5Usual2d6!2f63c3?!Mine";
      await tab.shows(".moves", whole);
      await tab.press("Share");
      await tab.page.selectOption("[name=format]", "pgn");
      assert.match(
        String((await tab.download("Download")).bytes),
        /Round "3".*d6!.*c3\?! \{Mine\}/s,
      );
      await tab.press("Close");

      await tab.keys("Delete");
      await tab.shows(".toast span", "The game now ends before move 3, with no result.");
      await tab.keys("ArrowDown", "+");
      await tab.shows(".moves", "1f5Usual2f62d6!");
      await tab.keys("u");
      await tab.shows(".moves", "1f5Usual2d6!2f6");
      await tab.reload();
      await tab.keys("u");
      await tab.shows(".moves", whole);
      await tab.shows(".status", "White wins.");
      await tab.keys("ArrowLeft", "ArrowLeft", "k");
      await tab.page.fill("dialog textarea", "Usual\nAnd best");
      await tab.press("Done");
      await tab.paste(ANNOTATED);
      await tab.shows(".toast", /saved already/);
      await tab.keys("Delete");
      await tab.isAt("f5d6");
      await tab.paste(ANNOTATED);
      await tab.shows(".moves", "1f5Usual2d6!2f63c3");
    });

    it("lose nothing to a toast's Undo of an edit that is undone already", async () => {
      const tab = await board.open();
      await tab.paste(ANNOTATED);
      await tab.isAt("f5d6c3");
      await tab.press("Comment");
      await tab.page.fill("dialog textarea", "Mine");
      await tab.press("Done");
      await tab.shows(".moves p", "Usual Mine");
      await tab.keys("Delete");
      await tab.isAt("f5d6");
      await tab.keys("u");
      await tab.isAt("f5d6c3");
      await tab.undoByToast();
      await tab.play("d3");
      await tab.shows(".moves", "1f5Usual2d6!2f63c3Mine4d3");
    });

    it("are told apart by their links, and each tab keeps its own view", async () => {
      const tab = await board.open("#view=constructor&moves=f5d6c3d3");
      await tab.keys("ArrowLeft", "ArrowLeft");
      await tab.isAt("f5d6");
      const link = tab.page.url();
      await tab.paste("f5d6c5f4");
      await tab.isAt("f5d6c5f4");
      await tab.keys("ArrowLeft", "ArrowLeft");
      const other = await board.open(link);
      await other.shows(".moves", "1f52d63c34d3");
      await tab.paste(link.replace(/id=\w+&/, ""));
      await tab.shows(".moves", "1f52d63c34d3");
      await other.keys("End");
      await tab.keys("ArrowLeft");
      await other.reload();
      await other.isAt("f5d6c3d3");
      // As when a reload overtakes the writing of the address.
      await other.page.evaluate((link) => history.replaceState(null, "", link), link);
      await other.page.evaluate(() => Object.assign(History.prototype, { replaceState() {} }));
      await other.reload();
      await other.isAt("f5d6c3d3");

      await tab.keys("t", "s", "a", "1");
      await tab.press("Menu");
      await tab.keys("Escape");
      await tab.press("Learn");
      await tab.reload();
      await tab.press("Setup");
      assert.equal((await tab.squares("[data-disc=black]"))[0], "a1");
      await tab.press("Share");
      await eventually(() => tab.page.inputValue("textarea"), /^X-{26}OX/);
      await other.paste(await tab.page.getByLabel("Link to this position").inputValue());
      await eventually(() => other.squares("[data-square=a1][data-disc=black]"), ["a1"]);
    });

    it("are the same whether the usual start was set up or not", async () => {
      const tab = await board.open("#view=analyse&moves=f5");
      await tab.keys("s");
      await tab.press("Usual start");
      assert.equal(await tab.page.inputValue(".setup [name=side]:checked"), "black");
      await tab.press("Done");
      await tab.isAt("");
      await tab.play("d3");
      await tab.isAt("d3");
      const starts = (await tab.stored("games")).map(({ game }) => game.start);
      assert.deepEqual(starts, [null, null]);
    });

    it("take no move from the list of the game that was open before", async () => {
      const tab = await board.open("#view=analyse&moves=f5d6");
      const oldMove = await tab.page.locator(".move").last().elementHandle();
      // The list is drawn a frame late, and here that frame never comes.
      await tab.page.evaluate(() => void Object.assign(window, { requestAnimationFrame() {} }));
      await tab.paste("c4e3");
      await tab.isAt("c4e3");
      assert.equal(await tab.page.locator(".move").count(), 0);
      await oldMove.evaluate((it) => it.click());
      await tab.keys("k");
      await tab.page.keyboard.insertText("Mine");
      await tab.reload();
      await tab.shows(".moves", "1c42e3Mine");
    });

    it("go into one download, which restores them and replaces none", async () => {
      const tab = await board.open();
      const backup = ["old.json", fixture("backup-v2.json")];
      await tab.drop(backup);
      await tab.shows(".toast", "Restored 2 games.");
      await tab.page.getByRole("button", { name: /^Ada/ }).click();
      await tab.shows(".moves", "1f5Usual2d6!2f63c3");
      await tab.press("Games");
      const { name, bytes } = await tab.download("Download all games");
      assert.deepEqual(JSON.parse(bytes), JSON.parse(backup[1]));
      writeFileSync(join(folder, name), bytes);
      assert.equal(outflank("convert", name, "--to", "transcript"), "f5d6c3\nc4e3\n");
      await tab.press("Close");
      await tab.keys("Delete");
      await tab.isAt("f5d6");
      for (const said of [/^Restored 1 game\. 1 game/, /^Restored 0 games\. 2 games/]) {
        await tab.drop(backup);
        await tab.shows(".toast", said);
      }
      await tab.drop(["bad.json", String(bytes).replace('"c4e3"', "7")]);
      await tab.shows(".toast", /its game 2 is damaged/);
      assert.deepEqual(await movesOf(tab), ["c4e3", "f5d6", "f5d6c3"]);
    });

    it("go on while the browser cannot save, and are saved once it can", async () => {
      const tab = await board.open();
      await tab.startGame("Two players");
      await tab.play("f5");
      await tab.isAt("f5");
      await tab.page.evaluate(fillStorage);
      await tab.play("d6c3");
      await tab.shows(".banner", /storage is full/);
      await tab.isAt("f5d6c3");
      await tab.page.evaluate("freeStorage()");
      await tab.play("d3");
      await tab.shows(".banner", "");
      assert.deepEqual(await movesOf(tab), ["f5", "f5d6c3d3"]);
    });

    it("are not taken for deleted when the storage cannot be read", async () => {
      const tab = await board.open();
      await tab.startGame("Two players");
      await tab.play("f5");
      await tab.isAt("f5");
      await tab.page.evaluate(() => {
        IDBDatabase.prototype.transaction = () => {
          throw new DOMException("", "UnknownError");
        };
        document.dispatchEvent(new Event("visibilitychange"));
      });
      await tab.shows(".banner", /storage/);
      await tab.play("d6");
      await tab.isAt("f5d6");
      await tab.press("Games");
      await tab.press("Download all games");
      await tab.shows(".toast", "The browser's storage cannot be read.");
      await tab.reload();
      await tab.shows(".moves", "1f52d6");
    });

    it("keep a move that a closed page left, and a deleted game, until there is room", async () => {
      const [holder, tab] = [await board.open("#view=learn"), await board.open()];
      await tab.startGame("Two players");
      await tab.play("f5");
      await tab.isAt("f5");
      await holder.page.evaluate(fillStorage);
      const release = await holder.holdStorage();
      await tab.play("d6");
      await tab.page.goto("about:blank");
      await release();
      await holder.shows(".banner", /storage is full/);
      await holder.reload();
      assert.deepEqual(await movesOf(holder), ["f5d6"]);

      await holder.press("Games");
      await holder.page.getByRole("button", { name: /^Delete/ }).click();
      await holder.shows(".saved .link", "Undo delete");
      await holder.page.evaluate(fillStorage);
      await holder.press("Undo delete");
      await holder.shows(".banner", /storage is full/);
      await holder.page.evaluate("freeStorage()");
      await holder.press("Undo delete");
      await eventually(() => movesOf(holder), ["f5d6"]);
    });

    it("of the first release open, and a later release's are left alone", async () => {
      const later = { name: "outflank.game.later", value: '{"version":99}' };
      const tab = await openWith([...JSON.parse(fixture("storage-v1.json")), later]);
      await tab.shows(".player.white .name", "outflank (Hard)");
      await tab.shows(".status", "Black resigned. White wins.");
      await tab.shows(".clock", "4:57 4:58");
      await tab.shows(".variation", "1d32c5");
      assert.equal(
        await tab.page.evaluate(() => document.documentElement.style.colorScheme),
        "dark",
      );
      await tab.reload();
      await tab.press("Games");
      await tab.shows(".refused", /later release.*1 game/);
      await tab.shows(".saved .result", "Black resigned Unfinished");
      await tab.page.getByRole("button", { name: /^Ada/ }).click();
      await tab.shows(".moves p, .variation", "The usual move 2f6");
      const left = await tab.page.evaluate(() => Object.keys(localStorage).sort());
      assert.deepEqual(left, [later.name, "outflank.settings"]);
    });

    it("of the first release are parted from their analysis, and their reviews renewed", async () => {
      const tab = await openWith(JSON.parse(fixture("storage-v1-edited.json")));
      const games = (await tab.stored("games")).sort((a, b) => a.updated - b.updated);
      assert.deepEqual(
        games.map(({ game, study }) => [game.moves, game.result, study.lines, study.comments]),
        [
          ["f5d6c3", null, ["f5d6c3d3c4"], {}],
          ["f5f6e6f4", "W+", ["f5f6d3"], { f5f6e6: "Kept" }],
          ["c4e3f6", null, [], {}],
          [MISSED_WIN.played, null, [], {}],
        ],
      );
      const weights = async () => (await tab.stored("reviews")).map((it) => it.weights).join();
      assert.equal(await weights(), "unknown");
      await tab.press("Review");
      await tab.shows(".fault", /^1a2\?/);
      await eventually(weights, /^[\da-f]{8}$/);
    });
  });
}
