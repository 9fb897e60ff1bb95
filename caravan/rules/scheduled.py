"""Changes from outside the rules: a scenario's events, or a user's own process."""

from caravan.rules.events import ScheduledEvent
from caravan.rules.load import repack
from caravan.rules.members import heal, injure, lose_members
from caravan.rules.morale import change_morale
from caravan.rules.state import State, is_over, tell
from caravan.rules.words import Cause, Reason
from caravan.rules.world import NOWHERE, Change, World


def apply_change(world: World, state: State, name: str, add: Change) -> None:
    food = water = fodder = 0.0
    if world.supplied:
        food = max(add.food_lb, -state.food_lb)
        water = max(add.water_gal, -state.water_gal)
        fodder = max(add.fodder_lb, -state.fodder_lb)
    cargo = max(add.cargo_lb, -state.cargo_lb)
    members = max(add.members, -state.members)
    delay = max(add.delay_minutes, -state.delay_minutes)
    tell(
        state,
        ScheduledEvent(name, add.morale, food, water, fodder, cargo, members, add.injured, delay),
    )
    state.food_lb += food
    state.water_gal += water
    state.fodder_lb += fodder
    state.cargo_lb += cargo
    state.delay_minutes += delay
    if members > 0:
        state.members += members
        if world.mount != NOWHERE:
            state.mounts = min(state.members, state.herds[world.mount])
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
