"""Reads the words of a review's notes, and checks each claim by replaying the two lines."""

import re
from collections.abc import Callable
from typing import Any

from rules import CORNERS, OTHER, X_SQUARES, Board, Variation, between, neighbours

SIDES = {"Black": "X", "White": "O"}
FIELDS = {
    "SQUARE": "([a-h][1-8])",
    "REGION": "((?:[a-h][1-8] ?)+?)",
    "LINE": "((?:(?:[a-h][1-8]|pass) ?)+?)",
    "SIDE": "(Black|White)",
    "NUMBER": r"(\d+)",
}
Check = Callable[..., bool]
NOTES: dict[re.Pattern[str], Check] = {}
EVENTS: dict[re.Pattern[str], Check] = {}
COUNTS = {
    "move": Board.moves,
    "safe move": Board.safe_moves,
    "quiet move": Board.quiet_moves,
    "frontier disc": Board.frontier,
    "stable disc": Board.stable,
}


def reads(table: dict[re.Pattern[str], Check], words: str) -> Callable[[Check], Check]:
    """Registers the check of a form of words. It gets the fields as its last arguments."""
    pattern = re.sub("|".join(FIELDS), lambda field: FIELDS[field[0]], words)
    return lambda check: table.setdefault(re.compile(pattern), check)


def holds(table: dict[re.Pattern[str], Check], text: str, *context: Any) -> bool:
    """Words that no check reads are not confirmed."""
    matches = ((pattern.fullmatch(text), check) for pattern, check in table.items())
    return any(match and check(*context, *match.groups()) for match, check in matches)


def is_confirmed(note: str, position: str, played: list[str], best: list[str]) -> bool:
    try:
        return holds(NOTES, note, Variation(position, played), Variation(position, best))
    except ValueError:
        return False


def plies_of(quote: str, line: Variation) -> int:
    """How many moves a quotation has. It must begin the line."""
    plies = len(quote.split())
    if quote.split() != line.moves[:plies]:
        raise ValueError(f"{quote} does not begin {line.moves}")
    return plies


def has_just_played(line: Variation, plies: int, side: str, square: str) -> bool:
    return line.ply(side, square) == plies - 1


def flips_later(line: Variation, plies: int, side: str, corner: str) -> set[str]:
    """What a side turns by taking a corner further on."""
    ply = line.ply(side, corner)
    is_later = corner in CORNERS and ply is not None and ply >= plies
    return line.boards[ply or 0].flips(side, corner) if is_later else set()


@reads(EVENTS, "has every disc")
def wipeout(line: Variation, plies: int, side: str) -> bool:
    return not line.boards[plies].squares(OTHER[side])


@reads(EVENTS, "has the corner SQUARE")
def corner_taken(line: Variation, plies: int, side: str, corner: str) -> bool:
    return corner in CORNERS and line.boards[plies][corner] == side


@reads(EVENTS, "has wedged at SQUARE, between SQUARE and SQUARE, to win the corner SQUARE")
def wedge(
    line: Variation, plies: int, side: str, at: str, left: str, right: str, corner: str
) -> bool:
    board = line.boards[plies]
    return (
        has_just_played(line, plies, side, at)
        and between(left, right) == [left, at, right]
        and board[left] == board[right] == OTHER[side]
        and set(between(corner, at)[1:-1]) <= flips_later(line, plies, side, corner)
        and any(a == b for a, b in zip(corner, at, strict=True))
    )


@reads(EVENTS, "has attacked the unbalanced edge SQUARE-SQUARE at SQUARE, to win the corner SQUARE")
def edge(
    line: Variation, plies: int, side: str, first: str, last: str, at: str, corner: str
) -> bool:
    five = between(first, last)
    rim = between(corner, (neighbours(at) & CORNERS).pop())
    shapes = ("".join(board[square] for square in rim) for board in line.boards[:plies])
    return (
        has_just_played(line, plies, side, at)
        and rim[1:7] == [*five, at]
        and f"-{OTHER[side] * 5}--" in shapes
        and set(five) <= flips_later(line, plies, side, corner)
    )


@reads(EVENTS, "has played the X-square SQUARE and attacked at SQUARE, to win the corner SQUARE")
def stoner_trap(
    line: Variation, plies: int, side: str, x_square: str, at: str, corner: str
) -> bool:
    laid, board, victim = line.ply(side, x_square), line.boards[plies], OTHER[side]
    replies = [board.flips(victim, reply) for reply in board.moves(victim)]
    return (
        laid is not None
        and laid < plies
        and not line.boards[laid + 1].flips(victim, X_SQUARES[x_square])
        and has_just_played(line, plies, side, at)
        and at in between(X_SQUARES[x_square], corner)
        and corner in board.moves(side)
        and all(x_square in flips for flips in replies if at in flips)
        and bool(flips_later(line, plies, side, corner))
    )


