"""The examples, and the sessions in the manual."""

import doctest
import re
import subprocess
import sys
from pathlib import Path

import pytest

import outflank

PACKAGE = Path(__file__).parents[1]


def example(name, *arguments):
    command = [sys.executable, PACKAGE / "examples" / name, *arguments]
    return subprocess.check_output(command, text=True)


@pytest.mark.parametrize(
    "page", ["README.md", "../../docs/python.md", "python/outflank/__init__.py"]
)
def test_the_sessions_of_a_page_print_what_it_says(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = (PACKAGE / page).read_text(encoding="utf-8").replace("```", "\n")
    test = doctest.DocTestParser().get_doctest(text, dict(vars(outflank)), page, page, 0)
    results = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert results.attempted and not results.failed


def test_wthor_games_are_labelled(data):
    output = example("label_wthor.py", min((data / "wthor").glob("*1980*")), "10")
    share, moves = re.search(r"(\d+)% of (\d+) moves were perfect", output).groups()
    assert 30 < int(share) < 100 < int(moves)


def test_an_agent_plays_each_level_and_loses_to_the_last():
    rows = example("play_levels.py", "1").splitlines()
    assert len(rows) == 10 and rows[-1].startswith("level 10: +0 =0 -1")


def test_an_agent_learns():
    output = example("train_agent.py", "25")
    before, after = map(int, re.findall(r"random: .*, ([+-]\d+) Elo", output))
    assert after > before + 100


def test_a_game_is_plotted(games, tmp_path):
    outflank.write(outflank.Record(games[0], black="$^^$"), tmp_path / "game.pgn")
    example("plot_scores.py", tmp_path / "game.pgn", tmp_path / "scores.png")
    assert (tmp_path / "scores.png").read_bytes().startswith(b"\x89PNG")
