"""Hexes by name, and the geometry of their grid."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any

from attrs import frozen

from caravan.scenario.parsing.values import BadValue
from caravan.scenario.schema import Parity, Place
from caravan.wording import fold, listed, nearest, quoted

_SPLIT = re.compile(r"(-?\d{1,4})[.,](-?\d{1,4})", re.ASCII)
_JOINED = re.compile(r"(-?\d\d|\d)(-?\d\d)", re.ASCII)  # TOML and spreadsheets drop a first 0
_LONG = re.compile(r"(\d{2,3})(\d{3})", re.ASCII)
_POINT = r"-?\d{2}-?\d{2}(?![\d.])|-?\d{1,4}\.-?\d{1,4}"
PATH = re.compile(rf"(?:{_POINT})(?:-(?:{_POINT}))+", re.ASCII)
_PATH_POINT = re.compile(rf"(?:^|-)({_POINT})", re.ASCII)

# Clockwise from north, in axial coordinates.
_STEPS = ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0))


def parse_place(name: str) -> Place | None:
    parts = _JOINED.fullmatch(name) or _SPLIT.fullmatch(name) or _LONG.fullmatch(name)
    return (int(parts[1]), int(parts[2])) if parts else None


def parse_path(text: str) -> list[Place]:
    """`0101-0203-0405`, in which a second dash is a minus."""
    return [place for name in _PATH_POINT.findall(text) if (place := parse_place(name))]


def place_name(place: Place) -> str:
    x, y = place
    return f"{x:02}{y:02}" if 0 <= x < 100 and 0 <= y < 100 else f"{x}.{y}"


def find_place(name: str, hexes: Collection[Place], labels: Mapping[Place, list[str]]) -> Place:
    """The hex of that number or label."""
    place = parse_place(name)
    if place and place in hexes:
        return place
    wanted = fold(name)
    found = [place for place, words in labels.items() if wanted in map(fold, words)]
    if len(found) == 1:
        return found[0]
    if found:
        where = listed(map(place_name, found))
        raise BadValue(f"{quoted(name)} is the label of {where}. Name one by its number.")
    known = {fold(word): word for words in labels.values() for word in words}
    near = None if place else nearest(name, known)
    remedy = (
        f"Did you mean {quoted(known[near])}?" if near else "Name a hex or a label that it has."
    )
    raise BadValue(f"{quoted(name)} is not on the map. {remedy}")


@frozen
class Grid:
    """Pointy tops are flat tops mirrored in the diagonal. Takes numbers, or arrays of them."""

    low_columns: Parity
    pointy_tops: bool

    @property
    def steps(self) -> tuple[tuple[int, int], ...]:
        return _STEPS[::-1] if self.pointy_tops else _STEPS

    def _shift(self, column: Any) -> Any:
        return (column + 1 - int(self.low_columns)) // 2

    def axial(self, x: Any, y: Any) -> tuple[Any, Any]:
        column, row = (y, x) if self.pointy_tops else (x, y)
        return column, row - self._shift(column)

    def place(self, q: int, r: int) -> Place:
        row = r + self._shift(q)
        return (row, q) if self.pointy_tops else (q, row)

    def around(self, place: Place) -> list[Place]:
        q, r = self.axial(*place)
        return [self.place(q + dq, r + dr) for dq, dr in self.steps]

    def centre(self, place: Place) -> tuple[float, float]:
        """In hex widths, with y growing south."""
        q, r = self.axial(*place)
        across, along = q * 3**0.5 / 2, r + q / 2
        return (along, across) if self.pointy_tops else (across, along)

    def steps_between(self, start: Place, end: Place) -> int:
        (q, r), (end_q, end_r) = self.axial(*start), self.axial(*end)
        return int(max(abs(q - end_q), abs(r - end_r), abs(q + r - end_q - end_r)))

    def trace(self, path: Sequence[Place]) -> Iterator[Place]:
        """Every hex of a path that may skip some: always the neighbour nearest its next point."""
        yield from path[:1]
        for start, end in pairwise(path):
            (q, r), (end_q, end_r) = self.axial(*start), self.axial(*end)
            while (q, r) != (end_q, end_r):
                choices = ((q + dq, r + dr) for dq, dr in self.steps)
                q, r = min(choices, key=lambda to: crow_squared(to[0] - end_q, to[1] - end_r))
                yield self.place(q, r)


def crow_squared(dq: Any, dr: Any) -> Any:
    """The square of the straight distance: a whole number, so that ties are exact."""
    return dq * dq + dq * dr + dr * dr