@reads(EVENTS, "has played SQUARE and controls its diagonal, so SIDE cannot take SQUARE")
def diagonal(line: Variation, plies: int, side: str, at: str, victim: str, corner: str) -> bool:
    opposite = next(it for it in CORNERS if it[0] != corner[0] and it[1] != corner[1])
    return (
        has_just_played(line, plies, side, at)
        and (X_SQUARES[at], SIDES[victim]) == (corner, OTHER[side])
        and line.boards[plies][corner] == "-"
        and all(line.boards[plies][it] != OTHER[side] for it in between(corner, opposite))
        and plies + 2 <= len(line.moves)
        and not any(line.boards[it].flips(OTHER[side], corner) for it in (plies, plies + 2))
    )


@reads(EVENTS, "has played SQUARE and gets SQUARE too, since SIDE cannot answer there")
def swindle(line: Variation, plies: int, side: str, first: str, second: str, victim: str) -> bool:
    return (
        has_just_played(line, plies, side, first)
        and {first, second} in line.boards[plies - 1].regions()
        and SIDES[victim] != side
        and not line.boards[plies].flips(SIDES[victim], second)
        and line.ply(side, second) is not None
    )


@reads(EVENTS, "has forced SIDE to pass")
def forced_pass(line: Variation, plies: int, side: str, victim: str) -> bool:
    board = line.boards[plies]
    is_blocked = not board.moves(SIDES[victim]) and bool(board.moves(side))
    return line.side(plies) == SIDES[victim] and is_blocked


@reads(EVENTS, "still has a safe move, while SIDE must play an X-square or offer a corner")
def tempo(line: Variation, plies: int, side: str, victim: str) -> bool:
    board, mover = line.boards[plies], line.side(plies)
    return (
        mover == SIDES[victim] != side
        and bool(board.moves(mover) and board.safe_moves(side))
        and not board.safe_moves(mover)
    )


@reads(EVENTS, "has had the last move, SQUARE, in the region REGION")
def last_move(line: Variation, plies: int, side: str, at: str, region: str) -> bool:
    squares = set(region.split())
    return (
        squares in line.boards[0].regions()
        and at in squares
        and has_just_played(line, plies, side, at)
        and not squares & line.boards[plies].squares("-")
    )


@reads(EVENTS, "can save SQUARE for later, since SIDE cannot play there")
def free_move(line: Variation, plies: int, side: str, at: str, victim: str) -> bool:
    return reserve(line, plies, side, at, victim)


@reads(EVENTS, "can save the odd region REGION for later, since SIDE cannot play there")
def reserve(line: Variation, plies: int, side: str, region: str, victim: str) -> bool:
    squares = set(region.split())

    def is_reserved(board: Board) -> bool:
        entries = [bool(squares & board.moves(it)) for it in (side, SIDES[victim])]
        return squares in board.regions() and entries == [True, False]

    boards = line.boards[plies : plies + 3 : 2]
    is_turn = line.side(plies) == SIDES[victim] and len(boards) == 2
    return is_turn and len(squares) % 2 == 1 and all(map(is_reserved, boards))


@reads(
    NOTES,
    r"SQUARE ([^.]+)\. After LINE, SIDE ([^.]+)\. That does not happen in the line of SQUARE\.",
)
def event(played: Variation, best: Variation, *fields: str) -> bool:
    square, fault, quote, name, clause, other_move = fields
    is_missed = fault.startswith("misses")
    line, other = (best, played) if is_missed else (played, best)
    side = played.player if is_missed else OTHER[played.player]
    is_beside = square in neighbours(clause[-2:]) if "-square" in fault else True
    return (
        (square, other_move, SIDES[name]) == (played.moves[0], other.moves[0], side)
        and is_beside
        and ("-square" not in fault or ("X-square" in fault) == (square in X_SQUARES))
        and holds(EVENTS, clause, line, plies_of(quote, line), side)
        and not any(holds(EVENTS, clause, other, it, side) for it in range(1, len(other.boards)))
    )


