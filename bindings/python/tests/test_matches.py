import math
import random

import pytest

import outflank
from outflank import Engine, Game, IllegalMoveError, batch, elo, match


def first_move(game):
    return game.legal_moves()[0]


def test_a_match_plays_each_opening_with_both_colours_and_a_seed_repeats_it():
    seen = []
    result = match(first_move, "medium", games=20, seed=1, progress=seen.append)
    assert (result.wins + result.draws + result.losses, result.games) == (20, 20)
    assert result.elo_low < result.elo < result.elo_high < 0 and seen == result.records
    openings = [tuple(it.game.moves[:8]) for it in seen]
    assert openings[::2] == openings[1::2] and len(set(openings)) == 10
    assert [it.black for it in seen[:2]] == ["first_move", "level medium"]
    assert all(it.margin == it.game.final_score() for it in seen)
    assert match(first_move, 5, games=20, seed=1) == result != match(first_move, 5, games=20)


def test_each_kind_of_player_is_counted_from_its_own_side():
    def numbers(game):
        move = random.choice(game.legal_numbers())
        game.play(move)  # It has a copy.
        return move

    engine = Engine(hash_mb=1)
    assert match(engine, numbers, games=4, depth=4).wins == 4
    swept = match("random", "max", games=3, nodes=2000, seed=2)
    assert (swept.losses, swept.score, swept.elo_low) == (3, 0, -math.inf)
    runs = [match(engine, engine, games=2, nodes=500, seed=3) for _ in range(2)]
    assert runs[0] == runs[1]


def test_given_openings_are_used_in_turn_and_games_still_vary():
    result = match(1, 1, games=8, openings=["f5d6", Game("d3c3b3b2f5a3a1c1")], seed=1)
    assert [it.game.moves[0] for it in result.records] == ["f5", "f5", "d3", "d3"] * 2
    assert len({str(it.game) for it in result.records}) == 8


@pytest.mark.parametrize("openings", [["f5"], ["f5d6", "f5f6", "f5f4", "f5d6c3", "f5d6c5"]])
def test_games_that_are_replayed_narrow_no_interval(openings):
    players = [lambda game: game.legal_moves()[0], lambda game: game.legal_moves()[-1]]
    once, thrice = (match(*players, games=it * len(openings), openings=openings) for it in (2, 6))
    assert (thrice.elo_low, thrice.elo_high) == pytest.approx((once.elo_low, once.elo_high))


@pytest.mark.parametrize(
    ("players", "options", "error", "cause"),
    [
        ((lambda _: "a1", 1), {"openings": ""}, IllegalMoveError, "'a1' in Game.*flips no disc"),
        ((lambda _: None, 1), {}, IllegalMoveError, "played None"),
        ((lambda _: 1 / 0, 1), {}, ZeroDivisionError, "zero"),
        (("tough", 1), {}, ValueError, "a level is"),
        ((1, 1), {"games": 0}, ValueError, "games"),
        ((1, 1), {"openings": []}, ValueError, "no openings"),
        ((1, 1), {"openings": "d3c3b3d2e1d6d7e3f4"}, ValueError, "finished"),
    ],
)
def test_a_fault_is_named(players, options, error, cause):
    with pytest.raises(error, match=cause):
        match(*players, **options)


def test_the_interval_has_the_known_values():
    assert round(elo.rate([0.5, 1] * 5)[0]) == 191
    assert [round(it) for it in elo.rate([0.5] * 10)] == [0, -61, 61]
    # The normal interval: 1.96 * sqrt(0.075 / 10000) of the points.
    long = [0, 0.25, 0.25, 0.5, 0.5, 0.5, 0.5, 0.75, 0.75, 1] * 1000
    assert elo.rate(long) == pytest.approx((0, -3.73, 3.73), abs=0.01)


def test_a_seed_fixes_a_run_and_keeps_its_variety():
    def run(engine):
        games = [Game() for _ in range(20)]
        for game in games * 12:
            game.play(engine.choose_move(game, level="easy"))
        boards = batch.bitboards([outflank.Position("f5d6c3d3")] * 100)
        batches = [batch.choose_moves(*boards, level=1, engine=engine).tolist() for _ in range(2)]
        return [str(it) for it in games], *batches

    games, first, second = run(Engine(seed=1, hash_mb=1))
    assert len(set(games)) == 20 and len(set(first)) > 2 and first != second
    assert run(Engine(seed=1, hash_mb=1)) == (games, first, second)
