"""Othello for reinforcement learning. It needs the extra: `pip install "outflank[env]"`.

An observation is 8 rows of 8 squares, a1 first, with 2 planes: the agent's discs, and its
opponent's. An action is a move's number: 0 for a1, 63 for h8, and 64 for a pass. A mask has a 1 for
each legal action. The reward comes at the end: 1 for a win, 0 for a draw and -1 for a loss. An
illegal action loses at once.
"""

try:
    import gymnasium
    import pettingzoo  # noqa: F401
except ModuleNotFoundError as error:
    hint = 'outflank.env needs Gymnasium and PettingZoo: pip install "outflank[env]"'
    raise ModuleNotFoundError(hint, name=error.name) from error

from outflank.env.single import OthelloEnv
from outflank.env.spaces import action_mask, observe
from outflank.env.two_player import OthelloAECEnv, env
from outflank.env.vector import OthelloVectorEnv

__all__ = ["OthelloAECEnv", "OthelloEnv", "OthelloVectorEnv", "action_mask", "env", "observe"]

gymnasium.register(
    "outflank/Othello-v0",
    entry_point="outflank.env:OthelloEnv",
    vector_entry_point="outflank.env:OthelloVectorEnv",
)