@reads(
    NOTES,
    r"SQUARE leaves SIDE (fewer|more) ([a-z ]+)s\. "
    r"After LINE, SIDE has NUMBER \4s? to SIDE's NUMBER; after LINE, it is NUMBER to NUMBER\.",
)
def count(played: Variation, best: Variation, *fields: str) -> bool:
    square, named, change, noun, quote, player, own, opponent, others, best_quote = fields[:10]
    sides = [played.player, OTHER[played.player]]
    plies = plies_of(quote, played)
    boards = [played.boards[plies], best.boards[plies_of(best_quote, best)]]
    found = [len(COUNTS[noun](board, side)) for board in boards for side in sides]
    gap = (found[2] - found[3]) - (found[0] - found[1])
    there, instead = found[sides.index(SIDES[named]) :: 2]
    return (
        [square, SIDES[player], SIDES[opponent]] == [played.moves[0], *sides]
        and plies == plies_of(best_quote, best)
        and found == [int(it) for it in (own, others, *fields[10:])]
        and (there < instead if change == "fewer" else there > instead)
        and (gap < 0 if noun == "frontier disc" else gap > 0)
    )


@reads(NOTES, r"SQUARE is an X-square, next to the empty corner SQUARE; SQUARE is next to none\.")
def x_square(played: Variation, best: Variation, square: str, corner: str, better: str) -> bool:
    empty_corners = CORNERS & played.boards[0].squares("-")
    return (
        [square, better] == [played.moves[0], best.moves[0]]
        and X_SQUARES.get(square) == corner
        and corner in empty_corners
        and not neighbours(better) & empty_corners
    )


@reads(
    NOTES,
    r"SQUARE builds a wall of NUMBER frontier discs; after SQUARE, SIDE's longest has NUMBER\.",
)
def wall(played: Variation, best: Variation, *fields: str) -> bool:
    walls = [line.boards[1].wall(line.player) for line in (played, best)]
    facts = (played.moves[0], str(walls[0]), best.moves[0], fields[3], str(walls[1]))
    was = played.boards[0].wall(played.player)
    return fields == facts and SIDES[fields[3]] == played.player and walls[0] > max(walls[1], was)


@reads(
    NOTES,
    r"SQUARE is a loud move that flips NUMBER frontier discs; the quiet SQUARE flips NUMBER\.",
)
def loud(played: Variation, best: Variation, *fields: str) -> bool:
    board, square, better = played.boards[0], played.moves[0], best.moves[0]
    flips = [len(board.frontier_flips(played.player, at)) for at in (square, better)]
    is_contrast = flips[0] > 1 and better in board.quiet_moves(played.player)
    return fields == (square, str(flips[0]), better, str(flips[1])) and is_contrast


@reads(
    NOTES,
    r"SQUARE gives SIDE access to SQUARE, a quiet move; after SQUARE, SIDE cannot play there\.",
)
def access_given(played: Variation, best: Variation, *fields: str) -> bool:
    square, name, at, better, again = fields
    rival = OTHER[played.player]
    return (
        [square, better, SIDES[name], again] == [played.moves[0], best.moves[0], rival, name]
        and at in played.boards[1].quiet_moves(rival)
        and at not in played.boards[0].moves(rival) | best.boards[1].moves(rival)
    )


@reads(
    NOTES, r"SQUARE leaves SIDE no access to SQUARE after LINE; after LINE, it is a quiet move\."
)
def access_lost(played: Variation, best: Variation, *fields: str) -> bool:
    square, name, at, quote, best_quote = fields
    return (
        (square, SIDES[name]) == (played.moves[0], played.player)
        and at not in played.boards[plies_of(quote, played)].moves(played.player)
        and at in best.boards[plies_of(best_quote, best)].quiet_moves(played.player)
    )


@reads(NOTES, r"SQUARE was better\. Its line begins LINE, and the played one LINE\.")
def two_lines(played: Variation, best: Variation, better: str, best_quote: str, quote: str) -> bool:
    return better == best.moves[0] and plies_of(best_quote, best) * plies_of(quote, played) > 0


@reads(
    NOTES,
    r"(.+) They part over SQUARE: SIDE plays there in the first, and SIDE in the second\.",
)
def parting(
    played: Variation, best: Variation, before: str, at: str, first: str, second: str
) -> bool:
    plies = [best.ply(SIDES[first], at), played.ply(SIDES[second], at)]
    is_shown = None not in plies and all(at in it for it in before.split("begins")[1].split(","))
    return holds(NOTES, before, played, best) and is_shown and first != second
