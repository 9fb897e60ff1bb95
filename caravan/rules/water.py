"""Finding water and grazing, and what the members drink."""

from caravan.rules.amounts import HAIR
from caravan.rules.dice import roll
from caravan.rules.events import Water
from caravan.rules.food import covers
from caravan.rules.load import room_lb
from caravan.rules.state import State, tell
from caravan.rules.stocks import WATER
from caravan.rules.words import Drink, Population, Purpose
from caravan.rules.world import RIVER, World


def water_chance(world: World, state: State) -> int:
    """In 100, where the day ends."""
    leg = world.legs[state.position.leg]
    by_river = leg.river or state.position.path & RIVER != 0
    if by_river or state.today.passed_water or leg.population == Population.SETTLED:
        return 100
    return (
        leg.water_chance
        if leg.own_water_chance
        else world.terrains[state.ground.terrain].water_chance
    )


def has_grazing(world: World, state: State) -> bool:
    leg = world.legs[state.position.leg]
    return leg.grazing if leg.own_grazing else world.terrains[state.ground.terrain].grazing


def has_grazed(world: World, state: State, at_water: bool) -> bool:
    """Even barren terrain has some grazing at water, but a leg's own word holds."""
    own = world.legs[state.position.leg].own_grazing
    return has_grazing(world, state) or (at_water and not own)


def water_members(world: World, state: State) -> bool:
    """Gives whether water was found."""
    chance = water_chance(world, state)
    found = chance >= 100 or (chance > 0 and roll(state, Purpose.WATER, 100) <= chance)
    state.hardship.drink = Drink.ADEQUATE
    if not found:
        need = state.group.members * world.terrains[state.ground.terrain].thirst
        if not covers(state.stocks.held[WATER], need):
            state.hardship.drink = (
                Drink.LIMITED if state.stocks.held[WATER] > need * HAIR else Drink.NONE
            )
            state.tally.thirsty_days += 1
        state.stocks.held[WATER] = max(0.0, state.stocks.held[WATER] - need)
    elif state.stocks.held[WATER] < state.stocks.full[WATER]:
        room_gal = max(0.0, room_lb(world, state)) / world.tables.load.water_weight
        state.stocks.held[WATER] = min(
            state.stocks.full[WATER], state.stocks.held[WATER] + room_gal
        )
    tell(state, Water(found, state.hardship.drink, state.stocks.held[WATER]))
    return found
