// Puts the modules, the weights and the book into `js/generated`, in the forms that they ship in.

import { createHash } from "node:crypto";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { constants, deflateSync } from "node:zlib";
import { encode } from "./js/module-text.js";

const generated = (name) => new URL(`js/generated/${name}`, import.meta.url);
const asset = (name) => readFileSync(new URL(`../../assets/${name}.bin`, import.meta.url));

/** Takes a module from where wasm-bindgen left it. */
function take(name) {
  const bytes = readFileSync(generated(`${name}_bg.wasm`));
  for (const suffix of ["wasm", "wasm.d.ts"]) rmSync(generated(`${name}_bg.${suffix}`));
  return bytes;
}

/**
 * Deflates a file, since many hosts do not compress one this large. Returns its entry in `ASSETS`.
 */
function pack(key, bytes, strategy = constants.Z_DEFAULT_STRATEGY) {
  const packed = deflateSync(bytes, { level: 8, strategy });
  // With the hash in its name, no cache and no folder can give another release's file.
  const name = `${key}-${createHash("sha256").update(packed).digest("hex").slice(0, 8)}.bin`;
  writeFileSync(generated(name), packed);
  const url = `() => new URL("./${name}", import.meta.url)`;
  return `  ${key}: { name: "${name}", size: ${packed.length}, url: ${url} },\n`;
}

// As text inside a script, the rules need no request and no `await`, and every bundler takes them.
const text = JSON.stringify(encode(take("rules")));
writeFileSync(
  generated("rules-module.js"),
  `/** @type {string} */\nexport const TEXT = ${text};\n`,
);

const entries = [
  pack("engine", take("engine")),
  // The weights are small numbers, on which this strategy saves 6%.
  pack("weights", asset("weights"), constants.Z_FILTERED),
  pack("book", asset("book")),
];
writeFileSync(generated("assets.js"), `export const ASSETS = {\n${entries.join("")}};\n`);
