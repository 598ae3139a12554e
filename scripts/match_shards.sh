#!/usr/bin/env bash
# Plays a match in shards with GNU parallel, then merges them into one result.
set -euo pipefail

usage() {
    cat >&2 <<'END'
usage: match_shards.sh SHARDS FOLDER [PARALLEL_OPTION...] -- MATCH_OPTION...

Each shard keeps its games in FOLDER, and the same command continues those that are unfinished.
Options such as --jobs, --retries and --sshlogin go to GNU parallel.
OUTFLANK names the program, if it is not `outflank` on the PATH.
END
    exit 2
}

[[ $# -ge 4 && $1 =~ ^[1-9][0-9]*$ ]] || usage
shards=$1 folder=$2 outflank=${OUTFLANK:-outflank}
shift 2

part="$folder/part-{}-of-$shards.ggf"
spread=() transfer=()
while [[ $# -gt 0 && $1 != -- ]]; do
    # A shard's file goes with it and comes back, so any host can continue any shard.
    [[ $1 != -S* && $1 != --sshlogin* && $1 != --slf* ]] ||
        transfer=(--transferfile "$part" --return "$part")
    spread+=("$1")
    shift
done
[[ $# -ge 2 ]] || usage
shift

mkdir -p -- "$folder"
report=(--report)
for shard in $(seq "$shards"); do
    file="$folder/part-$shard-of-$shards.ggf"
    touch -- "$file"
    report+=("$file")
done
for option in "$@"; do
    [[ $option != --json ]] || report+=(--json)
done

# Parallel hands its command to a shell. %q keeps each word as it is, braces included.
play="exec $(printf '%q ' "$outflank" match "$@")"
play+="--shard {}/$shards --out $(printf %q "$folder")/part-{}-of-$shards.ggf >/dev/null"
if ! seq "$shards" | PARALLEL_SHELL=$BASH parallel --line-buffer \
    ${spread[@]+"${spread[@]}"} ${transfer[@]+"${transfer[@]}"} "$play"; then
    echo "match_shards.sh: not every shard finished; the same command continues them" >&2
    exit 1
fi
exec "$outflank" match "${report[@]}"
