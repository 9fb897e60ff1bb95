"""Water for the members, then water and grazing for the animals."""

from caravan.rules.amounts import HAIR, round_up
from caravan.rules.dice import roll
from caravan.rules.events import AnimalsFed, AnimalsLost, Water
from caravan.rules.food import covers
from caravan.rules.load import repack, room_lb
from caravan.rules.state import State, tell
from caravan.rules.words import Cause, Drink, Population, Purpose
from caravan.rules.world import RIVER, World


def water_chance(world: World, state: State) -> int:
    """In 100, where the day ends."""
    leg = world.legs[state.leg]
    by_river = leg.river or state.path & RIVER != 0
    if by_river or state.passed_water or leg.population == Population.SETTLED:
        return 100
    return leg.water_chance if leg.own_water_chance else world.terrains[state.terrain].water_chance


def has_grazing(world: World, state: State) -> bool:
    leg = world.legs[state.leg]
    return leg.grazing if leg.own_grazing else world.terrains[state.terrain].grazing


def water_members(world: World, state: State) -> bool:
    """Gives whether water was found."""
    chance = water_chance(world, state)
    found = chance >= 100 or (chance > 0 and roll(state, Purpose.WATER, 100) <= chance)
    state.drink = Drink.ADEQUATE
    if not found:
        need = state.members * world.terrains[state.terrain].thirst
        if not covers(state.water_gal, need):
            state.drink = Drink.LIMITED if state.water_gal > need * HAIR else Drink.NONE
            state.thirsty_days += 1
        state.water_gal = max(0.0, state.water_gal - need)
    elif state.water_gal < world.full_water_gal:
        room_gal = max(0.0, room_lb(world, state)) / world.tables.load.water_weight
        state.water_gal = min(world.full_water_gal, state.water_gal + room_gal)
    tell(state, Water(found, state.drink, state.water_gal))
    return found


def lose_animals(world: World, state: State, herd: int, cause: Cause) -> None:
    """A share of the kind, rounded up, mounts last."""
    count = round_up(state.herds[herd] * world.tables.load.animals_lost_percent / 100)
    if count > 0:
        state.herds[herd] -= count
        state.animals_lost += count
        if herd == world.mount:
            state.mounts = min(state.mounts, state.herds[herd])
        tell(state, AnimalsLost(world.animals[herd].name, count, cause))


def tend_animals(world: World, state: State) -> None:
    """Past its endurance, a kind lives on the stock."""
    lost_before = state.animals_lost
    for herd in range(len(state.herds)):
        animal, head = world.animals[herd], state.herds[herd]
        thirst = head * animal.water_gal if state.days_dry > animal.endurance else 0.0
        hunger = head * animal.fodder_lb if state.days_ungrazed > animal.endurance else 0.0
        water, fodder = min(thirst, state.water_gal), min(hunger, state.fodder_lb)
        if water > 0 or fodder > 0:
            state.water_gal -= water
            state.fodder_lb -= fodder
            tell(state, AnimalsFed(animal.name, water, fodder))
        watered = covers(water, thirst)
        if not (watered and covers(fodder, hunger)):
            lose_animals(world, state, herd, Cause.HUNGER if watered else Cause.THIRST)
    if state.animals_lost > lost_before:
        repack(world, state)
