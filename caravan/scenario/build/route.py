"""The route as the rules need it: legs with their terrain and, on a map, their ways."""

from collections.abc import Callable, Iterator, Sequence

from attrs import evolve, frozen

from caravan import limits
from caravan.errors import CannotSetOut, ScenarioError
from caravan.rules import world
from caravan.rules.amounts import MOST_DAYS, round_half_up
from caravan.rules.conduct import Conduct
from caravan.rules.words import Population, Watch, Waters
from caravan.rules.world import FACES, NOWHERE, ROAD, HexMap
from caravan.scenario import schema
from caravan.scenario.encounters.flattening import foes_and_odds
from caravan.scenario.maps.grid import find_place, parse_place, place_name
from caravan.scenario.memo import Memo
from caravan.scenario.parsing.catalogue import kin, worst_of
from caravan.scenario.parsing.names import MIX
from caravan.scenario.parsing.reader import Key
from caravan.scenario.parsing.values import BadValue
from caravan.scenario.schema import Follow, Settings
from caravan.wording import fold, listed

Locate = Callable[[Key], str]
# On a map, the hex from which each of the first legs is planned, since a group can turn on the way.
Starts = tuple[str, ...]

_NO_BOAT = world.Boat()


@frozen
class Going:
    """So many miles of one terrain, on a leg's planned way."""

    terrain: int
    on_road: bool
    miles: float


@frozen
class PlannedRoute:
    """A leg that was given in days has no miles yet: those depend on the group."""

    terrains: tuple[world.Terrain, ...]
    legs: tuple[world.Leg, ...]
    grounds: tuple[tuple[Going, ...], ...]  # for each leg
    ways: tuple[tuple[int, ...], ...]  # for each leg on a map: the hexes planned
    map: HexMap = HexMap()
    start: int = NOWHERE


def _terrain(
    mix: tuple[str, ...], region: str, waters: Waters, settings: Settings, *, afloat: bool
) -> world.Terrain:
    if afloat:
        mix, land, likes = (waters.word,), settings.waters[waters.word], {waters.word}
    else:
        land, likes = worst_of(settings.terrain[name] for name in mix), kin(mix, settings.terrain)

    def lives_here(row: schema.Encounter) -> bool:
        regions = (fold(part) for each in row.region or () for part in (each, *MIX.split(each)))
        if (row.region and fold(region) not in regions) or (row.afloat and not afloat):
            return False
        if row.terrain:
            return not likes.isdisjoint(row.terrain)
        return row.afloat == afloat or bool(row.in_table)

    foes, odds = foes_and_odds(settings.encounters, lives_here, settings.tables.meetings)
    return world.Terrain(
        name="/".join(mix),
        region=region,
        waters=waters,
        kin=frozenset(likes),
        cost=land.cost,
        checks=tuple(watch in land.checks for watch in Watch),
        lost_in_10=land.lost_in_10,
        strays=land.strays,
        distance=land.distance,
        difficulty=land.difficulty,
        water_chance=land.water_chance,
        thirst=land.thirst,
        grazing=land.grazing,
        cover=land.cover,
        foes=foes,
        odds=odds,
    )


def _waters_of(leg: schema.Leg) -> Waters:
    """Off a map. It means nothing on land."""
    return Waters[leg.terrain[0].upper()] if leg.by and leg.terrain else Waters.RIVER


def _boat(leg: schema.Leg, settings: Settings, where: Callable[[str], str]) -> world.Boat:
    """On a map, the current is that of its rivers."""
    if not leg.by:
        return _NO_BOAT
    boat, speeds, own = settings.boats[leg.by], [], _waters_of(leg)
    for waters in Waters:
        pair = getattr(boat, waters.word)
        speed = (leg.miles_per_day or pair[leg.sail]) if pair else 0.0
        current = leg.current_mph * settings.tables.pace.current_speed if waters == own else 0.0
        if waters == own and not speed and not settings.map:
            fit = [name for name, each in settings.boats.items() if getattr(each, own.word)]
            how = f" {'under sail' if leg.sail else 'by oars'}" if pair else ""
            raise CannotSetOut(
                f"{where('by')}: a {leg.by} cannot go on the {own.word}{how}. "
                f"Use {listed(fit, 'or')}."
            )
        if speed and speed + current <= 0:
            units = settings.units
            raise CannotSetOut(
                f"{where('current_mph')}: "
                f"the current takes back {units.distance(-current)} a day, and a "
                f"{leg.by} makes only {units.distance(speed)}. Take a faster boat, or go by land."
            )
        speeds.append(speed and speed + current)
    return world.Boat(leg.by, tuple(speeds), boat.carries_lb, leg.fare)


