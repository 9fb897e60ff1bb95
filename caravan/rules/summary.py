"""How a journey turned out: what was counted on the way, and how things stood at its end."""

from collections import Counter
from typing import Annotated, Any

import attrs
from attrs import frozen

from caravan.rules.events import NullUnless, Tracked
from caravan.rules.forced_march import rest_owed_days
from caravan.rules.load import count_animals
from caravan.rules.state import State, Tally
from caravan.rules.stocks import CARGO, FOOD, WATER
from caravan.rules.words import DAY, DUSK, Cause, Outcome
from caravan.rules.world import World


@frozen
class Summary:
    outcome: Outcome
    cause: Cause
    days: int
    minutes: int
    on_time: Annotated[bool, NullUnless("deadline_days")]
    members: int
    morale: int
    food_left_lb: Tracked
    water_left_gal: Tracked
    cargo_left_lb: float
    animals_left: int
    money_left: Annotated[float, NullUnless("has_purse")]
    rest_days: float
    rest_owed_days: float
    tally: Tally  # last, since its fields follow these as figures of their own


FIGURES: dict[str, Any] = {
    each.name: each.type for each in (*attrs.fields(Summary)[:-1], *attrs.fields(Tally))
}


def figures_in(summary: Summary) -> list[float]:
    """In the order of `FIGURES`."""
    *closing, tally = attrs.astuple(summary, recurse=False)
    return [*closing, *attrs.astuple(tally, recurse=False)]


def minutes_travelled(state: State) -> int:
    return (state.day - 1) * DAY + state.minute


def sum_up(world: World, state: State) -> Summary:
    return Summary(
        outcome=state.outcome,
        cause=state.cause,
        days=state.day,
        minutes=minutes_travelled(state),
        on_time=state.outcome == Outcome.ARRIVED and state.day <= world.deadline_days,
        members=state.group.members,
        morale=state.group.morale,
        food_left_lb=state.stocks.held[FOOD],
        water_left_gal=state.stocks.held[WATER],
        cargo_left_lb=state.stocks.held[CARGO],
        animals_left=count_animals(state),
        money_left=state.stocks.money,
        rest_days=state.debts.rested_minutes / DUSK,
        rest_owed_days=rest_owed_days(world, state),
        tally=state.tally,
    )


def is_listed(world: World, name: str, times: int) -> bool:
    """Common sense is listed only if it acted. The user's own events and orders always are."""
    return times > 0 or name in world.house.own


def fired(world: World, state: State) -> dict[str, int]:
    """How often each event and order acted."""
    counts = Counter(dict(zip(world.house.counted, state.acted.fired, strict=True)))
    counts.update(state.fired_besides)
    return {name: times for name, times in counts.items() if is_listed(world, name, times)}
