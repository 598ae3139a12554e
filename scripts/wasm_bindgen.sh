#!/usr/bin/env bash
# Writes the JavaScript glue of a WebAssembly module, with the wasm-bindgen of Cargo.lock.
# usage: scripts/wasm_bindgen.sh web|nodejs MODULE.wasm FOLDER NAME
set -euo pipefail
root=$(dirname "$0")/..

# It runs for seconds, so optimising it would cost more than it saves. In a target folder of its own,
# it waits for no other build.
CARGO_PROFILE_DEV_OPT_LEVEL=0 cargo run --locked --quiet --target-dir "$root/target/tools" \
    --manifest-path "$root/bindings/wasm/Cargo.toml" --example bindgen -- "$@"
