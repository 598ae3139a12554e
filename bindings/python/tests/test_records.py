import gzip
import io
import pickle

import pytest

import outflank
from outflank import Game, ParseError, Record, RecordError

TIMED = "(;GM[Othello]PB[Ada]TI[5:00]RE[-4]B[f5/1.50/3.2]W[d6];)"


@pytest.mark.parametrize("suffix", ["ggf", "sgf", "pgn", "json", "csv"])
def test_records_read_back_from_each_full_format(suffix, games, tmp_path):
    facts = {"black": "Åsa", "white": "=Bo]", "result": "W+3.5", "event": "Club, 1"}
    records = [Record(game, **facts) for game in games]
    outflank.write(records, tmp_path / f"games.{suffix}")
    again = list(outflank.read(tmp_path / f"games.{suffix}"))
    assert again == records
    assert (again[1].index, again[1].winner, again[1].margin) == (2, "white", -3.5)


def test_a_game_stands_for_its_position_after_a_forced_pass():
    blocked = Game("d3c3b3b2f5a3a1c1")
    assert outflank.dumps([blocked, "f5"]) == "d3c3b3b2f5a3a1c1\nf5\n"
    lines = outflank.dumps([blocked, blocked.position], "obf")
    assert [it.position.side_to_move for it in outflank.loads(lines)] == ["white", "black"]
    assert Record(blocked).position.side_to_move == "white"


def test_clocks_and_evaluations_last_while_the_game_is_the_same():
    [record] = pickle.loads(pickle.dumps(outflank.loads(TIMED)))
    record.white = "Bo"
    text = outflank.dumps(record, "ggf")
    assert "PW[Bo]" in text and "F5/1.5" in text and "TI[" in text
    record.game = Game("d3")
    assert "B[D3];" in outflank.dumps(record, "ggf")


def test_any_kind_of_file_object_is_read():
    text = "black,moves\n山田,f5d6\n"
    shift_jis = io.TextIOWrapper(io.BytesIO(text.encode("shift_jis")), encoding="shift_jis")
    packed = io.BytesIO(gzip.compress(text.encode("utf-16")))
    long = io.StringIO(text + "山田,f5d6\n" * 20_000)
    for file, count in ((shift_jis, 1), (packed, 1), (long, 20_001)):
        assert list(outflank.read(file)) == [Record(Game("f5d6"), black="山田")] * count


def test_a_refused_record_is_raised_or_handed_over():
    text, errors = "f5d6\nf5a1\nf5f6\n", []
    with pytest.raises(RecordError, match="line 2, record 2: illegal move 2"):
        outflank.loads(text)
    assert [it.index for it in outflank.loads(text, on_error=errors.append)] == [1, 3]
    [error] = pickle.loads(pickle.dumps(errors))
    assert (error.index, error.cause) == (2, "illegal move 2 (a1): a1 flips no disc")


def test_the_errors_of_files_are_pythons_own(tmp_path):
    with pytest.raises(FileNotFoundError, match="missing.pgn"):
        outflank.read(tmp_path / "missing.pgn")
    with pytest.raises(UnicodeDecodeError):
        list(outflank.read(io.TextIOWrapper(io.BytesIO(b"f5 \xff"), encoding="utf-8")))


def test_a_file_is_replaced_only_when_all_is_written(tmp_path):
    path = tmp_path / "games.txt"
    path.write_text("F5 D6\n")
    outflank.write(outflank.read(path), path)
    with pytest.raises(ParseError, match="expected a result"):
        outflank.write([Game("d3"), Record(Game(), result="good")], path)
    with pytest.raises(ValueError, match='the format .* found "xlsx"'):
        outflank.write([], tmp_path / "games.xlsx")
    assert (path.read_text(), list(tmp_path.iterdir())) == ("f5d6\n", [path])


ANNOTATED = '[Opening "Mine"]\n\n{Before} 1. f5 {Usual} d6! {Best} (1... f6 {Too} 2. e6) *\n'


def test_comments_and_variations_are_read_and_outlast_more_moves_and_pickling():
    [record] = outflank.loads(ANNOTATED)
    record.game.play("c3")
    written = outflank.dumps(record, "pgn")
    assert '[Opening "Mine"]' in written
    for it in (record, pickle.loads(pickle.dumps(record)), *outflank.loads(written)):
        assert (it.comments, it.signs) == ({0: "Before", 1: "Usual", 2: "Best"}, {2: "!"})
        [line] = it.variations[2]
        assert (line.game.moves, line.comments) == (["f6", "e6"], {1: "Too"})
        assert outflank.dumps(it, "pgn") == written


def test_moves_that_are_replaced_become_a_variation():
    [record] = outflank.loads(ANNOTATED)
    record.game.undo()
    assert (record.comments, record.variations) == ({0: "Before", 1: "Usual"}, {})
    record.game.play("f4")
    assert [it.comments for it in record.variations[2]] == [{1: "Best"}, {1: "Too"}]


def test_a_pickled_explorer_has_its_games_variations_and_dates():
    dated = outflank.loads("date,moves\n01/02/2024,f5d6\n20/03/2024,f5f6\n")
    explorer = outflank.Explorer([*dated, *outflank.loads(ANNOTATED)])
    copy = pickle.loads(pickle.dumps(explorer))
    assert len(copy) == 3 and copy.explore("f5") == explorer.explore("f5")
    assert copy.explore("f5").variations == [outflank.VariationMove("f6", 1)]
    assert copy.explore("f5", since="2024-02", until="2024-02").games == 1


def test_text_is_not_decoded_again_by_the_encoding_that_it_names():
    text = "(;GM[2]FF[4]CA[Shift_JIS]SZ[8]PB[高梨悠介];B[fe])"
    for record in [*outflank.loads(text), *outflank.read(io.StringIO(text))]:
        assert (record.black, str(record.game)) == ("高梨悠介", "f5")


def test_a_descriptor_is_written_to_and_its_file_is_not_replaced(tmp_path):
    log = tmp_path / "log"
    log.write_text("before\n")
    with log.open("a") as file:
        outflank.write("f5d6", f"/dev/fd/{file.fileno()}")
    assert log.read_text() == "before\nf5d6\n"
