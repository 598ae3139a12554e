#!/usr/bin/env python3
"""Times how promptly the engine starts, and how promptly it gives up each kind of search.

Usage: scripts/latency.py target/release/outflank [FLAG...]
"""

import random
import statistics
import subprocess
import sys
import time
from typing import NamedTuple

RUNS = 20
LONGEST_THOUGHT_SECONDS = 0.4
# 32 empty squares: a solve is soon deep in the endgame, and far from its end.
ENDGAME = "f5d6c3d3c4f4f6f3e3b4c5c6e6e2e7d2f1d7a3a4b3g6a5a2a1f2g5f7"


class Case(NamedTuple):
    name: str
    begin: str
    probe: str
    answer: str


CASES = [
    Case("first reply", "", "1 name", "=1"),
    Case("interrupt a move", "outflank-set depth 60\n1 genmove b", "# interrupt", "=1"),
    Case(
        "interrupt a solve",
        f"set_position {ENDGAME}\n1 outflank-solve",
        "# interrupt",
        "?1",
    ),
    Case(
        "command while pondering",
        "outflank-set ponder on\ntime_settings 0 0.01 1\ngenmove b",
        "1 name",
        "=1",
    ),
    Case("ping during hints", "nboard 2\nset depth 60\nhint 64", "ping 1", "pong 1"),
]


def milliseconds(command: list[str], case: Case) -> float:
    started = time.perf_counter()
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as engine:
        assert engine.stdin and engine.stdout
        if case.begin:
            print(case.begin, file=engine.stdin, flush=True)
            time.sleep(random.uniform(0.05, LONGEST_THOUGHT_SECONDS))
            started = time.perf_counter()
        print(case.probe, file=engine.stdin, flush=True)
        if not any(line.startswith(case.answer) for line in engine.stdout):
            sys.exit(f"{case.name}: the engine ended without an answer")
        elapsed = time.perf_counter() - started
        engine.communicate()
    return elapsed * 1000


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    command = [*sys.argv[1:], "--no-book"]
    print(f"{'':24}{'median ms':>10}{'worst ms':>10}")
    for case in CASES:
        times = [milliseconds(command, case) for _ in range(RUNS)]
        print(f"{case.name:24}{statistics.median(times):10.1f}{max(times):10.1f}")


if __name__ == "__main__":
    main()
