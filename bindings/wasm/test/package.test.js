// The package as its users have it: `scripts/test_web.sh` runs this beside an installed tarball.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { Engine, Explorer, Game, parse, read, write } from "outflank";

const BLACK_BLOCKED = "d3c3b3b2f5a3a1c1";
const WIPEOUT = "d3c3b3d2e1d6d7e3f4";
const engine = new Engine({ threads: 1 });

test("a game follows the rules through a pass, and an illegal move changes nothing", () => {
  const game = new Game(BLACK_BLOCKED);
  assert.deepEqual([game.legalMoves(), game.sideToMove], [["pass"], "black"]);
  assert.throws(() => game.play("h8"), /h8 flips no disc/);
  game.play("e3");
  assert.deepEqual([game.undo(), game.undo()], ["e3", "pass"]);
  assert.equal(String(game), BLACK_BLOCKED);
  assert.equal(new Game(game.position).copy().position, game.position);

  const over = new Game(WIPEOUT);
  assert.deepEqual([over.finalScore(), over.discs("black"), over.legalMoves()], [64, 13, []]);
  assert.equal(new Game("f5d6c3d3c4").opening, "Tiger");
  assert.equal(new Game().undo(), undefined);
  assert.equal(Game.xot().moves.length, 8);
  assert.equal(Game.handicap(2, "white").discs("white"), 4);
});

test("each format reads back, and a refused record throws or is reported", () => {
  const record = { game: new Game(`${BLACK_BLOCKED}e3`), black: "Zoë", result: "W+R" };
  for (const format of ["ggf", "sgf", "pgn", "json"]) {
    const [back] = read(gzipSync(write(record, format)));
    assert.deepEqual([back.game.moves, back.black, back.result], [record.game.moves, "Zoë", "W+R"]);
  }
  assert.throws(() => [...parse("f5d6\nf5f5\n")], /line 2.*f5 is occupied/);
  const errors = [];
  assert.equal([...parse("f5f5\nf5d6\n", { onError: (it) => errors.push(it) })].length, 1);
  assert.equal(errors.length, 1);
});

test("it solves FFO 1 to 19", async () => {
  const path = `${process.env.OUTFLANK_DATA}/problems/fforum-1-19.obf`;
  const lines = readFileSync(path, "utf8").trim().split("\n");
  const records = [...read(path)];
  assert.equal(records.length, 19);
  for (const [index, { game }] of records.entries()) {
    const { move, score, exact } = await engine.solve(game);
    const scores = [...lines[index].toLowerCase().matchAll(/(\w\d):([+-]\d+)/g)];
    const own = scores.find(([, square]) => square === move);
    assert.deepEqual([score, score, exact], [Number(scores[0][2]) + 0, Number(own[2]) + 0, true]);
  }
});

test("hard beats easy in a whole game, whose review adds up", async () => {
  const game = new Game();
  while (!game.isOver()) {
    const level = game.sideToMove === "black" ? "hard" : "easy";
    game.play(await engine.chooseMove(game, { level, seed: 1 }));
  }
  assert.ok(game.finalScore() > 0);
  const review = await engine.review(game, { depth: 2, exact: 8 });
  assert.equal(review.blackScore, game.finalScore());
  assert.ok(review.whiteLoss > review.blackLoss && review.whiteAccuracy < review.blackAccuracy);
});

test("an analysis is the program's, node for node", async () => {
  const command = "analyze --position f5d6c3 --depth 8 --multipv all --threads 1 --json".split(" ");
  const native = JSON.parse(execFileSync(process.env.OUTFLANK_BINARY, command));
  const found = await engine.analyze("f5d6c3", { depth: 8, multipv: "all" });
  const lines = ({ moves, nodes }) => [nodes, moves.map((line) => line.pv)];
  assert.deepEqual(lines(found), lines(native));
});

test("a search reports progress and can be stopped, and so can a review", async () => {
  const control = new AbortController();
  const onProgress = ({ depth }) => depth >= 6 && control.abort();
  const found = await engine.solve(new Game(), { signal: control.signal, onProgress });
  assert.ok(found.depth >= 6 && !found.exact);
  const review = engine.review("f5d6c3", { depth: 60 });
  engine.stop();
  await assert.rejects(review, /stopped/);
});

