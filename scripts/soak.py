#!/usr/bin/env python3
"""Has one engine process play many fast games, and fails at a crash, an illegal move, a wrong
score, a loss on time or growing memory. It needs Linux.

The opponent moves at random, and the rules are this script's own. Of every ten games the engine
plays one on two threads, one with pondering and one with both.
"""

import argparse
import os
import random
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

DIRECTIONS = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]
OTHER = {"black": "white", "white": "black"}
# Threads and pondering, game by game.
MODES = [(2, False), (1, True), (2, True)] + [(1, False)] * 7
LONGEST_PONDER_SECONDS = 0.002
# By then every page of the table has been used.
WARM_UP_GAMES = 200
ALLOWED_GROWTH_KB = 2048

Square = tuple[int, int]
Board = dict[Square, str]


def flips(board: Board, color: str, square: Square) -> list[Square]:
    flipped: list[Square] = []
    for dx, dy in DIRECTIONS:
        run, at = [], (square[0] + dx, square[1] + dy)
        while board.get(at) == OTHER[color]:
            run.append(at)
            at = (at[0] + dx, at[1] + dy)
        if board.get(at) == color:
            flipped += run
    return flipped


def legal_moves(board: Board, color: str) -> dict[str, list[Square]]:
    """Each move by name, with the squares that it wins."""
    empty = [(x, y) for x in range(8) for y in range(8) if (x, y) not in board]
    won = {square: flips(board, color, square) for square in empty}
    return {f"{'ABCDEFGH'[x]}{y + 1}": [(x, y), *won[x, y]] for x, y in empty if won[x, y]}


def final_score(board: Board) -> str:
    margin = sum(1 if color == "black" else -1 for color in board.values())
    return f"{'B' if margin > 0 else 'W'}+{abs(margin) + 64 - len(board)}" if margin else "0"


class Engine:
    def __init__(self, binary: Path) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen([binary], stdin=pipe, stdout=pipe, text=True)

    def ask(self, command: str) -> str:
        assert self.process.stdin and self.process.stdout
        print(command, file=self.process.stdin, flush=True)
        reply = self.process.stdout.readline() + self.process.stdout.readline()
        if not reply.startswith("="):
            sys.exit(f"{command}: {reply.strip() or 'the engine has ended'}")
        return reply[1:].strip()

    def kilobytes(self) -> int:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.split("VmRSS:")[1].split()[0])


def stolen_seconds() -> float:
    """How long the host of a virtual machine has kept its processors from it."""
    return int(Path("/proc/stat").read_text().split()[8]) / os.sysconf("SC_CLK_TCK")


@dataclass
class Clock:
    base: float
    increment: float


def play(engine: Engine, side: str, ponders: bool, clock: Clock, rng: random.Random) -> float:
    """Plays a game, and returns the least that the engine's clock showed."""
    board = {(3, 3): "white", (4, 4): "white", (3, 4): "black", (4, 3): "black"}
    color, left, least, passes = "black", clock.base, clock.base, 0
    engine.ask("clear_board")
    while passes < 2:
        moves = legal_moves(board, color)
        passes = 0 if moves else passes + 1
        if moves and color == side:
            started = time.perf_counter()
            engine.ask(f"time_left {color} {left:.6f} 0")
            move = engine.ask(f"genmove {color}")
            left -= time.perf_counter() - started
            least, left = min(least, left), left + clock.increment
            if move not in moves:
                sys.exit(f"{move} is illegal for {color} on {board}")
        elif moves:
            if ponders:
                time.sleep(rng.uniform(0, LONGEST_PONDER_SECONDS))
            move = rng.choice(sorted(moves))
            engine.ask(f"play {color} {move}")
        if moves:
            board.update(dict.fromkeys(moves[move], color))
        color = OTHER[color]
    if engine.ask("final_score") != final_score(board):
        sys.exit(f"the score is not {final_score(board)} on {board}")
    return least


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--base", type=float, default=0.05, help="seconds a game")
    parser.add_argument("--increment", type=float, default=0.001, help="seconds a move")
    parser.add_argument("--margin", type=float, default=0.1, help="the overstep that is forgiven")
    arguments = parser.parse_args()
    if arguments.games <= WARM_UP_GAMES:
        parser.error(f"memory is compared from game {WARM_UP_GAMES} on: give more --games")

    engine, rng = Engine(arguments.binary.resolve()), random.Random(1)
    clock = Clock(arguments.base, arguments.increment)
    engine.ask(f"time_settings {clock.base} {clock.increment} 0")
    lows, sizes = [], []
    for game in range(1, arguments.games + 1):
        threads, ponders = MODES[game % len(MODES)]
        engine.ask(f"outflank-set threads {threads}")
        engine.ask(f"outflank-set ponder {ponders}")
        stolen = stolen_seconds()
        lows.append(play(engine, rng.choice(list(OTHER)), ponders, clock, rng))
        if lows[-1] < -arguments.margin:
            stolen = stolen_seconds() - stolen
            print(f"game {game} was lost by {-lows[-1]:.3f} s; the host took {stolen:.2f} s of it")
        sizes.append(engine.kilobytes())
        if game % 1000 == 0:
            print(f"{game} games, {sizes[-1]} kB", file=sys.stderr)
    engine.ask("quit")

    warm, most = max(sizes[:WARM_UP_GAMES]), max(sizes[WARM_UP_GAMES:])
    late, lost = (sum(low < limit for low in lows) for limit in (0, -arguments.margin))
    print(f"{len(lows)} games; {late} overstepped the clock, and {lost} the margin too")
    print(f"the lowest clock was {min(lows) * 1000:.1f} ms")
    print(f"memory: {warm} kB in the first {WARM_UP_GAMES} games, at most {most} kB after them")
    if lost or most > warm + ALLOWED_GROWTH_KB or engine.process.wait() != 0:
        sys.exit("a game was lost on time, the memory grew, or the engine failed at its end")


if __name__ == "__main__":
    main()
