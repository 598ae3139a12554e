#!/usr/bin/env bash
# Builds repertoires of 300 positions from WTHOR up to a year, and gives their coverage of later years.
# usage: OUTFLANK_BINARY=PROGRAM scripts/coverage.sh WTHOR_FOLDER LAST_YEAR FIRST_JUDGED LAST_JUDGED [COLOR]
set -euo pipefail

games=("$1"/WTH_*.wtb)
outflank=${OUTFLANK_BINARY:-outflank}
file=$(mktemp)
trap 'rm "$file"' EXIT

for options in "--margin 2" "--most-played --margin 2" "--most-played --margin 128"; do
    # shellcheck disable=SC2086
    "$outflank" repertoire build --color "${5:-black}" --positions 300 --moves 14 --threads 1 $options \
        --until "$2" --known "${games[@]}" >"$file"
    echo "$options: $("$outflank" repertoire gaps "$file" --moves 14 --json --threads 1 \
        --since "$3" --until "$4" --known "${games[@]}" | grep -oE '"(positions|coverage|unknown)":[0-9.]+' | xargs)"
done