test("bad options are refused, and a closed engine starts again", async () => {
  await assert.rejects(engine.analyze("f5", { dept: 3 }), /unknown option: dept/);
  await assert.rejects(engine.chooseMove("f5", { level: 11 }), /from 1 to 10/);
  await assert.rejects(engine.analyze("f5f5"), /occupied/);
  await assert.rejects(new Engine({ hash: 4000 }).solve(WIPEOUT), /cannot have a hash table/);
  const endless = engine.solve(new Game());
  engine.close();
  await assert.rejects(endless, /closed/);
  assert.ok((await engine.bookMoves("f5")).some(({ move }) => move === "d6"));
});

test("a game gives its flips, and survives JSON and a proxy", () => {
  const game = new Game("f5d6c3d3c4f4");
  assert.deepEqual([game.flips("e3"), game.moves.length], [["d3"], 6]);
  assert.throws(() => game.flips("a1"), /flips no disc/);
  const blocked = new Game(BLACK_BLOCKED);
  assert.deepEqual([blocked.flips("e3"), blocked.play("pass")], [["c3", "d3"], []]);
  const saved = JSON.parse(JSON.stringify({ game: blocked, black: "Ada" }));
  assert.deepEqual(new Game(saved.game).moves, blocked.moves);
  assert.match(write(saved, "ggf"), /PB\[Ada\]/);
  assert.deepEqual(new Proxy(new Game(), {}).play("f5"), ["e5"]);
  assert.throws(() => new Game({}), /expected a game/);
});

test("WTHOR's names are read from beside the file, or as given", () => {
  cpSync(`${process.env.OUTFLANK_DATA}/wthor/WTH_1977.wtb`, "wthor/games.wtb");
  // A header, and then 20 bytes for each player.
  const players = Buffer.from("\0".repeat(16) + "Ada".padEnd(20, "\0").repeat(9999));
  const black = (...source) => read(...source).next().value.black;
  const bytes = readFileSync("wthor/games.wtb");
  assert.notEqual(black("wthor/games.wtb"), "Ada");
  assert.equal(black(bytes, { names: { "wthor.jou": players } }), "Ada");
  writeFileSync("wthor/WTHOR.JOU", players);
  assert.equal(black("wthor/games.wtb"), "Ada");
});

test("the explorer finds games in any orientation", () => {
  const explorer = new Explorer(
    parse('[Black "Ada"]\n[Date "2024.01.15"]\n[Result "1-0"]\n1. f5 d6'),
  );
  explorer.add(["c4e3", new Game("f5f6")]);
  const moves = (filter) => explorer.explore("f5", filter).moves.map((it) => [it.move, it.games]);
  assert.deepEqual([explorer.size, moves().length, moves()[0]], [3, 2, ["d6", 2]]);
  assert.deepEqual(moves({ player: "Ada", color: "black", since: 2024 }), [["d6", 1]]);
  assert.deepEqual(moves({ player: "Ada", until: new Date("2024-01-14") }), []);
});

test("a hint is explained, and a puzzle has the solver's move", async () => {
  const hint = await engine.hint("d3c3b3d2e1d6d7e3");
  assert.deepEqual([hint.move, hint.notes[0]], ["f4", "It ends the game."]);
  const [line] = readFileSync(`${process.env.OUTFLANK_DATA}/problems/fforum-1-19.obf`, "utf8")
    .split("\n")
    .slice(2);
  const [puzzle] = await engine.puzzles(line.slice(0, 66));
  assert.deepEqual([puzzle.move, puzzle.goal], [(await engine.solve(puzzle.position)).move, "win"]);
  assert.deepEqual(await engine.puzzles(puzzle.position, { missed: true }), []);
});

