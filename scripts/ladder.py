#!/usr/bin/env python3
"""Measure the steps between the levels, and what the book is worth, with `outflank match`.

Prints a Markdown table, and exits with 1 if a step is smaller than promised. Run it again to
continue: the games are kept, in a folder named after the binary's contents.

With --list it prints the levels as one rating list instead, with each --engine placed on it.
"""

import argparse
import hashlib
import json
import os
import shlex
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

START = "-" * 27 + "OX------XO" + "-" * 27 + " X"
TOP_LEVEL = 10
ANCHOR = "level-1=0"
# Games against weaker levels than one that an engine beats by this score tell next to nothing.
OUTCLASSED = 0.9


@dataclass(frozen=True)
class Step:
    """Two settings of the engine, and the share of the points that the stronger must pass."""

    weaker: str
    stronger: str
    promised: float

    @property
    def name(self) -> str:
        return f"{self.weaker}-{self.stronger}"


LEVELS = [Step(str(level), str(level + 1), 0.65) for level in range(1, TOP_LEVEL)]
NAMED = [Step("easy", "medium", 0.75), Step("medium", "hard", 0.75), Step("hard", "max", 0.75)]
BOOK = Step("nobook", "book", 0.5)
STEPS = {step.name: step for step in [*LEVELS, *NAMED, BOOK]}


def level(name: str) -> str:
    """Return the flags of a level."""
    return f"--level {name} --movetime 0.1"


def outflank(name: str, flags: str, args: argparse.Namespace) -> list[str]:
    """Return the options that enter the binary in a match."""
    return ["--engine", f"cmd={shlex.quote(str(args.binary))} {flags}", f"name=level-{name}"]


def run(args: argparse.Namespace, *options: str) -> list[Any]:
    """Run a command of the binary, and return its rows."""
    command = [str(args.binary), *options, "--json"]
    output = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    return [json.loads(line) for line in output.splitlines()]


def match(args: argparse.Namespace, record: Path, games: int, options: list[str]) -> Any:
    """Play or continue a match, and return its standings."""
    common = ["--games", str(games), "--concurrency", str(args.concurrency), "--out", str(record)]
    standings = run(args, "match", *common, *options)[-1]["standings"]
    if any(row["forfeits"] for row in standings):
        sys.exit(f"games were forfeited; see {record}")
    return standings


def play(step: Step, args: argparse.Namespace, folder: Path) -> tuple[float, float | None]:
    """Return the stronger side's share of the points, and its lead in Elo if that is finite."""
    if step == BOOK:
        (folder / "start.obf").write_text(START + "\n")
        options = ["--openings", str(folder / "start.obf"), "--tc", args.book_tc]
        sides = {step.stronger: "", step.weaker: "--no-book"}
    else:
        options, sides = [], {name: level(name) for name in (step.stronger, step.weaker)}
    for name, flags in sides.items():
        options += outflank(name, flags, args)
    standings = match(args, folder / f"{step.name}.ggf", args.games, options)
    stronger = next(row for row in standings if row["name"] == f"level-{step.stronger}")
    return stronger["score"], stronger["elo"]


def place(settings: list[str], args: argparse.Namespace, folder: Path) -> Iterator[Path]:
    """Play an engine against the levels from the top down, and yield the records."""
    digest = hashlib.sha256(shlex.join(settings).encode()).hexdigest()[:12]
    for name in map(str, range(TOP_LEVEL, 0, -1)):
        record = folder / f"engine-{digest}-{name}.ggf"
        options = ["--engine", *settings, *outflank(name, level(name), args)]
        standings = match(args, record, args.engine_games, options)
        yield record
        if next(row for row in standings if row["name"] != f"level-{name}")["score"] >= OUTCLASSED:
            return


def print_list(args: argparse.Namespace, folder: Path) -> None:
    """Play the steps between the levels, place each other engine, and rate them all."""
    records = []
    for step in LEVELS:
        play(step, args, folder)
        records.append(folder / f"{step.name}.ggf")
    for settings in args.engine:
        records += place(settings, args, folder)
    print("| Engine | Elo | 95% interval | Games |\n|---|---|---|---|")
    for row in run(args, "ratings", "--anchor", ANCHOR, *map(str, records)):
        ends = (row["elo_low"], row["elo_high"])
        interval = " to ".join("unbounded" if end is None else f"{end:.0f}" for end in ends)
        print(f"| {row['name']} | {row['elo']:.0f} | {interval} | {row['games']} |")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("steps", nargs="*", help=f"any of {', '.join(STEPS)} (default: all)")
    parser.add_argument("--binary", type=Path, default=Path("target/release/outflank"))
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--book-tc", default="1+0.02", help="the clock of the book's match")
    parser.add_argument("--concurrency", type=int, default=os.cpu_count() or 1)
    parser.add_argument("--out", type=Path, default=Path("target/ladder"))
    parser.add_argument("--list", action="store_true", help="print a rating list of the levels")
    parser.add_argument(
        "--engine",
        nargs="+",
        action="append",
        default=[],
        metavar="KEY=VALUE",
        help="another engine for the list, as `outflank match` takes it; may be repeated",
    )
    parser.add_argument("--engine-games", type=int, default=40, help="its games with each level")
    args = parser.parse_args()
    if unknown := set(args.steps) - set(STEPS):
        parser.error(f"no such step: {', '.join(sorted(unknown))}")
    if not args.binary.is_file():
        parser.error(f"{args.binary} is missing: run `cargo build --release`")
    args.binary = args.binary.resolve()
    folder = args.out / hashlib.sha256(args.binary.read_bytes()).hexdigest()[:12]
    folder.mkdir(parents=True, exist_ok=True)
    if args.list or args.engine:
        print_list(args, folder)
        return 0

    print("| Stronger | Weaker | Score | Elo |\n|---|---|---|---|")
    short = []
    for step in (STEPS[name] for name in args.steps or STEPS):
        score, elo = play(step, args, folder)
        lead = "unbounded" if elo is None else f"{elo:+.0f}"
        print(f"| {step.stronger} | {step.weaker} | {score:.1%} | {lead} |", flush=True)
        if score <= step.promised:
            short.append(f"{step.name} is not above {step.promised:.0%}")
    sys.stderr.writelines(f"{complaint}\n" for complaint in short)
    return 1 if short else 0


if __name__ == "__main__":
    sys.exit(main())
