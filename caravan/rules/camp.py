"""The two ends of a day: breaking camp at dawn, and making camp when the last watch is over."""

from caravan.rules.distance import miles_to_go
from caravan.rules.events import DayEnded
from caravan.rules.food import food_days, forage, serve_breakfast
from caravan.rules.forced_march import rest_owed_days
from caravan.rules.injuries import tend_injured
from caravan.rules.load import repack
from caravan.rules.lost import find_bearings
from caravan.rules.members import start_recovery
from caravan.rules.morale import reckon_morale
from caravan.rules.scheduled import hold_events
from caravan.rules.state import State, end_journey, is_over, tell
from caravan.rules.water import has_grazing, tend_animals, water_members
from caravan.rules.words import DUSK, Cause, Outcome
from caravan.rules.world import World

# An unfinished journey is blamed on a setback only if that took at least this share of its days.
_BLAMED_SHARE = 0.1


def break_camp(world: World, state: State) -> None:
    """Scheduled events, breakfast, and the morale reckoning."""
    if not state.mustered:
        state.mustered = True
        repack(world, state)
        if state.injured > 0 and state.recovers_on < state.day:
            start_recovery(world, state, 0, Cause.INJURIES)
    state.cost += state.guards_hired * world.tables.prices.guard
    if state.next_event < len(world.events):
        hold_events(world, state)
    if not is_over(state):
        reckon_morale(world, state, serve_breakfast(world, state))


def live_off_the_land(world: World, state: State) -> None:
    found, grazing = water_members(world, state), has_grazing(world, state)
    state.days_dry = 0 if found else state.days_dry + 1
    state.days_ungrazed = 0 if found or grazing else state.days_ungrazed + 1
    if not found:
        tend_animals(world, state)
    if grazing and world.legs[state.leg].forage:
        forage(world, state)


def why_unfinished(state: State) -> Cause:
    cause, most = Cause.DISTANCE, state.day * _BLAMED_SHARE
    for setback, days in (
        (Cause.ASTRAY, float(state.days_astray)),
        (Cause.REST, state.rested_minutes / DUSK),
        (Cause.DELAYS, state.delayed_minutes / DUSK),
    ):
        if days > most:
            cause, most = setback, days
    return cause


def tell_day(world: World, state: State) -> None:
    """Told as each day turns, and by the driver for the last."""
    tell(
        state,
        DayEnded(
            miles=state.miles_today,
            miles_to_go=miles_to_go(world, state),
            leg=state.leg + 1,
            members=state.members,
            injured=state.injured,
            morale=state.morale,
            food_left_lb=state.food_lb,
            food_days=food_days(world, state),
            water_left_gal=state.water_gal,
            rest_owed_days=rest_owed_days(world, state),
            hex=state.hex,
        ),
    )


def turn_day(state: State) -> None:
    state.day += 1
    state.minute = 0
    state.miles_today = 0.0
    state.marched_today = False
    state.passed_water = False


def make_camp(world: World, state: State) -> None:
    """Water, animals, foraging and injuries; then the day turns, unless the journey stops here."""
    if state.lost:
        find_bearings(world, state)
    if state.marched_today:
        state.days_since_check += 1
    if world.supplied:
        live_off_the_land(world, state)
    if state.injured > 0:
        tend_injured(world, state)

    if state.day >= world.max_days:
        end_journey(state, Outcome.UNFINISHED, why_unfinished(state))
    elif state.day == state.pause_after:
        end_journey(state, Outcome.PAUSED, Cause.NOTHING)
    if not is_over(state):
        tell_day(world, state)
        turn_day(state)
