"""Times the batches, in processor time, and compares their analysis with the command's.

usage: python benchmark.py PROGRAM GAMES
"""

import itertools
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial

import numpy as np

import outflank
from outflank import batch

RUNS = 5
DEPTH = 10
SEARCHED = 1000


def seconds(work: Callable[[], object]) -> float:
    """The processor time of this process and of its children."""

    def now() -> float:
        return time.process_time() + os.times().children_user + os.times().children_system

    started = now()
    work()
    return now() - started


def steps_per_second(games: int, opponent: str, steps: int) -> float:
    """Of the vector environment on one thread, with an agent that plays its first legal move."""
    envs = outflank.env.OthelloVectorEnv(games, opponent, threads=1)
    _, info = envs.reset(seed=1)

    def run() -> None:
        masks = info["action_mask"]
        for _ in range(steps // games):
            masks = envs.step(np.argmax(masks, axis=1))[-1]["action_mask"]
        info["action_mask"] = masks

    return steps / statistics.median(seconds(run) for _ in range(RUNS))


def main(program: str, games: str) -> None:
    records = itertools.islice(outflank.read(games), 2000)
    turns = [turn for record in records for turn in record.game.turns()]
    boards = batch.bitboards(position for position, _ in turns)
    moves = [batch.MOVE_NAMES.index(move) for _, move in turns]
    works: dict[str, Callable[[], object]] = {
        "legal_moves": partial(batch.legal_moves, *boards),
        "play": partial(batch.play, *boards, bytearray(moves)),
        "static_eval": partial(batch.static_eval, *boards),
        "Position.legal_moves": lambda: all(position.legal_moves() for position, _ in turns),
    }
    for name, work in works.items():
        each = statistics.median(seconds(work) for _ in range(RUNS)) / len(turns)
        print(f"{name}: {each * 1e9:.0f} ns for each of {len(turns)} positions")

    each = statistics.median(seconds(partial(batch.random_games, 10**5)) for _ in range(RUNS))
    print(f"random_games: {each * 10:.1f} µs a game")
    for count, opponent, steps in (
        (64, "random", 2**20),
        (1024, "random", 2**20),
        (1024, "easy", 2**15),
    ):
        rate = steps_per_second(count, opponent, steps)
        print(f"{count} games against {opponent}: {rate:,.0f} steps a second")

    positions = [position for position, _ in turns[:: len(turns) // SEARCHED][:SEARCHED]]
    command = [program, "analyze", "--depth", str(DEPTH), "--json"]
    lines = outflank.dumps(positions, "obf").encode()
    run = partial(subprocess.check_output, command, input=lines)
    analyze = partial(batch.analyze, *batch.bitboards(positions), depth=DEPTH)
    pairs = [(seconds(analyze), seconds(run)) for _ in range(RUNS)]
    ours, theirs = (statistics.median(times) for times in zip(*pairs))
    print(f"analyze: {ours:.2f} s, the command {theirs:.2f} s, ratio {ours / theirs:.2f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
