"""The kinds of player that a match or an environment takes."""

import random
from collections.abc import Callable
from typing import Any, SupportsIndex

from outflank import limits
from outflank._core import Game, check_level
from outflank.engine import Engine
from outflank.errors import IllegalMoveError, ParseError

Agent = Callable[[Game], str | SupportsIndex]
Player = Agent | Engine | int | str

# Nodes, unlike time, give the same games on every machine.
DEFAULT_NODES = 300_000
# Ample for the levels, and for DEFAULT_NODES.
HASH_MB = 16


class Seat:
    """A function, an Engine, a level or "random", ready to play. The limits are for full strength."""

    def __init__(
        self,
        player: Player,
        depth: int | None = None,
        nodes: int | None = None,
        movetime: float | None = None,
    ) -> None:
        if (depth, nodes, movetime) == (None, None, None):
            nodes = DEFAULT_NODES
        limits.checked(depth, nodes, movetime)
        self._agent = player if callable(player) else None
        self._random = random.Random()
        self.engine: Engine | None = None
        self.options: dict[str, Any] = {"depth": depth, "nodes": nodes, "movetime": movetime}
        if callable(player):
            self.name: str = getattr(player, "__name__", type(player).__name__)
        elif isinstance(player, Engine):
            # A copy, so that the caller's engine keeps its seed and its table.
            self.name, self.engine = repr(player), Engine(**player._settings)
        elif player == "random":
            self.name = "random"
        else:
            level = check_level(str(player))
            self.name, self.engine = f"level {level}", Engine(hash_mb=HASH_MB)
            if level != "max":
                self.options = {"level": level}

    def seed(self, seed: int) -> None:
        """Fixes its choices from here on, whatever it has searched before."""
        self._random.seed(seed)
        if self.engine:
            self.engine._reseed(seed)
            # Only full strength uses what earlier searches left in the table.
            if "level" not in self.options:
                self.engine._pool.forget()

    def __getstate__(self) -> dict[str, Any]:
        # A copy of an engine starts from its settings, so the seed that it has reached goes apart.
        return {**vars(self), "next_seed": self.engine._next_seed if self.engine else None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        next_seed = state.pop("next_seed", None)
        vars(self).update(state)
        if self.engine and next_seed is not None:
            self.engine._next_seed = next_seed

    def play(self, game: Game) -> None:
        """Makes the next move. A forced pass is made without asking."""
        if game.must_pass():
            game.play("pass")
        elif self.engine:
            game.play(self.engine.choose_move(game, **self.options))
        elif self._agent is None:
            game.play(self._random.choice(game.legal_moves()))
        else:
            move = self._agent(game.copy())
            try:
                game.play(move)
            except (IllegalMoveError, ParseError, TypeError) as error:
                cause = f"{self.name} played {move!r} in {game!r}: {error}"
                raise IllegalMoveError(cause) from None
