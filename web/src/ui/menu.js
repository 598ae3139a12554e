// The commands that apply in every tab, and the menu that lists them.

import { showGames } from "../dialogs/games.js";
import { showKeys } from "../dialogs/help.js";
import { showShare } from "../dialogs/share.js";
import { showNewGame } from "../panels/new-game.js";
import { changeSettings, settings } from "../storage/settings.js";
import { button, h } from "./dom.js";
import { icon } from "./icons.js";
import { inTurn } from "./input.js";

/** @import { App } from "../app.js" */
/** @import { Action } from "../types.js" */

/**
 * @param {App} app
 * @returns {Action[]}
 */
export function commands(app) {
  const orient = (/** @type {"turn" | "mirror"} */ how) => () => {
    app.orientation[how]();
    app.look({ orientation: app.orientation.order });
  };
  const hasEngine = !app.isReadOnly;
  /** @type {Action[]} */
  const all = [
    { label: "New game", icon: "plus", keys: ["w"], run: hasEngine && (() => showNewGame(app)) },
    { label: "Open a game", icon: "folder", keys: ["o"], run: () => showGames(app) },
    { label: "Copy or download", icon: "share", keys: ["x"], run: () => showShare(app) },
    {
      label: "Set up a position",
      icon: "edit",
      keys: ["s"],
      run: hasEngine && (() => app.show("setup")),
    },
    { label: "Turn the board", icon: "turn", keys: ["t"], run: orient("turn") },
    { label: "Mirror the board", icon: "mirror", keys: ["m"], run: orient("mirror") },
    { label: "Light or dark", icon: "theme", keys: ["l"], run: switchTheme },
    { label: "Keyboard", icon: "keys", keys: ["?"], run: () => showKeys(commands(app)) },
  ];
  return all.filter(({ run }) => run);
}

/** @param {App} app */
export function menu(app) {
  const list = h("div", { class: "menu", id: "menu", popover: "auto" });
  for (const { label, icon: name, keys, run } of commands(app)) {
    const key = h("kbd", { "aria-hidden": "true" }, keys?.[0]);
    const choose = () => {
      list.hidePopover();
      if (run) inTurn(app, run);
    };
    list.append(button([icon(name), h("span", {}, label), key], choose));
  }
  const attributes = {
    type: "button",
    class: "plain",
    popovertarget: "menu",
    "aria-label": "Menu",
  };
  return [h("button", attributes, icon("menu")), list];
}

export function applyTheme() {
  document.documentElement.style.colorScheme = settings().theme ?? "";
}

/**
 * Switching back to the system's theme clears the setting, so the page follows the system again.
 */
function switchTheme() {
  const other = matchMedia("(prefers-color-scheme: dark)").matches ? "light" : "dark";
  changeSettings({ theme: settings().theme === other ? undefined : other });
  applyTheme();
}
