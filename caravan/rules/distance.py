"""How far, and how long, it still is."""

from caravan.rules.amounts import round_up
from caravan.rules.hexes import days_by_way, miles_by_way, planned_edge, way
from caravan.rules.lost import true_miles_left
from caravan.rules.pace import group_speed, pace
from caravan.rules.state import State
from caravan.rules.words import DUSK, Goal
from caravan.rules.world import NOWHERE, World


def miles_to_leg_end(world: World, state: State) -> float:
    """Of the first leg that is not done."""
    leg = world.legs[state.position.legs_done]
    if world.on_map:
        return miles_by_way(world, state, leg)
    return true_miles_left(state) if state.position.on_leg else leg.miles


def miles_to_go(world: World, state: State) -> float:
    if state.position.legs_done == len(world.legs):
        return 0.0
    return miles_to_leg_end(world, state) + world.ahead[state.position.legs_done].miles


def days_to_stretch_end(world: World, state: State) -> float:
    leg = world.legs[state.position.leg]
    if world.on_map:
        return days_by_way(world, state, leg, float(leg.check_every_days))
    miles = state.position.ground_miles + world.ahead[state.position.leg].stretch_miles
    return miles / pace(world, state, leg, state.ground.cost)


def days_to_restock(world: World, state: State) -> float:
    """Or to the journey's end, at the paces planned on setting out."""
    ahead = world.ahead[state.position.legs_done]
    standing = (
        state.position.halt_days
        + (state.debts.rest_owed_minutes + state.debts.delay_minutes) / DUSK
    )
    return standing + miles_to_leg_end(world, state) / ahead.planned_pace + ahead.days_to_restock


def miles_to_town(world: World, state: State) -> float:
    """Along the way on a map, to the next town before the leg's end; 0 if there is none."""
    position, leg = state.position, world.legs[state.position.legs_done]
    stepping = position.next_hex != NOWHERE
    hex = position.next_hex if stepping else position.hex
    while hex != leg.goal:
        if stepping and world.map.town[hex]:
            beyond = world.map.steps[way(state, leg) + hex] * world.map.hex_miles
            return miles_by_way(world, state, leg) - beyond
        hex, stepping = world.map.neighbours[planned_edge(world, state, leg, hex)], True
    return 0.0


def breakfasts_before(world: World, state: State, goal: int) -> int:
    """Those still to serve, in fair weather: as planned, but at the group's present speed."""
    position = state.position
    if position.legs_done == len(world.legs):
        return 0
    leg, ahead = world.legs[position.legs_done], world.ahead[position.legs_done]
    reach = ahead.reaches[goal]
    slower = ahead.planned_speed / group_speed(world, state, leg, ahead.planned_cost)
    miles, onward, later = miles_to_leg_end(world, state), reach.days_to_halt, reach.halt_days
    later += round_up(reach.days_after_halt * slower)
    towns_count = goal == Goal.WATER or (goal == Goal.SUPPLY and leg.market)
    nearer = miles_to_town(world, state) if world.map.has_towns and towns_count else 0.0
    if nearer > 0:
        miles, onward, later = nearer, 0.0, 0
    days = (miles / ahead.planned_pace + onward) * slower
    days += (state.debts.rest_owed_minutes + state.debts.delay_minutes) / DUSK
    if state.today.breakfasted and position.halt_days == 0:
        days -= max(state.today.march_ends - state.minute, 0) / DUSK
    return position.halt_days + max(round_up(min(days, 1e12)), 0) + later
