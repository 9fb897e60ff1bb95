"""When a scenario's events happen: at a dawn, or on reaching a place."""

from caravan.rules.dice import FINE_DIE, deal_own_luck, roll_own
from caravan.rules.house.changes import apply_change
from caravan.rules.house.data import HouseEvent
from caravan.rules.house.formulas import amount_of, holds
from caravan.rules.state import State, is_over
from caravan.rules.words import Purpose
from caravan.rules.world import NOWHERE, World


def try_event(world: World, state: State, event: HouseEvent, occasion: int) -> None:
    """The chance is rolled first, since that mostly settles it."""
    if is_over(state) or (event.once and state.acted.spent[event.memory] > 0):
        return
    deal_own_luck(state, event.key, occasion)
    chance = amount_of(world, state, event.chance)
    if chance < 100 and roll_own(state, Purpose.EVENT, FINE_DIE) > chance * (FINE_DIE / 100) + 0.5:
        return
    if holds(world, state, event.when):
        state.acted.fired[event.counter] += 1
        if event.memory != NOWHERE:
            state.acted.spent[event.memory] = 1
        apply_change(world, state, event.name, event.adds, event.when)


def hold_dawn_events(world: World, state: State) -> None:
    """Those of this day and those of any day, in the order of the file."""
    dated, daily = world.house.dated, world.house.daily
    row = 0
    while True:
        due = state.next_event < len(dated) and dated[state.next_event].day <= state.day
        if due and (row == len(daily) or dated[state.next_event].row < daily[row].row):
            event = dated[state.next_event]
            state.next_event += 1
        elif row < len(daily):
            event = daily[row]
            row += 1
        else:
            return
        try_event(world, state, event, state.day)


def hold_events_at(world: World, state: State, place: int) -> None:
    """Their dice go by the visit and not by the day, so that plans meet the same luck there."""
    for row in range(len(world.house.placed)):
        event = world.house.placed[row]
        for each in range(len(event.places)):
            if event.places[each] == place and (event.day == 0 or event.day == state.day):
                state.acted.reached[event.memory] += 1
                try_event(world, state, event, state.acted.reached[event.memory])
