"""How a journey turned out."""

from attrs import frozen

from caravan.rules.events import Tracked
from caravan.rules.forced_march import rest_owed_days
from caravan.rules.state import State
from caravan.rules.words import DAY, DUSK, Cause, Outcome
from caravan.rules.world import World


@frozen
class Summary:
    outcome: Outcome
    cause: Cause
    days: int
    minutes: int
    on_time: bool
    miles: float
    members: int
    deaths: int
    deserters: int
    morale: int
    lowest_morale: int
    food_left_lb: Tracked
    water_left_gal: Tracked
    hungry_days: int
    thirsty_days: int
    encounters: int
    fights: int
    days_astray: int
    travel_checks: int
    mishaps: int
    rest_days: float
    rest_owed_days: float
    animals_lost: int
    vehicles_lost: int
    cargo_left_lb: float
    cost: float


def minutes_travelled(state: State) -> int:
    return (state.day - 1) * DAY + state.minute


def sum_up(world: World, state: State) -> Summary:
    on_time = state.outcome == Outcome.ARRIVED and state.day <= world.deadline_days
    return Summary(
        outcome=state.outcome,
        cause=state.cause,
        days=state.day,
        minutes=minutes_travelled(state),
        on_time=on_time,
        miles=state.miles,
        members=state.members,
        deaths=state.deaths,
        deserters=state.deserters,
        morale=state.morale,
        lowest_morale=state.lowest_morale,
        food_left_lb=state.food_lb,
        water_left_gal=state.water_gal,
        hungry_days=state.hungry_days,
        thirsty_days=state.thirsty_days,
        encounters=state.encounters,
        fights=state.fights,
        days_astray=state.days_astray,
        travel_checks=state.travel_checks,
        mishaps=state.mishaps,
        rest_days=state.rested_minutes / DUSK,
        rest_owed_days=rest_owed_days(world, state),
        animals_lost=state.animals_lost,
        vehicles_lost=state.vehicles_lost,
        cargo_left_lb=state.cargo_lb,
        cost=state.cost,
    )
