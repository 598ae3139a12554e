// Writes a move's comment and sign.

import { h } from "../ui/dom.js";
import { choice, closeDialog, showDialog } from "../ui/forms.js";

/** @import { ChangeFields } from "../game/changes.js" */
/** @import { Node } from "../game/tree.js" */
/** @import { Study } from "../types.js" */

const SIGNS = ["!!", "!", "!?", "?!", "?", "??"];
const PAUSE_MILLISECONDS = 800;

/**
 * @param {Study} study
 * @param {Node} node
 * @param {(fields: ChangeFields<"annotate">) => Promise<unknown>} annotate
 */
export function showComment(study, node, annotate) {
  const { moves } = node;
  const [was, sign] = [study.comments[moves] ?? "", study.signs[moves] ?? ""];
  const text = h(
    "textarea",
    { class: "prose", rows: 4, autofocus: true, "aria-label": "Comment" },
    was,
  );
  /** @type {[string, string][]} */
  const signs = ["", ...SIGNS].map((it) => [it, it || "None"]);
  const done = (/** @type {Event} */ event) => {
    event.preventDefault();
    closeDialog();
  };
  const form = h(
    "form",
    { onsubmit: done },
    text,
    node.parent && choice("Sign", "sign", signs, sign),
    h("button", { class: "primary" }, "Done"),
  );
  const heading = node.parent ? `Comment on ${node.ply}. ${node.step.move}` : "Comment on the game";
  let [saved, timer] = [{ comment: was, sign }, 0];
  const save = () => {
    clearTimeout(timer);
    const now = { comment: text.value.trim(), sign: String(new FormData(form).get("sign") ?? "") };
    if (now.comment === saved.comment && now.sign === saved.sign) return;
    annotate({ moves, was: saved.comment, ...now });
    saved = now;
  };
  // The text is kept at each pause, and however the dialog or the page closes. Undo takes it back.
  form.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(save, PAUSE_MILLISECONDS);
  });
  addEventListener("pagehide", save);
  showDialog(heading, form).addEventListener("close", () => {
    removeEventListener("pagehide", save);
    save();
  });
}
