"""The map of a log's line, with each path in the steps that the journey knew."""

from collections.abc import Iterator
from itertools import islice, pairwise

from caravan import limits
from caravan.logbook.records import Record
from caravan.scenario.maps.grid import Grid, crow_squared, parse_path, place_name
from caravan.scenario.schema import Parity, Place


def logged_grid(table: Record) -> Grid:
    parity = Parity.ODD if table["low_columns"] == "odd" else Parity.EVEN
    return Grid(parity, table["pointy_tops"], table.get("axial") is True)


def _straight_steps(grid: Grid, path: list[Place]) -> Iterator[str]:
    for here, end in pairwise(path):
        (q, r), (end_q, end_r) = grid.axial(*here), grid.axial(*end)
        while here != end:
            choices = ((q + dq, r + dr) for dq, dr in grid.steps)
            q, r = min(choices, key=lambda to: crow_squared(to[0] - end_q, to[1] - end_r))
            yield f"{place_name(here)}-{place_name(here := grid.place(q, r))}"


def logged_map(table: Record) -> Record:
    """In log format 1, whose maps have no `axial`, a path between two points is straight."""
    if "axial" in table:
        return table
    grid, paths = logged_grid(table), {}
    for kind in ("roads", "rivers"):
        steps = (step for path in table[kind] for step in _straight_steps(grid, parse_path(path)))
        paths[kind] = list(islice(steps, limits.HEXES + 1))
    return table | paths
