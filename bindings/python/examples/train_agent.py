"""Trains a linear policy by REINFORCE against a random player, and rates it before and after.

usage: python train_agent.py [ROUNDS]
"""

import sys

import numpy as np
from numpy.typing import NDArray

import outflank
from outflank.env import OthelloVectorEnv, action_mask, observe

GAMES = 512
LEARNING_RATE = 3.0

random = np.random.default_rng(1)
# A row for each square of each plane and one for the bias, and a column for each action.
weights = np.zeros((129, 65), np.float32)


def features(boards: NDArray[np.int8]) -> NDArray[np.float32]:
    inputs = np.ones((len(boards), 129), np.float32)
    inputs[:, :128] = boards.reshape(-1, 128) / np.float32(4)
    return inputs


def policy(inputs: NDArray[np.float32], masks: NDArray[np.int8]) -> NDArray[np.float32]:
    """The probability of each action."""
    logits = inputs @ weights
    odds: NDArray[np.float32] = np.exp(logits - logits.max(axis=1, keepdims=True)) * masks
    odds /= odds.sum(axis=1, keepdims=True)
    return odds


def gradient(envs: OthelloVectorEnv, seed: int) -> NDArray[np.float32]:
    """Plays a game in each environment. Gives `mean(advantage * d log(policy) / d weights)`."""
    boards, info = envs.reset(seed=seed)
    is_running, results, steps = np.ones(GAMES, np.bool_), np.zeros(GAMES, np.float32), []
    while is_running.any():
        inputs = features(boards)
        chances = policy(inputs, info["action_mask"])
        # `argmax(chance / exponential noise)` samples from the policy (the Gumbel-max trick).
        actions = (chances / random.standard_exponential(chances.shape)).argmax(axis=1)
        surprise = np.eye(65, dtype=np.float32)[actions] - chances
        steps.append((inputs, surprise * is_running[:, None]))
        boards, rewards, has_ended, _, info = envs.step(actions)
        results += rewards * is_running
        is_running &= ~has_ended
    advantages = (results - results.mean())[:, None] / np.float32(GAMES)
    return sum((inputs.T @ (it * advantages) for inputs, it in steps), np.zeros_like(weights))


def agent(game: outflank.Game) -> int:
    return int(policy(features(observe(game)[None]), action_mask(game)[None]).argmax())


def rate(title: str) -> None:
    for opponent in ("random", "easy"):
        print(f"{title}, against {opponent}: {outflank.match(agent, opponent, games=200, seed=1)}")


if __name__ == "__main__":
    rate("untrained")
    envs = OthelloVectorEnv(GAMES, opponent="random")
    for seed in range(int(sys.argv[1]) if len(sys.argv) > 1 else 200):
        weights += LEARNING_RATE * gradient(envs, seed)
    rate("trained")
