"""What the rules tell. `GotLost` is logged as `got_lost`, with its fields as they stand here."""

from typing import Annotated, Any

from attrs import frozen

from caravan.rules.stocks import SUPPLIES, Spread
from caravan.rules.words import (
    Cause,
    Drink,
    FightResult,
    FoeKind,
    MishapKind,
    Ration,
    Reaction,
    Reason,
)


@frozen
class NullUnless:
    """Marks a figure that is null unless this field of the `World` is set."""

    field: str


Tracked = Annotated[float, NullUnless("supplied")]
Why = dict[str, Any]  # the readings that a condition names, as they stood
Hex = Annotated[int, "logged by its name, and only on a map"]
IfAny = Annotated[str, "logged only if it is not empty"]


class Event:
    __slots__ = ()


# The route


@frozen
class LegStarted(Event):
    leg: int
    to: str
    terrain: str
    miles: float
    pace: float
    notes: str
    hex: Hex


@frozen
class LegEnded(Event):
    leg: int
    to: str
    halt_days: int


@frozen
class BoatsHired(Event):
    boat: str
    count: int
    cost: float


@frozen
class HexEntered(Event):
    hex: Hex
    terrain: str


@frozen
class WayBlocked(Event):
    hex: Hex


@frozen
class Halted(Event):
    days_left: int
    order: str


@frozen
class KeptCourse(Event):
    lost_in_10: int


@frozen
class GotLost(Event):
    faces: int


@frozen
class WrongTurning(Event):
    minutes: int


@frozen
class TravelCheck(Event):
    roll: int
    skill: int
    target: int
    days: int
    success: bool
    extra_successes: int


@frozen
class Mishap(Event):
    kind: MishapKind
    amount: float  # pounds spoiled, members hurt, days of weather or minutes of delay
    weather: IfAny  # the day's, if there is any: then a `weather_event` is only bad going


# Forced marching


@frozen
class ForcedMarch(Event):
    percent: int
    borrowed_percent: int


@frozen
class RestDue(Event):
    borrowed_percent: int
    days: float


@frozen
class Rested(Event):
    minutes: int
    rest_owed_days: float


# Encounters


@frozen
class EncounterCheck(Event):
    die: int
    roll: int


@frozen
class Encounter(Event):
    name: str
    kind: FoeKind
    number: int
    surprise: int
    group_surprise: int
    foe_surprise: int
    distance: int
    reaction: Reaction
    comes_on: bool
    notes: str
    people: bool
    sight: bool
    harmless: bool


@frozen
class Ruling(Event):
    """How a fight went that the players fought themselves."""

    result: FightResult
    killed: int = 0
    hurt: int = 0


@frozen
class Flight(Event):
    chance: int
    escaped: bool


@frozen
class Fight(Event):
    strength: float
    foe_strength: float
    chance: float
    won: bool
    killed: int
    injured: int
    food_lost_lb: float
    cargo_lost_lb: float


# Members and morale


@frozen
class MoraleChanged(Event):
    change: int
    morale: int
    reason: Reason
    meal: int
    water: int
    losses: int


@frozen
class Mutiny(Event):
    roll: int
    quelled: bool


@frozen
class MembersLost(Event):
    count: int
    cause: Cause
    members: int


@frozen
class MembersInjured(Event):
    count: int
    cause: Cause
    injured: int
    recovers_on: int


@frozen
class InjuryCheck(Event):
    die: int
    roll: int


@frozen
class Recovered(Event):
    count: int


# House rules


@frozen
class ScheduledEvent(Event):
    """With the amounts that really changed hands."""

    name: str
    morale: int
    stocks: Annotated[tuple[float, ...], Spread()]
    members: int
    injured: int
    delay_minutes: int
    money: float
    animals: dict[str, int]
    vehicles: dict[str, int]
    why: Why


@frozen
class OrderStarted(Event):
    order: str
    settings: dict[str, Any]
    why: Why


@frozen
class OrderEnded(Event):
    order: str
    settings: dict[str, Any]
    why: Why


# Supplies


@frozen
class Meal(Event):
    ration: Ration
    food_eaten_lb: float
    ordered: Ration


@frozen
class Water(Event):
    found: bool
    drink: Drink
    water_left_gal: float


@frozen
class Foraged(Event):
    foragers: int
    food_found_lb: float


@frozen
class Restocked(Event):
    stocks: Annotated[tuple[float, ...], Spread("food_bought_lb", SUPPLIES)]
    cost: float


@frozen
class Bought(Event):
    order: str
    food_bought_lb: float
    cost: float
    why: Why


@frozen
class Butchered(Event):
    order: str
    kind: str
    meat_lb: float
    why: Why


@frozen
class AnimalsFed(Event):
    kind: str
    water_gal: float
    fodder_lb: float


@frozen
class AnimalsLost(Event):
    kind: str
    count: int
    cause: Cause


@frozen
class VehiclesLost(Event):
    kind: str
    count: int
    cause: Cause


@frozen
class LoadDropped(Event):
    stocks: Annotated[tuple[float, ...], Spread("food_dropped_lb")]


@frozen
class DayEnded(Event):
    miles: float
    miles_to_go: float
    leg: int
    members: int
    injured: int
    morale: int
    food_left_lb: Tracked
    food_days: Tracked
    water_left_gal: Tracked
    rest_owed_days: float
    hex: Hex
    date: IfAny
    weather: IfAny
