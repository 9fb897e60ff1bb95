"""Standing orders: which of them hold, how the group then behaves, and what it does at once."""

from typing import Any

import attrs

from caravan.rules.animals import butcher
from caravan.rules.conduct import EVERYTHING, HALT, adopt
from caravan.rules.dice import deal_own_luck
from caravan.rules.events import OrderEnded, OrderStarted
from caravan.rules.food import covers, meal_lb
from caravan.rules.house.data import NO_HERD, Order
from caravan.rules.house.formulas import amount_of, holds
from caravan.rules.house.readings import why
from caravan.rules.listener import only_told
from caravan.rules.market import buy_food, sells_food
from caravan.rules.places import present_leg, stands_at_water
from caravan.rules.state import State, tell
from caravan.rules.stocks import FOOD, WATER
from caravan.rules.water import thirst_of_each, water_chance
from caravan.rules.words import Ration
from caravan.rules.world import World


def settle_conduct(world: World, state: State) -> None:
    """The first order that names a setting has it, so the last is laid over the leg's first."""
    conduct, usual = state.conduct, world.legs[present_leg(world, state)].conduct
    adopt(conduct, usual, EVERYTHING)
    conduct.extra_time_percent = 0.0
    for row in range(len(world.house.orders) - 1, -2, -1):
        if row < 0:
            adopt(conduct, state.own_wishes.conduct, state.own_wishes.named)
        elif state.acted.holding[row]:
            wishes = world.house.orders[row].wishes
            adopt(conduct, wishes.conduct, wishes.named)
    conduct.extra_time_percent += usual.extra_time_percent
    if world.legs[present_leg(world, state)].afloat:
        conduct.forage, conduct.forced_percent = False, 0


def is_wanted(world: World, state: State, order: Order, holding: bool) -> bool:
    if order.has_until and holds(world, state, order.until):
        return False
    return (holding and order.has_until) or holds(world, state, order.when)


def settings_of(order: Order) -> dict[str, Any]:
    values = enumerate(attrs.asdict(order.wishes.conduct).items())
    named = {name: value for bit, (name, value) in values if order.wishes.named >> bit & 1}
    return {name: getattr(value, "word", value) for name, value in named.items()}


@only_told
def tell_order(world: World, state: State, order: Order, holding: bool) -> None:
    """Buying and butchering are told when they are done."""
    if holding:
        tell(state, OrderStarted(order.name, settings_of(order), why(world, state, order.when)))
    else:
        because = why(world, state, order.until if order.has_until else order.when)
        tell(state, OrderEnded(order.name, settings_of(order), because))


def carry_out(world: World, state: State, order: Order) -> bool:
    """Gives whether anything was bought or butchered."""
    done = False
    if order.buys and sells_food(world, state):
        days = amount_of(world, state, order.buy_food_days)
        done = buy_food(world, state, days, order.name, why(world, state, order.when))
    while order.butcher != NO_HERD and world.supplied:
        food_lb = state.stocks.held[FOOD]
        if not butcher(world, state, order.butcher, order.name, why(world, state, order.when)):
            break
        done = True
        carried = state.stocks.held[FOOD] > food_lb
        if not (order.head_after_head and carried and is_wanted(world, state, order, True)):
            break
    return done


def heed(world: World, state: State, row: int, holding: bool, at_dawn: bool) -> None:
    """An order acts on each day that its settings hold, and each time that it buys or butchers."""
    order = world.house.orders[row]
    changed = holding != (state.acted.holding[row] > 0)
    sets = order.wishes.named != 0
    state.acted.holding[row] = int(holding and (sets or order.has_until))
    if changed and sets:
        tell_order(world, state, order, holding)
        settle_conduct(world, state)
    deal_own_luck(state, order.key, state.day)
    if holding and (carry_out(world, state, order) or (sets and (at_dawn or changed))):
        state.acted.fired[order.counter] += 1
        if order.last_resort:
            state.tally.last_resorts += 1


def is_needy(world: World, state: State) -> bool:
    """Whether any order that waits for a town or for hunger could hold."""
    hungry = state.stocks.held[FOOD] < world.house.needy_lb * state.group.members
    return hungry or state.position.staying or state.position.held


def give_orders(world: World, state: State, at_dawn: bool) -> None:
    """On reaching a town, only those that buy or halt are tested."""
    for row in range(len(world.house.orders)):
        if row >= world.house.watchful and not is_needy(world, state):
            return
        order = world.house.orders[row]
        if at_dawn or order.buys or order.wishes.named & HALT:
            held = state.acted.holding[row] > 0
            holding = is_wanted(world, state, order, held)
            if holding or held:
                heed(world, state, row, holding, at_dawn)


def can_halt(world: World, state: State) -> bool:
    """An order's halt is suspended while the food or the water will not cover the day."""
    if not world.supplied:
        return True
    plain_lb = meal_lb(world, state, Ration.MARGINAL)
    meal = min(meal_lb(world, state, state.conduct.ration), plain_lb)
    thirst = state.group.members * thirst_of_each(world, state)
    sure = stands_at_water(world, state) or water_chance(world, state) >= 100
    return covers(state.stocks.held[FOOD], meal) and (
        sure or covers(state.stocks.held[WATER], thirst)
    )


@only_told
def halting_order(world: World, state: State) -> str:
    """Its name; empty for a halt that was planned, or called by a process."""
    held = zip(world.house.orders, state.acted.holding, strict=True)
    names = (order.name for order, holding in held if holding and order.wishes.conduct.halt)
    return next(names, "") if state.position.held and not state.position.halt_days else ""
