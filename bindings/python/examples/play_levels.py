"""Rates an agent of your own against each level.

usage: python play_levels.py [GAMES]
"""

import sys

import outflank


def agent(game: outflank.Game) -> str:
    """Takes a corner if it can, and otherwise leaves the fewest replies. Put yours here."""
    moves = game.legal_moves()
    corners = [move for move in moves if move in ("a1", "h1", "a8", "h8")]
    return min(corners or moves, key=lambda move: len(game.position.play(move).legal_moves()))


if __name__ == "__main__":
    games = int(sys.argv[1]) if len(sys.argv) > 1 else 10
    for level in range(1, 11):
        print(f"level {level:2}: {outflank.match(agent, level, games=games, seed=1)}")
