// The keyboard: a square's name plays it, and other keys run the panel's actions and the commands.

import { inTurn, perform, pick } from "./input.js";
import { commands } from "./menu.js";
import { studyActions } from "./study.js";

/** @import { App } from "../app.js" */

const TYPED_IN = "input:not([type=checkbox], [type=radio]), select, textarea, dialog";

/** @param {App} app */
export function listenToKeys(app) {
  let column = "";
  addEventListener("keydown", (event) => {
    const { target, ctrlKey, metaKey, altKey, defaultPrevented } = event;
    const own = event.key.startsWith("Arrow") ? `${TYPED_IN}, [type=radio]` : TYPED_IN;
    const isTyping = target instanceof Element && target.closest(own);
    if (!app.game || isTyping || ctrlKey || metaKey || altKey || defaultPrevented) return;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    if (key === "Shift") return;
    // On some keyboards, such as AZERTY, the digits' keys give other signs without Shift.
    const square = column + (/^Digit(\d)$/.exec(event.code)?.[1] ?? key);
    column = /^[a-h]$/.test(key) ? key : "";

    const tab = /^\d$/.test(key) && Object.keys(app.panels)[Number(key) - 1];
    if (/^[a-h][1-8]$/.test(square)) pick(app, square);
    else if (tab) inTurn(app, () => app.show(tab));
    else if (actionOf(app, key)) perform(app, () => actionOf(app, key));
    else return;
    event.preventDefault();
  });
}

/**
 * @param {App} app
 * @param {string} key
 */
function actionOf(app, key) {
  const isWalkable = !app.panel.scene().isOwn && app.tab !== "play";
  const actions = [...app.panel.actions(), ...(isWalkable ? studyActions(app) : [])];
  return [...actions, ...commands(app)].find(({ keys }) => keys?.includes(key));
}
