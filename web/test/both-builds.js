// What both builds of the board must do.

import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { gzipSync } from "node:zlib";
import { eventually, PHONE } from "./harness.js";
import { describeKeeping } from "./keeping.js";
import { describePaths } from "./paths.js";
import { BLACK_BLOCKED, MARKUP, MISSED_WIN, WIPEOUT } from "./samples.js";
import { describeStored } from "./stored.js";
import { useBoard } from "./suite.js";
import { describeTraining } from "./training.js";

export function describeBoard(build, browser, start) {
  describeKeeping(build, browser, start);
  describePaths(build, browser, start);
  describeStored(build, browser, start);
  describeTraining(build, browser, start);
  describe(`the ${build} board`, () => {
    const board = useBoard(browser, start);

    it("plays the engine, with undo, redo, a hint and resignation", async () => {
      const tab = await board.open();
      assert.deepEqual(await tab.squares(".legal"), ["d3", "c4", "f5", "e6"]);
      await tab.play("f5");
      await tab.isAt(/^f5..$/);
      await tab.shows(".speech", /White plays ..\. Black 3, White 3/);
      await tab.press("Undo");
      await tab.isAt("");
      await tab.press("Redo");
      await tab.press("Hint");
      await eventually(async () => (await tab.squares(".best.legal")).length, 1);
      await tab.press("Resign");
      await tab.press("Yes, resign");
      await tab.shows(".status", "Black resigned. White wins.");
      await tab.page.reload();
      await tab.shows(".status", "Black resigned. White wins.");
      await tab.press("Review the game");
      await tab.shows(".verdict h2", "1. Black plays f5");
      await tab.press("End");
      await tab.shows(".verdict h2", "Black resigned. White wins.");
      await tab.play((await tab.squares(".legal"))[0]);
      await tab.press("Play");
      await tab.shows(".status", "Black resigned. White wins.");
    });

    it("starts from XOT or a handicap, and lets two people play on a clock", async () => {
      const tab = await board.open();
      await tab.startGame("White", "XOT", "Easy");
      await tab.isAt(/^.{18}$/);
      await tab.shows(".player.black .name", "outflank (Easy)");
      await tab.startGame("Usual start", ["handicap", "2"]);
      await eventually(
        () => tab.squares("[data-disc=white]:is([data-square=a1], [data-square=h8])"),
        ["a1", "h8"],
      );

      await tab.page.clock.install();
      await tab.startGame("Two players", ["handicap", "0"], ["clock", "1+0"]);
      await tab.play(BLACK_BLOCKED);
      await tab.isAt(BLACK_BLOCKED);
      await tab.shows(".status", "Black has no move and passes. White to move.");
      await tab.page.clock.fastForward(61_000);
      await tab.shows(".status", "White ran out of time. Black wins.");
    });

    it("warns before a blunder, and forgets the move that is taken back", async () => {
      const tab = await board.open(`#moves=${WIPEOUT.slice(0, 14)}`);
      await tab.startGame("Two players", "This position", () => tab.page.check("[name=warn]"));
      await tab.play("e3");
      await tab.shows(".card h2", "e3 is a blunder");
      await tab.press("Take it back");
      await tab.shows(".move:last-of-type", "7d7");
      await tab.play("e3");
      await tab.press("Play it anyway");
      await tab.play("f4");
      await tab.shows(".status", "Black wins 13–0, or 64–0 with the empty squares.");
    });

    it("scores every move, and keeps variations through a reload and a second tab", async () => {
      const tab = await board.open("#moves=f5d6c3d3c4");
      await tab.shows(".status", /Tiger/);
      await eventually(() => tab.squares(".scored:not(.proven)"), await tab.squares(".legal"));
      await tab.shows(".book", /f4/);

      // The page is redrawn between the press and the release.
      const { x, y } = await tab.page
        .locator(".lines")
        .evaluate((lines) => lines.querySelector("button").getBoundingClientRect().toJSON());
      await tab.page.mouse.move(x + 9, y + 9);
      await tab.page.mouse.down();
      await tab.keys("m", "m");
      await tab.page.mouse.up();
      await tab.isAt(/^f5d6c3d3c4..$/);
      await tab.keys("Delete");
      await tab.page.getByRole("switch").uncheck();
      await tab.keys("ArrowLeft", "ArrowLeft", "f", "4");
      await tab.shows(".variation", "4f4");
      await tab.keys("+");
      await tab.shows(".variation", "4d35c4");
      await tab.page.reload();
      await tab.shows(".variation", "4d35c4");

      const other = await board.open(tab.page.url());
      await other.play("f6");
      await tab.shows(".variation", "4d35c4 5f6");
      await other.page.close();
      await tab.keys("ArrowDown", "Delete");
      await tab.shows(".variation", "5f6");
      await tab.press("Undo");
      await tab.shows(".variation", "4d35c4 5f6");
    });

    it("sets up a position, proves its scores, and turns the board", async () => {
      const tab = await board.open();
      await tab.keys("s");
      assert.equal(await tab.page.locator(".setup .chip").count(), 4);
      await tab.press("Clear");
      await tab.keys("a", "1");
      await tab.choose("White");
      await tab.page.click("[data-square=b1]");
      await tab.press("Done");
      await tab.shows(".proven .label", "+64");
      await eventually(() => tab.page.url(), /start=XO-{62}X$/);
      await tab.keys("t");
      assert.equal((await tab.squares(""))[7], "a1");
      await tab.keys("m");
      assert.deepEqual((await tab.squares("")).slice(0, 2), ["a1", "a2"]);
      await tab.shows(".coordinates.top", "12345678");
    });

    it("opens what is pasted or dropped, keeps its text as text, and writes it again", async () => {
      const tab = await board.open();
      await tab.paste("f5 d6 a1");
      await tab.shows(".toast", /a1 flips no disc/);
      await tab.paste(`[Black "${MARKUP}"]\n\n1. f5 {${MARKUP}} d6 (1... f6 2. e6) *\n`);
      await tab.shows(".player.black .name", MARKUP);
      await tab.shows(".moves p", MARKUP);
      await tab.shows(".variation", "2f63e6");
      assert.equal(await tab.page.locator("img").count(), 0);

      await tab.press("Share");
      await tab.page.selectOption("[name=format]", "pgn");
      const downloaded = async (name) => (await tab.download(name)).bytes;
      await eventually(() => tab.page.inputValue("textarea"), /Black/);
      assert.match(String(await downloaded("Download")), /\{<img.*\}.*d6\s\(.*f6.*e6\)/is);
      assert.equal(String((await downloaded("Download picture")).subarray(1, 4)), "PNG");

      const game = (black, moves) => `${JSON.stringify({ black, moves, date: "2024" })}\n`;
      const games = game("Ada", "f5d6") + game("Bo", "c4e3f6") + game("Cy", "f5f5");
      await tab.drop(["club.json.gz", gzipSync(games)]);
      await tab.shows(".refused summary", "1 record could not be read");
      await tab.page.fill("dialog [name=player]", "bo");
      await tab.shows("dialog [role=status]", "1 of 2 games");
      await tab.page.locator("button.game").first().click();
      await tab.isAt("c4e3f6");
      await tab.press("Explore");
      await tab.keys("Home", "c", "4");
      await tab.shows(".explored b, .explore h2", "2 games e3");
      await tab.page.goBack();
      await tab.shows(".player.black .name", MARKUP);
    });

    it("reviews on a phone, and plays the better line out or against the engine", async () => {
      const tab = await board.open(`#view=review&moves=${WIPEOUT}`, PHONE);
      await tab.page.locator(".graph").waitFor();
      await tab.press("Previous mistake");
      await tab.shows(".verdict h2", "8. White plays e3");
      await tab.keys("Home");
      await tab.page
        .locator(".faults")
        .getByRole("button", { name: /^Move 8,/ })
        .tap();
      await tab.fits(".tabs :last-child", ".board", ".comparison", ".notes li", ".actions");
      const [best] = await tab.squares(".best");
      await tab.page.tap(".square.best");
      await tab.isAt(WIPEOUT.slice(0, 14) + best);
      await tab.shows(".verdict h2", "Better line for move 8");
      await tab.press("Back to the game");
      await tab.press("Try against the engine");
      await tab.shows(".player.white .name", "You");
      await tab.play(best);
      await tab.isAt(/^.{18}$/);
      await tab.page.goBack();
      await tab.shows(".verdict h2", "8. White plays e3");
    });

    it("reports on a player, with puzzles from the moves missed and a way to each game", async () => {
      const tab = await board.open("#view=coach");
      await tab.shows(".coach h2", "Learn from your games");
      const game = (moves) =>
        JSON.stringify({ black: "Bo", white: "Ada", start: MISSED_WIN.start, moves });
      await tab.paste(`${game(MISSED_WIN.played)}\n${game(MISSED_WIN.best)}`);
      await tab.shows(".coach h3", /^Ada.*accuracy in 2 games/);
      await tab.choose("Puzzles");
      await tab.shows(".coach h2", "White to play and win");
      await tab.play(MISSED_WIN.played);
      await tab.shows(".feedback.wrong", /what the game had/);
      await tab.press("Try again");
      await tab.play(MISSED_WIN.best);
      await tab.shows(".feedback.right", /^Right/);
      const kept = await tab.stored("reviews");
      await tab.reload();
      await tab.shows(".coach h2", "White to play and win");
      assert.deepEqual([kept.length, await tab.stored("reviews")], [2, kept]);
      await tab.choose("Report");
      await tab.page.locator(".costly").click();
      await tab.shows(
        ".verdict :is(h2, .task)",
        `1. White plays ${MISSED_WIN.played} Find a better move for White.`,
      );
    });

    it("teaches on the board, which the keyboard alone can use", async () => {
      const tab = await board.open("#view=learn");
      await tab.page.locator("[data-square=d3].legal").focus();
      await tab.keys("ArrowDown", "ArrowLeft");
      assert.equal(await tab.page.getAttribute(":focus", "aria-label"), "c4, empty, legal move");
      await tab.keys("Enter");
      await tab.press("Go on");
      await tab.play("e2");
      await tab.press("Try again");
      await tab.play("d3");
      await tab.shows(".feedback.right", /three runs/);
    });
  });
}
