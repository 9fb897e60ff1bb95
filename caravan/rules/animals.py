"""Animals on the way: watering and feeding them, losing them, and eating them."""

from typing import Any

from caravan.rules.amounts import round_up
from caravan.rules.distance import breakfasts_before
from caravan.rules.events import AnimalsFed, AnimalsLost, Butchered
from caravan.rules.food import covers
from caravan.rules.load import is_mounted, repack
from caravan.rules.state import State, tell
from caravan.rules.stocks import FODDER, FOOD, WATER
from caravan.rules.water import thirst_of_each, water_chance
from caravan.rules.words import Cause, Goal
from caravan.rules.world import NOWHERE, World

_UNLIKELY = 0.01  # the members keep water for any dry spell that is likelier than this


def lose_animals(world: World, state: State, herd: int, count: int, cause: Cause) -> None:
    """Mounts go last."""
    if count > 0:
        group = state.group
        group.herds[herd] -= count
        state.tally.animals_lost += count
        if herd == group.mount:
            group.mounts = min(group.mounts, group.herds[herd])
        tell(state, AnimalsLost(world.animals[herd].name, count, cause))


def spare_water(world: World, state: State) -> float:
    """What is left once the members have enough for each camp before the next sure water."""
    camps = breakfasts_before(world, state, Goal.WATER) - 1
    dry = 1 - water_chance(world, state) / 100
    spell, chance = 0, dry
    while spell < camps and chance > _UNLIKELY:
        spell, chance = spell + 1, chance * dry
    kept = spell * state.group.members * thirst_of_each(world, state)
    return max(0.0, state.stocks.held[WATER] - kept)


def tend_animals(world: World, state: State) -> None:
    """Past its endurance, a kind lives on the stock. One that goes short loses a share."""
    lost_before, held, hardship = state.tally.animals_lost, state.stocks.held, state.hardship
    for herd in range(len(state.group.herds)):
        animal, head = world.animals[herd], state.group.herds[herd]
        if head == 0:
            continue
        thirst = (
            head * animal.water_gal * state.overhead.thirst
            if hardship.days_dry > animal.endurance
            else 0.0
        )
        hunger = head * animal.fodder_lb if hardship.days_ungrazed > animal.endurance else 0.0
        water = min(thirst, spare_water(world, state)) if thirst > 0 else 0.0
        fodder = min(hunger, held[FODDER])
        if water > 0 or fodder > 0:
            held[WATER] -= water
            held[FODDER] -= fodder
            tell(state, AnimalsFed(animal.name, water, fodder))
        watered = covers(water, thirst)
        if not (watered and covers(fodder, hunger)):
            count = round_up(head * world.tables.load.animals_lost_percent / 100)
            lose_animals(world, state, herd, count, Cause.HUNGER if watered else Cause.THIRST)
    if state.tally.animals_lost > lost_before:
        repack(world, state)


def herd_to_butcher(world: World, state: State, wanted: int) -> int:
    """Spare animals, then teams, then mounts; of equals, the kind with the most meat."""
    group, harnessed = state.group, 0
    for kind in range(len(group.fleet)):
        harnessed += group.fleet[kind] * world.vehicles[kind].team
    best, best_use, most_meat = NOWHERE, 3, 0.0
    for herd in range(len(group.herds)):
        ridden = group.members if herd == group.mount and is_mounted(state) else 0
        unridden, meat = group.herds[herd] - ridden, world.animals[herd].meat_lb
        use = 0 if unridden > harnessed else 1 if unridden > 0 else 2
        harnessed -= min(unridden, harnessed)
        fit = group.herds[herd] > 0 and meat > 0 and (wanted < 0 or wanted == herd)
        if fit and (use < best_use or (use == best_use and meat > most_meat)):
            best, best_use, most_meat = herd, use, meat
    return best


def butcher(world: World, state: State, wanted: int, order: str, why: dict[str, Any]) -> bool:
    """One head of a herd, or of `ANY_HERD`. Gives False if there is none to take."""
    herd = herd_to_butcher(world, state, wanted)
    if herd == NOWHERE:
        return False
    animal = world.animals[herd]
    state.stocks.held[FOOD] += animal.meat_lb
    tell(state, Butchered(order, animal.name, animal.meat_lb, why))
    lose_animals(world, state, herd, 1, Cause.BUTCHERED)
    repack(world, state)
    return True
