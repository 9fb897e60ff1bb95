"""All that changes on a journey, and the listener to which changes are told."""

from operator import attrgetter

from attrs import Factory, define, field, fields_dict

from caravan.rules.events import Event
from caravan.rules.words import Cause, Doing, Drink, Outcome, Purpose, Spend
from caravan.rules.world import NOWHERE


class Listener:
    """Hears every die and every event. This one forgets them."""

    def hear_die(self, purpose: int, sides: int, face: int) -> None:
        pass

    def hear(self, event: Event) -> None:
        pass


@define
class State:
    # The group. Guards and the injured are among the members, and mounts among the herds.
    members: int
    guards: int
    injured: int
    morale: int
    herds: list[int]  # head of each of `World.animals`
    fleet: list[int]  # so many of each of `World.vehicles`
    mounts: int
    food_lb: float
    water_gal: float
    fodder_lb: float
    cargo_lb: float

    # Worked out by `muster` whenever the group changes.
    mustered: bool = False
    animals: int = 0
    vehicles: int = 0
    capacity_lb: float = 0.0
    base_speed: float = 0.0

    # The clock.
    day: int = 1
    minute: int = 0  # since dawn
    pause_after: int = 0  # a day, or 0 for never
    next_event: int = 0
    outcome: Outcome = Outcome.UNDER_WAY
    cause: Cause = Cause.NOTHING

    # The place. The ground is a whole leg, or on a map half a step between two hexes.
    leg: int = 0
    legs_done: int = 0
    on_leg: bool = False
    terrain: int = 0
    ground_cost: float = 1.0
    ground_miles: float = 0.0  # left to walk, as the group believes
    hex: int = NOWHERE
    next_hex: int = NOWHERE  # the far end of the step under way
    path: int = 0  # the road or river under that step

    # Today's march.
    halt_days: int = 0  # whole days still to come
    march_ends: int = 0
    doing: Doing = Doing.STANDING
    stint_began: int = 0
    pace: float = 0.0
    pace_holds: bool = False  # cleared by whatever changes the pace
    spare_minutes: float = 0.0  # the part of a minute left over at the end of the last ground
    delay_minutes: int = 0
    marched_today: bool = False
    miles_today: float = 0.0
    passed_water: bool = False
    lost: bool = False
    faces: int = 0
    aimed_miles: float = 0.0  # from the leg's end, at the dawn of a day astray

    # Forced marching.
    push_percent: int = 0  # today's, until it is borrowed
    borrowed_percent: int = 0
    days_forced: int = 0
    rest_owed_minutes: int = 0

    # What the last travel check left behind.
    check_due: bool = False
    days_since_check: int = 0
    successes: int = 0
    spent_on: Spend = Spend.TIME
    off_course: bool = False
    noticed: bool = False
    weather_until: int = 0
    recovers_on: int = 0

    # What the next reckoning will count.
    drink: Drink = Drink.ADEQUATE
    loss_points: float = 0.0
    reckoned_morale: int = 0
    blame: list[float] = Factory(lambda: [0.0] * len(Cause))  # morale lost, by cause
    days_dry: int = 0
    days_ungrazed: int = 0

    # Luck.
    journey_luck: int = 0
    leg_luck: int = 0
    rolls: list[int] = Factory(lambda: [0] * len(Purpose))  # on this leg

    # Tallies.
    guards_hired: int = 0
    miles: float = 0.0
    deaths: int = 0
    deserters: int = 0
    lowest_morale: int = 0
    hungry_days: int = 0
    thirsty_days: int = 0
    encounters: int = 0
    fights: int = 0
    days_astray: int = 0
    travel_checks: int = 0
    mishaps: int = 0
    rested_minutes: int = 0
    delayed_minutes: int = 0
    animals_lost: int = 0
    vehicles_lost: int = 0
    cost: float = 0.0

    listener: Listener = field(default=Listener(), eq=False, repr=False)

    def copy(self, listener: Listener | None = None) -> "State":
        twin = State(*_fields(self))
        twin.herds, twin.fleet = self.herds.copy(), self.fleet.copy()
        twin.blame, twin.rolls = self.blame.copy(), self.rolls.copy()
        twin.listener = listener or Listener()
        return twin


_fields = attrgetter(*fields_dict(State))


def tell(state: State, event: Event) -> None:
    state.listener.hear(event)


def tell_die(state: State, purpose: int, sides: int, face: int) -> None:
    state.listener.hear_die(purpose, sides, face)


def is_over(state: State) -> bool:
    return state.outcome != Outcome.UNDER_WAY


def end_journey(state: State, outcome: Outcome, cause: Cause) -> None:
    if not is_over(state):
        state.outcome = outcome
        state.cause = cause
