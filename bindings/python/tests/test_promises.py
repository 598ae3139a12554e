"""What a release pickled still loads. The fixtures must not change."""

import pickle
from pathlib import Path

from outflank import Game, Position


def test_what_release_0_1_1_pickled_loads():
    stored = (Path(__file__).parent / "fixtures/0.1.1.pickle").read_bytes()
    game, position, record, analysis, review, exploration, engine = pickle.loads(stored)
    assert (game, position) == (Game("f5d6"), Position("f5"))
    assert (record.game, record.black, record.result) == (game, "Ada", "B+2")
    assert (analysis.depth, analysis.move, analysis.position) == (2, analysis.pv[0], None)
    assert analysis.outcome in ("win", "draw", "loss")
    assert [it.move for it in review.moves] == ["f5", "d6"]
    assert (exploration.games, len(exploration.variations)) == (1, 0)
    assert exploration.moves[0].examples[0].black == "Ada"
    assert engine.choose_move(game) in game.legal_moves()
    # These read every field, so they fail for one that was added with no default.
    for result in (record, analysis, review, exploration):
        assert repr(result) == repr(pickle.loads(pickle.dumps(result)))


def test_what_release_0_2_0_pickled_loads():
    stored = (Path(__file__).parent / "fixtures/0.2.0.pickle").read_bytes()
    game, position, record, analysis, review, explorer, exploration, engine = pickle.loads(stored)
    assert (game, position) == (Game("f5d6"), Position("f5"))
    assert (record.game, record.black, record.comments) == (game, "Ada", {1: "Usual"})
    assert (analysis.depth, analysis.move) == (2, analysis.pv[0])
    assert [it.move for it in review.moves] == ["f5", "d6"]
    assert explorer.explore("f5", since="2024-05") == exploration
    assert (exploration.games, len(exploration.variations)) == (1, 1)
    assert engine.choose_move(game) in game.legal_moves()
    for result in (record, analysis, review, exploration):
        assert repr(result) == repr(pickle.loads(pickle.dumps(result)))
