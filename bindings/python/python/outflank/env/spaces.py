"""The observations, actions and rewards that the environments share."""

from typing import Any, Literal

import numpy as np
from gymnasium.spaces import Box, Discrete, Space
from numpy.typing import NDArray

from outflank import batch, limits
from outflank._core import Game, Position
from outflank.errors import IllegalMoveError

ACTIONS = batch.PASS + 1
BOARD = (8, 8, 2)

Array = NDArray[np.int8]
AgentColor = Literal["black", "white", "random"]


def observation_space() -> Space[Any]:
    return Box(0, 1, BOARD, np.int8)


def action_space() -> "Discrete[np.int64]":
    return Discrete(ACTIONS)


def observe(game: Game | Position, color: str | None = None) -> Array:
    """The observation of a colour, by default the side to move. It lets a policy play a `match`."""
    position = game.position if isinstance(game, Game) else game
    if color not in (None, "black", "white"):
        raise ValueError(f"color must be 'black' or 'white', not {color!r}")
    discs = np.array(position.bitboards, np.uint64)
    planes = batch.planes(discs if color in (None, position.side_to_move) else discs[::-1])
    return np.ascontiguousarray(planes.transpose(1, 2, 0), np.int8)


def action_mask(game: Game | Position) -> Array:
    """A 1 for each legal action of the side to move."""
    mask = np.zeros(ACTIONS, np.int8)
    mask[game.legal_numbers()] = 1
    return mask


def try_action(game: Game, action: Any) -> bool:
    """Plays an action if it is legal. One outside the space is an error."""
    number = limits.whole("an action", action, least=0)
    if number > batch.PASS:
        raise IllegalMoveError(f"an action is from 0 to {batch.PASS}, not {number}")
    is_legal = number in game.legal_numbers()
    if is_legal:
        game.play(number)
    return is_legal


def reward(game: Game, color: str) -> float:
    return float(np.sign(game.final_score(color) or 0))


def checked_color(color: AgentColor) -> str | None:
    """The agent's colour, or None if it is drawn for each game."""
    if color not in ("black", "white", "random"):
        raise ValueError(f'color is "black", "white" or "random", not {color!r}')
    return None if color == "random" else color


def checked_render_mode(mode: str | None) -> str | None:
    if mode not in (None, "ansi", "human"):
        raise ValueError(f'render_mode is "ansi", "human" or None, not {mode!r}')
    return mode


def render(game: Game, mode: str | None) -> str | None:
    if mode == "human":
        print(game.diagram())
    return game.diagram() if mode == "ansi" else None
