"""What the rules tell. `GotLost` is logged as `got_lost`, with its fields as they stand here."""

from typing import Annotated, Any

from attrs import define, frozen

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
    """Each has a `__dict__`, which a log takes as it is: a journey makes ten a day."""


# The route


@define(slots=False)
class LegStarted(Event):
    leg: int
    to: str
    terrain: str
    miles: float
    pace: float
    notes: str
    hex: Hex


@define(slots=False)
class LegEnded(Event):
    leg: int
    to: str
    halt_days: int


@define(slots=False)
class BoatsHired(Event):
    boat: str
    count: int
    cost: float


@define(slots=False)
class HexEntered(Event):
    hex: Hex
    terrain: str


@define(slots=False)
class WayBlocked(Event):
    hex: Hex


@define(slots=False)
class Halted(Event):
    days_left: int
    order: str


@define(slots=False)
class KeptCourse(Event):
    lost_in_10: int


@define(slots=False)
class GotLost(Event):
    faces: int


@define(slots=False)
class WrongTurning(Event):
    minutes: int


@define(slots=False)
class TravelCheck(Event):
    roll: int
    skill: int
    target: int
    days: int
    success: bool
    extra_successes: int


@define(slots=False)
class Mishap(Event):
    kind: MishapKind
    amount: float  # pounds spoiled, members hurt, days of weather or minutes of delay
    weather: IfAny  # the day's, if there is any: then a `weather_event` is only bad going


# Forced marching


@define(slots=False)
class ForcedMarch(Event):
    percent: int
    borrowed_percent: int


@define(slots=False)
class RestDue(Event):
    borrowed_percent: int
    days: float


@define(slots=False)
class Rested(Event):
    minutes: int
    rest_owed_days: float


# Encounters


@define(slots=False)
class EncounterCheck(Event):
    die: int
    roll: int


@define(slots=False)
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


@define(slots=False)
class Ruling(Event):
    """How a fight went that the players fought themselves."""

    result: FightResult
    killed: int = 0
    hurt: int = 0


@define(slots=False)
class Flight(Event):
    chance: int
    escaped: bool


@define(slots=False)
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


@define(slots=False)
class MoraleChanged(Event):
    change: int
    morale: int
    reason: Reason
    meal: int
    water: int
    losses: int


@define(slots=False)
class Mutiny(Event):
    roll: int
    quelled: bool


@define(slots=False)
class MembersLost(Event):
    count: int
    cause: Cause
    members: int


@define(slots=False)
class MembersInjured(Event):
    count: int
    cause: Cause
    injured: int
    recovers_on: int


@define(slots=False)
class InjuryCheck(Event):
    die: int
    roll: int


@define(slots=False)
class Recovered(Event):
    count: int


# House rules


@define(slots=False)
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


@define(slots=False)
class OrderStarted(Event):
    order: str
    settings: dict[str, Any]
    why: Why


@define(slots=False)
class OrderEnded(Event):
    order: str
    settings: dict[str, Any]
    why: Why


# Supplies


@define(slots=False)
class Meal(Event):
    ration: Ration
    food_eaten_lb: float
    ordered: Ration


@define(slots=False)
class Water(Event):
    found: bool
    drink: Drink
    water_left_gal: float


@define(slots=False)
class Foraged(Event):
    foragers: int
    food_found_lb: float


@define(slots=False)
class Restocked(Event):
    stocks: Annotated[tuple[float, ...], Spread("food_bought_lb", SUPPLIES)]
    cost: float


@define(slots=False)
class Bought(Event):
    order: str
    food_bought_lb: float
    cost: float
    why: Why


@define(slots=False)
class Butchered(Event):
    order: str
    kind: str
    meat_lb: float
    why: Why


@define(slots=False)
class AnimalsFed(Event):
    kind: str
    water_gal: float
    fodder_lb: float


@define(slots=False)
class AnimalsLost(Event):
    kind: str
    count: int
    cause: Cause


@define(slots=False)
class VehiclesLost(Event):
    kind: str
    count: int
    cause: Cause


@define(slots=False)
class LoadDropped(Event):
    stocks: Annotated[tuple[float, ...], Spread("food_dropped_lb")]


@define(slots=False)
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
