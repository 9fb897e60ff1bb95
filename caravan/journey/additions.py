"""An `add` or an order from outside the scenario: from a user's process, or from the table."""

from typing import Any

import attrs
from attrs import evolve

from caravan.rules.conduct import Conduct, Wishes, adopt
from caravan.rules.house.data import Add, Order
from caravan.rules.house.orders import can_halt, carry_out, settle_conduct, tell_order
from caravan.rules.records import copied
from caravan.rules.route import stop_for_the_day
from caravan.rules.state import State
from caravan.rules.world import World
from caravan.scenario.build.house import ALWAYS, adds_of, butchered_herd, scope_of, wishes_of
from caravan.scenario.parsing import formulas
from caravan.scenario.parsing.house_rules import read_addition, read_order
from caravan.scenario.parsing.reader import Reader, dotted


def read_adds(world: World, amounts: object) -> tuple[Add, ...]:
    reader, key = Reader(dotted), ("add",)
    kinds = ([kind.name for kind in each] for each in (world.animals, world.vehicles))
    addition = read_addition(reader, amounts, key, *kinds)
    adds = adds_of(reader, key, addition, scope_of(world), world.animals, world.vehicles)
    reader.finish()
    return adds


def read_own_order(world: World, name: str, keys: dict[str, Any]) -> tuple[Order, int]:
    """The order, and a bit for each setting that is withdrawn."""
    reader = Reader(dotted)
    for condition in {"when", "until"} & keys.keys():
        reader.complain(("order", condition), "is for a scenario's orders. In a process, use `if`.")
    order = read_order(reader, keys, ("order",), [kind.name for kind in world.animals])
    key, days = ("order", "buy_food_days"), order.buy_food_days
    amount = reader.attempt(key, formulas.amount, days or 0, scope_of(world))
    reader.finish()
    settings = enumerate(attrs.fields_dict(Conduct))
    withdrawn = sum(1 << bit for bit, setting in settings if keys.get(setting, 0) is None)
    herd = butchered_herd(order.butcher, world.animals)
    once = Order(
        name,
        0,
        0,
        ALWAYS,
        False,
        ALWAYS,
        wishes_of(order),
        herd,
        False,
        days is not None,
        amount or ALWAYS,
        False,
    )
    return once, withdrawn


def give_own_order(world: World, state: State, order: Order, withdrawn: int) -> None:
    wishes, before = state.own_wishes, copied(state.own_wishes)
    adopt(wishes.conduct, order.wishes.conduct, order.wishes.named)
    wishes.named = (wishes.named | order.wishes.named) & ~withdrawn
    if wishes != before and order.wishes.named:
        tell_order(world, state, order, True)
    if ended := before.named & withdrawn:
        tell_order(world, state, evolve(order, wishes=Wishes(ended, before.conduct)), False)
    settle_conduct(world, state)
    carry_out(world, state, order)
    if state.conduct.halt and state.today.breakfasted and can_halt(world, state):
        stop_for_the_day(state)
