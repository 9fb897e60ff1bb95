"""Who carries what: mounts, teams, vehicles, and the load that they can bear."""

from caravan.rules.amounts import HAIR, MOST_DAYS, MOST_STOCK
from caravan.rules.events import LoadDropped, VehiclesLost
from caravan.rules.state import State, moved, tell
from caravan.rules.stocks import STOCKS, WATER
from caravan.rules.words import Cause
from caravan.rules.world import NOWHERE, World


def is_mounted(state: State) -> bool:
    """A group with fewer mounts than members walks."""
    return state.group.mounts >= state.group.members


def weight_of(world: World, stock: int) -> float:
    """In pounds, for each of the stock's own units."""
    return world.tables.load.water_weight if stock == WATER else 1.0


def load_lb(world: World, state: State) -> float:
    pounds = 0.0
    for stock in range(STOCKS):
        pounds += state.stocks.held[stock] * weight_of(world, stock)
    return pounds


def is_overloaded(world: World, state: State) -> bool:
    return world.supplied and load_lb(world, state) > state.train.capacity_lb


def overload_percent(world: World, state: State) -> float:
    if not is_overloaded(world, state):
        return 0.0
    return 100 * (load_lb(world, state) - state.train.capacity_lb) / state.train.capacity_lb


def room_lb(world: World, state: State) -> float:
    """What more the group could take on before it must drop something."""
    if state.ground.afloat:  # there is always another boat
        return float(MOST_STOCK)
    return state.train.capacity_lb * world.tables.load.most_percent / 100 - load_lb(world, state)


def is_overwhelmed(world: World, state: State) -> bool:
    return world.supplied and room_lb(world, state) < -HAIR * state.train.capacity_lb


def lose_vehicles(world: World, state: State, kind: int, count: int, cause: Cause) -> None:
    if count > 0:
        state.group.fleet[kind] -= count
        state.tally.vehicles_lost += count
        tell(state, VehiclesLost(world.vehicles[kind].name, count, cause))


def count_animals(state: State) -> int:
    head = 0
    for herd in range(len(state.group.herds)):
        head += state.group.herds[herd]
    return head


def muster(world: World, state: State) -> None:
    """Count heads, harness the teams, and work out the capacity and the base speed."""
    riders = state.group.members if is_mounted(state) else 0
    afoot = world.tables.pace.afoot_speed
    speed = world.animals[state.group.mount].speed if riders > 0 else afoot
    capacity = state.group.members * world.tables.load.member_lb

    state.train.animals = count_animals(state)

    # The biggest vehicles get teams first; one without a team is left.
    harnessed = 0
    state.train.vehicles = 0
    for kind in range(len(state.group.fleet)):
        vehicle = world.vehicles[kind]
        if vehicle.team > 0:
            teams = (state.train.animals - riders - harnessed) // vehicle.team
            lose_vehicles(world, state, kind, state.group.fleet[kind] - teams, Cause.NO_TEAM)
        if state.group.fleet[kind] > 0:
            state.train.vehicles += state.group.fleet[kind]
            harnessed += state.group.fleet[kind] * vehicle.team
            capacity += state.group.fleet[kind] * vehicle.capacity_lb
            speed = min(speed, vehicle.speed)

    # The best packers are harnessed first; the rest carry packs.
    state.train.endurance, state.train.has_meat = MOST_DAYS, False
    for herd in range(len(state.group.herds)):
        if state.group.herds[herd] == 0:
            continue
        state.train.has_meat |= world.animals[herd].meat_lb > 0
        state.train.endurance = min(state.train.endurance, world.animals[herd].endurance)
        unridden = state.group.herds[herd] - (riders if herd == state.group.mount else 0)
        pulling = min(unridden, harnessed)
        harnessed -= pulling
        capacity += (unridden - pulling) * world.animals[herd].pack_lb
        if pulling > 0:
            speed = min(speed, world.animals[herd].speed)

    if world.base_speed > 0:
        unhorsed = state.group.mount != NOWHERE and riders == 0
        speed = min(world.base_speed, afoot) if unhorsed else world.base_speed
    state.train.capacity_lb = capacity
    state.train.base_speed = speed


def shed_load(world: World, state: State) -> None:
    """Drop cargo, then fodder, water and food, until the load can be moved."""
    if state.group.members == 0 or not is_overwhelmed(world, state):
        return
    excess_lb = -room_lb(world, state)
    for stock in range(STOCKS - 1, -1, -1):
        dropped = min(state.stocks.held[stock], max(0.0, excess_lb) / weight_of(world, stock))
        excess_lb -= dropped * weight_of(world, stock)
        state.stocks.held[stock] -= dropped
        state.change.stocks[stock] = dropped
    tell(state, LoadDropped(moved(state)))


def repack(world: World, state: State) -> None:
    muster(world, state)
    shed_load(world, state)


def leave_wheels_if_rugged(world: World, state: State) -> None:
    rugged = state.ground.cost >= world.tables.pace.very_rugged_cost
    if state.train.vehicles > 0 and rugged and not state.ground.afloat:
        abandon_vehicles(world, state)


def abandon_vehicles(world: World, state: State) -> None:
    for kind in range(len(state.group.fleet)):
        lose_vehicles(world, state, kind, state.group.fleet[kind], Cause.TERRAIN)
    repack(world, state)
