import _thread
import dataclasses
import json
import math
import pickle
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import outflank
from outflank import Engine, Game, IllegalMoveError, _core, batch

FIXTURES = Path(__file__).parents[3] / "tests/fixtures"
START = outflank.Position().bitboards


def minimax(position):
    scores = (-minimax(position.play(move)) for move in position.legal_moves())
    return max(scores, default=position.final_score(position.side_to_move))


def test_solving_agrees_with_minimax(engine, positions):
    for position in (it for it in positions if it.empties <= 6):
        found, score = engine.solve(position), minimax(position)
        assert (found.score, found.exact) == (score, True)
        assert found.move in (position.legal_moves() or [None])
        outcome = "win" if score > 0 else "loss" if score < 0 else "draw"
        assert engine.solve(position, wld=True).outcome == outcome


def test_ffo_1_to_19(data):
    path, engine = data / "problems/fforum-1-19.obf", Engine(threads=2)
    scores = [int(line.split(";")[1].split(":")[1]) for line in path.read_text().splitlines()]
    assert len(scores) == 19
    assert [engine.solve(record).score for record in outflank.read(path)] == scores


def test_analysis_scores_every_move_and_repeats(engine):
    game = Game("f5d6c3")
    found = engine.analyze(game, depth=6, multipv="all")
    assert sorted(line.move for line in found.moves) == sorted(game.legal_moves())
    assert (found.depth, found.exact, found.pv) == (6, False, found.moves[0].pv)
    engine.analyze(game, depth=9)
    again = engine.analyze("f5d6c3", depth=6, multipv="all")
    assert (again.moves, again.nodes) == (found.moves, found.nodes)
    assert pickle.loads(pickle.dumps(found)) == found
    assert json.loads(json.dumps(dataclasses.asdict(found)))["pv"] == found.pv


def test_depth_zero_is_the_static_evaluation(engine):
    found = engine.analyze("f5d6", depth=0)
    assert (found.score, found.move, found.depth) == (engine.static_eval("f5d6"), None, 0)


def test_a_seed_repeats_a_game_and_hard_beats_easy():
    def play(engine):
        game = Game()
        while not game.is_over():
            level = "hard" if game.side_to_move == "black" else 2
            game.play(engine.choose_move(game, level=level))
        return game

    engine = Engine(seed=1, hash_mb=4)
    game = play(engine)
    assert game.final_score() > 0
    assert play(pickle.loads(pickle.dumps(engine))) == game != play(Engine(seed=2))
    with pytest.raises(IllegalMoveError, match="the game is over"):
        engine.choose_move(game)


def test_the_book_is_looked_up_played_from_and_replaced(engine):
    assert "d6" in [line.move for line in engine.book_moves("f5")]
    for book in (True, False):
        reports = []
        engine.choose_move("f5", depth=2, book=book, progress=reports.append)
        assert bool(reports) != book
    assert Engine(book=FIXTURES / "v1.book").book_moves("f5") != engine.book_moves("f5")


def test_other_weights_are_used_by_searches_and_batches(engine):
    other = Engine(weights=FIXTURES / "v2.weights")
    assert other.analyze("", depth=2).score != engine.analyze("", depth=2).score
    assert batch.analyze(*START, depth=2, engine=other).score == other.analyze("", depth=2).score


@pytest.mark.parametrize(
    ("act", "error", "cause"),
    [
        (lambda it: it.analyze("f5", depth=-1), ValueError, "depth"),
        (lambda it: it.analyze("f5", depth=2.5), TypeError, "depth"),
        (lambda it: it.analyze("f5", movetime=math.nan), ValueError, "movetime"),
        (lambda it: it.analyze("f5", multipv=0), ValueError, "multipv"),
        (lambda it: it.analyze(None), TypeError, "not NoneType"),
        (lambda it: it.choose_move("f5", level=11), ValueError, "a level is"),
        (lambda _: Engine(threads=1000), ValueError, "threads must be"),
        (lambda _: Engine(hash_mb=2**40), ValueError, "hash table"),
        (lambda _: Engine(book="missing"), FileNotFoundError, "missing"),
        (lambda _: Engine(weights=__file__), ValueError, "cannot load the weights"),
    ],
)
def test_a_bad_argument_is_named(engine, act, error, cause):
    with pytest.raises(error, match=cause):
        act(engine)


def test_progress_comes_on_the_callers_thread_and_can_stop_the_search(engine):
    stop, seen = threading.Event(), []

    def progress(so_far):
        seen.append((so_far.depth, threading.current_thread()))
        if so_far.depth >= 5:
            stop.set()

    found = engine.analyze("f5", movetime=math.inf, progress=progress, stop=stop)
    assert seen[:5] == [(depth, threading.current_thread()) for depth in range(1, 6)]
    assert found.depth >= 5 and not found.exact


@pytest.mark.parametrize("wld", [True, False])
def test_a_solve_has_no_outcome_until_it_has_a_proof(engine, wld):
    stop, seen = threading.Event(), []
    found = engine.solve(
        "f5", wld=wld, stop=stop, progress=lambda it: (seen.append(it), stop.set())
    )
    assert {it.outcome for it in [*seen, found, pickle.loads(pickle.dumps(found))]} == {None}


def test_a_transcript_is_analysed_after_its_forced_pass_and_a_game_for_its_side(engine):
    text = "d3c3b3b2f5a3a1c1"
    after, blocked = (engine.analyze(it, depth=4) for it in (text, Game(text)))
    assert after.position == outflank.loads(text)[0].position == blocked.position.play("pass")
    assert (after.move, after.score, blocked.move) == (blocked.pv[1], -blocked.score, "pass")
    assert engine.analyze(str(blocked.position), depth=4).move == engine.choose_move(text) == "pass"
    assert batch.analyze(*batch.bitboards([text]), depth=4).score == pytest.approx(after.score)


def test_a_hint_says_why(engine):
    hint = engine.hint("d3c3b3d2e1d6d7e3")
    assert (hint.move, hint.score, hint.notes[0]) == ("f4", 64, "It ends the game.")
    assert engine.hint("d3c3b3d2e1d6d7e3f4") is None


ENDLESS = [
    lambda engine, **more: engine.solve("f5", **more),
    lambda engine, **more: engine.choose_move("f5", book=False, movetime=math.inf, **more),
    lambda engine, **more: engine.review("d3c3b3d2e1d6d7e3f4", exact=60, **more),
    lambda engine, **more: batch.solve([0] + [START[0]] * 9, START[1], engine=engine, **more),
]


@pytest.mark.parametrize("search", ENDLESS)
def test_ctrl_c_ends_an_endless_search(engine, search):
    # A shell may start a background job with the signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # The timer's thread runs only if the search has released the GIL.
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.2, _thread.interrupt_main).start()
        search(engine)
    assert engine.analyze("f5", depth=2).depth == 2


@pytest.mark.parametrize("search", ENDLESS)
def test_an_exception_in_the_callback_ends_the_search(engine, search):
    with pytest.raises(ZeroDivisionError):
        search(engine, progress=lambda _: 1 / 0)


def test_one_engine_serves_several_threads_at_once(engine):
    stop = threading.Event()
    with ThreadPoolExecutor() as threads:
        endless = threads.submit(engine.solve, "f5", stop=stop)
        scores = threads.map(lambda _: engine.analyze("f5", depth=6).score, range(4))
        assert len(set(scores)) == 1 and not endless.done()
        stop.set()
        assert not endless.result().exact


def test_a_panic_becomes_an_exception():
    with pytest.raises(RuntimeError, match="a bug in outflank.*no such square"):
        _core.panic_in_background("no such square")
