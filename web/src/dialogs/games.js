// The Games dialog: the games of the open files, the ways to import, and the saved games.

import { chooseFiles, openText } from "../open/files.js";
import { button, h } from "../ui/dom.js";
import { showDialog } from "../ui/forms.js";
import { fileGames } from "./game-lists.js";
import { savedGames } from "./saved-games.js";

/** @import { App } from "../app.js" */

/**
 * How long to wait for the engine's list of games. If it is busy with a download or a large file,
 * the dialog opens first.
 */
const MILLISECONDS_FOR_FILES = 100;

/** @param {App} app */
export async function showGames(app) {
  const files = h("section", { hidden: true });
  const listed = app.engine.isUp && fileGames(app, files);
  const patience = new Promise((resolve) => setTimeout(resolve, MILLISECONDS_FOR_FILES));
  const [saved] = await Promise.all([
    !app.isReadOnly && savedGames(app),
    Promise.race([listed, patience]),
  ]);
  showDialog("Games", files, saved && [importer(app), saved]);
  await listed;
}

/** @param {App} app */
function importer(app) {
  const placeholder = "Paste moves, a board, a link, or a game in any format";
  const text = h("textarea", { rows: 2, placeholder, "aria-label": placeholder });
  return h(
    "section",
    {},
    h("h3", {}, "Import"),
    text,
    h(
      "div",
      { class: "buttons" },
      button("Open the text", () => openText(app, text.value), { class: "primary" }),
      button("Choose files", () => chooseFiles(app)),
    ),
  );
}
