"""Water for the members, then water and grazing for the animals."""

from caravan.rules.amounts import HAIR, round_up
from caravan.rules.dice import roll
from caravan.rules.events import AnimalsFed, AnimalsLost, Water
from caravan.rules.food import covers
from caravan.rules.load import repack, room_lb
from caravan.rules.state import State, tell
from caravan.rules.stocks import FODDER, WATER
from caravan.rules.words import Cause, Drink, Population, Purpose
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


def lose_animals(world: World, state: State, herd: int, cause: Cause) -> None:
    """A share of the kind, rounded up, mounts last."""
    count = round_up(state.group.herds[herd] * world.tables.load.animals_lost_percent / 100)
    if count > 0:
        state.group.herds[herd] -= count
        state.tally.animals_lost += count
        if herd == state.group.mount:
            state.group.mounts = min(state.group.mounts, state.group.herds[herd])
        tell(state, AnimalsLost(world.animals[herd].name, count, cause))


def tend_animals(world: World, state: State) -> None:
    """Past its endurance, a kind lives on the stock."""
    lost_before = state.tally.animals_lost
    for herd in range(len(state.group.herds)):
        animal, head = world.animals[herd], state.group.herds[herd]
        thirst = head * animal.water_gal if state.hardship.days_dry > animal.endurance else 0.0
        hunger = head * animal.fodder_lb if state.hardship.days_ungrazed > animal.endurance else 0.0
        water, fodder = (
            min(thirst, state.stocks.held[WATER]),
            min(hunger, state.stocks.held[FODDER]),
        )
        if water > 0 or fodder > 0:
            state.stocks.held[WATER] -= water
            state.stocks.held[FODDER] -= fodder
            tell(state, AnimalsFed(animal.name, water, fodder))
        watered = covers(water, thirst)
        if not (watered and covers(fodder, hunger)):
            lose_animals(world, state, herd, Cause.HUNGER if watered else Cause.THIRST)
    if state.tally.animals_lost > lost_before:
        repack(world, state)
