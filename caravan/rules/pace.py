"""Pace in map miles a day, in the rulebook's five steps."""

from caravan.rules.load import is_mounted, overload_percent
from caravan.rules.state import State
from caravan.rules.words import InjuredPace, Population, Route, Spend
from caravan.rules.world import NOWHERE, Leg, World


def ground_cost(world: World, leg: Leg, terrain: int, on_road: bool) -> float:
    """Afloat, it is the days that a mile takes."""
    if leg.afloat:
        return 1 / leg.boat.speeds[world.terrains[terrain].waters]
    if on_road or leg.road or leg.population == Population.SETTLED:
        return world.tables.pace.road_cost
    return world.terrains[terrain].cost


def morale_factor(world: World, state: State) -> float:
    return world.tables.morale.pace_factors[max(state.group.morale, 1) - 1]


def open_speed(world: World, state: State) -> float:
    """Step 1: a crowd is slow. An unseasoned group's people are counted in step 4 instead."""
    table = world.tables.pace
    creatures = state.train.animals + (state.group.members if world.seasoned else 0)
    if creatures < table.crowd:
        return state.train.base_speed
    slowed = state.train.base_speed - creatures // table.crowd * table.crowd_speed
    return max(slowed, state.train.base_speed * table.crowd_floor_percent / 100)


def land_speed(world: World, state: State, leg: Leg, cost: float) -> float:
    """Step 2: the land's cost, unless the leg has a rate of its own."""
    if leg.miles_per_day > 0:
        return leg.miles_per_day
    table = world.tables.pace
    speed = open_speed(world, state) / cost
    very_rugged = cost >= table.very_rugged_cost
    if very_rugged and is_mounted(state) and not world.animals[state.group.mount].sure_footed:
        return min(speed, table.mounted_rugged_speed)
    return speed


def group_speed(world: World, state: State, leg: Leg, cost: float) -> float:
    """Steps 3 and 4: morale, and the straggling of an unseasoned group."""
    if leg.afloat:
        return 1 / cost
    table = world.tables.pace
    speed = land_speed(world, state, leg, cost) * morale_factor(world, state)
    if world.seasoned or speed <= table.unseasoned_floor_speed:
        return speed
    return max(speed - state.group.members / table.unseasoned_members, table.unseasoned_floor_speed)


def injury_percent(world: World, injured_pace: InjuredPace) -> float:
    if injured_pace == InjuredPace.CAREFUL:
        return world.tables.injuries.careful_percent
    if injured_pace == InjuredPace.STEADY:
        return world.tables.injuries.steady_percent
    return world.tables.injuries.reckless_percent


def bad_going_percent(world: World, state: State) -> float:
    """Of the weather mishap and the day's own weather, only the greater slowing applies."""
    mishap = world.tables.mishaps.weather_percent
    return (
        mishap
        if state.overhead.climate == NOWHERE
        else max(mishap, state.overhead.extra_time_percent)
    )


def extra_time_percent(world: World, state: State, leg: Leg) -> float:
    """Step 5: all that stretches or shortens the travel time, added up."""
    tables, conduct = world.tables, state.conduct
    percent = conduct.extra_time_percent
    if not leg.afloat:
        percent += overload_percent(world, state) * tables.load.time_per_percent
    if leg.route == Route.UNKNOWN:
        percent += tables.pace.unknown_route_percent
    if leg.rainy or state.overhead.wet:
        percent += tables.pace.rainy_percent
    if conduct.forage:
        percent += tables.foraging.time_percent
    if state.group.injured > 0 and not leg.afloat:
        percent += injury_percent(world, conduct.injured_pace)
    if state.day <= state.check.weather_until:
        percent += bad_going_percent(world, state)
    else:
        percent += state.overhead.extra_time_percent
    if state.check.spent_on == Spend.TIME:
        percent -= state.check.successes * tables.travel_check.time_percent
    return max(percent, tables.pace.least_time_percent)


def pace(world: World, state: State, leg: Leg, cost: float) -> float:
    speed = group_speed(world, state, leg, cost)
    return speed * 100 / (100 + extra_time_percent(world, state, leg))
