#!/usr/bin/env bash
# Installs the last commit as users do, from its git URL, and checks that the packaged crate
# compiles. The binary must play from an empty, read-only folder, also on a processor without AVX2.
# It needs Debian's qemu-user, and leaves the binary in target/installed/bin.
set -euo pipefail
cd "$(dirname "$0")/.."

installed=$PWD/target/installed
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export CARGO_TARGET_DIR=$PWD/target

# Cargo would take its build of an earlier commit for this one's.
cargo clean --locked --release --package outflank
cargo install --locked --force --root "$installed" --git "file://$PWD"

git clone --quiet . "$scratch/clone"
(cd "$scratch/clone" && cargo package --locked --no-verify --target-dir "$scratch")
size=$(wc -c <"$(echo "$scratch"/package/*.crate)")
echo "the crate has $size bytes"
((size < 10000000))
tar --extract --file "$scratch"/package/*.crate --directory "$scratch"
cargo check --locked --manifest-path "$scratch"/outflank-*/Cargo.toml

# Root may write anywhere, so it plays as someone else.
user=()
[[ $EUID != 0 ]] || user=(setpriv --reuid 65534 --regid 65534 --clear-groups)
chmod 755 "$scratch"
mkdir --mode 555 "$scratch/empty"
cd "$scratch/empty"

# The book, the network and the solver all have their say in a whole game.
game() {
    for _ in {1..40}; do printf 'genmove black\ngenmove white\n'; done |
        cat - <(echo final_score) | "${user[@]}" env -i "$@" --depth 8 --seed 1
}

emulator=("$(command -v qemu-x86_64)" -cpu qemu64)
install -m 755 "$installed/bin/outflank" "$scratch/program"
"${emulator[@]}" "$scratch/program" --version | grep portable
native=$(game "$scratch/program")
emulated=$(game "${emulator[@]}" "$scratch/program")
tail -n 1 <<<"$native" | grep --extended-regexp '^= ([BW]\+[0-9]+|0)$'
diff <(echo "$native") <(echo "$emulated")
