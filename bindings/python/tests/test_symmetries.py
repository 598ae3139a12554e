"""Moves as numbers, symmetries, and games in bulk."""

import numpy as np
import pytest

import outflank
from outflank import Game, IllegalMoveError, Position, batch


def test_moves_are_names_or_numbers():
    assert Game([37, "d6", np.int8(18), batch.NO_MOVE]) == Game("f5d6c3")
    assert Position().play(37) == Position("f5") and Position().flips(37) == ["e5"]
    assert Game("d3c3b3b2f5a3a1c1").legal_numbers() == [batch.PASS]
    assert [outflank.move_name(it) for it in range(65)] == list(batch.MOVE_NAMES[:65])
    assert [outflank.move_number(it) for it in batch.MOVE_NAMES[:65]] == list(range(65))
    for moves in ([65], [-1, 37], [0]):
        with pytest.raises(IllegalMoveError):
            Game(moves)
    with pytest.raises(TypeError):
        Game([37.0])


def test_the_symmetries_are_numbered_as_documented():
    images = [outflank.transform_move("b1", way) for way in range(8)]
    assert images == ["b1", "g1", "b8", "g8", "a2", "a7", "h2", "h7"]
    assert [way for way in range(8) if Position().transform(way) == Position()] == [0, 3, 4, 7]
    for turn in (Position().transform, Game().transform, lambda it: batch.transform(0, 0, it)):
        with pytest.raises(ValueError, match="from 0 to 7"):
            turn(8)


def test_boards_and_moves_turn_together(games):
    turns = [turn for game in games for turn in game.turns()]
    boards = batch.bitboards(position for position, _ in turns)
    moves, ways = [outflank.move_number(move) for _, move in turns], np.arange(8)[:, None]
    turned = batch.transform(*boards, ways)
    played = batch.play(*turned, batch.transform_moves(moves, ways))
    assert np.array_equal(played, batch.transform(*batch.play(*boards, moves), ways))
    assert (
        np.array(batch.transform(*turned, batch.INVERSE[ways])) == np.array(boards)[:, None]
    ).all()
    symmetry = batch.canonical_symmetry(*boards)
    assert np.array_equal(batch.transform(*boards, symmetry), batch.canonical(*boards))
    assert symmetry.tolist() == [position.canonical_symmetry() for position, _ in turns]
    assert batch.transform_moves([batch.PASS, batch.NO_MOVE], 5).tolist() == [64, -1]
    for way in range(8):
        assert games[way].transform(way).position == games[way].position.transform(way)
        policy = np.eye(65)[1][batch.MOVE_IMAGES[batch.INVERSE[way]]]
        assert policy.argmax() == batch.transform_moves(1, way)


def test_random_games_are_whole_uniform_and_repeatable():
    games = batch.random_games(5000, seed=1)
    assert np.array_equal(games[:4200], batch.random_games(4200, seed=1, threads=1))
    assert len(np.unique(games, axis=0)) == 5000 and (games == batch.NO_MOVE).any()
    # Each of the 12 ways to begin has a standard deviation of 20.
    _, counts = np.unique(games[:, :2], axis=0, return_counts=True)
    assert len(counts) == 12 and abs(counts - 5000 / 12).max() < 80
    black, white = batch.replay(games)
    assert batch.is_over(black[:, -1], white[:, -1]).all()
    for row in range(0, 5000, 100):
        position = Game(games[row, :50]).position
        discs = position.bitboards[:: 1 if position.side_to_move == "black" else -1]
        assert discs == (black[row, 49], white[row, 49])
    with pytest.raises(IllegalMoveError, match="game 1: f5 is occupied"):
        batch.replay([[37, 43], [37, 37]])
