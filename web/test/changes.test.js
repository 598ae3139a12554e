// Changes that meet those of another browser tab.

import assert from "node:assert/strict";
import { test } from "node:test";
import { changed, Outdated } from "../src/game/changes.js";
import { fromRecord } from "../src/game/saved.js";

const apply = (saved, ...changes) => changes.reduce((it, change) => changed(it, ...change), saved);

test("two comments that were written at once are both kept", () => {
  const write = (comment) => ["annotate", { moves: "f5", was: "", comment, sign: "" }];
  const { study } = apply(fromRecord({ moves: "f5" }), write("One"), write("Two"));
  assert.deepEqual(study.comments, { f5: "One\nTwo" });
});

test("a comment that is saved at each pause stands once under another tab's, even if repeated", () => {
  const write = (was, comment) => ["annotate", { moves: "f5", was, comment }];
  const typing = [write("Old", "M"), write("M", "Mi"), write("Mi", "Mine")];
  const old = fromRecord({ moves: "f5", comments: [["f5", "Old"]] });
  const comment = (...changes) => apply(old, ...changes).study.comments.f5;
  assert.equal(comment(write("Old", "Theirs"), ...typing), "Theirs\nMine");
  assert.equal(comment(write("Old", "Theirs"), ...typing, ...typing), "Theirs\nMine");
  assert.equal(comment(...typing, ...typing), "Mine");
  assert.equal(comment(write("Old", "New\nOld"), write("Old", "New\nOld")), "New\nOld");
});

test("one tab's sign and another's comment leave each other alone", () => {
  const old = fromRecord({ moves: "f5", comments: [["f5", "Old"]] });
  const sign = ["annotate", { moves: "f5", was: "Old", comment: "Old", sign: "!" }];
  const comment = ["annotate", { moves: "f5", was: "Old", comment: "New" }];
  for (const { study } of [apply(old, sign, comment), apply(old, comment, sign)]) {
    assert.deepEqual([study.comments, study.signs], [{ f5: "New" }, { f5: "!" }]);
  }
});

test("an undo keeps what was done since, and yields to a later edit of the game", () => {
  const record = { moves: "f5d6", result: "W+R", variations: ["c4"], comments: [["f5d6", "Old"]] };
  const earlier = fromRecord(record);
  const later = apply(earlier, ["cutGame", { from: "f5d6", moves: "f5d6" }]);
  const undo = ["revert", { earlier, later }];
  const since = [
    ["addLine", { moves: "f5f6" }],
    ["cutLine", { moves: "c4" }],
  ];
  const { game, study } = apply(later, ...since, undo);
  assert.deepEqual([game, study], [earlier.game, { ...earlier.study, lines: ["f5f6"] }]);
  assert.throws(() => apply(later, ["replaceGame", { from: "f5", moves: "c4" }], undo), Outdated);
});

test("only the owner runs the clock and the engine, and no edit touches a match", () => {
  const clock = { black: 60, white: 60, increment: 2 };
  const match = { engine: "white", level: 1, warn: false, from: 0, clock, owner: "A", undone: "" };
  const live = fromRecord({ moves: "f5" }, match);
  const turn = (owner) => ({ owner, from: "f5", color: "white", move: "d6", left: 50 });
  assert.equal(apply(live, ["runClock", { ...turn("B"), left: 0 }]), live);
  assert.throws(() => apply(live, ["move", turn("B")]), Outdated);
  for (const edit of ["cutGame", "replaceGame", "cutLine"]) {
    assert.throws(() => apply(live, [edit, { from: "f5", moves: "f5" }]), Outdated);
  }
  const { game } = apply(live, ["claim", turn("B")], ["runClock", turn("B")], ["move", turn("B")]);
  assert.deepEqual([game.moves, game.match.clock.white], ["f5d6", 52]);
});
