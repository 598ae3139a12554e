// The paths that a player takes through a game, a review and a collection, also on small phones.

import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { eventually, outflank, SMALL_PHONES } from "./harness.js";
import { MISSED_WIN, WIPEOUT } from "./samples.js";
import { useBoard } from "./suite.js";

const late = (black, white, moves) =>
  JSON.stringify({ black, white, start: MISSED_WIN.start, moves });

/** A WTHOR file of one game, between the players with these numbers. */
function wthor(year, black, white, moves) {
  const bytes = Buffer.alloc(16 + 68);
  bytes.set([20, 24, 1, 1, 1, 0, 0, 0, 0, 0, year & 255, year >> 8, 8]);
  bytes.set([0, 0, black, 0, white, 0, 40, 40], 16);
  bytes.set(
    moves.match(/../g).map((it) => 10 * it[1] + it.charCodeAt(0) - 96),
    24,
  );
  return [`WTH_${year}.wtb`, bytes];
}

function wthorNames(...names) {
  const header = Buffer.from([20, 24, 1, 1, 0, 0, 0, 0, names.length, 0, 0, 0, 0, 0, 0, 0]);
  const rows = names.map((name) => Buffer.from(name.padEnd(20, "\0"), "latin1"));
  return ["WTHOR.JOU", Buffer.concat([header, ...rows])];
}

