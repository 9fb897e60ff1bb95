"""Conditions, amounts, events and orders, as the `World` holds them."""

from collections.abc import Sequence
from enum import auto

from attrs import Factory, frozen

from caravan.rules.conduct import Wishes
from caravan.rules.words import Word

DEEPEST = 20  # levels of one formula, and so the most results that it holds at once
HOLDS, FAILS = -1, -2  # in place of a next step
NO_HERD, ANY_HERD = -1, -2


class Source(Word):
    """Where an operand comes from. `readings.READINGS` gives the names that scenarios use."""

    NUMBER = 0
    RESULT = auto()
    IN_TOWN = auto()
    MEALS = auto()
    DAY = auto()
    MARCHING = auto()
    MEMBERS = auto()
    GUARDS = auto()
    INJURED = auto()
    MORALE = auto()
    ANIMALS = auto()
    VEHICLES = auto()
    STOCK = auto()
    FOOD_DAYS = auto()
    MONEY = auto()
    HUNGRY_DAYS = auto()
    LEG = auto()
    TERRAIN = auto()
    HERD = auto()
    FLEET = auto()
    WATER_DAYS = auto()
    LOAD_PERCENT = auto()
    MILES_TO_GO = auto()
    DAYS_TO_GO = auto()
    DAYS_TO_SUPPLY = auto()
    DAYS_LEFT = auto()
    REST_OWED_DAYS = auto()
    DATE = auto()
    PLACE_IN_CYCLE = auto()
    SEASON = auto()
    WEATHER = auto()


class Operation(Word):
    LESS = 0
    EQUAL = 1
    AMONG = 2
    ADD = 3
    SUBTRACT = 4
    MULTIPLY = 5
    DIVIDE = 6
    ROLL = 7


@frozen
class Operand:
    source: Source = Source.NUMBER
    times: float = 1.0  # the number itself, or what the reading is multiplied by
    index: int = 0  # of the result, stock, herd or fleet


@frozen
class Step:
    """A test goes on to `then` or to `otherwise`. A sum keeps its result, and goes on to `then`."""

    operation: Operation
    left: Operand
    right: Operand
    then: int
    otherwise: int = FAILS
    result: int = 0
    among: Sequence[int] = ()  # for each value of `left`: whether it is one of those meant


@frozen
class Formula:
    """A condition or an amount. With no steps it is a constant, and a condition holds unless 0."""

    constant: float = 1.0
    steps: tuple[Step, ...] = ()
    reads: tuple[str, ...] = ()  # the readings that it names


class Target(Word):
    """What an event can add to."""

    STOCK = 0
    MORALE = 1
    MEMBERS = 2
    INJURED = 3
    MONEY = 4
    DELAY_HOURS = 5
    DELAY_DAYS = 6
    ANIMALS = 7
    VEHICLES = 8


@frozen
class Add:
    target: Target
    index: int  # of the stock, herd or fleet
    amount: Formula


@frozen
class HouseEvent:
    name: str
    row: int  # in the file, which orders the events of one dawn
    key: int  # of its own dice
    counter: int  # its place in `House.counted`
    memory: int  # its place in `House.remembered`, unless it can come only once anyway
    day: int  # 0 for any
    places: Sequence[int]  # the hexes, or else the legs, on reaching which it is tested
    once: bool
    chance: Formula  # in 100
    when: Formula
    adds: tuple[Add, ...]


@frozen
class Order:
    name: str
    key: int
    counter: int
    when: Formula
    has_until: bool
    until: Formula
    wishes: Wishes
    butcher: int  # a herd
    head_after_head: bool
    buys: bool
    buy_food_days: Formula
    last_resort: bool


@frozen
class House:
    dated: tuple[HouseEvent, ...] = ()  # by day
    daily: tuple[HouseEvent, ...] = ()
    placed: tuple[HouseEvent, ...] = ()
    orders: tuple[Order, ...] = ()
    # The orders after so many are tested only in town, or with less food a head than this.
    watchful: int = 0
    needy_lb: float = 0.0
    counted: tuple[str, ...] = ()  # the names of events and orders, each once
    own: frozenset[str] = frozenset()  # those of them that are not common sense
    remembered: tuple[str, ...] = ()
    numbers: dict[str, float] = Factory(dict)
