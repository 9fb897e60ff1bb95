"""The two ends of a day: breaking camp at dawn, and making camp when the last watch is over."""

from caravan.rules.animals import tend_animals
from caravan.rules.distance import miles_to_go
from caravan.rules.events import DayEnded
from caravan.rules.food import food_days, forage, serve_breakfast
from caravan.rules.forced_march import rest_owed_days
from caravan.rules.house.events import hold_dawn_events
from caravan.rules.house.orders import can_halt, give_orders, settle_conduct
from caravan.rules.injuries import tend_injured
from caravan.rules.listener import only_told
from caravan.rules.load import leave_wheels_if_rugged, repack
from caravan.rules.lost import find_bearings
from caravan.rules.members import start_recovery
from caravan.rules.morale import reckon_morale
from caravan.rules.places import stands_at_leg_end
from caravan.rules.state import State, end_journey, is_over, tell
from caravan.rules.stocks import FOOD, WATER
from caravan.rules.water import has_grazed, water_members
from caravan.rules.weather import date_of, watch_the_sky, weather_name
from caravan.rules.words import DUSK, Cause, Outcome
from caravan.rules.world import World

# An unfinished journey is blamed on a setback only if that took at least this share of its days.
_BLAMED_SHARE = 0.1


def form_up(world: World, state: State) -> None:
    """At the first dawn, and after any change of plan."""
    state.train.mustered = True
    repack(world, state)
    if state.position.on_leg:
        leave_wheels_if_rugged(world, state)
    if state.group.injured > 0 and state.group.recovers_on < state.day:
        start_recovery(world, state, 0, Cause.INJURIES)


def leave_unless_halted(world: World, state: State) -> None:
    position = state.position
    if (
        (position.staying or stands_at_leg_end(state))
        and position.halt_days == 0
        and not position.held
    ):
        position.staying = False
        settle_conduct(world, state)


def break_camp(world: World, state: State) -> None:
    """Weather, events, orders, breakfast, and the morale reckoning."""
    if not state.train.mustered:
        form_up(world, state)
    if world.seasonal:
        watch_the_sky(world, state)
    state.tally.cost += state.group.guards_hired * world.tables.prices.guard
    leave_unless_halted(world, state)
    if state.next_event < len(world.house.dated) or len(world.house.daily) > 0:
        hold_dawn_events(world, state)
        if is_over(state):
            return
    give_orders(world, state, True)
    if state.conduct.halt or state.position.held:
        state.position.held = state.conduct.halt and can_halt(world, state)
        leave_unless_halted(world, state)
    reckon_morale(world, state, serve_breakfast(world, state))


def live_off_the_land(world: World, state: State) -> None:
    found, hardship = water_members(world, state), state.hardship
    hardship.days_dry = 0 if found else hardship.days_dry + 1
    hardship.days_ungrazed = 0 if has_grazed(world, state, found) else hardship.days_ungrazed + 1
    if max(hardship.days_dry, hardship.days_ungrazed) > state.train.endurance:
        tend_animals(world, state)
    if state.conduct.forage and has_grazed(world, state, False):
        forage(world, state)


def why_unfinished(state: State) -> Cause:
    cause, most = Cause.DISTANCE, state.day * _BLAMED_SHARE
    for setback, days in (
        (Cause.ASTRAY, float(state.tally.days_astray)),
        (Cause.REST, state.debts.rested_minutes / DUSK),
        (Cause.ORDERS, float(state.debts.held_days)),
        (Cause.DELAYS, state.debts.delayed_minutes / DUSK),
    ):
        if days > most:
            cause, most = setback, days
    return cause


@only_told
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
            date=date_of(world, state.day),
            weather=weather_name(world, state),
        ),
    )


def turn_day(state: State) -> None:
    state.day += 1
    state.minute = 0
    state.today.miles = 0.0
    state.today.marched = False
    state.today.breakfasted = False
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
