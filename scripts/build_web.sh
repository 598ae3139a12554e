#!/usr/bin/env bash
# Builds the npm package, target/dist/outflank-VERSION.tgz, and the static board, target/dist/board/.
# usage: scripts/build_web.sh
#
# It needs Node and `rustup target add wasm32-unknown-unknown`.
set -euo pipefail
cd "$(dirname "$0")/.."

dist=$PWD/target/dist
site=$dist/board
package=bindings/wasm
export CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS="-C target-feature=+simd128"

module=${CARGO_TARGET_DIR:-target}/wasm32-unknown-unknown/release/outflank_wasm.wasm
rm -rf "$package/js/generated" "$package/types" "$site"
for part in rules engine; do
    cargo build --locked --release --package outflank-wasm --target wasm32-unknown-unknown \
        --no-default-features --features $part
    scripts/wasm_bindgen.sh web "$module" "$package/js/generated" $part
done
node "$package/pack.js"

[[ -d web/node_modules ]] || npm ci --silent --prefix web
web/node_modules/.bin/tsc --project "$package"
cp "$package/js/messages.d.ts" "$package/types"
cp LICENSE-* "$package"
mkdir -p "$site"
(cd "$package" && npm pack --silent --pack-destination "$dist")

cp -R web/src web/static/{download.css,index.html,main.js} "$package/js" LICENSE-* "$site"
cd "$site"
rm -r src/watch
find . \( -name '*.d.ts' -o -name '*.jsx' -o -name 'node*.js' -o -name 'served.js' -o -name 'stored*.js' -o -name 'socket.js' \) -delete
mapfile -t files < <(find . -type f | sort)
{
    echo "const VERSION = \"$(cat "${files[@]}" | cksum | cut -d ' ' -f 1)\";"
    echo "const FILES = [\"./\"$(printf ', "%s"' "${files[@]}")];"
    cat "$OLDPWD/web/static/offline.js"
} >offline.js
