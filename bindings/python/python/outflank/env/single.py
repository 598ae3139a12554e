"""Gymnasium's environment: one game against a fixed opponent."""

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from outflank._core import Game
from outflank.batch import PASS
from outflank.env import spaces
from outflank.env.spaces import AgentColor, Array
from outflank.players import Player, Seat


class OthelloEnv(gymnasium.Env[Array, np.int64]):
    """The agent plays `color` against a level, "random", an Engine or a function of the game.

    A step is the agent's move and the reply. `info["action_mask"]` and `action_masks()` have the
    legal actions, and `game` is the game so far.
    """

    metadata = {"render_modes": ["ansi", "human"], "render_fps": 2}  # noqa: RUF012

    def __init__(
        self,
        opponent: Player = "easy",
        *,
        color: AgentColor = "random",
        render_mode: str | None = None,
    ) -> None:
        self.observation_space = spaces.observation_space()
        self.action_space = spaces.action_space()
        self.render_mode = spaces.checked_render_mode(render_mode)
        self.game, self.color = Game(), "black"
        self._fixed_color = spaces.checked_color(color)
        self._opponent = Seat(opponent)
        self._is_running = False

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, dict[str, Any]]:
        super().reset(seed=seed)
        self._opponent.seed(int(self.np_random.integers(2**63)))
        self.color = self._fixed_color or ("black", "white")[self.np_random.integers(2)]
        self.game, self._is_running = Game(), True
        if self.color == "white":
            self._opponent.play(self.game)
        return self._observe(is_forfeited=False)

    def step(self, action: int | np.int64) -> tuple[Array, float, bool, bool, dict[str, Any]]:
        if not self._is_running:
            raise gymnasium.error.ResetNeeded("no game is running: call reset()")
        is_legal = spaces.try_action(self.game, action)
        if is_legal and not self.game.is_over():
            self._opponent.play(self.game)
        self._is_running = is_legal and not self.game.is_over()
        board, info = self._observe(is_forfeited=not is_legal)
        reward = spaces.reward(self.game, self.color) if is_legal else -1.0
        return board, reward, not self._is_running, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions. After the end it allows the pass, so that a policy can sample it."""
        if not self._is_running:
            return np.eye(1, spaces.ACTIONS, PASS, np.bool_).ravel()
        return spaces.action_mask(self.game).astype(np.bool_)

    def render(self) -> Any:
        return spaces.render(self.game, self.render_mode)

    def _observe(self, is_forfeited: bool) -> tuple[Array, dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        info = {"action_mask": self.action_masks().astype(np.int8), "forfeit": is_forfeited}
        return spaces.observe(self.game, self.color), info
