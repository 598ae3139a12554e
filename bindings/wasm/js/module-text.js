// Bytes as ASCII. Base64 breaks byte alignment, and so gzips a third worse than this. A byte is the
// character `FIRST + byte % BASE`, after a prefix for `byte / BASE` if that is not 0.

const FIRST = "#".charCodeAt(0);
const BASE = 86;
const PREFIX = FIRST + BASE - 1;

/** @param {Uint8Array} bytes */
export function encode(bytes) {
  const spell = (/** @type {number} */ byte) =>
    (byte < BASE ? "" : String.fromCharCode(PREFIX + Math.floor(byte / BASE))) +
    String.fromCharCode(FIRST + (byte % BASE));
  return Array.from(bytes, spell).join("");
}

/** @param {string} text */
export function decode(text) {
  const bytes = new Uint8Array(text.length);
  let length = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code > PREFIX) bytes[length] = (code - PREFIX) * BASE;
    else bytes[length++] += code - FIRST;
  }
  return bytes.subarray(0, length);
}
