// The dialog for a comment and a sign. It saves at each pause, and however it or the page closes.

import { h } from "../ui/dom.js";
import { choice, closeDialog, formValues, showDialog } from "../ui/forms.js";

/** @typedef {{ comment: string, sign?: string }} Annotation */

/** @type {[string, string][]} */
const SIGNS = ["", "!!", "!", "!?", "?!", "?", "??"].map((it) => [it, it || "None"]);
const PAUSE_MILLISECONDS = 800;

/**
 * @param {string} heading
 * @param {Annotation} saved  With no `sign`, none is offered.
 * @param {(change: Annotation & { was: string }) => Promise<unknown>} write  It gets the comment
 *   before and after, and the sign if that has changed.
 */
export function showComment(heading, saved, write) {
  const attributes = { class: "prose", rows: 4, autofocus: true, "aria-label": "Comment" };
  const text = h("textarea", attributes, saved.comment);
  const done = (/** @type {Event} */ event) => {
    event.preventDefault();
    closeDialog();
  };
  const form = h(
    "form",
    { onsubmit: done },
    text,
    saved.sign !== undefined && choice("Sign", "sign", SIGNS, saved.sign),
    h("button", { class: "primary" }, "Done"),
  );
  let timer = 0;
  const save = async () => {
    clearTimeout(timer);
    const [last, comment, { sign }] = [saved, text.value.trim(), formValues(form)];
    if (comment === last.comment && sign === last.sign) return;
    saved = { comment, sign };
    try {
      await write({ was: last.comment, comment, sign: sign === last.sign ? undefined : sign });
    } catch (error) {
      // The next pause, or closing the dialog, tries again.
      saved = last;
      throw error;
    }
  };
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
