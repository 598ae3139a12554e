"""The rules and the engine over NumPy arrays of positions, on all cores.

A position is two bitboards: the discs of the side to move, and those of its opponent. Bit 0 is a1,
bit 1 is b1, and bit 63 is h8. A move is its square's bit number, PASS, or NO_MOVE in a finished
game. Scores are in discs for the side to move. Arrays may have any shapes that broadcast.
"""

import functools
import math
import operator
import os
import secrets
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from outflank import _core, limits
from outflank.engine import Engine
from outflank.records import PositionLike, as_position

PASS = 64
NO_MOVE = -1
MOVE_NAMES = (*(column + row for row in "12345678" for column in "abcdefgh"), "pass", None)
"""The name of each move by its number. NO_MOVE indexes the last, which is None."""
INVERSE = np.array([0, 1, 2, 3, 4, 6, 5, 7], np.int8)
"""The symmetry that undoes each symmetry."""
MOVE_IMAGES = np.array(
    [[_core.move_number(_core.transform_move(it, way)) for it in range(65)] for way in range(8)],
    np.int8,
)
"""`MOVE_IMAGES[symmetry, move]`. A policy turns as `policy[..., MOVE_IMAGES[INVERSE[symmetry]]]`."""
INVERSE.flags.writeable = MOVE_IMAGES.flags.writeable = False

# Games in one call to the native module, between which Ctrl-C is noticed.
_GAMES_AT_ONCE = 4096

Bitboards = tuple[NDArray[np.uint64], NDArray[np.uint64]]
Progress = Callable[[int], object]


@dataclass(frozen=True, eq=False)
class Analyses:
    """The results of a batch, as in `outflank.Analysis`, with an element for each position."""

    move: NDArray[np.int8]
    score: NDArray[np.float32]
    exact: NDArray[np.bool_]
    depth: NDArray[np.int8]
    nodes: NDArray[np.int64]
    move_scores: NDArray[np.float32] | None
    """With `all_moves`, a last axis of 65: each move's score by its number, or NaN if illegal."""


def bitboards(positions: Iterable[PositionLike]) -> Bitboards:
    """The arrays `mover` and `opponent` of some positions, games or records."""
    flat = np.fromiter((bits for it in positions for bits in as_position(it).bitboards), np.uint64)
    return flat[0::2].copy(), flat[1::2].copy()


def planes(bits: ArrayLike) -> NDArray[np.uint8]:
    """Each bitboard as 8 rows of 8 zeros and ones, with a1 first."""
    array = _bits(bits)
    octets = array.ravel().astype("<u8").view(np.uint8)
    return np.unpackbits(octets, bitorder="little").reshape((*array.shape, 8, 8))


def legal_moves(
    mover: ArrayLike, opponent: ArrayLike, *, threads: int | None = None
) -> NDArray[np.uint64]:
    """The legal squares as bitboards. One is 0 where the mover must pass or the game is over."""
    boards, shape = _boards(mover, opponent, threads)
    return boards.legal_moves().reshape(shape)


def play(
    mover: ArrayLike, opponent: ArrayLike, moves: ArrayLike, *, threads: int | None = None
) -> Bitboards:
    """The positions after the moves, seen by the other side. NO_MOVE leaves a finished game as is."""
    numbers = _numbers("moves", moves)
    mover, opponent, numbers = np.broadcast_arrays(_bits(mover), _bits(opponent), numbers)
    boards, shape = _boards(mover, opponent, threads)
    mover, opponent = boards.play(numbers.ravel())
    return mover.reshape(shape), opponent.reshape(shape)


def is_over(
    mover: ArrayLike, opponent: ArrayLike, *, threads: int | None = None
) -> NDArray[np.bool_]:
    """Where neither side can move."""
    boards, shape = _boards(mover, opponent, threads)
    return boards.is_over().reshape(shape)


def final_score(
    mover: ArrayLike, opponent: ArrayLike, *, threads: int | None = None
) -> NDArray[np.float32]:
    """The mover's margin, empty squares going to the winner. It is NaN until the game is over."""
    boards, shape = _boards(mover, opponent, threads)
    return boards.final_score().reshape(shape)


