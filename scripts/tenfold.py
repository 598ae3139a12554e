#!/usr/bin/env python3
"""Runs each command on an input of its usual size and on one ten times as large, under a cap of
1 GB, and prints a Markdown table of the times and the peak memory. It fails if a command does.
It needs Linux and GNU time.

The inputs are made from the given games, which are repeated as often as needed.
"""

import argparse
import itertools
import os
import random
import shlex
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

CAP_KB = 1_000_000
# About as many as WTHOR has, whose names are in a file of their own.
PLAYERS = 4_000
QUICK_REVIEW = "--depth 1 --exact 4"
ENGINE = "--engine cmd=\"'$binary' --no-book --hash 1 --depth 1\""


@dataclass(frozen=True)
class Case:
    """A command that reads `count` lines of one kind from stdin, or from the file `input`. Its
    arguments may use the shell's variables `count` and `binary`. `before` makes its other input."""

    arguments: str
    kind: str
    count: int
    before: str = "--version"


CASES = [
    Case("convert --to json", "games", 50_000),
    Case("convert --every-position --unique --to csv", "games", 13_000),
    Case("solve --json", "endgames", 2_000),
    Case("analyze --depth 4", "games", 3_000),
    Case(f"review {QUICK_REVIEW} --html page.html", "games", 400),
    Case(f"review {QUICK_REVIEW} --to pgn", "games", 400),
    Case(f"report {QUICK_REVIEW} --color black --cache reviews --html page.html", "games", 400),
    Case(f"puzzles {QUICK_REVIEW} --no-cache", "games", 400),
    Case("explore input", "games", 137_000),
    Case("ratings --html page.html", "named games", 137_000),
    Case("repertoire build --color black --known input", "games", 137_000),
    Case("repertoire gaps black.txt --color black --known input", "games", 137_000),
    Case("repertoire check black.txt input --color black", "games", 137_000),
    Case("book export --to outflank --size 100000 --games input", "games", 137_000),
    Case(f"tune {ENGINE} --parameters table.txt --out runs --games $count", "games", 5_000),
    Case(f"match {ENGINE} {ENGINE} --watch --no-open --games $count", "games", 1_000),
    Case(
        "train policy data --positions $((count * 40)) --out weights",
        "games",
        20_000,
        before="train generate --depth 1 --solve-from 4 --shards $((count / 2000)) --out data",
    ),
    Case("", "GTP commands", 90_000),
    Case("--hash 1", "NBoard commands", 90_000),
    Case("edax -q -l 1 -n 1 -ponder off", "console commands", 90_000),
    Case("edax -l 6 -n 1 -solve input", "endgames", 2_000),
    Case("edax -cassio -n 1", "Cassio commands", 2_000),
]


def inputs(binary: Path, files: list[Path]) -> dict[str, list[str]]:
    def convert(*options: str) -> list[str]:
        command: list[str | Path] = [binary, "convert", *files, *options]
        return subprocess.check_output(command, text=True).splitlines()

    games, rng = convert("--to", "ggf"), random.Random(1)
    names = (";PB[{}]PW[{}]".format(*rng.sample(range(PLAYERS), 2)) for _ in games)
    endgames = convert("--every-position", "--empties", "12", "--to", "obf")
    search = "ENGINE-PROTOCOL endgame-search {} -64 64 100"
    return {
        "games": games,
        "named games": [game.replace(";", tags, 1) for game, tags in zip(games, names)],
        "endgames": endgames,
        "GTP commands": ["clear_board", "play b f5", "undo"],
        "NBoard commands": ["nboard 2", "set game (;GM[Othello];)", "move f5", "ping 1"],
        "console commands": ["init", "play f5d6", "go"],
        "Cassio commands": [search.format(line.split(";")[0]) for line in endgames],
    }


def measure(binary: Path, case: Case, lines: list[str], count: int) -> tuple[float, int]:
    """The seconds and the peak megabytes."""
    with tempfile.TemporaryDirectory() as folder:
        with open(Path(folder, "input"), "w") as file:
            file.writelines(f"{line}\n" for line in itertools.islice(itertools.cycle(lines), count))
        Path(folder, "table.txt").write_text("depth, int, 1, 1, 2, 1\n")
        Path(folder, "black.txt").write_text("f5d6c3d3c4\nf5f6e6f4e3\n")
        # GNU time is a small parent, whose memory does not count towards the peak.
        command = f'/usr/bin/time -o peak -f %M "$binary" {case.arguments}'
        variables = f"count={count} binary={shlex.quote(str(binary))}"
        before = f'{variables}; "$binary" {case.before} >{os.devnull}'
        subprocess.run(before, shell=True, cwd=folder, check=True)
        started = time.monotonic()
        script = f"ulimit -v {CAP_KB}; {variables}; {command} <input >{os.devnull}"
        if subprocess.run(script, shell=True, cwd=folder, check=False).returncode:
            sys.exit(f"outflank {case.arguments} failed on {count:,} lines")
        return time.monotonic() - started, int(Path(folder, "peak").read_text()) // 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("games", type=Path, nargs="+")
    parser.add_argument("--only", default="", help="run the commands that begin with this")
    options = parser.parse_args()
    binary = options.binary.resolve()
    lines = inputs(binary, options.games)
    print("| `outflank` | Input | Seconds | Tenfold | Peak MB | Tenfold |\n" + "|---" * 6 + "|")
    for case in (case for case in CASES if case.arguments.startswith(options.only)):
        (seconds, peak), (long_seconds, long_peak) = (
            measure(binary, case, lines[case.kind], times * case.count) for times in (1, 10)
        )
        name = f"`{case.arguments}`" if case.arguments else ""
        figures = f"{seconds:.1f} | {long_seconds:.1f} | {peak} | {long_peak}"
        print(f"| {name} | {case.count:,} {case.kind} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
