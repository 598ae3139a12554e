#!/usr/bin/env bash
# Builds, lints and tests the npm package and both builds of the board.
# usage: OUTFLANK_BINARY=PROGRAM OUTFLANK_DATA=FOLDER scripts/test_web.sh
#
# It needs what scripts/build_web.sh does, and Chromium, which is fastest as chromium-headless-shell.
set -euo pipefail
shopt -s extglob
cd "$(dirname "$0")/.."

npm ci --silent --prefix web

# The build ends on one core, so the tests that do not need it run beside it.
scripts/build_web.sh &
building=$!
trap wait EXIT
node --test --test-reporter spec --test-concurrency 1 web/test/!(static).test.js
wait "$building"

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

node --test-reporter spec web/test/static.test.js