def canonical(mover: ArrayLike, opponent: ArrayLike, *, threads: int | None = None) -> Bitboards:
    """For each position, the one that stands for all eight ways to turn and mirror it."""
    boards, shape = _boards(mover, opponent, threads)
    mover, opponent = boards.canonical()
    return mover.reshape(shape), opponent.reshape(shape)


def canonical_symmetry(
    mover: ArrayLike, opponent: ArrayLike, *, threads: int | None = None
) -> NDArray[np.int8]:
    """For each position, the symmetry with which `transform` gives the canonical one."""
    boards, shape = _boards(mover, opponent, threads)
    return boards.canonical_symmetry().reshape(shape)


def transform(mover: ArrayLike, opponent: ArrayLike, symmetry: ArrayLike) -> Bitboards:
    """The positions under symmetries from 0 to 7, as in `Position.transform`."""
    ways = _numbers("symmetries", symmetry)
    mover, opponent, ways = np.broadcast_arrays(_bits(mover), _bits(opponent), ways)
    boards, shape = _boards(mover, opponent, 1)
    mover, opponent = boards.transform(ways.ravel())
    return mover.reshape(shape), opponent.reshape(shape)


def transform_moves(moves: ArrayLike, symmetry: ArrayLike) -> NDArray[np.int8]:
    """The moves on the boards that `transform` gives. PASS and NO_MOVE stay as they are."""
    numbers, ways = _numbers("moves", moves), _numbers("symmetries", symmetry)
    if ((numbers < NO_MOVE) | (numbers > PASS)).any() or ((ways < 0) | (ways > 7)).any():
        raise ValueError("a move is from -1 to 64, and a symmetry from 0 to 7")
    return np.where(numbers == NO_MOVE, np.int8(NO_MOVE), MOVE_IMAGES[ways, numbers])


def random_games(
    count: int, *, seed: int | None = None, threads: int | None = None
) -> NDArray[np.int8]:
    """Games of uniformly random legal moves, each a row of 60 squares with no passes.

    A game that ends early is padded with NO_MOVE. A row depends only on the seed and its index.
    """
    games = np.empty((limits.whole("count", count, least=0), 60), np.int8)
    key = secrets.randbits(64) if seed is None else limits.whole("seed", seed, least=0)

    def fill(rows: slice) -> None:
        games[rows] = _core.random_games(key, rows.start, len(games[rows])).reshape(-1, 60)

    _in_parts(fill, len(games), threads)
    return games


def replay(games: ArrayLike, *, threads: int | None = None) -> Bitboards:
    """Black's discs and White's after each move of games from the start, whose moves are a last axis.

    Forced passes may be left out, and NO_MOVE repeats the board.
    """
    moves = np.atleast_1d(games)
    flat = moves.reshape(math.prod(moves.shape[:-1]), moves.shape[-1])
    black, white = np.empty(flat.shape, np.uint64), np.empty(flat.shape, np.uint64)

    def fill(rows: slice) -> None:
        discs = _core.replay(_numbers("moves", flat[rows]), rows.start)
        black[rows], white[rows] = (discs[side::2].reshape(flat[rows].shape) for side in (0, 1))

    _in_parts(fill, len(flat), threads)
    return black.reshape(moves.shape), white.reshape(moves.shape)


def static_eval(
    mover: ArrayLike,
    opponent: ArrayLike,
    *,
    engine: Engine | None = None,
    threads: int | None = None,
) -> NDArray[np.float32]:
    """The network's estimates of the final scores, with no search."""
    boards, shape = _boards(mover, opponent, threads)
    return boards.static_eval((engine or _default_engine())._pool).reshape(shape)


