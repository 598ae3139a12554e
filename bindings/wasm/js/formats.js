import { asGame, Game } from "./game.js";
import { ask } from "./runtime.js";

/** @import { GameJSON, GameLike } from "./game.js" */
/** @import { Details, Format } from "./messages.js" */

/** @typedef {Details & { game: Game }} Record  A game, with what its file says about it. */

/** @typedef {GameLike | (Details & { game: Game | GameJSON })} RecordLike */
/** @typedef {Uint8Array | ArrayBuffer} Bytes */

/**
 * @typedef {object} ReadOptions
 * @property {{ [file: string]: Bytes }} [names]  `WTHOR.JOU` and `WTHOR.TRN`, for a WTHOR file.
 * @property {(error: Error) => void} [onError]  Gets each refused record. Without it, one throws.
 */

/**
 * The records of a file's bytes, in any supported format and encoding, gzipped or zipped.
 * @param {Bytes} file
 * @param {ReadOptions} options
 * @returns {Generator<Record, void>}
 */
export function* read(file, { onError, names = {} } = {}) {
  const lists = Object.entries(names).map(([name, list]) => [name, base64(list)]);
  for (const outcome of ask("read", { data: base64(file), names: Object.fromEntries(lists) })) {
    if ("record" in outcome) {
      const { start, moves, ...details } = outcome.record;
      yield { game: new Game(`${start ?? ""} ${moves}`), ...details };
    } else if (onError) {
      onError(new Error(outcome.error));
    } else {
      throw new Error(outcome.error);
    }
  }
}

/**
 * The records of a text, in any supported format.
 * @param {string} text
 * @param {ReadOptions} [options]
 */
export function parse(text, options) {
  // The byte order mark overrides any encoding that the text names, as SGF's does.
  return read(new TextEncoder().encode(`\ufeff${text}`), options);
}

/**
 * @param {RecordLike} record
 * @param {Format} format
 */
export function write(record, format) {
  return ask("write", { record: asMessage(record), format });
}

/**
 * A game or a record, as a request has it.
 * @param {RecordLike} record
 */
export function asMessage(record) {
  const isRecord = typeof record === "object" && "game" in record;
  const { game, ...details } = isRecord ? record : { game: record };
  const { start, moves } = asGame(game);
  return { ...details, start, moves: moves.join(" ") };
}

/** @param {Bytes} file */
function base64(file) {
  if (!ArrayBuffer.isView(file) && !(file instanceof ArrayBuffer)) {
    throw new TypeError("read takes a file's bytes, and parse takes text");
  }
  const bytes = new Uint8Array(file);
  // A multiple of three, so that only the last part is padded.
  const PART = 3 << 12;
  let text = "";
  for (let at = 0; at < bytes.length; at += PART) {
    text += btoa(String.fromCharCode(...bytes.subarray(at, at + PART)));
  }
  return text;
}
