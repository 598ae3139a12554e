#!/usr/bin/env bash
# Lints and tests the npm package and both builds of the board, once scripts/build_web.sh has built them.
# usage: OUTFLANK_BINARY=PROGRAM OUTFLANK_DATA=FOLDER scripts/test_web.sh
#
# It needs Node, and Chromium, which is fastest as chromium-headless-shell.
set -euo pipefail
cd "$(dirname "$0")/.."

web/node_modules/.bin/biome ci --error-on-warnings
web/node_modules/.bin/tsc --project web

size=$(find target/dist/board -type f -exec gzip --best --stdout {} + | wc -c)
echo "the static board has $size bytes, gzipped"
((size <= 9500000))

user=$(mktemp -d)
trap 'rm -r "$user"' EXIT
cp bindings/wasm/test/* "$user"
echo '{ "type": "module" }' >"$user/package.json"
npm install --silent --offline --no-audit --prefix "$user" target/dist/outflank-*.tgz
(cd "$user" && node --test-reporter spec package.test.js)
node --test-reporter spec web/test/bundlers.js "$user"

node --test --test-reporter spec --test-concurrency 1 web/test/*.test.js
