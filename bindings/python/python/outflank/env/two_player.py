"""PettingZoo's environment: two agents that move in turn."""

from typing import Any

import numpy as np
from gymnasium.spaces import Box, Dict, Space
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from outflank._core import Game
from outflank.env import spaces
from outflank.env.spaces import Array

COLORS = {"player_0": "black", "player_1": "white"}


def env(render_mode: str | None = None) -> AECEnv[str, Any, Any]:
    """The game for PettingZoo. `player_0` is Black, and `player_1` White."""
    return OrderEnforcingWrapper(OthelloAECEnv(render_mode))


class OthelloAECEnv(AECEnv[str, Any, Any]):
    """An observation has the keys "observation" and "action_mask". `game` is the game so far."""

    metadata = {  # noqa: RUF012
        "name": "othello_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(self, render_mode: str | None = None) -> None:
        self.render_mode = spaces.checked_render_mode(render_mode)
        self.possible_agents = list(COLORS)
        self.action_spaces = {agent: spaces.action_space() for agent in COLORS}
        self.observation_spaces = {
            agent: Dict(
                observation=spaces.observation_space(),
                action_mask=Box(0, 1, (spaces.ACTIONS,), np.int8),
            )
            for agent in COLORS
        }

    def observation_space(self, agent: str) -> Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self.game, self.agents, self.agent_selection = Game(), list(COLORS), "player_0"
        self.rewards = dict.fromkeys(COLORS, 0.0)
        self._cumulative_rewards = dict.fromkeys(COLORS, 0.0)
        self.terminations = dict.fromkeys(COLORS, False)
        self.truncations = dict.fromkeys(COLORS, False)
        self.infos = {agent: {} for agent in COLORS}

    def observe(self, agent: str) -> dict[str, Array]:
        may_move = agent == self.agent_selection and not self.terminations.get(agent, True)
        mask = spaces.action_mask(self.game) if may_move else np.zeros(spaces.ACTIONS, np.int8)
        return {"observation": spaces.observe(self.game, COLORS[agent]), "action_mask": mask}

    def step(self, action: int | None) -> None:
        mover = self.agent_selection
        if self.terminations[mover]:
            self._was_dead_step(action)
            return
        other = next(agent for agent in COLORS if agent != mover)
        is_legal = spaces.try_action(self.game, action)
        if self.game.is_over() or not is_legal:
            reward = spaces.reward(self.game, COLORS[mover]) if is_legal else -1.0
            self.rewards = {mover: reward, other: 0.0 - reward}
            self.terminations = dict.fromkeys(COLORS, True)
            self.infos[mover] = {"forfeit": not is_legal}
            self._accumulate_rewards()
        self.agent_selection = other
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        return spaces.render(self.game, self.render_mode)

    def close(self) -> None:
        pass