test("a transcript is analysed after its forced pass, and a game for its side to move", async () => {
  const command = `analyze --position ${BLACK_BLOCKED} --depth 4 --json`.split(" ");
  const { move } = JSON.parse(execFileSync(process.env.OUTFLANK_BINARY, command));
  const text = await engine.analyze(BLACK_BLOCKED, { depth: 4 });
  const game = await engine.analyze(new Game(BLACK_BLOCKED), { depth: 4 });
  assert.deepEqual([text.move, game.move, game.score], [move, "pass", -text.score]);
});

test("Infinity is no limit, depth 0 is the static evaluation, and NaN is refused", async () => {
  for (const limit of ["depth", "nodes", "movetime"]) {
    // With no limit given, a search would end after a second.
    const control = new AbortController();
    const onProgress = ({ depth }) => depth === 1 && setTimeout(() => control.abort(), 1100);
    await engine.analyze("f5", { [limit]: Infinity, onProgress, signal: control.signal });
    assert.ok(control.signal.aborted, limit);
    await assert.rejects(engine.analyze("f5", { [limit]: NaN }), new RegExp(limit));
  }
  const { move, depth, nodes } = await engine.analyze("f5", { depth: 0 });
  assert.deepEqual([move, depth, nodes], [null, 0, 1]);
  await assert.rejects(engine.chooseMove("f5", { depth: 0 }), /depth must be/);
});

test("an exception in onProgress rejects that search alone", async () => {
  const fail = () => assert.fail("mine");
  await assert.rejects(engine.solve("f5", { onProgress: fail }), /mine/);
  await assert.rejects(engine.solve("f5", { onProgress: async () => fail() }), /mine/);
  assert.equal((await engine.analyze("f5", { depth: 2 })).depth, 2);
});

test("each asset is loaded when it is needed, from a folder that can be set", async () => {
  const packaged = "node_modules/outflank/js/generated";
  const named = (start) => readdirSync(packaged).find((name) => name.startsWith(start));
  const copy = (name) => cpSync(`${packaged}/${name}`, `assets/${name}`);
  mkdirSync("assets");
  const other = new Engine({ assets: "assets" });
  copy(named("engine-"));
  await assert.rejects(other.solve(WIPEOUT), /cannot load .*weights/);
  copy(named("weights"));
  assert.equal((await other.analyze("f5", { depth: 2 })).depth, 2);
  writeFileSync(`assets/${named("book")}`, "<!doctype html>");
  await assert.rejects(other.bookMoves("f5"), /cannot load .*book.*15 bytes/);
  copy(named("book"));
  let last;
  await other.load({ onProgress: (progress) => (last = progress) });
  assert.ok(last.loaded === last.total && (await other.bookMoves("f5")).length > 0);
});

test("the rules take under 1 MB, and come through require too", () => {
  const folder = "node_modules/outflank/js";
  const scripts = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".js"));
  const size = (name) => gzipSync(readFileSync(`${folder}/${name}`)).length;
  const total = scripts.reduce((sum, name) => sum + size(name), 0);
  assert.ok(total < 1e6, `${total} bytes`);
  const input = 'console.log(require("outflank").Game.xot().moves.length)';
  assert.equal(String(execFileSync(process.execPath, ["--input-type=commonjs"], { input })), "8\n");
});

test("the README's example runs, and Node then exits by itself", () => {
  const readme = readFileSync("node_modules/outflank/README.md", "utf8");
  const [, example] = /```js\n(.*?)```/s.exec(readme);
  const output = execFileSync(process.execPath, ["--input-type=module"], { input: example });
  assert.match(String(output), /GM\[Othello\]/);
});

test("text is not decoded again, a colour is checked, and a review can be of XOT", async () => {
  const [record] = parse("(;GM[2]FF[4]CA[Shift_JIS]SZ[8]PB[高梨悠介];B[fe])");
  assert.deepEqual([record.black, record.game.discs("black")], ["高梨悠介", 4]);
  assert.throws(() => record.game.discs("X"), TypeError);
  const { moves } = await engine.review(Game.xot(), { depth: 1, xot: true });
  assert.deepEqual(new Set(moves.map((it) => it.grade)), new Set(["xot"]));
});
