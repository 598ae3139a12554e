#!/usr/bin/env python3
"""Analyses an OBF file that lists every move's exact score, and prints how near the engine came.

Usage: scripts/accuracy.py target/release/outflank hard-30.obf --movetime 0.3 --threads 1
"""

import json
import re
import statistics
import subprocess
import sys
from pathlib import Path


def exact_scores(line: str) -> dict[str, int]:
    moves = re.findall(r"([A-Ha-h][1-8]): *([+-]?\d+)", line)
    return {square.lower(): int(score) for square, score in moves}


def main() -> None:
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    binary, problems, *options = sys.argv[1:]
    lines = Path(problems).read_text().splitlines()
    truths = [scores for line in lines if (scores := exact_scores(line))]
    command = [binary, "analyze", "--json", problems, *options]
    output = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True)
    rows = [json.loads(line) for line in output.stdout.splitlines()]

    losses, errors = [], []
    for truth, row in zip(truths, rows, strict=True):
        best = max(truth.values())
        losses.append(best - truth[row["move"]])
        errors.append(abs(best - row["score"]))
    print(f"positions         {len(rows)}")
    print(f"a best move       {losses.count(0) / len(rows):.1%}")
    print(f"mean loss         {statistics.mean(losses):.2f} discs")
    print(f"mean score error  {statistics.mean(errors):.2f} discs")
    print(f"mean time         {statistics.mean(r['seconds'] for r in rows):.3f} s")


if __name__ == "__main__":
    main()
