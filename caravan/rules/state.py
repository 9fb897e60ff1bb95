"""All that changes on a journey, in a few small records.

A log keeps the records in `SAVED` under the names that they have here, so those names are part of
its format. A new field needs only a default, with which older logs go on.
"""

from typing import Annotated, Any

from attrs import Factory, define, field

from caravan.rules.amounts import (
    MOST_DAYS,
    Between,
    Count,
    Days,
    Length,
    Money,
    Morale,
    Sum,
    Total,
)
from caravan.rules.conduct import Conduct, Wishes
from caravan.rules.events import Event
from caravan.rules.house.data import DEEPEST
from caravan.rules.listener import NOBODY, Listener, only_told
from caravan.rules.records import copied
from caravan.rules.stocks import STOCKS, EachStock
from caravan.rules.words import Cause, Doing, Drink, Outcome, Purpose, Spend
from caravan.rules.world import CLEAR, NOWHERE, RIVER, ROAD, World

_UNDER_WAY = Outcome.UNDER_WAY  # looked up once: no test is made more often


def _zeros(zero: float, count: int) -> Any:
    return Factory(lambda: [zero] * count)


@define
class Group:
    """Guards and the injured are among the members, and mounts among the herds."""

    members: Total
    guards: Total
    injured: Total
    morale: Morale
    herds: list[Total]  # head of each of `World.animals`
    fleet: list[Total]  # so many of each of `World.vehicles`
    mounts: Total
    guards_hired: Total  # wages are owed for the fallen too
    mount: int = NOWHERE  # the herd that is ridden
    recovers_on: Total = 0


@define
class Train:
    """What `muster` works out whenever the group changes."""

    mustered: bool = False
    animals: int = 0
    vehicles: int = 0
    has_meat: bool = False
    endurance: int = 0  # the least of any kind that the group has
    capacity_lb: float = 0.0
    base_speed: float = 0.0


@define
class Stocks:
    held: EachStock = _zeros(0.0, STOCKS)
    full: EachStock = _zeros(0.0, STOCKS)  # what restocking goes back up to
    money: Money = 0.0
    cargo_cost: Sum = 0.0  # of a pound
    cargo_value: Sum = 0.0


@define
class Position:
    """The ground is a whole leg or, on a map, half a step between two hexes."""

    leg: Count = 0
    legs_done: Count = 0
    on_leg: bool = False
    ground_miles: Sum = 0.0  # left to walk, as the group believes
    spare_minutes: Annotated[float, Between(0, 2)] = 0.0  # left over from the last ground
    hex: int = NOWHERE
    next_hex: int = NOWHERE  # the far end of the step under way
    path: Annotated[int, Between(0, ROAD | RIVER)] = 0  # the road or river under that step
    halt_days: Days = 0  # whole days still to come
    staying: bool = False  # at a place that it has reached, and not yet set out from
    held: bool = False  # by an order's halt


@define
class Ground:
    """What `survey_ground` works out whenever the position changes."""

    terrain: int = 0
    cost: float = 1.0  # afloat, the days that a mile takes
    afloat: bool = False


@define
class Overhead:
    """The day's weather, which follows from the date and the journey's luck."""

    day: int = 0
    climate: int = NOWHERE
    weather: int = CLEAR
    wet: bool = False
    extra_time_percent: float = 0.0
    lost_in_10: int = 0
    thirst: float = 1.0


@define
class Today:
    """What is over by the next dawn."""

    march_ends: int = 0
    push_percent: int = 0  # of forced marching, until it is borrowed
    doing: Doing = Doing.STANDING
    stint_began: int = 0
    pace: float = 0.0
    marched: bool = False
    miles: float = 0.0
    passed_water: bool = False
    lost: bool = False
    faces: int = 0
    aimed_miles: float = 0.0  # from the leg's end, at the dawn of a day astray
    foe: int = 0  # the latest that was met, among those of the terrain
    breakfasted: bool = False
    waited_at_dawn: bool = False  # so the day's rolls for setting out are still to be made
    results: Annotated[list[float], Length(DEEPEST + 2)] = _zeros(0.0, DEEPEST + 2)  # of a formula


@define
class Change:
    """The latest that an event, a purchase or an overload made."""

    herds: list[int]
    fleet: list[int]
    stocks: EachStock = _zeros(0.0, STOCKS)
    morale: int = 0
    members: int = 0
    injured: int = 0
    money: float = 0.0
    delay_minutes: int = 0


