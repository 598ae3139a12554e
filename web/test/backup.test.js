// The reader of backups, on each damage to one value of a real backup.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { toRecord } from "../src/game/saved.js";
import { restore } from "../src/storage/backup.js";

const JUNK = [undefined, null, true, -1, 0.5, "", "z9", [], [null], {}, { "": [] }];

/** Copies of `value`, each with one part replaced by junk. */
function* damaged(value) {
  if (value === null || typeof value !== "object") return;
  for (const [key, part] of Object.entries(value)) {
    for (const other of [...JUNK, ...damaged(part)]) {
      yield Object.assign(structuredClone(value), { [key]: other });
    }
  }
}

test("a damaged backup is refused whole with its cause, or gives games that can be written", async () => {
  const counts = { refused: 0, restored: 0 };
  for (const name of ["backup-v2", "backup-v3"]) {
    const whole = JSON.parse(readFileSync(new URL(`fixtures/${name}.json`, import.meta.url)));
    for (const text of Array.from(damaged(whole), (it) => JSON.stringify(it))) {
      const added = [];
      const store = { add: async (games) => games.map((it) => ({ isNew: added.push(it) > 0 })) };
      const refusal = await restore(store, new Blob([text])).then(
        () => null,
        (error) => error,
      );
      if (refusal) {
        assert.match(refusal.message, /is damaged|later release|no list of games/, text);
        assert.deepEqual(added, []);
      }
      for (const saved of added) assert.match(toRecord(saved).moves, /^([a-h][1-8])*$/, text);
      counts[refusal ? "refused" : "restored"] += 1;
    }
  }
  assert.ok(counts.refused > 100 && counts.restored > 100, JSON.stringify(counts));
});
