"""Who carries what: mounts, teams, vehicles, and the load that they can bear."""

from caravan.rules.amounts import HAIR
from caravan.rules.events import LoadDropped, VehiclesLost
from caravan.rules.state import State, tell
from caravan.rules.words import Cause
from caravan.rules.world import NOWHERE, World


def is_mounted(state: State) -> bool:
    """A group with fewer mounts than members walks."""
    return state.mounts >= state.members


def load_lb(world: World, state: State) -> float:
    water_lb = state.water_gal * world.tables.load.water_weight
    return state.food_lb + state.fodder_lb + state.cargo_lb + water_lb


def is_overloaded(world: World, state: State) -> bool:
    return world.supplied and load_lb(world, state) > state.capacity_lb


def overload_percent(world: World, state: State) -> float:
    if not is_overloaded(world, state):
        return 0.0
    return 100 * (load_lb(world, state) - state.capacity_lb) / state.capacity_lb


def room_lb(world: World, state: State) -> float:
    """What more the group could take on before it must drop something."""
    return state.capacity_lb * world.tables.load.most_percent / 100 - load_lb(world, state)


def is_overwhelmed(world: World, state: State) -> bool:
    return world.supplied and room_lb(world, state) < -HAIR * state.capacity_lb


def lose_vehicles(world: World, state: State, kind: int, count: int, cause: Cause) -> None:
    if count > 0:
        state.fleet[kind] -= count
        state.vehicles_lost += count
        tell(state, VehiclesLost(world.vehicles[kind].name, count, cause))


def muster(world: World, state: State) -> None:
    """Count heads, harness the teams, and work out the capacity and the base speed."""
    riders = state.members if is_mounted(state) else 0
    afoot = world.tables.pace.afoot_speed
    speed = world.animals[world.mount].speed if riders > 0 else afoot
    capacity = state.members * world.tables.load.member_lb

    state.animals = 0
    for herd in range(len(state.herds)):
        state.animals += state.herds[herd]

    # The biggest vehicles get teams first; one without a team is left.
    harnessed = 0
    state.vehicles = 0
    for kind in range(len(state.fleet)):
        vehicle = world.vehicles[kind]
        if vehicle.team > 0:
            teams = (state.animals - riders - harnessed) // vehicle.team
            lose_vehicles(world, state, kind, state.fleet[kind] - teams, Cause.NO_TEAM)
        if state.fleet[kind] > 0:
            state.vehicles += state.fleet[kind]
            harnessed += state.fleet[kind] * vehicle.team
            capacity += state.fleet[kind] * vehicle.capacity_lb
            speed = min(speed, vehicle.speed)

    # The best packers are harnessed first; the rest carry packs.
    for herd in range(len(state.herds)):
        unridden = state.herds[herd] - (riders if herd == world.mount else 0)
        pulling = min(unridden, harnessed)
        harnessed -= pulling
        capacity += (unridden - pulling) * world.animals[herd].pack_lb
        if pulling > 0:
            speed = min(speed, world.animals[herd].speed)

    if world.base_speed > 0:
        unhorsed = world.mount != NOWHERE and riders == 0
        speed = min(world.base_speed, afoot) if unhorsed else world.base_speed
    state.capacity_lb = capacity
    state.base_speed = speed
    state.pace_holds = False


def shed_load(world: World, state: State) -> None:
    """Drop cargo, then fodder, water and food, until the load can be moved."""
    if state.members == 0 or not is_overwhelmed(world, state):
        return
    water_weight = world.tables.load.water_weight
    excess = -room_lb(world, state)
    cargo = min(state.cargo_lb, excess)
    fodder = min(state.fodder_lb, excess - cargo)
    water = min(state.water_gal, (excess - cargo - fodder) / water_weight)
    food = min(state.food_lb, max(0.0, excess - cargo - fodder - water * water_weight))
    state.cargo_lb -= cargo
    state.fodder_lb -= fodder
    state.water_gal -= water
    state.food_lb -= food
    tell(state, LoadDropped(cargo, fodder, water, food))


def repack(world: World, state: State) -> None:
    muster(world, state)
    shed_load(world, state)


def abandon_vehicles(world: World, state: State) -> None:
    for kind in range(len(state.fleet)):
        lose_vehicles(world, state, kind, state.fleet[kind], Cause.TERRAIN)
    repack(world, state)
