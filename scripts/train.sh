#!/usr/bin/env bash
# The recipe of the built-in weights. Each round generates games with the best weights so far, fits
# the last weights further to all the data, fits their policy and sigma, and keeps them if they win a match.
#
# Usage: scripts/train.sh FOLDER [FIRST_WEIGHTS [PERCENT]]
#
# FIRST_WEIGHTS defaults to the built-in ones. PERCENT scales the games, to try the script out. Run
# it again to continue after a stop. The result is FOLDER/weights.bin.
# OUTFLANK names the program (default: target/release/outflank).
set -euo pipefail

folder=${1:?usage: scripts/train.sh FOLDER [FIRST_WEIGHTS [PERCENT]]}
project=$(dirname "$0")/..
best=${2:-$project/assets/weights.bin}
last=$best
percent=${3:-100}
outflank=${OUTFLANK:-$project/target/release/outflank}

# The shards that each round adds.
rounds=(450 910 340)
data=$folder/data

# An engine's command, with each path quoted as one word.
engine() {
    printf 'cmd=%q --no-book --weights %q' "$outflank" "$1"
}

for round in "${!rounds[@]}"; do
    weights=$folder/weights-$round.bin
    echo "round $round"
    if [[ ! -f $weights ]]; then
        "$outflank" train generate --weights "$best" --out "$data" --seed "$round" --shards "${rounds[round]}" \
            --games $((40 * percent)) --depth 4 --solve-from 12 --carry 60
        [[ -f $weights.fitted ]] || "$outflank" train fit "$data" --from "$last" \
            --shape "$project/assets/shape.txt" --epochs 1 --buffer 500 --out "$weights.fitted"
        [[ -f $weights.guided ]] || "$outflank" train policy "$data" --positions $((300000 * percent)) \
            --weights "$weights.fitted" --out "$weights.guided"
        "$outflank" train calibrate "$data" --positions $((30 * percent)) --solve-from 22 \
            --weights "$weights.guided" --out "$weights"
    fi
    last=$weights
    standings=$("$outflank" match --json --games $((8 * percent)) --tc 0.1 --out "$folder/match-$round.ggf" \
        --engine "$(engine "$weights")" name=new --engine "$(engine "$best")" name=old | tail -n 1)
    echo "$standings"
    # The winner stands first in that field.
    standings=${standings#*\"standings\"}
    if [[ ${standings%%\"old\"*} == *\"new\"* ]]; then
        best=$weights
    fi
done
cp "$best" "$folder/weights.bin"
