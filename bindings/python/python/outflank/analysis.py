"""What a search found. Scores are in discs for the side to move."""

from dataclasses import dataclass, field
from typing import Any, Literal

from outflank._core import Position


@dataclass(frozen=True)
class Line:
    """A move and its score. `pv` is the move and the expected play after it, passes included."""

    move: str
    score: float
    exact: bool
    pv: list[str]


@dataclass(frozen=True)
class Analysis:
    """The result of a search, or its progress so far."""

    move: str | None
    """The best move: "pass" if the side is blocked, and None if the game is over or depth is 0."""
    score: float
    exact: bool
    """Whether the score is the proven final score."""
    pv: list[str]
    depth: int
    nodes: int
    seconds: float
    moves: list[Line]
    """The moves that `multipv` asked for, best first."""
    # Text, so that `asdict` of a result can be written as JSON.
    _board_line: str | None = field(default=None, repr=False)
    _is_unproven: bool = field(default=False, repr=False)

    @property
    def position(self) -> Position | None:
        """The position that was searched."""
        return None if self._board_line is None else Position(self._board_line)

    @property
    def outcome(self) -> Literal["win", "draw", "loss"] | None:
        """The sign of the score. From `solve` it is proven, or None if there is no proof yet."""
        if self._is_unproven:
            return None
        return "win" if self.score > 0 else "loss" if self.score < 0 else "draw"


@dataclass(frozen=True)
class Hint:
    """A move to suggest. The notes say what is good in it, and bad in the most tempting mistake."""

    move: str
    score: float
    exact: bool
    notes: list[str]


def from_fields(fields: dict[str, Any], position: Position, is_unproven: bool = False) -> Analysis:
    """`is_unproven` marks an unfinished solve, which has an outcome only if it is exact."""
    lines = [Line(*line) for line in fields.pop("moves")]
    move, pv = (lines[0].move, lines[0].pv) if lines else (None, [])
    fields["_is_unproven"] = is_unproven and not fields["exact"]
    return Analysis(move=move, pv=pv, moves=lines, _board_line=str(position), **fields)
