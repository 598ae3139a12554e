#!/usr/bin/env bash
# Checks the C library's header, and runs its tests and examples under valgrind and from Python.
# usage: OUTFLANK_DATA=FOLDER scripts/test_c.sh
#
# It needs cbindgen 0.29, which is Debian's cbindgen-web.
# If the header differs from what the source gives, it prints the patch.
set -euo pipefail
cd "$(dirname "$0")/.."

package=bindings/c
library=$PWD/target/debug
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

cbindgen $package/src/lib.rs --config $package/cbindgen.toml |
    diff --unified $package/include/outflank.h -
c++ -fsyntax-only -Wall -Wextra -Werror -pedantic -x c++ $package/include/outflank.h

# With the main package and its tests, so that all that `cargo test` has built is shared.
both=(--locked --package outflank --package outflank-c)
cargo clippy "${both[@]}" --all-targets -- --deny warnings
cargo build "${both[@]}" --lib --tests
cargo test "${both[@]}" --lib a_panic_becomes_a_status

cc=(cc -std=c99 -Wall -Wextra -Werror -pedantic -I "$package/include")
for program in tests/api examples/solve; do
    "${cc[@]}" $package/$program.c -L "$library" -Wl,-rpath,"$library" -loutflank_c -o "$scratch/${program#*/}"
done
"${cc[@]}" $package/examples/play.c "$library/liboutflank_c.a" -lm -o "$scratch/play"

# The built-in weights last as long as the process, so only what is unreachable is a leak.
valgrind=(valgrind --quiet --error-exitcode=1 --suppressions="$package/tests/valgrind.supp" --leak-check=full
    --show-leak-kinds=definite --errors-for-leak-kinds=definite)
problems=$OUTFLANK_DATA/problems/fforum-1-19.obf
"${valgrind[@]}" "$scratch/api"
head -n 1 "$problems" | "${valgrind[@]}" "$scratch/solve" | grep --line-regexp 18
scores=$(awk -F '[:;]' '{ print $3 + 0 }' "$problems")
"$scratch/solve" <"$problems" | diff - <(echo "$scores")
"$scratch/play" | grep --extended-regexp '^\[Result "[0-9]+-[0-9]+"\]'
python3 $package/tests/from_python.py "$library/liboutflank_c.so"
