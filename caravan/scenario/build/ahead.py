"""What lies beyond each leg's end, at the paces of the group as it sets out."""

from caravan.rules.amounts import round_up
from caravan.rules.conduct import EVERYTHING, adopt
from caravan.rules.pace import ground_cost, group_speed, pace
from caravan.rules.state import State
from caravan.rules.words import Goal, Population
from caravan.rules.world import Ahead, Leg, Reach, World
from caravan.scenario.build.route import Going, PlannedRoute

_THERE = Reach()
_GOALS = tuple(Goal)


def _planned_pace(world: World, state: State, leg: Leg, goings: tuple[Going, ...]) -> float:
    adopt(state.conduct, leg.conduct, EVERYTHING)
    days = 0.0
    for going in goings:
        cost = ground_cost(world, leg, going.terrain, going.on_road)
        days += (going.miles or leg.miles) / pace(world, state, leg, cost)
    return leg.miles / days


def _ends_at(goal: Goal, leg: Leg, following: Leg) -> bool:
    if goal == Goal.SUPPLY:
        return leg.market and (leg.town or leg.restock)
    watered = following.river or following.population == Population.SETTLED
    return goal == Goal.WATER and (leg.town or leg.well or leg.restock or watered)


def _share_before_town(world: World, way: tuple[int, ...]) -> float | None:
    """Of a way on a map, if it passes through one."""
    steps = (step for step, hex in enumerate(way[1:-1], 1) if world.map.town[hex])
    return next((step / (len(way) - 1) for step in steps), None)


def _reach(goal: Goal, leg: Leg, following: Leg, beyond: Ahead, to_town: float | None) -> Reach:
    """From this leg's end, given what lies beyond the following one's."""
    if _ends_at(goal, leg, following):
        return _THERE
    days, onward = following.miles / beyond.planned_pace, beyond.reaches[goal]
    if to_town and (goal == Goal.WATER or (goal == Goal.SUPPLY and following.market)):
        days, onward = days * to_town, _THERE
    days += onward.days_to_halt
    if not leg.halt_days:
        return Reach(days, onward.halt_days, onward.days_after_halt)
    return Reach(0.0, leg.halt_days + onward.halt_days, round_up(days) + onward.days_after_halt)


def look_ahead(world: World, state: State, route: PlannedRoute) -> tuple[Ahead, ...]:
    ahead: list[Ahead] = []
    miles = stretch_miles = days = 0.0
    reaches = (_THERE,) * len(Goal)
    for row in reversed(range(len(world.legs))):
        leg, going = world.legs[row], route.grounds[row][0]
        if ahead:
            to_town = (
                _share_before_town(world, route.ways[row + 1]) if world.map.has_towns else None
            )
            reaches = tuple(
                _reach(goal, leg, world.legs[row + 1], ahead[-1], to_town) for goal in _GOALS
            )
        days = 0.0 if leg.restock or not ahead else days + leg.halt_days
        planned = _planned_pace(world, state, leg, route.grounds[row])
        cost = ground_cost(world, leg, going.terrain, going.on_road)
        speed = group_speed(world, state, leg, cost)
        ahead.append(Ahead(miles, stretch_miles, days, reaches, planned, cost, speed))
        miles += leg.miles
        stretch_miles = 0.0 if leg.starts_stretch else stretch_miles + leg.miles
        days += leg.miles / planned
    return tuple(reversed(ahead))
