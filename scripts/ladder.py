#!/usr/bin/env python3
"""Measure the steps between the levels, and what the book is worth, with `outflank match`.

Prints a Markdown table, and exits with 1 if a step is smaller than promised. Run it again to
continue: the games are kept, in a folder named after the binary's contents.
"""

import argparse
import hashlib
import json
import os
import shlex
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

START = "-" * 27 + "OX------XO" + "-" * 27 + " X"
TOP_LEVEL = 10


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


def play(step: Step, args: argparse.Namespace, folder: Path) -> tuple[float, float | None]:
    """Return the stronger side's share of the points, and its lead in Elo if that is finite."""
    command = [str(args.binary), "match", "--json", "--games", str(args.games)]
    command += ["--concurrency", str(args.concurrency), "--out", str(folder / f"{step.name}.ggf")]
    if step == BOOK:
        (folder / "start.obf").write_text(START + "\n")
        command += ["--openings", str(folder / "start.obf"), "--tc", args.book_tc]
        options = {step.stronger: "", step.weaker: "--no-book"}
    else:
        options = {name: f"--level {name} --movetime 0.1" for name in (step.stronger, step.weaker)}
    for name, flags in options.items():
        command += ["--engine", f"cmd={shlex.quote(str(args.binary))} {flags}", f"name={name}"]
    output = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    standings = json.loads(output.splitlines()[-1])["standings"]
    if any(row["forfeits"] for row in standings):
        sys.exit(f"{step.name}: games were forfeited; see {folder}")
    stronger = next(row for row in standings if row["name"] == step.stronger)
    return stronger["score"], stronger["elo"]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("steps", nargs="*", help=f"any of {', '.join(STEPS)} (default: all)")
    parser.add_argument("--binary", type=Path, default=Path("target/release/outflank"))
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--book-tc", default="1+0.02", help="the clock of the book's match")
    parser.add_argument("--concurrency", type=int, default=os.cpu_count() or 1)
    parser.add_argument("--out", type=Path, default=Path("target/ladder"))
    args = parser.parse_args()
    if unknown := set(args.steps) - set(STEPS):
        parser.error(f"no such step: {', '.join(sorted(unknown))}")
    if not args.binary.is_file():
        parser.error(f"{args.binary} is missing: run `cargo build --release`")
    args.binary = args.binary.resolve()
    folder = args.out / hashlib.sha256(args.binary.read_bytes()).hexdigest()[:12]
    folder.mkdir(parents=True, exist_ok=True)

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
