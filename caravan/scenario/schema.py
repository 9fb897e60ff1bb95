"""The tables of a scenario file. A field's annotation says how its value is read."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Any

import attrs
from attrs import Factory, field, frozen

from caravan import limits
from caravan.rules.amounts import (
    MOST_CREATURES,
    MOST_DAYS,
    MOST_MILES,
    MOST_STOCK,
    Amount,
    Between,
    Chance,
    Cost,
    Count,
    Day,
    Days,
    Dice,
    ExtraTime,
    Length,
    Modifier,
    Money,
    Morale,
    Percent,
    Positive,
    Quantity,
    Several,
    Speed,
)
from caravan.rules.stocks import SUPPLIES, Stock
from caravan.rules.tables import Switches, Tables
from caravan.rules.words import (
    FoeKind,
    InjuredPace,
    Population,
    Ration,
    Reaction,
    Route,
    Spend,
    Stance,
    Strays,
    Watch,
    Word,
)
from caravan.scenario.parsing.dates import Dates
from caravan.scenario.parsing.values import ClimateName, ConditionText, DateText
from caravan.scenario.sheets.table import Unread
from caravan.units import Units

StockChange = Annotated[float, Between(-MOST_STOCK, MOST_STOCK)]
CountChange = Annotated[int, Between(-MOST_CREATURES, MOST_CREATURES)]
StockDays = Annotated[float, Between(0, 2 * MOST_DAYS)]
Forcing = Annotated[int, Between(0, 100, 10)]
Delay = Annotated[float, Between(-1_000_000, 1_000_000)]
Price = Annotated[float, Between(0, 1e15)]
Seed = Annotated[int, Between(0, limits.SEED)]
OaredAndSailed = Annotated[tuple[Amount, ...], Length(2)]
Place = tuple[int, int]  # a hex's column and row


def _own_keys() -> Any:
    """Not a key itself. A log writes only these, so that what a row inherits can still change."""
    return field(default=frozenset(), eq=False)


def _key_for_each(stocks: Iterable[Stock], annotation: Any, default: Any) -> Any:
    """Gives a table a field for each stock, under the stock's own key."""
    keys = {stock.key: field(type=annotation, default=default) for stock in stocks}
    added = attrs.fields(attrs.make_class("Stocks", keys))
    return lambda table, own: [*added, *own]


class System(Word):
    IMPERIAL = 0
    METRIC = 1


class Follow(Word):
    NOTHING = 0
    ROAD = 1
    RIVER = 2
    GUIDE = 3
    MAP = 4


class TimeOfDay(Word):
    ANY = 0
    DAY = 1
    NIGHT = 2


class Parity(Word):
    EVEN = 0
    ODD = 1


@frozen
class Heading:
    """The keys above the first table."""

    name: str
    notes: str = ""
    seed: Seed | None = None
    start: DateText | None = None
    dates_from: DateText | None = None  # the day from which dates with no year count: `start`
    deadline: DateText | None = None
    deadline_days: Day | None = None
    max_days: Day = 365
    units: System = System.IMPERIAL
    currency: str = "gp"


@frozen
class Group:
    members: Several
    guards: Count = 0
    injured: Count = 0
    morale: Annotated[int, Between(1, 12)] = 10
    seasoned: bool = False
    skill: Modifier = 0
    leadership: Modifier = 0
    cargo_lb: Quantity = 0.0
    cargo_cost: Price = 0.0
    cargo_value: Price | None = None
    base_speed: Speed | None = None
    mounts: str | None = None
    animals: dict[str, Count] = Factory(dict)
    vehicles: dict[str, Count] = Factory(dict)
    money: Money | None = None
    scale_to: Several | None = None


@frozen(field_transformer=_key_for_each(SUPPLIES, Quantity | None, None))
class Supplies:
    food_days: StockDays | None = None
    water_days: StockDays | None = None
    ration: Ration = Ration.AUTO
    feast_at_morale: Morale = 8

    def amount(self, stock: Stock) -> float | None:
        """None if it is not given, or is given in days."""
        given: float | None = getattr(self, stock.key)
        return given

    def holding(self, amounts: Sequence[float]) -> "Supplies":
        """With so much of each stock."""
        keys: dict[str, Any] = {stock.key: amounts[stock] for stock in SUPPLIES}
        return attrs.evolve(self, **keys, food_days=None, water_days=None)


