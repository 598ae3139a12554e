"""Othello, square by square. It shares no code with outflank, so that it can check its notes."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

SQUARES = [column + row for row in "12345678" for column in "abcdefgh"]
CORNERS = {"a1", "h1", "a8", "h8"}
X_SQUARES = {"b2": "a1", "g2": "h1", "b7": "a8", "g7": "h8"}
AXES = [(1, 0), (0, 1), (1, 1), (1, -1)]
STEPS = AXES + [(-x, -y) for x, y in AXES]
OTHER = {"X": "O", "O": "X"}
INDEX = {square: index for index, square in enumerate(SQUARES)}


@cache
def ray(square: str, x: int, y: int) -> tuple[str, ...]:
    """The squares beyond one, up to the rim."""
    following = chr(ord(square[0]) + x) + chr(ord(square[1]) + y)
    return (following, *ray(following, x, y)) if following in INDEX else ()


def neighbours(square: str, steps: list[tuple[int, int]] = STEPS) -> set[str]:
    return {line[0] for x, y in steps if (line := ray(square, x, y))}


def between(first: str, last: str) -> list[str]:
    """The squares from one to another in a straight line, both included."""
    line = next(ray(first, x, y) for x, y in STEPS if last in ray(first, x, y))
    return [first, *line[: line.index(last) + 1]]


def groups(squares: set[str], steps: list[tuple[int, int]]) -> Iterator[set[str]]:
    left = set(squares)
    while left:
        group = [left.pop()]
        for square in group:
            joined = neighbours(square, steps) & left
            left -= joined
            group += joined
        yield set(group)


@dataclass(frozen=True)
class Board:
    cells: str

    def __getitem__(self, square: str) -> str:
        return self.cells[INDEX[square]]

    def squares(self, cell: str) -> set[str]:
        return {square for square in SQUARES if self[square] == cell}

    def flips(self, side: str, square: str) -> set[str]:
        flipped: set[str] = set()
        for x, y in STEPS if self[square] == "-" else []:
            line = ray(square, x, y)
            stop = next((i for i, at in enumerate(line) if self[at] != OTHER[side]), None)
            if stop is not None and self[line[stop]] == side:
                flipped.update(line[:stop])
        return flipped

    def moves(self, side: str) -> set[str]:
        return {square for square in self.squares("-") if self.flips(side, square)}

    def play(self, side: str, move: str) -> "Board":
        if move == "pass":
            if self.moves(side):
                raise ValueError(f"{side} cannot pass in {self.cells}")
            return self
        if not (flipped := self.flips(side, move)):
            raise ValueError(f"{side} cannot play {move} in {self.cells}")
        return Board("".join(side if at == move or at in flipped else self[at] for at in SQUARES))

    def frontier(self, side: str) -> set[str]:
        return {at for at in self.squares(side) if any(self[it] == "-" for it in neighbours(at))}

    def wall(self, side: str) -> int:
        sides = [(x, y) for x, y in STEPS if x * y == 0]
        return max(map(len, groups(self.frontier(side), sides)), default=0)

    def regions(self) -> list[set[str]]:
        return list(groups(self.squares("-"), STEPS))

    def frontier_flips(self, side: str, square: str) -> set[str]:
        return self.flips(side, square) & self.play(side, square).frontier(side)

    def safe_moves(self, side: str) -> set[str]:
        def is_safe(square: str) -> bool:
            if square in X_SQUARES and self[X_SQUARES[square]] == "-":
                return False
            after, rival = self.play(side, square), OTHER[side]
            return not any(after.flips(rival, at) and not self.flips(rival, at) for at in CORNERS)

        return {square for square in self.moves(side) if square in CORNERS or is_safe(square)}

    def quiet_moves(self, side: str) -> set[str]:
        return {at for at in self.safe_moves(side) if len(self.frontier_flips(side, at)) <= 1}

    def stable(self, side: str) -> set[str]:
        stable: set[str] = set()

        def is_held(square: str, x: int, y: int) -> bool:
            halves = [ray(square, x, y), ray(square, -x, -y)]
            is_full = all(self[at] != "-" for half in halves for at in half)
            return is_full or any(not half or half[0] in stable for half in halves)

        while more := {
            at for at in self.squares(side) - stable if all(is_held(at, x, y) for x, y in AXES)
        }:
            stable |= more
        return stable


class Variation:
    """Moves from a board line, and the board after each number of them."""

    def __init__(self, position: str, moves: list[str]) -> None:
        self.moves = moves
        self.player = position[65]
        self.boards = [Board(position[:64])]
        for ply, move in enumerate(moves):
            self.boards.append(self.boards[-1].play(self.side(ply), move))

    def side(self, ply: int) -> str:
        return OTHER[self.player] if ply % 2 else self.player

    def ply(self, side: str, move: str) -> int | None:
        """When a side plays a move, if it does."""
        plies = (ply for ply, it in enumerate(self.moves) if (self.side(ply), it) == (side, move))
        return next(plies, None)
