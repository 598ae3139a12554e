// What a panel that needs a collection of games shows while none is open.

import { chooseFiles, openSavedGames } from "../open/files.js";
import { button, h } from "../ui/dom.js";

/** @import { App } from "../app.js" */

/**
 * @param {App} app
 * @param {string} heading
 * @param {string} purpose
 */
export function noGames(app, heading, purpose) {
  return [
    h("h2", {}, heading),
    h("p", {}, purpose),
    h(
      "div",
      { class: "buttons" },
      button("Choose files", () => chooseFiles(app), { class: "primary" }),
      button("Use saved games", () => openSavedGames(app)),
    ),
  ];
}
