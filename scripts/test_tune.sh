#!/usr/bin/env bash
# Runs a build with the feature `tune`: a parameter that is set must change the search, and SPSA must
# play with outflank's own table. It replaces target/debug/outflank.
set -euo pipefail
cd "$(dirname "$0")/.."

# The searches are tiny, so optimising would cost more than it saves.
cargo build --locked --features tune --config profile.dev.package.outflank.opt-level=0
outflank=target/debug/outflank
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

analysis() {
    printf '%s\n' "$@" 'set_position f5d6c3d3c4f4f6f3' 'outflank-analyze 3' | $outflank --no-book --depth 6 |
        grep --extended-regexp '[A-H][1-8] '
}
usual=$(analysis)
[[ $(analysis 'outflank-set blend_depth_1 16') != "$usual" ]]
[[ $(analysis) == "$usual" ]]

$outflank tune --engine cmd="$outflank --no-book --depth 2 --hash 1" --games 8 --out "$scratch/runs" >"$scratch/tuned"
$outflank tune --list >"$scratch/table"
diff <(cut -d , -f 1 "$scratch/tuned") <(cut -d , -f 1 "$scratch/table")
[[ $(<"$scratch/tuned") != $(<"$scratch/table") ]]
