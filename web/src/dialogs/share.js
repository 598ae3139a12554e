// Copies or downloads the game, the position, a link or a picture.

import { picture } from "../board/picture.js";
import { addressOf, linkTo } from "../game/address.js";
import { endOf } from "../game/tree.js";
import { button, download, h } from "../ui/dom.js";
import { field, select, showDialog } from "../ui/forms.js";
import { situation } from "../ui/words.js";

/** @import { App } from "../app.js" */
/** @import { Format, GameRecord } from "../types.js" */

/** @type {[Format | "line", string][]} */
const FORMATS = [
  ["transcript", "The moves of the game"],
  ["line", "The moves of this line"],
  ["obf", "This position (OBF)"],
  ["ggf", "GGF, for NBoard"],
  ["sgf", "SGF, with variations and comments"],
  ["pgn", "PGN, with variations and comments"],
  ["json", "JSON"],
];

/**
 * @param {App} app
 * @param {Format | "line"} format
 */
async function write(app, format) {
  const { game, node, engine } = app;
  const { step, isOwn } = app.panel.scene();
  /** @type {GameRecord} */
  const position = { start: step.position, moves: "" };
  if (format === "obf") return engine.ask("write", { record: position, format });
  const record = isOwn ? position : game.record;
  if (format !== "transcript" && format !== "line") return engine.ask("write", { record, format });
  // A transcript needs no engine, so a game can be copied out even when there is none.
  return `${record.start ?? ""} ${format === "line" ? endOf(node).moves : record.moves}`.trim();
}

/** @param {App} app */
export async function showShare(app) {
  const { game, node, notices } = app;
  // A set-up, a lesson or a puzzle has a position of its own, and no game.
  const { step, isOwn } = app.panel.scene();
  const isOffered = (/** @type {(typeof FORMATS)[0]} */ [format]) =>
    format === "line" ? !isOwn && !game.isPlayed(node) : !app.isReadOnly || format === "transcript";
  const formats = select("Format", "format", FORMATS.filter(isOffered), "");
  const format = () => /** @type {Format | "line"} */ (formats.querySelector("select")?.value);
  const text = h("textarea", { readonly: true, rows: 4, "aria-label": "Record" });
  const preview = async () => {
    const chosen = format();
    Object.assign(text, { value: "", placeholder: "" });
    const shown = await write(app, chosen).then(
      (value) => ({ value }),
      ({ message }) => ({ placeholder: message }),
    );
    if (chosen === format()) Object.assign(text, shown);
  };
  formats.addEventListener("change", preview);
  await preview();

  const png = await picture(step, app.orientation, situation(step));
  const own = linkTo({ view: "analyse", start: step.position.replace(" ", "") });
  const link = h("input", { readonly: true, value: isOwn ? own : addressOf(app) });
  const copy = (/** @type {() => string | Blob} */ content) => async () => {
    const value = content();
    if (!value) throw new Error(text.placeholder || "There is nothing to copy.");
    if (!navigator.clipboard) throw new Error("Only a page served over HTTPS can copy.");
    if (typeof value === "string") await navigator.clipboard.writeText(value);
    else await navigator.clipboard.write([new ClipboardItem({ [value.type]: value })]);
    notices.toast("Copied.");
  };
  const save = async () => {
    const chosen = format();
    const extension = chosen === "transcript" || chosen === "line" ? "txt" : chosen;
    download(new Blob([await write(app, chosen)]), `game.${extension}`);
  };
  showDialog(
    "Copy or download",
    formats,
    text,
    h(
      "div",
      { class: "buttons" },
      button(
        "Copy",
        copy(() => text.value),
        { class: "primary" },
      ),
      button("Download", save),
    ),
    h(
      "div",
      { class: "joined" },
      field("Link to this position", link),
      button(
        "Copy link",
        copy(() => link.value),
      ),
    ),
    h(
      "div",
      { class: "buttons" },
      button(
        "Copy picture",
        copy(() => png),
      ),
      button("Download picture", () => download(png, "position.png")),
    ),
  );
}