@frozen
class Leg:
    to: str = ""
    notes: str = ""
    miles: Annotated[float, Between(0.0001, MOST_MILES)] | None = None
    days: Annotated[float, Between(0.0001, MOST_DAYS)] | None = None
    terrain: tuple[str, ...] | None = None
    region: str = ""
    population: Population = Population.WILDERNESS
    follow: tuple[Follow, ...] = (Follow.NOTHING,)
    route: Route = Route.UNSET
    rainy: bool = False
    miles_per_day: Speed | None = None
    extra_time_percent: ExtraTime = 0.0
    water_chance: Chance | None = None
    grazing: bool | None = None
    forage: bool = False
    forced_percent: Forcing = 0
    forced_days: Day | None = None
    injured_pace: InjuredPace = InjuredPace.STEADY
    check_every_days: Day = 7
    spend_successes: Spend = Spend.TIME
    stance: Stance = Stance.AVOID
    halt_days: Days = 0
    town: bool = False
    well: bool = False
    restock: bool = False
    market: bool = True
    food_price: Amount | None = None
    ration: Ration | None = None
    climate: ClimateName | None = None
    by: str | None = None
    sail: bool = False
    current_mph: Annotated[float, Between(-100, 100)] = 0.0
    fare: Amount = 0.0
    own: frozenset[str] = _own_keys()  # the rest come from [every_leg]


@frozen(field_transformer=_key_for_each(Stock, StockChange | str, 0.0))
class Addition:
    """Text is an amount that is worked out each time."""

    morale: Modifier | str = 0
    members: CountChange | str = 0
    injured: CountChange | str = 0
    money: StockChange | str = 0.0
    delay_hours: Delay | str = 0.0
    delay_days: Delay | str = 0.0
    animals: dict[str, CountChange | str] = Factory(dict)
    vehicles: dict[str, CountChange | str] = Factory(dict)


@frozen
class Event:
    name: str = "Event"
    notes: str = ""
    day: Day | None = None
    at: str | None = None
    when: ConditionText | None = None
    chance: Percent | str | None = None
    once: bool = False
    add: Addition = Addition()


@frozen
class Order:
    notes: str = ""
    when: ConditionText | None = None
    until: ConditionText | None = None
    ration: Ration | None = None
    forage: bool | None = None
    forced_percent: Forcing | None = None
    stance: Stance | None = None
    injured_pace: InjuredPace | None = None
    spend_successes: Spend | None = None
    extra_time_percent: ExtraTime | None = None
    halt: bool | None = None
    butcher: str | None = None
    buy_food_days: StockDays | str | None = None


@frozen
class Terrain:
    cost: Cost
    checks: tuple[Watch, ...]
    lost_in_10: Annotated[int, Between(0, 10)]
    strays: Strays
    distance: Modifier
    difficulty: Modifier
    water_chance: Chance
    thirst: Annotated[float, Between(0, 1000)]
    grazing: bool
    cover: Modifier
    like: tuple[str, ...] | None = None
    own: frozenset[str] = _own_keys()  # the rest come from what it is like


@frozen
class Animal:
    speed: Speed
    pack_lb: Amount
    water_gal: Amount
    fodder_lb: Amount
    endurance: Days
    price: Amount
    sure_footed: bool = False
    meat_lb: Amount = 0.0


@frozen
class Vehicle:
    speed: Speed
    capacity_lb: Amount
    team: Annotated[int, Between(0, 1000)]
    price: Amount


@frozen
class Boat:
    """Miles a day, oared and sailed. It cannot go where it has none."""

    carries_lb: Positive
    river: OaredAndSailed | None = None
    lake: OaredAndSailed | None = None
    sea: OaredAndSailed | None = None


@frozen
class Weather:
    extra_time_percent: ExtraTime = 0.0
    lost_in_10: Annotated[int, Between(-10, 10)] = 0
    thirst: Annotated[float, Between(0, 100)] = 1.0
    water_chance: Chance | None = None
    grazing: bool | None = None


