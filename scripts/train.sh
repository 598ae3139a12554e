#!/usr/bin/env bash
# Trains weights from nothing. Run it again to continue after a stop.
#
# Usage: scripts/train.sh FOLDER [GAMES_PER_SHARD]
#
# The result is FOLDER/weights.bin. OUTFLANK names the program (default: target/release/outflank).
set -euo pipefail

folder=${1:?usage: scripts/train.sh FOLDER [GAMES_PER_SHARD]}
games=${2:-2000}
outflank=${OUTFLANK:-target/release/outflank}

# Each round plays with the weights of the one before, and is fitted together with the rounds just
# before it. The early ones are small: they only carry exact results back towards the opening.
#  shards  depth  solve-from  carry  rounds fitted  epochs
rounds=(
    "   8      1          10    100              1       2"
    "  12      2          11     90              1       3"
    "  12      2          11     90              1       3"
    "  16      2          11     90              2       3"
    "  16      3          12     90              2       3"
    "  16      4          13     95              2       3"
    "  20      4          12     90              3       2"
    "  20      4          12     90              3       2"
    "  20      4          12     90              3       2"
    " 120      4          13     80              2       2"
    " 250      4          13     70              2       2"
    " 160      6          14     70              3       6"
)

player=(--untrained)
for round in "${!rounds[@]}"; do
    read -r shards depth solve_from carry fitted epochs <<<"${rounds[round]}"
    weights=$folder/weights-$round.bin
    if [[ ! -f $weights ]]; then
        echo "round $round"
        "$outflank" train generate "${player[@]}" --out "$folder/data-$round" --seed "$round" \
            --shards "$shards" --games "$games" --depth "$depth" --solve-from "$solve_from" \
            --carry "$carry"
        data=()
        for ((earlier = round - fitted + 1; earlier <= round; earlier++)); do
            data+=("$folder/data-$earlier")
        done
        "$outflank" train fit "${data[@]}" --epochs "$epochs" --out "$folder/uncalibrated.bin"
        # Self-play needs only rough margins; the last weights get the full calibration.
        effort=(--positions 600 --depth 8 --solve-from 18)
        ((round < ${#rounds[@]} - 1)) || effort=(--positions $((2 * games)))
        "$outflank" train calibrate "$folder/data-$round" "${effort[@]}" \
            --weights "$folder/uncalibrated.bin" --out "$weights"
    fi
    player=(--weights "$weights")
done
cp "$weights" "$folder/weights.bin"
