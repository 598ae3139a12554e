"""The engine: analysis, solving, play, review and the opening book."""

import os
import random
from collections.abc import Callable
from threading import Event
from typing import Any

from outflank import _core, _json, limits
from outflank._core import Position
from outflank.analysis import Analysis, Hint, Line, from_fields
from outflank.records import PositionLike, StrPath, as_position, as_record
from outflank.review import Review

Progress = Callable[[Analysis], object]


class Engine:
    """Searches positions, each given as a Position, a Game, a Record or a text.

    `threads` search each position together, with a table of `hash_mb` megabytes. `weights` and
    `book` name files that replace the built-in ones. `seed` fixes the sequence of
    `choose_move`'s choices, so that a run repeats while its games differ.

    A search releases the GIL and ends at Ctrl-C. `progress` is called after each iteration, on the
    caller's thread. Setting the `stop` event makes the search return what it has. Several threads
    may use one engine at once: each search then takes a table of its own.
    """

    def __init__(
        self,
        *,
        threads: int = 1,
        hash_mb: int = 64,
        weights: StrPath | None = None,
        book: StrPath | None = None,
        seed: int | None = None,
    ) -> None:
        self._settings: dict[str, Any] = {
            "threads": limits.whole("threads", threads),
            "hash_mb": limits.whole("hash_mb", hash_mb),
            "weights": None if weights is None else os.path.abspath(weights),
            "book": None if book is None else os.path.abspath(book),
            "seed": None if seed is None else limits.whole("seed", seed, least=0),
        }
        self._pool = _core.EnginePool(threads, hash_mb, weights, book)
        self._next_seed: int | None
        self._reseed(self._settings["seed"])

    def analyze(
        self,
        position: PositionLike,
        *,
        depth: int | None = None,
        nodes: int | None = None,
        movetime: float | None = None,
        multipv: limits.MultiPV = 1,
        progress: Progress | None = None,
        stop: Event | None = None,
    ) -> Analysis:
        """Scores the best `multipv` moves, until the first limit is reached or the score is proven.

        With no limit it takes a second. A `depth` of 0 gives the static evaluation, and one at or
        above the empty squares an exact solve. Earlier searches have no effect on the result.
        """
        position = as_position(position)
        if depth == 0 and multipv == 1:
            score, is_over = self.static_eval(position), position.is_over()
            lines = [("pass", score, False, ["pass"])] if position.must_pass() else []
            work = {"depth": 0, "nodes": int(not is_over), "seconds": 0.0}
            return from_fields({"score": score, "exact": is_over, "moves": lines, **work}, position)
        given = limits.checked(depth, nodes, movetime, multipv)
        found, _ = self._pool.analyze(position, given, _watch(progress, stop, position))
        return from_fields(found, position)

    def solve(
        self,
        position: PositionLike,
        *,
        wld: bool = False,
        progress: Progress | None = None,
        stop: Event | None = None,
    ) -> Analysis:
        """Proves the final score. With `wld` it proves only the `outcome`, which is faster.

        A stopped solve has an estimate for its score, and None for its outcome.
        """
        position, given = as_position(position), limits.Limits(wld=bool(wld))
        watch = _watch(progress, stop, position, is_solve=True)
        found, is_stopped = self._pool.analyze(position, given, watch)
        return from_fields(found, position, is_unproven=is_stopped)

    def choose_move(
        self,
        position: PositionLike,
        *,
        level: int | str = "max",
        book: bool = True,
        depth: int | None = None,
        nodes: int | None = None,
        movetime: float | None = None,
        progress: Progress | None = None,
        stop: Event | None = None,
    ) -> str:
        """The move to play at a level: 1 to 10, "easy", "medium", "hard" or "max".

        The strongest level searches within the limits. The others have a depth of their own.
        """
        given, style = limits.checked(depth, nodes, movetime), self._style(level, book)
        # The side whose turn it is gets the move, so a transcript's forced pass is not skipped.
        position = Position(position) if isinstance(position, str) else as_position(position)
        return self._pool.choose_move(position, given, style, _watch(progress, stop, position))

    def hint(self, position: PositionLike) -> Hint | None:
        """A move to suggest, and why. It is None if the side to move has no square."""
        return _json.load(Hint, self._pool.hint(as_position(position)))

    def review(
        self,
        game: PositionLike,
        *,
        depth: int | None = None,
        nodes: int | None = None,
        movetime: float | None = None,
        exact: int | None = None,
        xot: bool | None = None,
        progress: Callable[[int], object] | None = None,
    ) -> Review:
        """What each move of a game lost, and why. The defaults are those of `outflank review`.

        The limits are for each position, and one with up to `exact` empty squares is solved. `xot`
        says whether the first eight moves were drawn by lot. `progress` is told each move's number,
        from the last to the first.
        """
        is_limited = (depth, nodes, movetime) != (None, None, None)
        given = limits.checked(depth, nodes, movetime) if is_limited else None
        exact = None if exact is None else min(limits.whole("exact", exact, least=0), limits.MOST)
        found = self._pool.review(as_record(game), given, exact, xot, (progress, None))
        return _json.load(Review, found)

    def static_eval(self, position: PositionLike) -> float:
        """The network's estimate of the final score for the side to move, with no search."""
        return self._pool.static_eval(as_position(position))

    def book_moves(self, position: PositionLike) -> list[Line]:
        """The opening book's moves, best first. There are none outside the book."""
        return [Line(*line) for line in self._pool.book_moves(as_position(position))]

    def _style(
        self, level: int | str, book: bool, choices: int = 1
    ) -> tuple[str, int | None, bool]:
        """Each choice takes the next seed, alone or in a batch."""
        seed = self._next_seed
        if seed is not None:
            self._next_seed = (seed + choices) % 2**64
        return str(level), seed, bool(book)

    def _reseed(self, seed: int | None) -> None:
        # Scrambled, or the sequences of seeds 1 and 2 would overlap.
        self._next_seed = None if seed is None else random.Random(seed).getrandbits(64)

    def __repr__(self) -> str:
        given = (f"{name}={it!r}" for name, it in self._settings.items() if it is not None)
        return f"Engine({', '.join(given)})"

    def __getstate__(self) -> dict[str, Any]:
        return self._settings

    def __setstate__(self, settings: dict[str, Any]) -> None:
        Engine.__init__(self, **settings)


def _watch(
    progress: Progress | None, stop: Event | None, position: Position, is_solve: bool = False
) -> tuple[Callable[[dict[str, Any]], object] | None, Event | None]:
    if progress is None:
        return None, stop
    return lambda fields: progress(from_fields(fields, position, is_solve)), stop
