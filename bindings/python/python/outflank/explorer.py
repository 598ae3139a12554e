"""What people played from a position. The names are those of `explore --json`."""

import datetime
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from outflank import _core, _json
from outflank._core import Game, Position
from outflank.records import PositionLike, as_position, as_records

Date = int | str | datetime.date


@dataclass(frozen=True)
class ExampleGame:
    """A game in which a move was played, turned to pass through the position that was asked for."""

    transcript: Game
    black: str | None
    white: str | None
    result: str | None
    date: str | None
    event: str | None


@dataclass(frozen=True)
class ExploredMove:
    """A move and its games. Results are for the side that played it."""

    move: str
    games: int
    wins: int
    draws: int
    losses: int
    first_year: int | None
    last_year: int | None
    examples: list[ExampleGame]


@dataclass(frozen=True)
class VariationMove:
    """A move that is written in variations, and how many have it."""

    move: str
    lines: int


@dataclass(frozen=True)
class Exploration:
    """The games that reached a position, and their moves, the most played first."""

    position: Position
    games: int
    moves: list[ExploredMove]
    variations: Sequence[VariationMove] = ()
    ambiguous_dates: int = 0
    """The games left out since the filter takes only one reading of a date such as 01/02/2024."""


class Explorer:
    """Games, searched by position in any orientation and by any order of moves."""

    def __init__(self, games: PositionLike | Iterable[PositionLike] = ()) -> None:
        self._index = _core.GameIndex()
        self.add(games)

    def add(self, games: PositionLike | Iterable[PositionLike]) -> None:
        """Adds one game or many, such as those that `read` yields."""
        for record in as_records(games):
            self._index.add(record)

    def __len__(self) -> int:
        return len(self._index)

    def explore(
        self,
        position: PositionLike = "",
        *,
        player: str | None = None,
        color: str | None = None,
        since: Date | None = None,
        until: Date | None = None,
    ) -> Exploration:
        """What was played in a position. `color` is the player's. A date may be just a year."""
        if color is not None and player is None:
            raise ValueError("color needs a player")
        first, last = (None if it is None else _day(it) for it in (since, until))
        found = self._index.explore(as_position(position), player, color, first, last)
        return _json.load(Exploration, found)


def _day(date: Date) -> str:
    return f"{date:%Y-%m-%d}" if isinstance(date, datetime.date) else str(date)
