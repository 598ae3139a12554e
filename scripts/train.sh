#!/usr/bin/env bash
# The recipe of the built-in weights. Each round generates games with the best weights so far, fits
# the last weights further to the data, fits their policy and sigma, and keeps them if they win a match.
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

# A round's shards of shallow games with their depth and carry, its shards of deep games, the epochs
# and rate of its fit, and its folder of data. The last leaves out the labels of the weaker networks.
rounds=(
    "  0 2 50  230  1  100  early"
    " 90 2 50   86  3  100  early"
    "214 2 50  163  3   80  early"
    "640 3 55  642  2   60  late"
)

# Takes a seed, the shards, the games in each, the depth, exact from, and the carry.
generate() {
    "$outflank" train generate --weights "$best" --out "$data" --seed "$1" --shards "$2" \
        --games $(($3 * percent / 100)) --depth "$4" --solve-from "$5" --carry "$6"
}

# An engine's command, with each path quoted as one word.
engine() {
    printf 'cmd=%q --no-book --weights %q' "$outflank" "$1"
}

for round in "${!rounds[@]}"; do
    read -r shallow_shards depth carry deep_shards epochs rate data <<<"${rounds[round]}"
    data=$folder/$data
    weights=$folder/weights-$round.bin
    echo "round $round"
    if [[ ! -f $weights ]]; then
        ((shallow_shards == 0)) || generate $((2 * round)) "$shallow_shards" 8000 "$depth" 11 "$carry"
        generate $((2 * round + 1)) "$deep_shards" 2000 4 12 60
        [[ -f $weights.fitted ]] || "$outflank" train fit "$data" --from "$last" \
            --shape "$project/assets/shape.txt" --epochs "$epochs" --rate "$rate" --buffer 2000 \
            --out "$weights.fitted"
        [[ -f $weights.guided ]] || "$outflank" train policy "$data" --positions $((300000 * percent)) \
            --weights "$weights.fitted" --out "$weights.guided"
        "$outflank" train calibrate "$data" --positions $((20 * percent)) \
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
