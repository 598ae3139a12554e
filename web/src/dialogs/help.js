// The list of keys.

import { h } from "../ui/dom.js";
import { showDialog } from "../ui/forms.js";

/** @import { Action } from "../types.js" */

const KEYS = [
  ["f 5", "Play a square by its name"],
  ["Tab", "Reach the board; there the arrows move, Enter plays and Esc leaves"],
  ["← →", "Previous and next move"],
  ["u r", "Undo and redo in a game; u also undoes an edit"],
  ["Home End", "Start and end of the line"],
  ["↑ ↓", "Previous and next variation"],
  ["+ Delete", "Make the main line; delete from here"],
  ["k", "Comment on the move"],
  ["p n", "Previous and next mistake"],
  ["i", "Hint; in Review, the mistakes as puzzles"],
  ["1 2 3", "The tabs, in order"],
];

/** @param {Action[]} commands */
export function showKeys(commands) {
  const all = [...KEYS, ...commands.map(({ keys, label }) => [keys?.[0] ?? "", label])];
  const rows = all.map(([keys, meaning]) => [
    h(
      "dt",
      {},
      keys.split(" ").map((key) => h("kbd", {}, key)),
    ),
    h("dd", {}, meaning),
  ]);
  showDialog("Keyboard", h("dl", { class: "keys" }, rows));
}
