"""Time borrowed after dusk, and the rest that pays it back."""

from caravan.rules.amounts import round_half_up
from caravan.rules.events import ForcedMarch, RestDue, Rested
from caravan.rules.state import State, tell
from caravan.rules.words import DUSK
from caravan.rules.world import World


def rest_minutes_for(world: World, borrowed_percent: int) -> int:
    """The whole total at one rate."""
    table = world.tables.forced_march
    if borrowed_percent <= table.light_up_to:
        rate = table.light_rate
    elif borrowed_percent <= table.hard_up_to:
        rate = table.hard_rate
    else:
        rate = table.brutal_rate
    return round_half_up(borrowed_percent * rate * DUSK / 100)


def rest_owed_days(world: World, state: State) -> float:
    """Due or not."""
    return (state.rest_owed_minutes + rest_minutes_for(world, state.borrowed_percent)) / DUSK


def call_in_debt(world: World, state: State) -> None:
    minutes = rest_minutes_for(world, state.borrowed_percent)
    tell(state, RestDue(state.borrowed_percent, minutes / DUSK))
    state.rest_owed_minutes += minutes
    state.borrowed_percent = 0
    state.days_forced = 0


def set_marching_time(world: World, state: State) -> int:
    """At dawn: debt falls due, and today's march is set. Gives the minutes of rest before it."""
    leg = world.legs[state.legs_done]
    halted = state.halt_days > 0
    push = 0 if halted else leg.forced_percent
    most = world.tables.forced_march.most_percent
    if state.borrowed_percent > 0:
        spent = state.borrowed_percent >= most or state.days_forced >= leg.forced_days
        if spent or push == 0:
            call_in_debt(world, state)

    rest = min(state.rest_owed_minutes, DUSK)
    if rest > 0:
        state.rest_owed_minutes -= rest
        state.rested_minutes += rest
        tell(state, Rested(rest, state.rest_owed_minutes / DUSK))
        push = 0
    state.push_percent = min(push, most - state.borrowed_percent)
    state.march_ends = 0 if halted else DUSK
    if state.push_percent > 0:
        state.march_ends += state.push_percent * DUSK // 100
    state.stint_began = rest
    return rest


def borrow_time(state: State) -> None:
    """The day's whole push is borrowed once the group marches past dusk."""
    state.borrowed_percent += state.push_percent
    state.days_forced += 1
    tell(state, ForcedMarch(state.push_percent, state.borrowed_percent))
    state.push_percent = 0
