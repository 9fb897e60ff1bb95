"""Breakfast and foraging."""

from caravan.rules.amounts import HAIR, round_up
from caravan.rules.blame import blame
from caravan.rules.dice import roll, roll_dice
from caravan.rules.distance import days_to_restock
from caravan.rules.events import Foraged, Meal
from caravan.rules.load import shed_load
from caravan.rules.state import State, tell
from caravan.rules.stocks import FOOD
from caravan.rules.words import Cause, Purpose, Ration, Spend
from caravan.rules.world import World


def ration_lb(world: World, ration: Ration) -> float:
    """For one member. `auto` is reckoned as marginal."""
    table = world.tables.rations
    if ration == Ration.AMPLE:
        return table.ample_lb
    if ration == Ration.SPARSE:
        return table.sparse_lb
    return 0.0 if ration == Ration.NONE else table.marginal_lb


def ration_morale(world: World, ration: Ration) -> int:
    table = world.tables.rations
    if ration == Ration.MARGINAL:
        return table.marginal_morale
    if ration == Ration.AMPLE:
        return table.ample_morale
    return table.sparse_morale if ration == Ration.SPARSE else table.none_morale


def daily_food_lb(world: World, state: State) -> float:
    """At the planned ration. A plan to eat nothing is measured in marginal meals."""
    each_lb = ration_lb(world, Ration.MARGINAL if world.ration == Ration.NONE else world.ration)
    return max(state.group.members, 1) * each_lb


def food_days(world: World, state: State) -> float:
    return state.stocks.held[FOOD] / daily_food_lb(world, state)


def meal_lb(world: World, state: State, ration: Ration) -> float:
    """For everyone. Successes spent on rations make the same meal go further."""
    pounds = state.group.members * ration_lb(world, ration)
    if state.check.spent_on == Spend.RATIONS:
        saved = min(state.check.successes * world.tables.travel_check.rations_percent, 100.0)
        pounds = pounds * (100 - saved) / 100
    return pounds


def covers(stock: float, need: float) -> bool:
    return stock >= need * (1 - HAIR)


def can_feast(world: World, state: State) -> bool:
    """Whether marginal meals would still last after an ample one today."""
    later_meals = max(round_up(days_to_restock(world, state)) - 1, 0)
    later_lb = later_meals * (state.group.members * world.tables.rations.marginal_lb)
    return covers(state.stocks.held[FOOD], meal_lb(world, state, Ration.AMPLE) + later_lb)


def ordered_ration(world: World, state: State) -> Ration:
    if state.conduct.ration != Ration.AUTO:
        return state.conduct.ration
    low = world.rules.morale and state.group.morale <= world.feast_at_morale
    if low and not can_feast(world, state):
        # More food would have mended morale, so hunger shares the blame, if no animal stands
        # between.
        if not (world.rules.common_sense and state.train.has_meat):
            blame(state, Cause.HUNGER, float(world.tables.rations.ample_morale))
        return Ration.MARGINAL
    return Ration.AMPLE if low else Ration.MARGINAL


def best_ration(world: World, state: State, ration: Ration) -> Ration:
    """That one, or else the best that the stock can serve to everyone."""
    while ration != Ration.NONE and not covers(
        state.stocks.held[FOOD], meal_lb(world, state, ration)
    ):
        if ration == Ration.AMPLE:
            ration = Ration.MARGINAL
        else:
            ration = Ration.SPARSE if ration == Ration.MARGINAL else Ration.NONE
    return ration


def serve_breakfast(world: World, state: State) -> int:
    """Gives what the meal does to morale."""
    ordered, ration, eaten = Ration.MARGINAL, Ration.MARGINAL, 0.0
    if world.supplied:
        ordered = ordered_ration(world, state)
        ration = best_ration(world, state, ordered)
        eaten = min(meal_lb(world, state, ration), state.stocks.held[FOOD])
        state.stocks.held[FOOD] -= eaten
    if ration == Ration.SPARSE or ration == Ration.NONE:
        state.tally.hungry_days += 1
    if ration != ordered or ration == Ration.NONE:
        state.tally.short_days += 1
    state.today.breakfasted = True
    tell(state, Meal(ration, eaten, ordered))
    return ration_morale(world, ration)


def forage(world: World, state: State) -> None:
    table = world.tables.foraging
    foragers = min(state.group.members - state.group.injured, table.foragers)
    target = world.terrains[state.ground.terrain].difficulty + table.harder_by
    found = 0.0
    for _ in range(foragers):
        if roll(state, Purpose.FORAGING, table.die) + world.skill >= target:
            found += max(0, roll_dice(state, Purpose.FORAGING, table.catch))
    state.stocks.held[FOOD] += found
    tell(state, Foraged(foragers, found))
    shed_load(world, state)
