"""A map as a graph, and the quickest way from every hex to a goal. Imported only for a map."""

from array import array
from collections.abc import Mapping
from itertools import pairwise, repeat
from typing import Any

import numpy as np
from attrs import evolve, frozen
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from caravan import limits
from caravan.rules.lost import headway
from caravan.rules.tables import PaceTable
from caravan.rules.words import Waters
from caravan.rules.world import FACES, NOWHERE, RIVER, ROAD, HexMap
from caravan.scenario.maps.grid import Grid, crow_squared, grid_of, place_name
from caravan.scenario.parsing.catalogue import kin, worst_of
from caravan.scenario.parsing.values import BadValue
from caravan.scenario.schema import Map, Place, Terrain

Ints = NDArray[np.int64]

_BRIDGE = ("plains",)  # the land under a road that crosses water, or leaves the map
_SPAN = 1 << 16  # more than any coordinate, so that a hex's two fit one number
_LEAST_HEADWAY = 0.05  # land that cannot be crossed on purpose is still crossed by luck
_COST_UNITS = 1000  # whole costs add up exactly, so that every machine breaks ties alike


def _plain(numbers: NDArray[np.integer] | NDArray[np.bool_]) -> "array[int]":
    return array("i", numbers.astype(np.intc).tobytes())


def _trace(grid: Grid, paths: list[list[Place]]) -> list[tuple[Place, Place]]:
    """The single steps of paths, which may skip hexes."""
    fewest = sum(
        max(abs(a[0] - b[0]), abs(a[1] - b[1])) for path in paths for a, b in pairwise(path)
    )
    if fewest > limits.HEXES:
        raise BadValue(f"its roads or rivers are over the limit of {limits.HEXES:,} steps.")
    return [step for path in paths for step in pairwise(grid.trace(path))]


@frozen
class Way:
    """What decides the way to a goal."""

    goal: int
    settled: bool  # so that all land costs as a road does
    strays: bool  # whether the group can get lost off roads and rivers
    on_wheels: bool = False
    speeds: tuple[float, ...] = ()  # a boat's, on each `Waters`
    start: int = NOWHERE  # where that boat is launched


def going_by_terrain(terrain: Mapping[str, Terrain]) -> dict[str, Terrain]:
    """Without the columns that no way depends on, so that changing one needs no new search."""
    blank: dict[str, Any] = {
        "checks": (),
        "distance": 0,
        "difficulty": 0,
        "water_chance": 0,
        "thirst": 0,
        "cover": 0,
    }
    return {name: evolve(land, grazing=False, **blank) for name, land in terrain.items()}