def _boats(settings: Settings, locate: Locate) -> list[world.Boat]:
    return [
        _boat(leg, settings, lambda name, row=row: locate(("legs", row, name)))  # type: ignore[misc]
        for row, leg in enumerate(settings.legs, 1)
    ]


def _leg(
    leg: schema.Leg,
    settings: Settings,
    boat: world.Boat,
    terrain: int,
    difficulty: int,
    *,
    starts_stretch: bool,
) -> world.Leg:
    climate = settings.climate_of(leg)
    return world.Leg(
        to=leg.to,
        notes=leg.notes,
        miles=leg.miles or 0.0,
        terrain=terrain,
        difficulty=difficulty,
        starts_stretch=starts_stretch,
        population=leg.population,
        road=Follow.ROAD in leg.follow,
        river=leg.terrain == ("river",) if leg.by else Follow.RIVER in leg.follow,
        guided=any(leg.follow),
        route=leg.route,
        rainy=leg.rainy,
        miles_per_day=leg.miles_per_day or 0.0,
        conduct=Conduct(
            settings.ration if leg.ration is None else leg.ration,
            leg.forage and not leg.by,
            0 if leg.by else leg.forced_percent,
            leg.stance,
            leg.injured_pace,
            leg.spend_successes,
            leg.extra_time_percent,
        ),
        own_water_chance=leg.water_chance is not None,
        water_chance=leg.water_chance or 0,
        own_grazing=leg.grazing is not None,
        grazing=bool(leg.grazing),
        forced_days=leg.forced_days or MOST_DAYS,
        check_every_days=leg.check_every_days,
        halt_days=leg.halt_days,
        town=leg.town,
        well=leg.well,
        restock=leg.restock,
        market=leg.market,
        own_food_price=leg.food_price is not None,
        food_price=leg.food_price or 0.0,
        climate=list(settings.climates).index(climate) if climate else NOWHERE,
        afloat=bool(leg.by),
        boat=boat,
    )


def _over_land(settings: Settings, locate: Locate) -> PlannedRoute:
    lands = [
        (leg.terrain or (), leg.region, _waters_of(leg), bool(leg.by)) for leg in settings.legs
    ]
    numbers = {land: number for number, land in enumerate(dict.fromkeys(lands))}
    terrains = tuple(_terrain(*land[:3], settings, afloat=land[3]) for land in numbers)
    legs, before = [], None
    for leg, land, boat in zip(settings.legs, lands, _boats(settings, locate), strict=True):
        fresh = not before or (before.terrain, before.by, before.halt_days) != (
            leg.terrain,
            leg.by,
            0,
        )
        terrain, before = numbers[land], leg
        legs.append(
            _leg(leg, settings, boat, terrain, terrains[terrain].difficulty, starts_stretch=fresh)
        )
    grounds = tuple((Going(leg.terrain, False, leg.miles),) for leg in legs)
    return PlannedRoute(terrains, tuple(legs), grounds, ways=((),) * len(legs))


def _planned_edges(hex_map: HexMap, way: int, hex: int) -> Iterator[int]:
    while hex_map.headings[way + hex] != NOWHERE:
        edge = hex * FACES + hex_map.headings[way + hex]
        hex = hex_map.neighbours[edge]
        yield edge


