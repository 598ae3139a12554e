"""Draws a board as SVG. It takes plain values, since `_core` imports it for `_repr_svg_`."""

from collections.abc import Mapping
from html import escape

COLUMNS = "abcdefgh"
ROWS = "12345678"
FILLS = {"black": "#111", "white": "#f7f7f2"}
COLORS = {"X": "black", "O": "white"}


def draw(
    board_line: str,
    legal: list[str],
    moves: list[str],
    labels: Mapping[str, object] | None = None,
    size: int = 320,
) -> str:
    """`legal` is as `legal_moves` gives it, and `moves` are those that led to the board."""
    cells, side = board_line.split()
    placed = [move for move in moves if move != "pass"]
    texts = {square.lower(): label for square, label in (labels or {}).items()}

    # A square is 10 units wide.
    parts = ['<rect x="-6" y="-6" width="92" height="96" rx="2" fill="#26352b"/>']
    parts.append('<rect width="80" height="80" fill="#2e8b57"/>')
    for line in range(8):
        middle = 10 * line + 5
        parts.append(
            f'<path d="M{10 * line} 0v80M0 {10 * line}h80" stroke="#26352b" stroke-width=".3"/>'
        )
        parts += [_text(middle, -3, COLUMNS[line]), _text(-3, middle, ROWS[line])]
    for index in range(64):
        square = COLUMNS[index % 8] + ROWS[index // 8]
        x, y = index % 8 * 10 + 5, index // 8 * 10 + 5
        color = COLORS.get(cells[index])
        if color:
            parts.append(_circle(x, y, 4.2, FILLS[color]))
        if square in texts:
            label = texts[square]
            text = f"{label:+.1f}" if isinstance(label, float) else str(label)
            parts.append(_text(x, y, text, "black" if color == "white" else "white"))
        elif square in legal:
            parts.append(_circle(x, y, 1.2, "#1d5c39"))
        elif [square] == placed[-1:]:
            parts.append(_circle(x, y, 1, "#e5484d"))

    state = f"{COLORS[side].title()} {'must pass' if legal == ['pass'] else 'to move'}"
    counts = f"Black {cells.count('X')}, White {cells.count('O')}"
    caption = f"{counts}. {state if legal else 'Game over'}."
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="-6 -6 92 96" width="{size:d}" '
        f'height="{size * 96 // 92}" role="img" aria-label="{caption}" font-family="sans-serif" '
        f'font-size="3.4" text-anchor="middle">{"".join(parts)}{_text(40, 85, caption)}</svg>'
    )


def _circle(x: int, y: int, radius: float, fill: str) -> str:
    return f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}"/>'


def _text(x: int, y: int, text: str, color: str = "white") -> str:
    return f'<text x="{x}" y="{y}" dy="1.2" fill="{FILLS[color]}">{escape(text)}</text>'