class HexGraph:
    """The hexes that can be entered, by number, with their edges."""

    def __init__(
        self, land_map: Map, terrain: Mapping[str, Terrain], pace: PaceTable, boats: bool
    ) -> None:
        """Open water is among them only if there are `boats`."""
        self.map, self._pace = land_map, pace
        grid = grid_of(land_map)
        roads, rivers = _trace(grid, land_map.roads), _trace(grid, land_map.rivers)
        lands = {place: mix for place, mix in land_map.hexes.items() if mix}
        bridges = {place: _BRIDGE for step in roads for place in step if place not in lands}
        self.places = sorted({*lands, *bridges, *(land_map.waters if boats else ())})
        self.numbers = {place: number for number, place in enumerate(self.places)}
        self._q, self._r = grid.axial(*np.array(self.places, dtype=np.int64).reshape(-1, 2).T)
        self._neighbours = self._find_neighbours(grid)

        self._paths = np.zeros_like(self._neighbours)
        for bit, steps in ((ROAD, roads), (RIVER, rivers)):
            for start, end in steps:
                if start in self.numbers and end in self.numbers:
                    heading = grid.around(start).index(end)
                    self._paths[self.numbers[start], heading] |= bit
                    self._paths[self.numbers[end], (heading + FACES // 2) % FACES] |= bit

        self._wet = np.array([place in land_map.waters for place in self.places], dtype=bool)
        self._waters = self._find_waters() if boats else np.zeros(len(self.places), np.int64)
        # Each a mix, its region, and what a boat there is on.
        self.lands: list[tuple[tuple[str, ...], str, Waters]] = []
        self._terrain = self._number_lands(
            [lands.get(place, _BRIDGE) for place in self.places], terrain
        )
        worst = [worst_of(terrain[name] for name in mix) for mix, _, _ in self.lands]
        self._costs = np.array([land.cost for land in worst])[self._terrain]
        shares = [max(headway(land.lost_in_10, land.strays), _LEAST_HEADWAY) for land in worst]
        self._headway = np.array(shares)[self._terrain]
        no_land = np.array([place not in lands for place in self.places], dtype=bool)
        off_road = (no_land[:, None] | no_land[self._neighbours]) & (self._paths & ROAD == 0)
        self._closed_afoot = off_road | (self._neighbours == NOWHERE)
        if not boats:
            self._neighbours[off_road] = NOWHERE

    def _find_waters(self) -> Ints:
        """A hex of land has its river; or else it is a shore, of the greatest water beside it."""
        kinds = (self.map.waters.get(place, "river") for place in self.places)
        own = np.array([*(Waters[kind.upper()] for kind in kinds), Waters.RIVER])  # one for NOWHERE
        has_river = (self._paths & RIVER != 0).any(axis=1)
        return np.where(self._wet | has_river, own[:-1], own[self._neighbours].max(axis=1))

    def _find_neighbours(self, grid: Grid) -> Ints:
        keys = self._q * _SPAN + self._r
        order = np.argsort(keys)
        wanted = keys[:, None] + np.array([dq * _SPAN + dr for dq, dr in grid.steps])
        found = order[np.searchsorted(keys[order], wanted).clip(max=len(keys) - 1)]
        return np.where(keys[found] == wanted, found, NOWHERE)

    def _number_lands(self, mixes: list[tuple[str, ...]], terrain: Mapping[str, Terrain]) -> Ints:
        """Each hex's place in `lands`. Forest with forest on all six sides is dense."""
        woods = {
            mix: bool(kin(mix, terrain) & {"light_forest", "dense_forest"}) for mix in {*mixes}
        }
        forest = np.array([woods[mix] for mix in mixes] + [False])  # the last is for NOWHERE
        dense = {
            mix: tuple(sorted({"dense_forest" if name == "light_forest" else name for name in mix}))
            for mix in woods
        }
        enclosed = (forest[self._neighbours].sum(axis=1) == FACES).tolist()
        mixes = [dense[mix] if within else mix for mix, within in zip(mixes, enclosed, strict=True)]
        regions = map(self.map.regions.get, self.places, repeat(""))
        waters = map(list(Waters).__getitem__, self._waters.tolist())
        lands = list(zip(mixes, regions, waters, strict=True))
        self.lands = sorted(set(lands))
        numbers = {land: number for number, land in enumerate(self.lands)}
        return np.array([numbers[land] for land in lands], dtype=np.int64)

    def _half_costs(self, *, settled: bool) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """Of each edge: the half in the hex that it leaves, and the half in the one it enters."""
        road = (self._paths & ROAD != 0) | settled
        near = np.where(road, self._pace.road_cost, self._costs[:, None])
        return near, np.where(road, self._pace.road_cost, self._costs[self._neighbours])

    def _headings(self, goal: int, costs: NDArray[np.float64]) -> Ints:
        """The first step of the cheapest way; of equals, the one that ends nearest the goal."""
        open_edges = np.isfinite(costs)
        starts = np.concatenate([[0], open_edges.sum(axis=1).cumsum()])
        size = len(self.places)
        graph = csr_array((costs[open_edges], self._neighbours[open_edges], starts), (size, size))
        to_go = dijkstra(graph, indices=goal)  # an edge costs the same both ways
        cheapest = open_edges & (costs + to_go[self._neighbours] == to_go[:, None])
        crow = crow_squared(self._q - self._q[goal], self._r - self._r[goal])
        headings = np.where(cheapest, crow[self._neighbours], np.inf).argmin(axis=1)
        return np.where(np.isfinite(to_go) & (to_go > 0), headings, NOWHERE)

    def _headings_afloat(self, way: Way) -> Ints:
        """Along rivers and over water, with a shore only at either end or a river's mouth."""
        speeds = np.array(way.speeds)[self._waters]
        days = np.divide(
            max(way.speeds), speeds, out=np.full(len(speeds), np.inf), where=speeds > 0
        )
        river_ends = (self._paths & RIVER != 0).sum(axis=1) == 1
        wet, usable = self._wet, self._wet | river_ends
        usable[[way.start, way.goal]] = True
        over_water = (
            usable[:, None] & usable[self._neighbours] & (wet[:, None] | wet[self._neighbours])
        )
        is_open = (over_water | (self._paths & RIVER != 0)) & (self._neighbours != NOWHERE)
        costs = np.rint((days[:, None] + days[self._neighbours]) * _COST_UNITS)
        return self._headings(way.goal, np.where(is_open, costs, np.inf))

    def _headings_on_land(self, way: Way) -> Ints:
        goal, (near, far) = way.goal, self._half_costs(settled=way.settled)
        times = near + far
        if way.strays:
            astray = near / self._headway[:, None] + far / self._headway[self._neighbours]
            times = np.where(self._paths == 0, astray, times)
        costs = np.where(self._closed_afoot, np.inf, np.rint(times * _COST_UNITS))
        headings = self._headings(goal, costs)
        if way.on_wheels:
            rugged = np.maximum(near, far) >= self._pace.very_rugged_cost
            way_round = self._headings(goal, np.where(rugged, np.inf, costs))
            headings = np.where(way_round == NOWHERE, headings, way_round)
        return headings

    def way_to(self, way: Way) -> tuple[Ints, Ints]:
        """For every hex, the heading to take (NOWHERE if there is no way) and the steps left."""
        headings = self._headings_afloat(way) if way.speeds else self._headings_on_land(way)

        # Each round doubles how far every hex has counted along its way.
        hexes = np.arange(len(self.places))
        onward = np.where(headings == NOWHERE, hexes, self._neighbours[hexes, headings])
        steps = (headings != NOWHERE).astype(np.int64)
        while (further := steps[onward]).any():
            steps, onward = steps + further, onward[onward]
        return headings, steps

    def hex_map(self, ways: list[Way]) -> HexMap:
        headings, steps = array("i"), array("i")
        for way in map(self.way_to, ways):
            headings += _plain(way[0])
            steps += _plain(way[1])
        return HexMap(
            hex_miles=self.map.hex_miles,
            names=tuple(map(place_name, self.places)),
            has_towns=bool(self.map.towns),
            terrain=_plain(self._terrain),
            town=array("i", (place in self.map.towns for place in self.places)),
            neighbours=_plain(self._neighbours),
            paths=_plain(self._paths),
            headings=headings,
            steps=steps,
        )
