"""Gymnasium's vector environment: many games in one call."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from outflank import _core, batch, limits
from outflank.engine import Engine
from outflank.env import spaces
from outflank.env.spaces import AgentColor, Array
from outflank.players import Seat

Flags = NDArray[np.bool_]


class OthelloVectorEnv(VectorEnv[Array, Any, NDArray[Any]]):
    """`num_envs` games of `OthelloEnv` against a level, "random" or an Engine.

    A game that has ended starts again at the next step, which ignores its action. A level or an
    engine searches on all cores, unless `threads` says otherwise.
    """

    metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP, "render_modes": []}  # noqa: RUF012

    def __init__(
        self,
        num_envs: int = 1024,
        opponent: int | str | Engine = "easy",
        *,
        color: AgentColor = "random",
        threads: int | None = None,
    ) -> None:
        if callable(opponent):
            raise TypeError("a function plays one game at a time: use OthelloEnv")
        self.num_envs = limits.whole("num_envs", num_envs)
        self.single_observation_space = spaces.observation_space()
        self.single_action_space = spaces.action_space()
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self._color, self._threads = spaces.checked_color(color), threads
        self._opponent = Seat(opponent)
        self._episodes: _core.Episodes | None = None

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, dict[str, Any]]:
        if options:
            raise ValueError(f"reset has no options, and got {', '.join(options)}")
        super().reset(seed=seed)
        own, opponents = self.np_random.integers(2**63, size=2).tolist()
        self._episodes = _core.Episodes(self.num_envs, self._color, own)
        self._opponent.seed(opponents)
        boards, *_, info = self._reply(self._episodes)
        return boards, info

    def step(
        self, actions: ArrayLike
    ) -> tuple[Array, NDArray[np.float32], Flags, Flags, dict[str, Any]]:
        episodes, numbers = self._running(), np.asarray(actions)
        if numbers.dtype.kind not in "iu" or numbers.shape != (self.num_envs,):
            given = f"{numbers.dtype} of shape {numbers.shape}"
            raise ValueError(f"actions must be {self.num_envs} whole numbers, not {given}")
        # Ctrl-C in the last step may have left replies unplayed.
        if self._opponent.engine:
            self._search(episodes)
        episodes.act(numbers.astype(np.int64, copy=False))
        return self._reply(episodes)

    def action_masks(self) -> Flags:
        """The legal actions of each game. One that has ended allows the pass."""
        return self._running().observe()[1].reshape(-1, spaces.ACTIONS).astype(np.bool_)

    def _running(self) -> _core.Episodes:
        if self._episodes is None:
            raise gymnasium.error.ResetNeeded("no game is running: call reset()")
        return self._episodes

    def _search(self, episodes: _core.Episodes) -> None:
        seat, (mover, opponent) = self._opponent, episodes.waiting()
        if mover.size:
            how = {"engine": seat.engine, "threads": self._threads, **seat.options}
            episodes.reply(batch.choose_moves(mover, opponent, **how))

    def _reply(
        self, episodes: _core.Episodes
    ) -> tuple[Array, NDArray[np.float32], Flags, Flags, dict[str, Any]]:
        if self._opponent.engine:
            self._search(episodes)
        else:
            episodes.reply_at_random()
        boards, masks, rewards, ended, forfeits = episodes.observe()
        # Gymnasium's `_NAME` says which games have a `NAME`.
        info = {
            "action_mask": masks.reshape(-1, spaces.ACTIONS),
            "_action_mask": np.ones_like(ended),
            "forfeit": forfeits,
            "_forfeit": np.ones_like(ended),
        }
        return boards.reshape(-1, *spaces.BOARD), rewards, ended, np.zeros_like(ended), info
