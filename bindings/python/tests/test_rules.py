import copy
import pickle
from xml.etree import ElementTree

import pytest

from outflank import Game, IllegalMoveError, ParseError, Position, Record, svg
from outflank._picture import FILLS

BLOCKED = "d3c3b3b2f5a3a1c1"
WIPEOUT = "d3c3b3d2e1d6d7e3f4"


def perft(position, depth):
    moves = position.legal_moves()
    return sum(perft(position.play(it), depth - 1) for it in moves) if depth and moves else 1


def test_the_tree_has_the_published_size():
    assert perft(Position(), 6) == 8200


def test_a_blocked_side_passes_or_is_passed_over():
    game, other = Game(BLOCKED), Game(BLOCKED)
    assert (game.legal_moves(), game.side_to_move, game.must_pass()) == (["pass"], "black", True)
    game.play("pass")
    game.play("e3")
    other.play("E3")
    assert game == other
    assert [game.undo(), game.undo()] == ["e3", "pass"]


def test_a_finished_game_has_a_score_and_no_moves():
    game = Game(WIPEOUT)
    assert (game.final_score(), game.final_score("white"), game.legal_moves()) == (64, -64, [])
    assert (game.position.discs("black"), game.position.empties) == (13, 51)
    assert Game("f5").final_score() is None


@pytest.mark.parametrize(
    ("act", "error", "cause"),
    [
        (lambda game: game.play("f5"), IllegalMoveError, "f5 is occupied"),
        (lambda game: game.play("a1"), IllegalMoveError, "a1 flips no disc"),
        (lambda game: game.play("pass"), IllegalMoveError, "white has a move"),
        (lambda game: game.play("z9"), ParseError, "z9"),
        (lambda _: Game("f5a1"), ParseError, "illegal move 2"),
        (lambda _: Game(5), TypeError, "not int"),
        (lambda _: Game().undo(), IndexError, "no move"),
        (lambda _: Position("-" * 63 + " X"), ParseError, "63 cells"),
        (lambda _: Position.from_bitboards(3, 1), ValueError, "share a square"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(act, error, cause):
    game = Game("f5")
    with pytest.raises(error, match=cause):
        act(game)
    assert game == Game("f5")


def test_bit_zero_is_a1_and_the_mover_comes_first():
    position = Position.from_bitboards(1, 1 << 15, "white")
    assert [position.cell(it) for it in ("a1", "h2", "b1")] == ["white", "black", None]
    assert position.bitboards == (1, 1 << 15)


def test_the_four_first_moves_have_one_canonical_position():
    after = {Position().play(move) for move in Position().legal_moves()}
    assert (len(after), len({position.canonical() for position in after})) == (4, 1)


def test_games_and_positions_survive_pickling_and_copying(games):
    blocked = Position(BLOCKED)
    for game in [Game(), Game(BLOCKED + "pa"), Game(blocked), Game(f"{blocked};e3"), *games]:
        for value in (game, game.position):
            assert pickle.loads(pickle.dumps(value)) == copy.copy(value) == value
    game = Game("f5")
    game.copy().play("d6")
    assert game.moves == ["f5"]


def test_a_board_draws_each_disc_and_keeps_labels_as_text():
    def count(picture, fill):
        return len(ElementTree.fromstring(picture).findall(f"{{*}}circle[@fill='{fill}']"))

    for shown in (Game("f5"), Position("f5"), Record(Game("f5"))):
        assert [count(shown._repr_svg_(), fill) for fill in FILLS.values()] == [4, 1]
    picture = ElementTree.fromstring(svg.board("f5", labels={"D6": "<b>", "f6": -1.25}))
    assert {"<b>", "-1.2"} <= set(picture.itertext())
