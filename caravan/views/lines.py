"""Lines for a terminal. A user's text is never markup, and never holds a control character."""

import textwrap
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rich.cells import cell_len

from caravan.wording import printable

STRONG, FAINT, GOOD, BAD, CAUTION, PLACE = "bold", "dim", "bold green", "red", "yellow", "cyan"


class Line(NamedTuple):
    text: str
    style: str = ""


BLANK = Line("")


def wrapped(text: str, width: int, style: str = "", first: str = "", rest: str = "") -> list[Line]:
    """`first` and `rest` go before the first line and the others."""
    text = printable(text)
    if len(first) + len(text) <= width:
        return [Line((first + text).rstrip(), style)]
    room = max(width, len(first) + 20)
    parts = textwrap.wrap(
        text, room, initial_indent=first, subsequent_indent=rest, break_on_hyphens=False
    )
    return [Line(part, style) for part in parts]


def spread_out(left: str, right: str, width: int, style: str) -> list[Line]:
    """On one line, at its two ends, if they fit."""
    left, right = printable(left), printable(right)
    gap = width - cell_len(left) - cell_len(right)
    if gap < 2 or not right:
        return wrapped(f"{left}, {right}" if right else left, width, style)
    return [Line(left + " " * gap + right, style)]


def table(
    head: Sequence[str], rows: Iterable[Sequence[str]], align: str, width: int
) -> list[list[Line]]:
    """The lines of the head, then those of each row. A head may have a line break.

    `align` has < or > for each column. A first cell that leaves no room gets a line to itself.
    """
    tops, lows = zip(*(each.rpartition("\n")[::2] for each in head), strict=True)
    heads = [tops, lows] if any(tops) else [lows]
    cells = [[printable(cell) for cell in row] for row in (*heads, *rows)]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    spare = width - sum(widths[1:]) - 2 * (len(widths) - 1)
    widths[0] = max((cell_len(row[0]) for row in cells if cell_len(row[0]) <= spare), default=0)
    if cell_len(head[0]) > widths[0]:  # then it goes above both lines of the head
        cells[len(heads) - 1][0], cells[0][0] = "", printable(head[0])

    def lines(row: list[str], style: str) -> list[Line]:
        above = wrapped(row[0], width, style) if cell_len(row[0]) > widths[0] else []
        padded = []
        for cell, room, side in zip(["", *row[1:]] if above else row, widths, align, strict=True):
            gap = " " * (room - cell_len(cell))
            padded.append(cell + gap if side == "<" else gap + cell)
        return [*above, Line("  ".join(padded).rstrip(), style)]

    head_lines = [line for row in cells[: len(heads)] for line in lines(row, FAINT)]
    return [head_lines, *(lines(row, "") for row in cells[len(heads) :])]
