"""Rates one player against another."""

import random
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import cycle, islice

from outflank import elo, limits
from outflank._core import Game
from outflank.players import Player, Seat
from outflank.records import PositionLike, Record, as_records

# Fewer than the 2,000 built-in openings, since the last few would take long to draw at random.
DISTINCT_OPENINGS = 1900


@dataclass(frozen=True)
class MatchResult:
    """A match, from the first player's side."""

    wins: int
    draws: int
    losses: int
    elo: float
    """The rating difference, from the whole pairs of games."""
    elo_low: float
    elo_high: float
    """The ends of the 95% interval. One is infinite after a clean sweep."""
    records: list[Record] = field(repr=False)
    """The games in order. The first player is Black in the first of each pair."""

    @property
    def games(self) -> int:
        return len(self.records)

    @property
    def score(self) -> float:
        """The share of the points."""
        return (self.wins + self.draws / 2) / self.games

    def __str__(self) -> str:
        rating = f"{self.elo:+.0f} Elo ({self.elo_low:+.0f} to {self.elo_high:+.0f})"
        return f"+{self.wins} ={self.draws} -{self.losses}, {rating}"


def match(
    first: Player,
    second: Player,
    *,
    games: int = 100,
    seed: int | None = None,
    openings: PositionLike | Iterable[PositionLike] | None = None,
    depth: int | None = None,
    nodes: int | None = None,
    movetime: float | None = None,
    progress: Callable[[Record], object] | None = None,
) -> MatchResult:
    """Plays each opening twice, with the colours swapped, and rates `first` against `second`.

    A player is a level, "random", an Engine, or a function that takes a Game and returns a move's
    name or number. An illegal move raises IllegalMoveError. The limits are for an Engine and for
    "max", which otherwise search 300,000 nodes a move.

    The openings are even ones of eight moves, or those given, in their order. `seed` fixes them and
    every choice but a function's own. `progress` gets each game as it ends.
    """
    count = limits.whole("games", games)
    dice = random.Random(None if seed is None else limits.whole("seed", seed, least=0))
    seats = [Seat(player, depth, nodes, movetime) for player in (first, second)]
    for seat in seats:
        seat.seed(dice.getrandbits(64))
    starts = _xot_openings(dice) if openings is None else (it.game for it in as_records(openings))
    pairings = ((start, order) for start in cycle(starts) for order in (seats, seats[::-1]))
    records, points, given = [], [], []
    for start, (black, white) in islice(pairings, count):
        game = start.copy()
        given.append(game.position.canonical())
        if game.is_over():
            raise ValueError(f"the opening {game} is a finished game")
        while (margin := game.final_score()) is None:
            (black if game.side_to_move == "black" else white).play(game)
        result = f"B+{margin}" if margin > 0 else f"W+{-margin}" if margin < 0 else "0"
        event = "XOT" if openings is None else None
        records.append(Record(game, black.name, white.name, result, event=event))
        points.append(0.5 if margin == 0 else float((margin > 0) == (black is seats[0])))
        if progress:
            progress(records[-1])
    if not records:
        raise ValueError("there are no openings")
    pairs = [(one + other) / 2 for one, other in zip(points[::2], points[1::2])]
    moves = [(str(one.game), str(other.game)) for one, other in zip(records[::2], records[1::2])]
    rating = elo.rate(pairs, elo.design_effect(pairs, given[::2], moves))
    return MatchResult(points.count(1), points.count(0.5), points.count(0), *rating, records)


def _xot_openings(dice: random.Random) -> Iterator[Game]:
    drawn: set[str] = set()
    while len(drawn) < DISTINCT_OPENINGS:
        game = Game.xot(dice.getrandbits(64))
        if str(game) not in drawn:
            drawn.add(str(game))
            yield game
