"""Changes from outside the rules: a scenario's events, or a user's own process."""

from caravan.rules.events import ScheduledEvent
from caravan.rules.load import repack
from caravan.rules.members import heal, injure, lose_members
from caravan.rules.morale import change_morale
from caravan.rules.state import State, is_over, moved, tell
from caravan.rules.stocks import CARGO, STOCKS
from caravan.rules.words import Cause, Reason
from caravan.rules.world import NOWHERE, Change, World


def apply_change(world: World, state: State, name: str, add: Change) -> None:
    for stock in range(STOCKS):
        counted = world.supplied or stock == CARGO
        amount = max(add.stocks[stock], -state.stocks.held[stock]) if counted else 0.0
        state.stocks.held[stock] += amount
        state.today.moved[stock] = amount
    members = max(add.members, -state.group.members)
    delay = max(add.delay_minutes, -state.debts.delay_minutes)
    tell(state, ScheduledEvent(name, add.morale, moved(state), members, add.injured, delay))
    state.debts.delay_minutes += delay
    if members > 0:
        state.group.members += members
        if state.group.mount != NOWHERE:
            state.group.mounts = min(state.group.members, state.group.herds[state.group.mount])
    lose_members(world, state, -members, Cause.EVENTS)
    if not is_over(state):
        injure(world, state, add.injured, Cause.EVENTS)
        heal(state, -add.injured)
        repack(world, state)
        change_morale(world, state, add.morale, Reason.EVENT, Cause.EVENTS)


def hold_events(world: World, state: State) -> None:
    """Those that are scheduled for this dawn."""
    while state.next_event < len(world.events) and not is_over(state):
        event = world.events[state.next_event]
        if event.day > state.day:
            return
        state.next_event += 1
        apply_change(world, state, event.name, event.add)
