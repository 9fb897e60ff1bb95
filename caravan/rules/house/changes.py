"""What an event's `add` does, whether the event is a scenario's, a process's or the table's."""

from typing import Any

from caravan.rules.amounts import MOST_CREATURES, MOST_STOCK, round_half_up
from caravan.rules.animals import lose_animals
from caravan.rules.events import ScheduledEvent
from caravan.rules.house.data import Add, Formula, Target
from caravan.rules.house.formulas import amount_of
from caravan.rules.house.readings import HUGE, why
from caravan.rules.listener import only_told
from caravan.rules.load import leave_wheels_if_rugged, lose_vehicles, repack
from caravan.rules.market import pay
from caravan.rules.members import heal, injure, lose_members
from caravan.rules.morale import change_morale
from caravan.rules.state import State, is_over, moved, tell
from caravan.rules.stocks import CARGO, STOCKS, WATER
from caravan.rules.words import DAY, DUSK, Cause, Reason
from caravan.rules.world import NOWHERE, World

_LONGEST_DELAY = 10**12  # minutes


def whole(amount: float, present: int, most: int) -> int:
    """Halves round away from 0. No more is taken than there is, nor given than the limit allows."""
    count = round_half_up(abs(amount))
    return min(count, max(most - present, 0)) if amount > 0 else -min(count, present)


def marching_minutes(clock: int) -> int:
    """Of so many minutes from a dawn."""
    return clock // DAY * DUSK + min(clock % DAY, DUSK)


def delay_of(state: State, hours: float) -> float:
    """The marching time within so many hours of the clock, from now."""
    clock = round_half_up(min(abs(hours), HUGE / 60) * 60)
    if hours < 0:
        return float(-marching_minutes(clock))
    return float(marching_minutes(state.minute + clock) - marching_minutes(state.minute))


def weigh_change(world: World, state: State, adds: tuple[Add, ...]) -> None:
    """Every amount is worked out before any is applied, so their order cannot matter."""
    change, group, held = state.change, state.group, state.stocks.held
    change.morale = change.members = change.injured = 0
    change.money = delay = 0.0
    for stock in range(STOCKS):
        change.stocks[stock] = 0.0
    for herd in range(len(change.herds)):
        change.herds[herd] = 0
    for kind in range(len(change.fleet)):
        change.fleet[kind] = 0
    for row in range(len(adds)):
        target, index = adds[row].target, adds[row].index
        amount = amount_of(world, state, adds[row].amount)
        if target == Target.STOCK:
            if world.supplied or index == CARGO:
                change.stocks[index] = max(-held[index], min(amount, MOST_STOCK - held[index]))
        elif target == Target.MORALE:
            change.morale = whole(amount, MOST_CREATURES, 2 * MOST_CREATURES)
        elif target == Target.MEMBERS:
            change.members = whole(amount, group.members, MOST_CREATURES)
        elif target == Target.INJURED:
            change.injured = whole(amount, MOST_CREATURES, 2 * MOST_CREATURES)
        elif target == Target.MONEY:
            change.money = amount
        elif target == Target.ANIMALS:
            most = MOST_CREATURES - state.train.animals + group.herds[index]
            change.herds[index] = whole(amount, group.herds[index], most)
        elif target == Target.VEHICLES:
            most = MOST_CREATURES - state.train.vehicles + group.fleet[index]
            change.fleet[index] = whole(amount, group.fleet[index], most)
        else:
            delay += amount * DUSK if target == Target.DELAY_DAYS else delay_of(state, amount)
    change.delay_minutes = whole(delay, state.debts.delay_minutes, _LONGEST_DELAY)


@only_told
def tell_change(world: World, state: State, name: str, because: dict[str, Any]) -> None:
    change = state.change
    herds, fleet = (
        zip(world.animals, change.herds, strict=True),
        zip(world.vehicles, change.fleet, strict=True),
    )
    event = ScheduledEvent(
        name=name,
        morale=change.morale,
        stocks=moved(state),
        members=change.members,
        injured=change.injured,
        delay_minutes=change.delay_minutes,
        money=change.money,
        animals={kind.name: head for kind, head in herds if head},
        vehicles={kind.name: count for kind, count in fleet if count},
        why=because,
    )
    tell(state, event)


def change_the_train(world: World, state: State) -> None:
    change, group = state.change, state.group
    for herd in range(len(change.herds)):
        group.herds[herd] += max(change.herds[herd], 0)
        lose_animals(world, state, herd, -change.herds[herd], Cause.EVENTS)
    for kind in range(len(change.fleet)):
        group.fleet[kind] += max(change.fleet[kind], 0)
        lose_vehicles(world, state, kind, -change.fleet[kind], Cause.EVENTS)
    group.members += max(change.members, 0)
    if group.mount != NOWHERE and (change.members > 0 or change.herds[group.mount] > 0):
        group.mounts = min(group.members, group.herds[group.mount])


def apply_change(
    world: World, state: State, name: str, adds: tuple[Add, ...], when: Formula
) -> None:
    """`when` is the condition that brought it about."""
    weigh_change(world, state, adds)
    tell_change(world, state, name, why(world, state, when))
    change, stocks = state.change, state.stocks
    for stock in range(STOCKS):
        stocks.held[stock] += change.stocks[stock]
    state.debts.delay_minutes += change.delay_minutes
    pay(state, max(-change.money, 0.0))
    stocks.money = min(stocks.money + max(change.money, 0.0), HUGE)
    state.tally.money_gained += max(change.money, 0.0)
    change_the_train(world, state)
    lose_members(world, state, -change.members, Cause.EVENTS)
    if not is_over(state):
        injure(world, state, change.injured, Cause.EVENTS)
        heal(state, -change.injured)
        repack(world, state)
        if state.position.on_leg:
            leave_wheels_if_rugged(world, state)
        stocks.full[WATER] = max(stocks.full[WATER], stocks.held[WATER])
        change_morale(world, state, change.morale, Reason.EVENT, Cause.EVENTS)
