"""Buying on the road."""

from typing import Any

from caravan.rules.amounts import MOST_STOCK
from caravan.rules.events import Bought, Restocked
from caravan.rules.food import daily_food_lb
from caravan.rules.load import room_lb, shed_load, weight_of
from caravan.rules.places import stands_at_leg_end, stands_in_town
from caravan.rules.state import State, moved, tell
from caravan.rules.stocks import CARGO, FOOD, SUPPLIES, WATER
from caravan.rules.world import World

_MOST_DEBT = 1e15
_CRUMB = 1e-6  # pounds: less is only the noise of sums


def pay(state: State, amount: float) -> None:
    state.tally.cost += amount
    state.stocks.money = max(state.stocks.money - amount, -_MOST_DEBT)


def price_here(world: World, state: State, stock: int) -> float:
    leg = world.legs[state.position.leg]
    return leg.food_price if stock == FOOD and leg.own_food_price else world.prices[stock]


def purchase(world: World, state: State, stock: int, wanted: float) -> float:
    """As much of it as the purse allows. Gives how much that is."""
    price, amount = price_here(world, state, stock), max(wanted, 0.0)
    if world.has_purse and price > 0:
        amount = min(amount, max(state.stocks.money, 0.0) / price)
    state.stocks.held[stock] += amount
    return amount


def sells_food(world: World, state: State) -> bool:
    leg = world.legs[state.position.leg]
    at_depot = leg.restock and stands_at_leg_end(state)
    return world.supplied and leg.market and (at_depot or stands_in_town(world, state))


def buy_food(world: World, state: State, days: float, order: str, why: dict[str, Any]) -> bool:
    """Up to so many days at the file's ration, with nothing dropped to make room."""
    lacking = min(days * daily_food_lb(world, state), MOST_STOCK) - state.stocks.held[FOOD]
    wanted = min(lacking, room_lb(world, state))
    pounds = purchase(world, state, FOOD, wanted) if wanted > _CRUMB else 0.0
    cost = pounds * price_here(world, state, FOOD)
    pay(state, cost)
    if pounds > _CRUMB:
        tell(state, Bought(order, pounds, cost, why))
    return pounds > _CRUMB


def restock(world: World, state: State) -> None:
    """Buy back up to the starting amounts, but nothing that would itself be dropped at once."""
    stocks, cost = state.stocks, 0.0
    room = room_lb(world, state) + stocks.held[CARGO]
    for stock in range(len(SUPPLIES)):
        lacking = stocks.full[stock] - stocks.held[stock]
        if stock != WATER and not world.legs[state.position.leg].market:
            lacking = 0.0
        bought = purchase(world, state, stock, min(lacking, room / weight_of(world, stock)))
        room -= bought * weight_of(world, stock)
        state.change.stocks[stock] = bought
        pay(state, bought * price_here(world, state, stock))
        cost += bought * price_here(world, state, stock)
    tell(state, Restocked(moved(state), cost))
    shed_load(world, state)
