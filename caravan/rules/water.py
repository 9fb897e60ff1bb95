"""Finding water and grazing, and what the members drink."""

from caravan.rules.amounts import HAIR
from caravan.rules.dice import roll
from caravan.rules.events import Water
from caravan.rules.food import covers
from caravan.rules.load import room_lb
from caravan.rules.state import State, tell
from caravan.rules.stocks import WATER
from caravan.rules.words import Drink, Population, Purpose, Waters
from caravan.rules.world import NOWHERE, RIVER, World


def thirst_of_each(world: World, state: State) -> float:
    """In gallons, for one member today."""
    return world.terrains[state.ground.terrain].thirst * state.overhead.thirst


def is_at_sea(world: World, state: State) -> bool:
    return state.ground.afloat and world.terrains[state.ground.terrain].waters == Waters.SEA


def weather_counts(world: World, state: State) -> bool:
    """For water and grazing."""
    return state.overhead.climate != NOWHERE and not is_at_sea(world, state)


def water_chance(world: World, state: State) -> int:
    """In 100, where the day ends: by the weather, or else the leg, or else the land."""
    leg = world.legs[state.position.leg]
    by_river = leg.river or (state.position.path & RIVER != 0 and not leg.afloat)
    if by_river or state.today.passed_water or leg.population == Population.SETTLED:
        return 100
    if weather_counts(world, state) and not leg.afloat:
        weather = world.sky.weathers[state.overhead.weather]
        if weather.own_water_chance:
            return weather.water_chance
    if leg.own_water_chance:
        return leg.water_chance
    return world.terrains[state.ground.terrain].water_chance


def has_grazed(world: World, state: State, at_water: bool) -> bool:
    """Even barren terrain has some grazing at water, but the weather's or a leg's own word
    holds."""
    if weather_counts(world, state):
        weather = world.sky.weathers[state.overhead.weather]
        if weather.own_grazing:
            return weather.grazing
    leg = world.legs[state.position.leg]
    if leg.own_grazing:
        return leg.grazing
    return at_water or world.terrains[state.ground.terrain].grazing


def water_members(world: World, state: State) -> bool:
    """Gives whether water was found."""
    chance = water_chance(world, state)
    found = chance >= 100 or (chance > 0 and roll(state, Purpose.WATER, 100) <= chance)
    state.hardship.drink = Drink.ADEQUATE
    if not found:
        need = state.group.members * thirst_of_each(world, state)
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
