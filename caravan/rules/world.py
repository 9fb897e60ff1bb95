"""All that stays the same on a journey. Rules decide by its numbers, and only tell its names."""

from collections.abc import Sequence

from attrs import frozen

from caravan.rules.amounts import Dice
from caravan.rules.calendar import Calendar
from caravan.rules.conduct import Conduct
from caravan.rules.house.data import House
from caravan.rules.stocks import EachStock
from caravan.rules.tables import Switches, Tables
from caravan.rules.words import (
    FoeKind,
    Population,
    Ration,
    Reaction,
    Route,
    Strays,
    Waters,
)

NOWHERE = -1  # stands for no hex, or no herd
FACES = 6
ROAD = 1  # the bits of a path between two hexes
RIVER = 2
CLEAR = 0
WEATHER_DIE = 1 << 30


@frozen
class Foe:
    name: str
    notes: str
    kind: FoeKind
    number: Dice
    might: float
    speed: float
    people: bool
    sight: bool  # no creature
    quiet: bool  # no encounter at all
    has_reaction: bool
    reaction: Reaction


@frozen
class Terrain:
    """A terrain or a mix, in one region."""

    name: str
    region: str
    waters: Waters  # what a boat there is on
    kin: frozenset[str]  # the terrains that it is a mix of, or is like
    cost: float
    checks: tuple[bool, ...]  # for each watch
    lost_in_10: int
    strays: Strays
    distance: int
    difficulty: int
    water_chance: int
    thirst: float
    grazing: bool
    cover: int
    foes: tuple[Foe, ...]
    odds: tuple[tuple[float, ...], ...]  # running totals of weights: by time, and `Route`


@frozen
class Boat:
    name: str = ""
    speeds: tuple[float, ...] = ()  # on each `Waters`, with the current; 0 where it cannot go
    carries_lb: float = 0.0
    fare: float = 0.0


@frozen
class Leg:
    to: str
    notes: str
    miles: float
    terrain: int
    difficulty: int
    starts_stretch: bool
    population: Population
    road: bool
    river: bool
    guided: bool  # follows anything at all
    route: Route
    rainy: bool
    miles_per_day: float  # 0 if not given
    conduct: Conduct
    own_water_chance: bool
    water_chance: int
    own_grazing: bool
    grazing: bool
    forced_days: int
    check_every_days: int
    halt_days: int
    town: bool
    well: bool
    restock: bool
    market: bool
    own_food_price: bool
    food_price: float
    climate: int  # or NOWHERE
    afloat: bool
    boat: Boat
    # On a map: the hex to reach, and where this leg's ways start in `HexMap.headings`.
    goal: int = NOWHERE
    region_shift: int = 0  # from a hex's terrain to the same in this leg's region
    way_afoot: int = 0
    way_on_wheels: int = 0


@frozen
class Reach:
    """From a leg's end to a `Goal`. The march after a halt counts in whole days."""

    days_to_halt: float = 0.0  # or to the goal, if no halt comes first
    halt_days: int = 0
    days_after_halt: float = 0.0


@frozen
class Ahead:
    """What lies beyond a leg's end, summed once so that no rule has to walk the whole route."""

    miles: float
    stretch_miles: float
    days_to_restock: float
    reaches: tuple[Reach, ...]  # for each `Goal`
    # Of the leg itself, for the group as it set out.
    planned_pace: float
    planned_cost: float
    planned_speed: float  # at that cost, before extra time


@frozen
class Animal:
    name: str
    speed: float
    pack_lb: float
    water_gal: float
    fodder_lb: float
    endurance: int
    price: float
    sure_footed: bool
    meat_lb: float


@frozen
class Vehicle:
    name: str
    speed: float
    capacity_lb: float
    team: int
    price: float


@frozen
class HexMap:
    """Hexes by number. An edge is `hex * 6 + heading`, and headings run clockwise."""

    hex_miles: float = 0.0
    names: tuple[str, ...] = ()
    has_towns: bool = False
    terrain: Sequence[int] = ()
    town: Sequence[int] = ()
    neighbours: Sequence[int] = ()  # for each edge; NOWHERE if it cannot be crossed
    paths: Sequence[int] = ()  # for each edge
    headings: Sequence[int] = ()  # for each way and hex: where to step next
    steps: Sequence[int] = ()  # for each way and hex: how many are left


@frozen
class Weather:
    name: str
    extra_time_percent: float
    lost_in_10: int  # added to the land's
    thirst: float  # a factor
    own_water_chance: bool
    water_chance: int
    own_grazing: bool
    grazing: bool


@frozen
class Season:
    """In one climate."""

    wet: bool
    weathers: tuple[int, ...]  # those that it has
    odds: tuple[int, ...]  # for each, a running total of `WEATHER_DIE`'s faces


@frozen
class Climate:
    stays: int  # the faces of `WEATHER_DIE` on which yesterday's weather stays
    seasons: tuple[Season, ...]


@frozen
class Sky:
    calendar: Calendar = Calendar()
    first_date: int = 0  # that of day 1
    seasons: Sequence[int] = ()  # for each day from day 1, and round again
    weathers: tuple[Weather, ...] = ()  # clear comes first
    climates: tuple[Climate, ...] = ()
    always_clear: bool = False  # for a forecast


@frozen
class World:
    rules: Switches
    tables: Tables
    max_days: int
    deadline_days: int  # 0 if there is none
    seasoned: bool
    skill: int
    leadership: int
    base_speed: float  # 0 if not given
    has_purse: bool
    trades: bool  # whether the cargo has a value
    supplied: bool  # whether supplies and load are tracked
    ration: Ration  # the file's, by which days of food are counted
    feast_at_morale: int
    prices: EachStock
    animals: tuple[Animal, ...]  # every known kind, best packers first
    vehicles: tuple[Vehicle, ...]  # every known kind, biggest first
    terrains: tuple[Terrain, ...]
    legs: tuple[Leg, ...]
    ahead: tuple[Ahead, ...]  # for each leg
    house: House
    dated: bool  # whether day 1 has a date
    seasonal: bool  # whether it has a season, as it does with a date or a climate
    sky: Sky
    on_map: bool
    map: HexMap
