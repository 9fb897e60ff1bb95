"""The two ends of a day: breaking camp at dawn, and making camp when the last watch is over."""

from caravan.rules.conduct import adopt
from caravan.rules.distance import leg_at_dawn, miles_to_go
from caravan.rules.events import DayEnded
from caravan.rules.food import food_days, forage, serve_breakfast
from caravan.rules.forced_march import rest_owed_days
from caravan.rules.injuries import tend_injured
from caravan.rules.load import repack
from caravan.rules.lost import find_bearings
from caravan.rules.members import start_recovery
from caravan.rules.morale import reckon_morale
from caravan.rules.route import enter_ground
from caravan.rules.scheduled import hold_events
from caravan.rules.state import State, end_journey, is_over, tell
from caravan.rules.stocks import FOOD, WATER
from caravan.rules.water import has_grazing, tend_animals, water_members
from caravan.rules.words import DUSK, Cause, Outcome
from caravan.rules.world import World

# An unfinished journey is blamed on a setback only if that took at least this share of its days.
_BLAMED_SHARE = 0.1


def break_camp(world: World, state: State) -> None:
    """Scheduled events, breakfast, and the morale reckoning."""
    if not state.train.mustered:
        state.train.mustered = True
        repack(world, state)
        if state.position.on_leg:
            enter_ground(world, state, state.position.ground_miles)
        if state.group.injured > 0 and state.group.recovers_on < state.day:
            start_recovery(world, state, 0, Cause.INJURIES)
    state.tally.cost += state.group.guards_hired * world.tables.prices.guard
    adopt(state.conduct, leg_at_dawn(world, state).conduct)
    if state.next_event < len(world.events):
        hold_events(world, state)
    if not is_over(state):
        reckon_morale(world, state, serve_breakfast(world, state))


def live_off_the_land(world: World, state: State) -> None:
    found, grazing = water_members(world, state), has_grazing(world, state)
    state.hardship.days_dry = 0 if found else state.hardship.days_dry + 1
    state.hardship.days_ungrazed = 0 if found or grazing else state.hardship.days_ungrazed + 1
    if not found:
        tend_animals(world, state)
    if grazing and state.conduct.forage:
        forage(world, state)


def why_unfinished(state: State) -> Cause:
    cause, most = Cause.DISTANCE, state.day * _BLAMED_SHARE
    for setback, days in (
        (Cause.ASTRAY, float(state.tally.days_astray)),
        (Cause.REST, state.debts.rested_minutes / DUSK),
        (Cause.DELAYS, state.debts.delayed_minutes / DUSK),
    ):
        if days > most:
            cause, most = setback, days
    return cause


def tell_day(world: World, state: State) -> None:
    """Told as each day turns, and by the driver for the last."""
    tell(
        state,
        DayEnded(
            miles=state.today.miles,
            miles_to_go=miles_to_go(world, state),
            leg=state.position.leg + 1,
            members=state.group.members,
            injured=state.group.injured,
            morale=state.group.morale,
            food_left_lb=state.stocks.held[FOOD],
            food_days=food_days(world, state),
            water_left_gal=state.stocks.held[WATER],
            rest_owed_days=rest_owed_days(world, state),
            hex=state.position.hex,
        ),
    )


def turn_day(state: State) -> None:
    state.day += 1
    state.minute = 0
    state.today.miles = 0.0
    state.today.marched = False
    state.today.passed_water = False


def make_camp(world: World, state: State) -> None:
    """Water, animals, foraging and injuries; then the day turns, unless the journey stops here."""
    if state.today.lost:
        find_bearings(world, state)
    if state.today.marched:
        state.check.days_since += 1
    if world.supplied:
        live_off_the_land(world, state)
    if state.group.injured > 0:
        tend_injured(world, state)

    if state.day >= world.max_days:
        end_journey(state, Outcome.UNFINISHED, why_unfinished(state))
    if not is_over(state):
        tell_day(world, state)
        turn_day(state)
