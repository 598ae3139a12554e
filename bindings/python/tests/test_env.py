import copy

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from gymnasium.wrappers.vector import RecordEpisodeStatistics
from pettingzoo.test import api_test, seed_test

import outflank
from outflank.env import OthelloEnv, OthelloVectorEnv, observe


def sample(masks, random):
    return (masks * (1 + random.random(masks.shape))).argmax(axis=-1)


# PettingZoo's checker advises against the dictionary that its own board games observe.
@pytest.mark.filterwarnings("ignore:Observation (space|is not)")
def test_the_libraries_own_checkers_pass():
    api_test(outflank.env.env(), num_cycles=200)
    seed_test(outflank.env.env)
    for opponent in ("easy", "random"):
        check_env(gymnasium.make("outflank/Othello-v0", opponent=opponent).unwrapped)


def test_two_agents_play_through_a_pass_and_get_their_rewards(games):
    game = next(it for it in games if "pass" in it.moves and it.final_score())
    env, moves, rewards = outflank.env.env(), iter(game.moves), {}
    env.reset()
    for agent in env.agent_iter():
        seen, rewards[agent], has_ended, *_ = env.last()
        action = None if has_ended else outflank.move_number(next(moves))
        assert has_ended or seen["action_mask"][action]
        env.step(action)
    sign = np.sign(game.final_score())
    assert rewards == {"player_0": sign, "player_1": -sign}


def test_an_observation_has_the_agents_discs_first():
    board = observe(outflank.Game("f5"), "black")
    assert board[..., 0].sum() == 4 and board[4, 5].tolist() == [1, 0]
    assert observe(outflank.Game("f5"))[4, 5].tolist() == [0, 1]


@pytest.mark.parametrize("opponent", ["random", 3, "max", lambda it: it.legal_moves()[-1]])
def test_one_agent_plays_a_game_that_a_seed_repeats(opponent):
    env, games = OthelloEnv(opponent, color="white"), []
    for _ in range(2):
        (_, info), random, has_ended = env.reset(seed=1), np.random.default_rng(1), False
        while not has_ended and (opponent != "max" or len(env.game.moves) < 4):
            _, reward, has_ended, _, info = env.step(sample(info["action_mask"], random))
        assert reward == np.sign(env.game.final_score("white") or 0) and not info["forfeit"]
        games.append(env.game)
    assert games[0] == games[1]


def test_an_illegal_action_loses_and_one_outside_the_space_is_an_error():
    env, envs = OthelloEnv("random"), OthelloVectorEnv(2, "random", color="black")
    env.reset(), envs.reset()
    for act in (lambda: env.step(65), lambda: envs.step([37, 65]), lambda: envs.step([37])):
        with pytest.raises(ValueError):
            act()
    assert env.step(0)[1:3] == (-1, True)
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)
    _, rewards, has_ended, _, info = envs.step([37, 64])
    assert (rewards.tolist(), has_ended.tolist()) == ([0, -1], info["forfeit"].tolist())
    boards, rewards, has_ended, *_ = envs.step(envs.action_masks().argmax(axis=1))
    assert boards[1].sum() == 4 and not has_ended.any() and not rewards.any()


@pytest.mark.parametrize(("opponent", "least", "most"), [("random", -0.3, 0.3), (4, -1, -0.8)])
def test_many_games_follow_the_rules_and_a_seed_repeats_them(opponent, least, most):
    def run():
        envs = gymnasium.make_vec("outflank/Othello-v0", 64, opponent=opponent)
        envs, random, results = RecordEpisodeStatistics(envs), np.random.default_rng(1), []
        boards, info = envs.reset(seed=1)
        assert set(boards.sum(axis=(1, 2, 3))) == {4, 5}
        for _ in range(70):
            boards, rewards, has_ended, _, info = envs.step(sample(info["action_mask"], random))
            assert boards in envs.observation_space and not info["forfeit"].any()
            octets = np.packbits(boards.transpose(3, 0, 1, 2), axis=-1, bitorder="little")
            discs = np.ascontiguousarray(octets).reshape(2, -1).view("<u8")
            legal = outflank.batch.planes(outflank.batch.legal_moves(*discs)).reshape(-1, 64)
            assert np.array_equal(info["action_mask"][:, :64], legal)
            assert np.array_equal(
                rewards, np.sign(np.nan_to_num(outflank.batch.final_score(*discs)))
            )
            results += rewards[has_ended].tolist()
        return results

    results = run()
    assert len(results) >= 128 and least <= np.mean(results) <= most and run() == results


def test_a_copy_of_a_seeded_environment_plays_the_same_game():
    def play_on(env):
        for _ in range(8):
            env.step(env.action_masks().argmax())
        return str(env.game)

    env = OthelloEnv(1, color="black")
    env.reset(seed=3)
    assert play_on(copy.deepcopy(env)) == play_on(copy.deepcopy(env)) == play_on(env)


def test_any_action_starts_an_ended_game_again():
    envs = OthelloVectorEnv(2, "random")
    envs.reset(seed=1)
    assert envs.step([0, 0])[2].all()
    assert not envs.step([-1, -1])[2].any()


def test_an_unknown_colour_observes_nothing():
    with pytest.raises(ValueError, match="'player_1'"):
        observe(outflank.Game("f5"), "player_1")
