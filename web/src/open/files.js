// Takes in what is pasted, dropped or chosen: games in any format, a link, or a backup.

import { openListed } from "../dialogs/game-lists.js";
import { newId, toRecord } from "../game/saved.js";
import { isBackup, restore } from "../storage/backup.js";
import { closeDialog } from "../ui/forms.js";
import { counted } from "../ui/words.js";
import { fieldsOfLink, visitLink } from "./link.js";

/** @import { App } from "../app.js" */
/** @import { Jobs } from "../types.js" */

/** The most bytes whose Base64 fits in one message to the server. */
const MOST_BYTES = 24 << 20;

/**
 * Lets files be dropped, and text be pasted, anywhere on the page.
 * @param {App} app
 */
export function acceptFiles(app) {
  const take = (/** @type {Event} */ event, /** @type {DataTransfer | null} */ data) => {
    const text = data?.getData("text");
    // Office programs copy a picture of the text along with it.
    const files = [...(data?.files ?? [])].filter((it) => !(text && it.type.startsWith("image/")));
    const isTyped = event.target instanceof Element && event.target.closest("input, textarea");
    if (files.length === 0 && (isTyped || !text)) return;
    event.preventDefault();
    if (files.length > 0) openFiles(app, files);
    else openText(app, text ?? "");
  };
  addEventListener("paste", (event) => take(event, event.clipboardData));
  addEventListener("drop", (event) => take(event, event.dataTransfer));
  addEventListener("dragover", (event) => event.preventDefault());
}

/** @param {App} app */
export function chooseFiles(app) {
  const chooser = Object.assign(document.createElement("input"), { type: "file", multiple: true });
  chooser.onchange = () => chooser.files?.length && openFiles(app, [...chooser.files]);
  chooser.click();
}

/**
 * @param {App} app
 * @param {string} text
 */
export async function openText(app, text) {
  const link = fieldsOfLink(text);
  // The byte order mark overrides an encoding that the text names.
  if (!link) return openFiles(app, [new File(["\ufeff", text], "Pasted text")]);
  try {
    await visitLink(app, link, "push");
    closeDialog();
  } catch (error) {
    app.notices.fail(error, "This link cannot be opened: ");
  }
}

/**
 * Opens the saved games that have moves, oldest first, as if they were one file.
 * @param {App} app
 */
export async function openSavedGames(app) {
  const { games } = await app.store.latest(Number.POSITIVE_INFINITY, (it) => it.game.moves !== "");
  if (games.length === 0) throw new Error("No saved game has moves yet.");
  const records = games.reverse().map(toRecord);
  await openCollection(app, { name: "Games saved in this browser", records });
}

/**
 * Gives the engine the files that this tab had open before a reload. Later jobs wait behind them.
 * @param {App} app
 */
export async function reopenFiles(app) {
  const files = app.view.state.files && (await app.store.files(app.view.state.files));
  if (files) app.engine.open(files);
}

/**
 * @param {App} app
 * @param {File[]} all
 */
async function openFiles(app, all) {
  const nameOf = (/** @type {File[]} */ files) =>
    files.length === 1 ? files[0].name : counted(files.length, "file");
  const areBackups = await Promise.all(all.map(isBackup));
  for (const file of all.filter((_, at) => areBackups[at])) await restoreBackup(app, file);
  const given = all.filter((_, at) => !areBackups[at]);
  if (given.length === 0) return;
  given.sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
  try {
    const files = await encodeFiles(given);
    if (await app.panel.takeFiles?.(files)) return;
    await openCollection(app, { name: nameOf(given), files });
  } catch (error) {
    app.notices.fail(error, `${nameOf(given)} cannot be opened: `);
  }
}

/**
 * Files as the engine takes them.
 * @param {File[]} files
 */
export async function encodeFiles(files) {
  if (files.reduce((sum, { size }) => sum + size, 0) > MOST_BYTES) {
    throw new Error("that is over 24 MB. Name the files after outflank board on the command line.");
  }
  return Promise.all(files.map(async (it) => ({ name: it.name, data: await base64(it) })));
}

/**
 * @param {App} app
 * @param {Jobs["open"][0]} files
 */
async function openCollection(app, files) {
  const listing = await app.engine.open(files);
  closeDialog();
  if (listing.isOpen) {
    const id = newId();
    app.view.resetFilters();
    app.look({ files: id });
    await app.store.keepFiles(id, files);
    if (!app.panel.isOfCollection) return app.onGamesAdded();
  } else {
    await openListed(app, listing.games[0]);
  }
  if (listing.refused) {
    app.notices.toast(`${counted(listing.refused, "record")} refused: ${listing.refusals[0]}`);
  }
}

/**
 * @param {App} app
 * @param {File} file
 */
async function restoreBackup(app, file) {
  try {
    app.notices.toast("Restoring the games…");
    const { added, known, training } = await restore(app.store, file);
    const trained = training && (await app.trainer.restore(training)) ? " Training too." : "";
    await app.onGamesAdded();
    const others = known > 0 ? ` ${counted(known, "game")} needed no restoring.` : "";
    app.notices.toast(`Restored ${counted(added, "game")}.${trained}${others}`);
  } catch (error) {
    app.notices.fail(error, `${file.name} cannot be restored: `);
  }
}

/**
 * @param {Blob} file
 * @returns {Promise<string>}
 */
function base64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split("base64,")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}
