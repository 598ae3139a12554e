// Importing a repertoire from a file, and exporting it.

import { encodeFiles } from "../open/files.js";
import { download, h } from "../ui/dom.js";
import { closeDialog } from "../ui/forms.js";
import { counted, title } from "../ui/words.js";
import { look, viewOf } from "./train-view.js";

/** @import { App } from "../app.js" */
/** @import { Color, RepertoireEdit } from "../types.js" */

/**
 * Makes an edit, and says what it did. It can be undone.
 * @param {App} app
 * @param {Color} color
 * @param {RepertoireEdit} edit
 */
export async function editAndTell(app, color, edit) {
  const { added, made } = await app.trainer.edit(color, edit);
  const whose = `${title(color)}'s repertoire`;
  const size = counted(Math.abs(added), "position");
  const news = added ? `has ${size} ${added > 0 ? "more" : "fewer"} to learn` : "has changed";
  if (made) app.notices.toast(`${whose} ${news}.`, () => app.trainer.undo(made));
  else app.notices.toast(`${whose} has all of that already.`);
}

/**
 * Merges files into the repertoires, if all of them are repertoires. Returns whether it did.
 * @param {App} app
 * @param {{ name: string, data: string }[]} files
 * @param {boolean} isAsked  Whether the user chose them as repertoires, which skips that test.
 */
export async function takeRepertoires(app, files, isAsked) {
  const { part, color: shown } = viewOf(app);
  /** @type {Color[]} */
  const colors = [];
  for (const { data } of files) {
    const { isRepertoire, color } = await app.trainer.run("recognize", { data });
    if (!isRepertoire && !isAsked) return false;
    if (!color && part !== "repertoire") {
      throw new Error(
        "it does not say whose repertoire it is. Choose a colour in Repertoire first.",
      );
    }
    colors.push(color ?? shown);
  }
  closeDialog();
  for (const [index, color] of colors.entries()) {
    await editAndTell(app, color, { name: "merge", data: files[index].data });
    look(app, { part: "repertoire", color, line: { moves: "" } });
  }
  return true;
}

/** @param {App} app */
export function chooseRepertoire(app) {
  const chooser = h("input", { type: "file" });
  chooser.onchange = async () => {
    const files = [...(chooser.files ?? [])];
    try {
      await takeRepertoires(app, await encodeFiles(files), true);
    } catch (error) {
      app.notices.fail(error, `${files[0].name} cannot be added: `);
    }
  };
  chooser.click();
}

/**
 * @param {App} app
 * @param {Color} color
 * @param {"pgn" | "sgf"} format
 */
export async function downloadRepertoire(app, color, format) {
  const text = await app.trainer.run("write", { color, format });
  download(new Blob([text], { type: "text/plain" }), `repertoire-${color}.${format}`);
}
