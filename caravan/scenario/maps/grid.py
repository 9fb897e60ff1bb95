"""Hexes by name, and the geometry of their grid."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import partial
from itertools import pairwise
from typing import Any

from attrs import frozen

from caravan.scenario.parsing.values import BadValue
from caravan.scenario.schema import Map, Parity, Place
from caravan.wording import fold, listed, nearest, quoted

_SPLIT = re.compile(r"(-?\d{1,4})[.,](-?\d{1,4})", re.ASCII)
_JOINED = re.compile(r"(-?\d\d|\d)(-?\d\d)", re.ASCII)  # TOML and spreadsheets drop a first 0
_LONG = re.compile(r"(\d{2,3})(\d{3})", re.ASCII)
_POINT = r"-?\d{2}-?\d{2}(?![\d.])|-?\d{1,4}\.-?\d{1,4}"
PATH = re.compile(rf"(?:{_POINT})(?:-(?:{_POINT}))+", re.ASCII)
_PATH_POINT = re.compile(rf"(?:^|-)({_POINT})", re.ASCII)

# Clockwise from north, in axial coordinates.
_STEPS = ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0))
_NORTH_WEST = {False: 5, True: 0}  # among a grid's steps, by whether its tops are pointy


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
    is_axial: bool = False  # whether hexes are named by q and r, with no offset

    @property
    def steps(self) -> tuple[tuple[int, int], ...]:
        return _STEPS[::-1] if self.pointy_tops else _STEPS

    def _shift(self, column: Any) -> Any:
        return 0 * column if self.is_axial else (column + 1 - int(self.low_columns)) // 2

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

    def trace(self, path: Sequence[Place]) -> Iterator[Place]:
        """Every hex of a path that may skip some, as Text Mapper draws it.

        Each step is to the neighbour whose printed numbers are nearest to the next point's; of
        equals, the first clockwise from the north-west.
        """
        yield from path[:1]
        for here, end in pairwise(path):
            while here != end:
                around = self.around(here)
                first = _NORTH_WEST[self.pointy_tops]
                here = min(around[first:] + around[:first], key=partial(_printed_distance, end))
                yield here


def _printed_distance(one: Place, other: Place) -> int:
    return (one[0] - other[0]) ** 2 + (one[1] - other[1]) ** 2


def grid_of(land_map: Map) -> Grid:
    return Grid(land_map.low_columns, land_map.pointy_tops, land_map.axial)


def crow_squared(dq: Any, dr: Any) -> Any:
    """The square of the straight distance: a whole number, so that ties are exact."""
    return dq * dq + dq * dr + dr * dr