@frozen
class Climate:
    """Each other key is a season, with a weight for each kind of weather."""

    persistence: Percent = 0.0
    wet: tuple[str, ...] = ()


@frozen
class CalendarRow:
    name: str
    days: Annotated[int, Between(1, 1000)]
    season: str = ""  # that of the row before


@frozen
class Encounter:
    name: str
    notes: str = ""
    kind: FoeKind = FoeKind.WILDERNESS
    terrain: tuple[str, ...] | None = None
    weight: Amount = 1.0
    number: Dice = Dice(0, 1, bonus=1)
    might: Amount = 1.0
    speed: Annotated[float, Between(0, 1000)] = 20.0
    people: bool = False
    time: TimeOfDay | None = None
    region: tuple[str, ...] | None = None
    reaction: Reaction | None = None
    sight: bool = False
    afloat: bool = False
    table: str | None = None
    in_table: str | None = None


@frozen
class MapTable:
    """The `[map]` table. Its hexes are in `file`, or else written out, as a log has them."""

    start: str
    file: str | None = None
    hex_miles: Annotated[float, Between(0.1, 1000)] = 6.0
    low_columns: Parity | None = None
    pointy_tops: bool | None = None
    axial: bool | None = None
    terrain: dict[str, tuple[str, ...]] = Factory(dict)
    hexes: dict[str, str] = Factory(dict)
    labels: dict[str, tuple[str, ...]] = Factory(dict)
    regions: dict[str, str] = Factory(dict)
    towns: tuple[str, ...] = ()
    roads: tuple[str, ...] = ()
    rivers: tuple[str, ...] = ()


@frozen(eq=False)
class Map:
    """A map as it was understood. A hex's terrain is a mix of names, or () if it has no land."""

    start: Place
    hex_miles: float
    low_columns: Parity
    pointy_tops: bool
    axial: bool
    hexes: dict[Place, tuple[str, ...]]
    labels: dict[Place, list[str]]
    waters: dict[Place, str]  # of those with no land: lake or sea
    regions: dict[Place, str]
    towns: set[Place]
    roads: list[list[Place]]
    rivers: list[list[Place]]
    remarks: list[tuple[str, str]]  # the code and the words of each warning
    unread: Unread | None


@frozen
class Weights:
    """A climate as it was understood."""

    climate: Climate
    seasons: dict[str, dict[str, float]]


@frozen
class Settings:
    """A whole scenario, checked, with every default and bundled table filled in."""

    heading: Heading
    rules: Switches
    tables: Tables
    group: Group
    supplies: Supplies | None
    every_leg: Leg
    legs: tuple[Leg, ...]
    numbers: dict[str, float]
    events: tuple[Event, ...]
    orders: dict[str, Order]
    common_sense: dict[str, Order]
    terrain: dict[str, Terrain]
    animals: dict[str, Animal]
    vehicles: dict[str, Vehicle]
    boats: dict[str, Boat]
    waters: dict[str, Terrain]
    weather: dict[str, Weather]
    climates: dict[str, Weights]
    dates: Dates
    encounters: tuple[Encounter, ...]
    map: Map | None
    regions: frozenset[str]  # of its legs and hexes
    unread: list[Unread] = field(eq=False)  # for each file that it names

    @property
    def deadline_days(self) -> int | None:
        """Under 1 if the deadline is a date before the start."""
        due = self.dates.deadline
        return self.heading.deadline_days if due is None else due - self.dates.first + 1

    def climate_of(self, leg: Leg) -> str | None:
        name = leg.climate or ("temperate" if self.heading.start else ClimateName.NONE)
        return None if name == ClimateName.NONE else name

    @property
    def is_seasonal(self) -> bool:
        return bool(self.heading.start) or any(map(self.climate_of, self.legs))

    @property
    def ration(self) -> Ration:
        return self.supplies.ration if self.supplies else Ration.MARGINAL

    @property
    def units(self) -> Units:
        return Units(self.heading.units == System.METRIC, self.heading.currency)
