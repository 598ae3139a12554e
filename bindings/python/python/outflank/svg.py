"""Boards as SVG pictures. A notebook shows them, as it does a Position, a Game or a Record."""

from collections.abc import Mapping

from outflank import _picture
from outflank._core import Game
from outflank.records import PositionLike, Record, as_position


class Svg(str):
    """The text of a picture, which a notebook draws."""

    def _repr_svg_(self) -> str:
        return str(self)


def board(
    position: PositionLike, *, labels: Mapping[str, object] | None = None, size: int = 320
) -> Svg:
    """Draws a board `size` pixels wide, with dots on the legal squares and on a game's last move.

    `labels` are written on their squares in place of the dots, such as each move's score.
    """
    game = position.game if isinstance(position, Record) else position
    moves = game.moves if isinstance(game, Game) else []
    shown = as_position(position)
    return Svg(_picture.draw(str(shown), shown.legal_moves(), moves, labels, size))
