"""How a journey turned out: what was counted on the way, and how things stood at its end."""

from collections import Counter
from typing import Annotated, Any

import attrs
from attrs import frozen

from caravan.rules.distance import miles_to_go
from caravan.rules.events import Hex, NullUnless, Tracked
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
    fed: Annotated[bool, NullUnless("supplied")]
    members: int
    people_arrived: int
    people_lost: int
    morale: int
    food_left_lb: Tracked
    water_left_gal: Tracked
    cargo_left_lb: float
    cargo_lost_lb: float
    profit: Annotated[float, NullUnless("trades")]
    animals_left: int
    money_left: Annotated[float, NullUnless("has_purse")]
    rest_days: float
    rest_owed_days: float
    miles_to_go: float
    hex: Hex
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


def worth(world: World, state: State) -> float:
    """Of what the group has, at the journey's end."""
    total = state.stocks.held[CARGO] * state.stocks.cargo_value + state.tally.money_gained
    for herd in range(len(state.group.herds)):
        total += state.group.herds[herd] * world.animals[herd].price
    for kind in range(len(state.group.fleet)):
        total += state.group.fleet[kind] * world.vehicles[kind].price
    return total


def sum_up(world: World, state: State) -> Summary:
    tally, members, cargo_lb = state.tally, state.group.members, state.stocks.held[CARGO]
    arrived = state.outcome == Outcome.ARRIVED
    failed = not arrived and state.outcome != Outcome.PAUSED
    in_time = arrived and (world.deadline_days == 0 or state.day <= world.deadline_days)
    # numba cannot compile a choice within so long a call.
    fed = in_time and tally.short_days == 0 and tally.last_resorts == 0
    people_arrived = members if arrived else 0
    people_lost = tally.deaths + tally.deserters + (members if failed else 0)
    cargo_lost_lb = max(state.stocks.full[CARGO] - (0.0 if failed else cargo_lb), 0.0)
    profit = (worth(world, state) if arrived and world.trades else 0.0) - tally.cost
    return Summary(
        outcome=state.outcome,
        cause=state.cause,
        days=state.day,
        minutes=minutes_travelled(state),
        on_time=in_time,
        fed=fed,
        members=members,
        people_arrived=people_arrived,
        people_lost=people_lost,
        morale=state.group.morale,
        food_left_lb=state.stocks.held[FOOD],
        water_left_gal=state.stocks.held[WATER],
        cargo_left_lb=cargo_lb,
        cargo_lost_lb=cargo_lost_lb,
        profit=profit,
        animals_left=count_animals(state),
        money_left=state.stocks.money,
        rest_days=state.debts.rested_minutes / DUSK,
        rest_owed_days=rest_owed_days(world, state),
        miles_to_go=miles_to_go(world, state),
        hex=state.position.hex,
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
