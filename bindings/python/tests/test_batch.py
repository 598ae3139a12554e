import multiprocessing

import numpy as np
import pytest

from outflank import Engine, Game, IllegalMoveError, Position, batch

START = Position().bitboards


def names(moves):
    return [batch.MOVE_NAMES[move] for move in moves]


def test_the_rules_agree_with_single_positions(positions):
    boards = batch.bitboards(positions)
    squares = batch.planes(batch.legal_moves(*boards)).reshape(-1, 64)
    assert [names(np.flatnonzero(row)) for row in squares] == [
        [move for move in it.legal_moves() if move != "pass"] for it in positions
    ]
    assert batch.is_over(*boards).tolist() == [it.is_over() for it in positions]
    scores = np.array([it.final_score(it.side_to_move) for it in positions], float)
    np.testing.assert_array_equal(batch.final_score(*boards), scores)
    canonical = batch.bitboards(it.canonical() for it in positions)
    np.testing.assert_array_equal(batch.canonical(*boards), canonical)


def test_games_of_different_lengths_are_replayed_together(games):
    boards = START
    for ply in range(max(len(game.moves) for game in games)):
        played = [game.moves[ply] if ply < len(game.moves) else None for game in games]
        moves = [batch.MOVE_NAMES.index(it) if it else batch.NO_MOVE for it in played]
        boards = batch.play(*boards, moves)
    np.testing.assert_array_equal(boards, batch.bitboards(games))


def test_many_threads_give_what_one_does(engine, positions):
    mover, opponent = (np.tile(bits, 40) for bits in batch.bitboards(positions))
    for function in (batch.legal_moves, batch.static_eval):
        alone = function(mover, opponent, threads=1)
        np.testing.assert_array_equal(function(mover, opponent, threads=3), alone)
    assert alone[-len(positions) :].tolist() == [engine.static_eval(it) for it in positions]


@pytest.mark.parametrize("depth", [0, 3])
def test_analysis_agrees_with_single_searches(engine, positions, depth):
    found = batch.analyze(*batch.bitboards(positions), depth=depth, threads=3)
    rows = zip(names(found.move), found.score, found.exact, found.depth, found.nodes)
    alone = (engine.analyze(it, depth=depth) for it in positions)
    assert list(rows) == [(it.move, it.score, it.exact, it.depth, it.nodes) for it in alone]


def test_every_move_is_solved_and_progress_reaches_the_total(engine, positions):
    endgames, done = [it for it in positions if it.empties <= 8], []
    found = batch.solve(*batch.bitboards(endgames), all_moves=True, progress=done.append)
    assert found.exact.all() and done[-1] == len(endgames) > 100 >= len(done)
    for position, row in zip(endgames, found.move_scores):
        scores = {move: score for move, score in zip(batch.MOVE_NAMES, row) if not np.isnan(score)}
        assert scores == {
            it: -engine.solve(position.play(it)).score for it in position.legal_moves()
        }
    signs = np.sign(batch.solve(*batch.bitboards(endgames), wld=True).score)
    np.testing.assert_array_equal(signs, np.sign(found.score))


def test_a_level_chooses_as_it_does_alone(positions):
    engine = Engine(seed=3)
    moves = batch.choose_moves(*batch.bitboards(positions), level="easy", engine=engine)
    engine = Engine(seed=3)
    assert names(moves) == [
        None if it.is_over() else engine.choose_move(it, level="easy") for it in positions
    ]


def test_arrays_keep_their_shape_whatever_their_layout(positions):
    mover, opponent = (bits[:120].reshape(4, 30) for bits in batch.bitboards(positions))
    moves = batch.legal_moves(mover, opponent)
    assert moves.shape == (4, 30) and mover.view(np.int64).min() < 0
    for change in (lambda it: it.view(np.int64), lambda it: it.astype(">u8"), np.ndarray.tolist):
        np.testing.assert_array_equal(batch.legal_moves(change(mover), opponent), moves)
    np.testing.assert_array_equal(batch.legal_moves(mover.T[::2], opponent.T[::2]), moves.T[::2])
    found = batch.analyze(mover, opponent, depth=1, all_moves=True)
    assert (found.score.shape, found.move_scores.shape) == ((4, 30), (4, 30, 65))
    assert batch.solve(*batch.play(*batch.bitboards([]), [])).score.shape == (0,)


@pytest.mark.parametrize(
    ("act", "error", "cause"),
    [
        (lambda: batch.legal_moves([1, 3], [2, 1]), ValueError, "position 1: .* share a square"),
        (lambda: batch.legal_moves(np.ones(2), 2), TypeError, "not float64"),
        (lambda: batch.legal_moves([1.0], 2), TypeError, "float"),
        (lambda: batch.legal_moves([1, 1], [2, 2, 2]), ValueError, "shape"),
        (lambda: batch.legal_moves(*START, threads=0), ValueError, "threads"),
        (lambda: batch.play(*START, [37, 0]), IllegalMoveError, "position 1: a1 flips no disc"),
        (lambda: batch.play(*START, 293), IllegalMoveError, "not 293"),
        (lambda: batch.play(*START, batch.PASS), IllegalMoveError, "cannot pass"),
        (lambda: batch.play(*START, batch.NO_MOVE), IllegalMoveError, "not over"),
        (lambda: batch.play(*START, "f5"), TypeError, "whole numbers"),
    ],
)
def test_a_bad_array_is_named(act, error, cause):
    with pytest.raises(error, match=cause):
        act()


def scores(_):
    return batch.analyze([START[0]] * 8, START[1], depth=4, threads=2).score.tolist()


def test_a_child_process_can_search_after_its_parent_has():
    expected = scores(None)
    with multiprocessing.Pool(2) as processes:
        assert processes.map(scores, range(2)) == [expected] * 2


def test_the_choices_of_a_batch_do_not_depend_on_earlier_searches():
    games = [Game(moves[:24]) for moves in batch.random_games(30, seed=2)]
    boards = batch.bitboards(games)
    choices = [batch.choose_moves(*boards, nodes=2000, book=False).tolist() for _ in range(4)]
    assert choices == [choices[0]] * 4


def test_signed_bitboards_may_come_in_a_list():
    boards = np.array([-(2**63)]), np.array([2**62])
    assert batch.legal_moves(*(it.tolist() for it in boards)).tolist() == [2**61]