@define
class Acted:
    """What the scenario's events and orders have done."""

    fired: list[Total]  # for each of `House.counted`
    holding: list[Total]  # for each order
    spent: list[Total]  # for each of `House.remembered`: whether it has fired
    reached: list[Total]  # and how often its place has been reached


@define
class Debts:
    """Marching time that is owed, and how much has been paid."""

    borrowed_percent: Count = 0
    days_forced: Days = 0
    rest_owed_minutes: Total = 0
    delay_minutes: Total = 0
    rested_minutes: Total = 0
    delayed_minutes: Total = 0
    held_days: Days = 0


@define
class Check:
    """What the last travel check left behind."""

    due: bool = False
    days_since: Annotated[int, Between(0, MOST_DAYS)] = 0
    successes: Count = 0
    spent_on: Spend = Spend.TIME
    off_course: bool = False
    noticed: bool = False
    weather_until: Total = 0


@define
class Hardship:
    """What the next reckoning will count, and how long the animals have gone without."""

    drink: Drink = Drink.ADEQUATE
    loss_points: Annotated[float, Between(-1, 1e15)] = 0.0
    reckoned_morale: Morale = 0
    blame: Annotated[list[Sum], Length(len(Cause))] = _zeros(0.0, len(Cause))  # morale lost to each
    blamed_on: Days = 0  # the day of the latest blow to morale
    days_dry: Days = 0
    days_ungrazed: Days = 0


@define
class Luck:
    journey: int = 0
    leg: int = 0
    own: int = 0
    own_rolls: int = 0
    rolls: Annotated[list[Total], Length(len(Purpose))] = _zeros(0, len(Purpose))  # on this leg


@define
class Tally:
    """What is counted on the way. Each field is a figure of the summary and of comparisons."""

    miles: Sum = 0.0
    deaths: Total = 0
    deserters: Total = 0
    lowest_morale: Morale = 0
    hungry_days: Days = 0
    short_days: Days = 0  # with less served than was ordered, or nothing
    thirsty_days: Days = 0
    encounters: Total = 0
    fights: Total = 0
    days_astray: Days = 0
    travel_checks: Total = 0
    mishaps: Total = 0
    animals_lost: Total = 0
    vehicles_lost: Total = 0
    last_resorts: Total = 0
    cost: Sum = 0.0
    money_gained: Sum = 0.0


SAVED = ("group", "stocks", "position", "debts", "check", "hardship", "luck", "acted", "tally")


@define
class State:
    group: Group
    acted: Acted
    change: Change
    day: int = 1
    minute: int = 0  # since dawn
    next_event: int = 0
    outcome: Outcome = Outcome.UNDER_WAY
    cause: Cause = Cause.NOTHING
    train: Train = Factory(Train)
    stocks: Stocks = Factory(Stocks)
    conduct: Conduct = Factory(Conduct)
    position: Position = Factory(Position)
    ground: Ground = Factory(Ground)
    overhead: Overhead = Factory(Overhead)
    today: Today = Factory(Today)
    debts: Debts = Factory(Debts)
    check: Check = Factory(Check)
    hardship: Hardship = Factory(Hardship)
    luck: Luck = Factory(Luck)
    tally: Tally = Factory(Tally)
    # Of a user's processes: what they have ordered and told, and how many now hold the group.
    own_wishes: Wishes = Factory(Wishes)
    fired_besides: dict[str, int] = Factory(dict)
    waits: int = 0
    listener: Listener = field(default=NOBODY, eq=False, repr=False)

    def copy(self, listener: Listener = NOBODY) -> "State":
        twin = copied(self)
        twin.listener = listener
        return twin


def fresh_state(world: World, group: Group) -> State:
    house = world.house
    lengths = (house.counted, house.orders, house.remembered, house.remembered)
    acted = Acted(*([0] * len(each) for each in lengths))
    return State(group, acted, Change([0] * len(group.herds), [0] * len(group.fleet)))


@only_told
def tell(state: State, event: Event) -> None:
    state.listener.hear(event)


@only_told
def is_heard(state: State) -> bool:
    return state.listener is not NOBODY


def tell_die(state: State, purpose: int, sides: int, face: int) -> int:
    return state.listener.hear_die(purpose, sides, face)


@only_told
def moved(state: State) -> tuple[float, ...]:
    """The latest change to the stocks, for an event to keep."""
    return tuple(state.change.stocks)


def is_over(state: State) -> bool:
    return state.outcome != _UNDER_WAY


def end_journey(state: State, outcome: Outcome, cause: Cause) -> None:
    if not is_over(state):
        state.outcome = outcome
        state.cause = cause
