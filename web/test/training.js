// The Train tab, in both builds.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import { eventually, folder, outflank, PHONE } from "./harness.js";
import { MARKUP, MISSED_WIN, REPERTOIRE, WIPEOUT } from "./samples.js";
import { useBoard } from "./suite.js";

const DAY = 86_400_000;

/** Waits for a question, and gives the moves that lead to it. */
async function question(tab, length) {
  const line = tab.page.locator(".drills .task ~ .quiet");
  await line.filter({ hasText: new RegExp(`^.{${3 * length - 1}}$`) }).waitFor();
  return (await line.textContent()).replaceAll(" ", "");
}

/** A move of the f5 orientation, on a board that began with `line`. */
function turned(line, square) {
  const [x, y] = [square.charCodeAt(0) - 97, square[1] - 1];
  const images = { f5: [x, y], e6: [y, x], c4: [7 - x, 7 - y], d3: [7 - y, 7 - x] };
  const [column, row] = images[line.slice(0, 2)];
  return "abcdefgh"[column] + (row + 1);
}

/** The board may go on at once, so this waits for no disc. */
const tap = (tab, square) => tab.page.locator(`[data-square=${square}].legal`).click();
const act = (tab, name) => tab.page.click(`.actions [aria-label="${name}"][aria-disabled=false]`);
const kinds = async (tab) => (await tab.stored("journal")).map((it) => `${it.kind} ${it.isRight}`);