def analyze(
    mover: ArrayLike,
    opponent: ArrayLike,
    *,
    depth: int | None = None,
    nodes: int | None = None,
    movetime: float | None = None,
    all_moves: bool = False,
    engine: Engine | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Analyses:
    """`Engine.analyze` for each position, on one thread each.

    `progress` is told how many positions are done, at most a hundred times.
    """
    if depth == 0 and not all_moves:
        return _static_analyses(mover, opponent, engine, threads)
    given = limits.checked(depth, nodes, movetime, "all" if all_moves else 1)
    return _search(_boards(mover, opponent, threads), given, engine, progress)


def solve(
    mover: ArrayLike,
    opponent: ArrayLike,
    *,
    wld: bool = False,
    all_moves: bool = False,
    engine: Engine | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Analyses:
    """`Engine.solve` for each position, on one thread each. `wld` proves only a score's sign."""
    given = limits.Limits(lines=limits.MOST if all_moves else 1, wld=bool(wld))
    return _search(_boards(mover, opponent, threads), given, engine, progress)


def choose_moves(
    mover: ArrayLike,
    opponent: ArrayLike,
    *,
    level: int | str = "max",
    book: bool = True,
    depth: int | None = None,
    nodes: int | None = None,
    movetime: float | None = None,
    engine: Engine | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> NDArray[np.int8]:
    """`Engine.choose_move` for each position, on one thread each."""
    boards, shape = _boards(mover, opponent, threads)
    engine, given = engine or _default_engine(), limits.checked(depth, nodes, movetime)
    style = engine._style(level, book, math.prod(shape))
    moves = boards.choose_moves(engine._pool, given, style, (progress, None))
    return moves.reshape(shape)


@functools.cache
def _default_engine() -> Engine:
    return Engine()


def _search(
    batch: tuple[_core.Boards, tuple[int, ...]],
    given: limits.Limits,
    engine: Engine | None,
    progress: Progress | None,
) -> Analyses:
    boards, shape = batch
    pool = (engine or _default_engine())._pool
    found = boards.analyze(pool, given, given.lines > 1, (progress, None))
    scores = found.pop("move_scores")
    return Analyses(
        **{name: array.reshape(shape) for name, array in found.items()},
        move_scores=None if scores is None else scores.reshape((*shape, PASS + 1)),
    )


def _static_analyses(
    mover: ArrayLike, opponent: ArrayLike, engine: Engine | None, threads: int | None
) -> Analyses:
    score = static_eval(mover, opponent, engine=engine, threads=threads)
    exact = is_over(mover, opponent, threads=threads)
    must_pass = (legal_moves(mover, opponent, threads=threads) == 0) & ~exact
    move = np.where(must_pass, PASS, NO_MOVE).astype(np.int8)
    return Analyses(move, score, exact, np.zeros_like(move), (~exact).astype(np.int64), None)


def _boards(
    mover: ArrayLike, opponent: ArrayLike, threads: int | None
) -> tuple[_core.Boards, tuple[int, ...]]:
    mover, opponent = np.broadcast_arrays(_bits(mover), _bits(opponent))
    threads = None if threads is None else limits.whole("threads", threads)
    return _core.Boards(mover.ravel(), opponent.ravel(), threads), mover.shape


def _in_parts(work: Callable[[slice], None], count: int, threads: int | None) -> None:
    parts = (slice(first, first + _GAMES_AT_ONCE) for first in range(0, count, _GAMES_AT_ONCE))
    workers = os.cpu_count() if threads is None else limits.whole("threads", threads)
    with ThreadPoolExecutor(workers) as pool:
        list(pool.map(work, parts))


def _numbers(name: str, values: ArrayLike) -> NDArray[np.int64]:
    array = np.asarray(values)
    if array.dtype.kind not in "iu" and array.size:
        raise TypeError(f"{name} must be whole numbers, not {array.dtype}")
    return array.astype(np.int64)


def _bits(values: Any) -> NDArray[np.uint64]:
    """Bitboards, never by way of floats, which would lose squares."""
    array = np.asarray(values, dtype=None if hasattr(values, "dtype") else object)
    if array.dtype == object:
        numbers = (operator.index(it) for it in array.flat)
        unsigned = [it + 2**64 if -(2**63) <= it < 0 else it for it in numbers]
        return np.array(unsigned, np.uint64).reshape(array.shape)
    if array.dtype.kind not in "iu" or array.dtype.itemsize != 8:
        raise TypeError(f"bitboards must be uint64 or int64, not {array.dtype}")
    return array.astype(np.uint64, copy=not array.flags.aligned)