def _grounds(hex_map: HexMap, edges: Sequence[int]) -> tuple[Going, ...]:
    halves: dict[tuple[int, bool], int] = {}
    for edge in edges:
        for hex in (edge // FACES, hex_map.neighbours[edge]):
            kind = (hex_map.terrain[hex], bool(hex_map.paths[edge] & ROAD))
            halves[kind] = halves.get(kind, 0) + 1
    return tuple(Going(*kind, count * hex_map.hex_miles / 2) for kind, count in halves.items())


def _over_map(
    settings: Settings, locate: Locate, memo: Memo, wheels: bool, starts: Starts
) -> PlannedRoute:
    # numpy and scipy, which a route of legs does without.
    from caravan.scenario.maps.graph import HexGraph, Way, going_by_terrain

    land_map, pace = settings.map, settings.tables.pace
    assert land_map
    try:
        going = memo.same("going", going_by_terrain(settings.terrain))
        inputs = (land_map, going, memo.same("pace", pace), any(leg.by for leg in settings.legs))
        graph = memo.get("graph", inputs, lambda: HexGraph(*inputs))
    except BadValue as error:
        raise ScenarioError(f"{locate(('map',))}: {error}") from None

    def number(key: Key, place: schema.Place) -> int:
        if place not in graph.numbers:
            problem = f"hex {place_name(place)} is water, or has no terrain. Name a hex on land."
            raise CannotSetOut(f"{locate(key)}: {problem}")
        return graph.numbers[place]

    here = start = number(("map", "start"), land_map.start)
    origins: list[int] = []
    targets, boats = [], _boats(settings, locate)
    for row, (leg, boat) in enumerate(zip(settings.legs, boats, strict=True), 1):
        if row <= len(starts):
            here = number(("legs", row), parse_place(starts[row - 1]) or land_map.start)
        origins.append(here)
        goal = number(("legs", row, "to"), find_place(leg.to, land_map.hexes, land_map.labels))
        settled = leg.population == Population.SETTLED or Follow.ROAD in leg.follow
        strays = settings.rules.getting_lost and not any(leg.follow)
        targets.append(
            Way(goal, False, False, speeds=boat.speeds, start=here)
            if leg.by
            else Way(goal, settled, strays)
        )
        here = goal
    if len(set(targets)) * len(graph.places) > limits.WAY_HEXES:
        limit = f"the limit of {limits.WAY_HEXES:,} hexes times destinations"
        raise ScenarioError(f"{locate(('legs',))}: is over {limit}. Use fewer legs.")
    ways = list(
        dict.fromkeys(
            evolve(target, on_wheels=each) for target in targets for each in (False, wheels)
        )
    )
    hex_map = memo.get("ways", (graph, memo.same("goals", ways)), lambda: graph.hex_map(ways))
    offsets = {way: index * len(graph.places) for index, way in enumerate(ways)}
    kinds_of_leg = list(dict.fromkeys((leg.region, bool(leg.by)) for leg in settings.legs))
    terrains = tuple(
        _terrain(mix, own or region, waters, settings, afloat=afloat)
        for region, afloat in kinds_of_leg
        for mix, own, waters in graph.lands
    )

    legs, all_grounds, planned, rolling = [], [], [], wheels
    for row, (leg, way) in enumerate(zip(settings.legs, targets, strict=True), 1):
        here, goal, settled = origins[row - 1], way.goal, way.settled
        shift = kinds_of_leg.index((leg.region, bool(leg.by))) * len(graph.lands)
        edges = list(_planned_edges(hex_map, offsets[evolve(way, on_wheels=rolling)], here))
        if not edges:
            problem = (
                "the group is already there. Name another hex, or use halt_days to stay."
                if goal == here
                else f"no river or water on which a {leg.by} can go leads there from "
                f"{hex_map.names[here]}. Name another hex, or take another boat."
                if leg.by
                else f"no way leads there from {hex_map.names[here]}: water, a hex with no "
                "terrain or the map's edge lies between. Name another hex, or add a road."
            )
            raise CannotSetOut(f"{locate(('legs', row, 'to'))}: {problem}")
        grounds = _grounds(hex_map, edges)
        miles = len(edges) * land_map.hex_miles
        difficulty = (
            sum(terrains[each.terrain + shift].difficulty * each.miles for each in grounds) / miles
        )
        rough = (
            terrains[each.terrain + shift].cost for each in grounds if not (each.on_road or settled)
        )
        rolling = rolling and (bool(leg.by) or max(rough, default=0) < pace.very_rugged_cost)
        on_land = _leg(
            leg,
            settings,
            boats[row - 1],
            hex_map.terrain[here],
            round_half_up(difficulty),
            starts_stretch=True,
        )
        legs.append(
            evolve(
                on_land,
                miles=miles,
                town=leg.town or bool(hex_map.town[goal]),
                goal=goal,
                region_shift=shift,
                way_afoot=offsets[way],
                way_on_wheels=offsets[evolve(way, on_wheels=wheels)],
            )
        )
        all_grounds.append(grounds)
        planned.append((here, *(hex_map.neighbours[edge] for edge in edges)))
    return PlannedRoute(terrains, tuple(legs), tuple(all_grounds), tuple(planned), hex_map, start)


def plan_route(settings: Settings, locate: Locate, memo: Memo, starts: Starts) -> PlannedRoute:
    inputs = (
        settings.legs,
        settings.terrain,
        settings.encounters,
        settings.map,
        settings.tables,
        settings.ration,
        settings.boats,
        settings.waters,
        settings.climates,
        settings.heading.start is None,
    )
    if not settings.map:
        return memo.get("route", inputs, lambda: _over_land(settings, locate))
    wheels = any(settings.group.vehicles.values())
    return memo.get(
        "route",
        (*inputs, settings.rules, wheels, memo.same("starts", starts)),
        lambda: _over_map(settings, locate, memo, wheels, starts),
    )
