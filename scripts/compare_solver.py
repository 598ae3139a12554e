#!/usr/bin/env python3
"""Solves OBF files with outflank and with a built Edax in turn, and prints a table of the times.

Each program's own count of its solving time is used, so neither pays for its start. Both get a
table of about the same size, and must agree on every score.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

# Edax's tables have 2^22 entries and take 113 MB.
EDAX_TABLE_BITS = 22
TABLE_MB = 113


class Run(NamedTuple):
    seconds: float
    nodes: int
    scores: list[int]


def output_of(command: list[str], folder: Path | None = None) -> str:
    done = subprocess.run(command, check=False, cwd=folder, capture_output=True, text=True)
    if done.returncode != 0:
        sys.exit(f"{command[0]} failed: {done.stderr.strip()}")
    return done.stdout


def run_outflank(binary: Path, problems: Path, threads: int) -> Run:
    options = f"solve --json --jobs 1 --threads {threads} --hash {TABLE_MB}".split()
    output = output_of([str(binary), *options, str(problems)])
    rows = [json.loads(line) for line in output.splitlines()]
    return Run(
        sum(row["seconds"] for row in rows),
        sum(row["nodes"] for row in rows),
        [row["score"] for row in rows],
    )


def run_edax(binary: Path, problems: Path, threads: int) -> Run:
    options = f"-n {threads} -h {EDAX_TABLE_BITS} -l 60 -book-usage off -solve".split()
    output = output_of([str(binary), *options, str(problems)], binary.parent)
    total = re.search(r"(\d+) nodes in +([\d:.]+)", output)
    if total is None:
        sys.exit(f"{binary} printed no total")
    parts = reversed(total[2].split(":"))
    seconds = sum(float(part) * 60**place for place, part in enumerate(parts))
    scores = re.findall(r"^ *\d+\| +\d+ +([+-]\d+)", output, re.MULTILINE)
    return Run(seconds, int(total[1]), [int(score) for score in scores])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("edax", type=Path, help="with its data/ folder beside it")
    parser.add_argument("problems", type=Path, nargs="+", help="OBF files")
    parser.add_argument("--binary", type=Path, default=Path("target/release/outflank"))
    parser.add_argument("--threads", type=int, nargs="+", default=[1, 2])
    parser.add_argument("--first", type=int, help="use only this many of each file")
    arguments = parser.parse_args()

    print("| Set | Threads | outflank, s | Edax, s | Ratio | Million nodes | Edax's |")
    print("|---|---|---|---|---|---|---|")
    for path in arguments.problems:
        lines = [line for line in path.read_text().splitlines() if ";" in line]
        with tempfile.TemporaryDirectory() as folder:
            chosen = Path(folder, "problems.obf")
            chosen.write_text("\n".join(lines[: arguments.first]) + "\n")
            for threads in arguments.threads:
                ours = run_outflank(arguments.binary.resolve(), chosen, threads)
                theirs = run_edax(arguments.edax.resolve(), chosen, threads)
                if ours.scores != theirs.scores:
                    sys.exit(f"the scores differ on {path}")
                print(
                    f"| {path.stem} | {threads} | {ours.seconds:.1f} "
                    f"| {theirs.seconds:.1f} | {ours.seconds / theirs.seconds:.2f} "
                    f"| {ours.nodes / 1e6:.0f} | {theirs.nodes / 1e6:.0f} |",
                    flush=True,
                )


if __name__ == "__main__":
    main()
