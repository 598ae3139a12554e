"""Othello: the rules, game files and a strong engine.

>>> game = Game("d3c3b3d2e1d6d7e3")
>>> best = Engine().analyze(game, depth=4)
>>> best.move, best.score, best.exact
('f4', 64.0, True)

`outflank.batch` does the same over NumPy arrays, `outflank.env` has environments for reinforcement
learning, and `outflank.svg` draws boards.
"""

import importlib
from typing import TYPE_CHECKING

from outflank._core import VERSION, Game, Position, move_name, move_number, transform_move
from outflank.analysis import Analysis, Hint, Line
from outflank.engine import Engine
from outflank.errors import IllegalMoveError, ParseError, RecordError
from outflank.explorer import ExampleGame, Exploration, ExploredMove, Explorer, VariationMove
from outflank.matches import MatchResult, match
from outflank.records import Record, dumps, loads, read, write
from outflank.review import Evidence, Review, ReviewedMove

__version__ = VERSION
__all__ = [
    "Analysis",
    "Engine",
    "Evidence",
    "ExampleGame",
    "Exploration",
    "ExploredMove",
    "Explorer",
    "Game",
    "Hint",
    "IllegalMoveError",
    "Line",
    "MatchResult",
    "ParseError",
    "Position",
    "Record",
    "RecordError",
    "Review",
    "ReviewedMove",
    "VariationMove",
    "dumps",
    "loads",
    "match",
    "move_name",
    "move_number",
    "read",
    "transform_move",
    "write",
]

if TYPE_CHECKING:
    from outflank import batch as batch
    from outflank import env as env
    from outflank import svg as svg
else:

    def __getattr__(name):
        """Imports a module at its first use, since it may need other packages."""
        if name in ("batch", "env", "svg"):
            return importlib.import_module(f"outflank.{name}")
        raise AttributeError(f"module 'outflank' has no attribute {name!r}")
