#!/usr/bin/env bash
# Runs the tests for another system, in an emulator on Debian. Rust must have the target.
# usage: scripts/test_cross.sh aarch64|windows [OPTION FOR CARGO TEST...]
#
#   aarch64  rustup target add aarch64-unknown-linux-gnu; apt install gcc-aarch64-linux-gnu qemu-user
#   windows  rustup target add x86_64-pc-windows-gnu; apt install gcc-mingw-w64-x86-64 wine
set -euo pipefail
cd "$(dirname "$0")/.."

case ${1-} in
aarch64)
    target=aarch64-unknown-linux-gnu
    emulator="qemu-aarch64 -L /usr/aarch64-linux-gnu"
    export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
    export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER=$emulator
    # A program that a test starts needs the emulator too.
    export OUTFLANK_BINARY=$PWD/target/$target/outflank
    mkdir -p "target/$target"
    printf '#!/bin/sh\nexec %s "%s" "$@"\n' "$emulator" "$PWD/target/$target/debug/outflank" >"$OUTFLANK_BINARY"
    chmod +x "$OUTFLANK_BINARY"
    # The first would measure the emulator's memory. The second limit the size of files, which stops
    # the emulator as it starts: it writes its /proc/self/maps to one.
    skipped=(--skip survival::memory --skip survival::disk)
    ;;
windows)
    target=x86_64-pc-windows-gnu
    export CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER=wine WINEDEBUG=-all
    skipped=()
    ;;
*)
    echo "usage: $0 aarch64|windows [OPTION FOR CARGO TEST...]" >&2
    exit 2
    ;;
esac
cargo test --locked --target "$target" --tests --no-fail-fast "${@:2}" -- "${skipped[@]}"