export function describeTraining(build, browser, start) {
  describe(`training on the ${build} board`, () => {
    const board = useBoard(browser, start);

    it("keeps a repertoire that two tabs edit, and downloads it", async () => {
      const tab = await board.open("#view=train");
      await tab.press("Make a repertoire");
      await tab.play("f5d6c3");
      await act(tab, "Add");
      await tab.shows(".size", "2 positions to learn");
      await act(tab, "Comment");
      await tab.page.fill("dialog textarea", `Expect d3 ${MARKUP}`);
      await tab.press("Done");
      await tab.shows(".repertoire .comment", `Expect d3 ${MARKUP}`);

      const other = await board.open("#view=train");
      await other.choose("Repertoire");
      await other.play("c4e3f6");
      await other.shows(".repertoire .comment", `Expect e6 ${MARKUP}`);
      await other.play("e6f5");
      await act(other, "Add");
      await tab.shows(".size", "3 positions to learn");
      await tab.keys("u");
      await tab.shows(".toast", /Another tab has changed/);
      await act(tab, "Remove");
      await other.shows(".size", "1 position to learn");
      await tab.undoByToast();
      await other.shows(".size", "3 positions to learn");
      await tab.drop(["bad.pgn", REPERTOIRE.replace("e6", "a1")]);
      await tab.shows(".toast", /cannot be opened: .*illegal a1/);
      await tab.reload();
      const { name, bytes } = await tab.download("Download PGN");
      writeFileSync(join(folder, name), bytes);
      writeFileSync(join(folder, "one.txt"), "f5d6c3d3c5");
      assert.match(
        outflank("repertoire", "check", name, "one.txt"),
        /move 5 with c5 \(it has c4\)/,
      );
      assert.deepEqual(await tab.stored("games"), []);
    });

    it("drills on a phone, asks a missed position again, and counts what is due", async () => {
      const tab = await board.open("#view=train", PHONE);
      await tab.paste(REPERTOIRE);
      await tab.shows(".due", "3");
      await tab.page.getByRole("radio", { name: /^Drills/ }).check();
      const line = await question(tab, 2);
      await tab.fits(".tabs :last-child", ".board", ".parts label:last-child", ".task", ".actions");
      await tap(tab, turned(line, "c7"));
      const [right, wrong] = [turned(line, "c3"), turned(line, "c7")];
      await tab.shows(".feedback", new RegExp(`move, ${right}. ${wrong} costs about \\d.*Never`));
      await tab.shows(".feedback + .comment", /The Tiger/);
      assert.deepEqual(await tab.squares(".top"), [right]);
      await tap(tab, right);
      assert.equal(await question(tab, 4), line + right + turned(line, "d3"));
      await tap(tab, turned(line, "c4"));
      await tap(tab, turned(await question(tab, 2), "e6"));
      await tab.shows(".drills .counts", "1 due, 0 new");
      await tab.reload();
      await tap(tab, turned(await question(tab, 2), "c3"));
      await act(tab, "Next");
      await tab.shows(".drills > .card:first-child", /Done for today.*1 will be due tomorrow/);
      await tab.page.clock.setFixedTime(Date.now() + 3 * DAY);
      await tab.reload();
      await tab.shows(".drills .counts", "3 due, 0 new");
      assert.deepEqual(await kinds(tab), ["drill false", ...Array(3).fill("drill true")]);
    });

    it("drills the player's own mistakes, and no opponent's", async () => {
      const tab = await board.open("#view=review");
      const { start, played, best } = MISSED_WIN;
      await tab.paste(JSON.stringify({ black: "Bo", white: "Ada Lee", start, moves: played }));
      await tab.shows(".player.white .name", "Ada Lee");
      await tab.press("Review");
      await tab.page.locator(".graph").waitFor();
      await tab.press("Train");
      await tab.shows(".drills h2", "Nothing to drill yet");
      await tab.page.fill("[name=trainee]", "lee, ada");
      await tab.keys("Enter");
      await tab.shows(".task", /better move for White/);
      await tap(tab, played);
      await tab.shows(".feedback", new RegExp(`Play ${best}. ${played} costs \\d+ discs`));
      await act(tab, "Ask it no more");
      await tab.shows(".drills h2", "Nothing to drill yet");
      assert.deepEqual(await kinds(tab), [
        "mistake undefined",
        "drill false",
        "dismissal undefined",
      ]);
    });

    it("drills no mistake among the moves that a game began with", async () => {
      const tab = await board.open("#view=analyse");
      await tab.paste(JSON.stringify({ black: "Ada", white: "Bo", moves: WIPEOUT }));
      await tab.shows(".player.white .name", "Bo");
      await tab.keys("ArrowLeft");
      await tab.press("Play");
      await tab.press("Play from here");
      await tab.choose("White");
      await tab.press("Start");
      await tab.press("Review the game");
      await tab.page.locator(".graph").waitFor();
      await tab.press("Train");
      await tab.shows(".drills h2", "Nothing to drill yet");
      await tab.reload();
      await tab.shows(".drills h2", "Nothing to drill yet");
      assert.deepEqual(await kinds(tab), []);
    });

    it("dismisses at once all the mistakes that were gathered under a wrong name", async () => {
      const tab = await board.open();
      const game = { black: "Ada", white: MARKUP, start: MISSED_WIN.start, moves: "a2g1b7" };
      await tab.paste(JSON.stringify(game));
      await tab.isAt(game.moves);
      await tab.press("Review");
      await tab.page.locator(".graph").waitFor();
      await tab.press("Train");
      const rename = async (name) => {
        await tab.page.fill("[name=trainee]", name);
        await tab.keys("Enter");
      };
      await rename(MARKUP);
      await tab.shows(".task", /better move for White/);
      const { length } = await kinds(tab);
      assert.ok(length > 1);
      await rename("Bo");
      await tab.press(`Dismiss ${length} mistakes of ${MARKUP}`);
      await tab.shows(".drills h2", "Nothing to drill yet");
      await tab.shows(".own button", "");
      await tab.undoByToast();
      await tab.shows(".task", /better move for White/);
      await tab.shows(".own button", `Dismiss ${length} mistakes of ${MARKUP}`);
    });

    it("shows an opponent's tree and habits, and spars with their moves", async () => {
      const tab = await board.open("#view=train");
      await tab.paste(REPERTOIRE);
      await tab.shows(".due", "3");
      await tab.choose("Opponent");
      const game = (moves) => JSON.stringify({ black: "Bo", white: MARKUP, moves, result: "W+R" });
      await tab.paste(["f5f4e3f6", "c4c5d6c3", "f5f4e3f6"].map(game).join("\n"));
      await tab.page.fill(".scouted [name=player]", "zoe");
      await tab.press(MARKUP);
      await tab.shows(".branches .name", /^f5 f4 e3 f6/);
      await tab.shows(".habits button", /^f5 f43 of 3 games · loses \d.* no answer yet/);
      await tab.page.selectOption("[name=level]", "1");
      await act(tab, "Spar");
      await tab.play("d3");
      await tab.shows(".news", "They played e3 here in 3 of 3 games.");
      await tab.reload();
      await tab.play("f2");
      await tab.shows(".news", /^No game of theirs came here. Level 1/);
      await act(tab, "Take back");
      await tab.shows(".sparring .quiet", "d3 e3");
      assert.deepEqual(await tab.stored("games"), []);
      await act(tab, "Save and review");
      await tab.shows(".verdict h2", "1. Black plays d3");
    });

    it("plays an endgame to its end with each move's loss, and checks a count", async () => {
      const tab = await board.open("#view=train");
      await tab.choose("Endgames");
      await tab.shows(".play-out .heading", /to play and win6 empty/);
      const next = tab.page.locator(".square.legal, .losses").first();
      while (await next.evaluate((it) => it.matches(".legal"))) {
        await tab.play(await next.getAttribute("data-square"));
      }
      const [{ position, isRight }] = await tab.stored("journal");
      const { score } = JSON.parse(outflank("solve", "--json", "--position", position));
      const column = (n) => tab.page.locator(`.losses button > :nth-child(${n})`).allTextContents();
      const [losses, scores] = [await column(2), await column(3)];
      const lost = losses.reduce((sum, it) => sum + Number(/^loses (\d+);/.exec(it)?.[1] ?? 0), 0);
      const final = Number(scores.at(-1).replace("−", "-"));
      assert.deepEqual([score > 0, score - lost, isRight], [true, final, final > 0]);
      await tab.reload();
      await tab.page.locator(".losses").waitFor();

      await tab.choose("Count");
      await tab.shows(".ordinal .label", /^\d \d \d \d$/);
      await tab.page.fill("[name=discs]", "0");
      await tab.press("Check");
      await tab.shows(".counting .feedback", /^(Not 0: \w+ [1-9]|Right: \w+ 0,)/);
      const [, color, discs] = /: (\w+) (\d+)/.exec(await tab.page.textContent(".feedback"));
      await tab.keys(...Array(4).fill("ArrowRight"));
      await tab.shows(`.player.${color.toLowerCase()} .count`, discs);
      await eventually(() => kinds(tab), [`endgame ${isRight}`, `count ${discs === "0"}`]);
    });

    it("goes into the download of all games, which adds only what is lacking", async () => {
      const tab = await board.open();
      const backup = readFileSync(new URL("fixtures/backup-v3.json", import.meta.url));
      for (const said of ["Restored 1 game. Training too.", /^Restored 0 games\. 1 game/]) {
        await tab.drop(["old.json", backup]);
        await tab.shows(".toast", said);
      }
      const { name, bytes } = await tab.download("Download all games");
      assert.deepEqual(JSON.parse(bytes), JSON.parse(backup));
      writeFileSync(join(folder, name), bytes);
      assert.equal(outflank("convert", name, "--to", "transcript"), "f5d6c3\n");
      await tab.drop(["bad.json", String(backup).replace('"day":', '"night":')]);
      await tab.shows(".toast", /its training is damaged/);
      await tab.press("Close");
      await tab.press("Train");
      await tab.shows(".drills .counts", "1 due, 3 new");
    });

    it("loses no answer to a reload while it is being saved", async () => {
      const tab = await board.open("#view=train");
      await tab.paste(REPERTOIRE);
      await tab.page.getByRole("radio", { name: "Drills 3" }).check();
      await question(tab, 2);
      await tab.holdStorage("journal");
      await act(tab, "Show the move");
      await tab.shows(".feedback", /^Play your move/);
      await tab.reload();
      await eventually(() => kinds(tab), ["drill false"]);
    });

    it("keeps a comment through a reload, and from the Undo of an earlier edit", async () => {
      const tab = await board.open("#view=train");
      await tab.paste(REPERTOIRE);
      await tab.shows(".size", "4 positions to learn");
      await act(tab, "Comment");
      await tab.page.fill("dialog textarea", "First");
      await tab.press("Done");
      await tab.shows(".repertoire .comment", "First");
      await tab.undoByToast();
      await tab.shows(".toast", /Undo the later edits/);
      await act(tab, "Comment");
      await tab.page.fill("dialog textarea", "Second");
      await tab.reload();
      await tab.shows(".repertoire .comment", "Second");
    });
  });
}