export function describePaths(build, browser, start) {
  describe(`a player on the ${build} board`, () => {
    const board = useBoard(browser, start);

    it("is told of their own pass until they move, and types squares on AZERTY", async () => {
      const tab = await board.open();
      await tab.paste(`OX-${"-".repeat(13)}OX${"-".repeat(22)}OX${"-".repeat(14)}XO------ X`);
      await eventually(() => tab.squares(".legal"), ["c8"]);
      await tab.startGame("Black", "This position");
      await tab.keys("c");
      await tab.page.evaluate(() =>
        dispatchEvent(new KeyboardEvent("keydown", { key: "_", code: "Digit8" })),
      );
      await tab.shows(
        ".status",
        /^You had no move, so White played .., .. and ..\. White wins 9–3/,
      );
    });

    it("tries each mistake before its answer, and goes on to the next after a reason", async () => {
      const tab = await board.open(`#view=review&moves=${WIPEOUT}`);
      await tab.page.locator(".graph").waitFor();
      const [{ review }] = await tab.stored("reviews");
      const mistakes = review.moves.flatMap((it, ply) => (it.mark ? [{ ...it, ply }] : []));
      const heading = ({ ply, move }) => new RegExp(`^${ply + 1}\\. .* ${move}$`);
      await tab.press("Try the mistakes as puzzles");
      await tab.shows(".verdict h2", heading(mistakes[0]));
      assert.deepEqual(
        [await tab.squares(".best"), await tab.page.locator(".notes").count()],
        [[], 0],
      );
      await tab.page.click(`[data-square=${mistakes[0].move}]`);
      await tab.shows(".feedback.wrong", /the game's move/);
      await tab.page.click(`[data-square=${mistakes[0].best}]`);
      await tab.shows(".feedback.right", /is best/);
      assert.deepEqual((await tab.stored("games"))[0].study.lines, []);

      await tab.press("Try the mistakes as puzzles");
      for (const [index, mistake] of mistakes.slice(0, -1).entries()) {
        for (const reason of mistake.evidence.keys()) {
          await tab.page
            .locator(".fault")
            .and(tab.page.getByLabel(`Move ${mistake.ply + 1},`))
            .click();
          await tab.page.locator(".note").nth(reason).click();
          await tab.page.locator(".note[aria-pressed=true]").waitFor();
          await tab.press("Next mistake");
          await tab.shows(".verdict h2", heading(mistakes[index + 1]));
        }
      }
      await tab.page.getByLabel(/^XOT/).check();
      await tab.shows(".faults", "No mistakes No mistakes");
      await tab.reload();
      await tab.keys("Home");
      await tab.shows(".grade", "XOT opening");
    });

    it("opens several files, finds a player by any spelling, and keeps them through a reload", async () => {
      const tab = await board.open("#view=explore");
      const first = wthor(2023, 0, 1, "f5d6c3");
      const other = [
        "club.json",
        JSON.stringify({ black: "Lee Ann", white: "Ada King", moves: "c4c3" }),
      ];
      const names = wthorNames("Lévy Marc", "Ann Lee");
      await tab.drop(first, names, wthor(2024, 1, 0, "f5f6"), other, ["copy.wtb", first[1]]);
      await tab.shows(".explore h2", "3 games");
      await tab.page.fill(".explore [name=player]", "Ada");
      await tab.keys("Enter");
      await tab.shows(".explore .refused", /No player has just that name/);
      await tab.page.locator(".suggestions").getByRole("button", { name: "Ada King" }).click();
      await tab.shows(".explore h2", "1 game");
      await tab.reload();
      await tab.shows(".explore h2", "1 game");
      await tab.play("f5");
      await tab.shows(".explored b", "f6");
      const book = JSON.parse(outflank("book", "inspect", "--position", "f5", "--json")).moves;
      const { score } = book.find(({ move }) => move === "f6");
      await tab.shows(".explored .score", `Black +${(-score).toFixed(1)}`);
      await tab.page.locator("button.game").click();
      await tab.shows(".following", /Lee Ann – Ada KingNext: f6/);
      await tab.isAt("f5");

      await tab.press("Games");
      await tab.shows("dialog section:first-child > .quiet", /repeats.*1 game/);
      const box = tab.page.locator("dialog [name=player]").first();
      await box.fill("levy");
      await tab.shows("dialog [role=status]", "2 of 3 games");
      await tab.shows("dialog .suggestions button", "Lévy Marc2");
      await box.fill("lee");
      await tab.shows("dialog .suggestions button", "Ann Lee3");
    });

    it("sees the scores that a file has recorded", async () => {
      const tab = await board.open();
      await tab.paste("(;GM[Othello]PB[One]PW[Two]B[f5/1.5/2]W[d6/3/1]B[c3//1];)");
      await tab.shows(".recorded .legend span", "One: Black +1.5 Two: White +3.0");
    });

    it("has the next thing to do in sight on a small phone", async () => {
      const tab = await board.open("#view=learn", {
        viewport: SMALL_PHONES[0],
        hasTouch: true,
        isMobile: true,
      });
      const fits = async (...selectors) => {
        for (const size of SMALL_PHONES) {
          await tab.page.setViewportSize(size);
          await tab.fits(".board", ...selectors);
        }
      };
      for (const lesson of ["X-squares", "Parity"]) {
        await tab.press(lesson);
        await fits(".task");
      }
      await tab.paste(WIPEOUT.slice(0, 14));
      await tab.isAt(WIPEOUT.slice(0, 14));
      await tab.startGame("White", "This position", ["clock", "30+0"], () =>
        tab.page.check("[name=warn]"),
      );
      await tab.play("e3");
      await tab.shows(".card h2", "e3 is a blunder");
      await fits(".buttons :first-child", ".buttons :last-child", ".black .clock", ".white .clock");
      for (const size of SMALL_PHONES) {
        await tab.page.setViewportSize(size);
        const isCut = (all) =>
          all.some(
            (it) => it.scrollWidth > it.clientWidth || it.scrollHeight > it.clientHeight + 2,
          );
        assert.equal(await tab.page.locator(".player .name").evaluateAll(isCut), false);
      }

      await tab.press("Coach");
      await tab.paste(
        `${late("Bo", "Ada", MISSED_WIN.played)}\n${late("Cy", "Ada", MISSED_WIN.played)}`,
      );
      await tab.choose("Puzzles");
      await tab.play(MISSED_WIN.best);
      await fits(".coach .buttons .primary");
      await tab.press("See the game");
      await tab.shows(".verdict .primary", "Better line");
      await fits(".verdict .primary");
    });
  });
}
