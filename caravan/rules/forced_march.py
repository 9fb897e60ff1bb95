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
    """The rest that has fallen due, and what the time borrowed since will cost."""
    return (
        state.debts.rest_owed_minutes + rest_minutes_for(world, state.debts.borrowed_percent)
    ) / DUSK


def call_in_debt(world: World, state: State) -> None:
    minutes = rest_minutes_for(world, state.debts.borrowed_percent)
    tell(state, RestDue(state.debts.borrowed_percent, minutes / DUSK))
    state.debts.rest_owed_minutes += minutes
    state.debts.borrowed_percent = 0
    state.debts.days_forced = 0


def set_marching_time(world: World, state: State) -> int:
    """At dawn: debt falls due, and today's march is set. Gives the minutes of rest before it."""
    leg = world.legs[state.position.legs_done]
    halted = state.position.halt_days > 0 or state.position.held
    push = 0 if halted else state.conduct.forced_percent
    most = world.tables.forced_march.most_percent
    if state.debts.borrowed_percent > 0:
        spent = state.debts.borrowed_percent >= most or state.debts.days_forced >= leg.forced_days
        if spent or push == 0:
            call_in_debt(world, state)

    rest = min(state.debts.rest_owed_minutes, DUSK)
    if rest > 0:
        state.debts.rest_owed_minutes -= rest
        state.debts.rested_minutes += rest
        tell(state, Rested(rest, state.debts.rest_owed_minutes / DUSK))
        push = 0
    state.today.push_percent = min(push, most - state.debts.borrowed_percent)
    state.today.march_ends = 0 if halted else DUSK
    if state.today.push_percent > 0:
        state.today.march_ends += state.today.push_percent * DUSK // 100
    state.today.stint_began = rest
    return rest


def borrow_time(state: State) -> None:
    """The day's whole push is borrowed once the group marches past dusk."""
    state.debts.borrowed_percent += state.today.push_percent
    state.debts.days_forced += 1
    tell(state, ForcedMarch(state.today.push_percent, state.debts.borrowed_percent))
    state.today.push_percent = 0
