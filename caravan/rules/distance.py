"""How far, and how long, it still is."""

from caravan.rules.hexes import days_by_way, miles_by_way
from caravan.rules.lost import true_miles_left
from caravan.rules.pace import pace
from caravan.rules.state import State
from caravan.rules.words import DUSK
from caravan.rules.world import Leg, World


def leg_at_dawn(world: World, state: State) -> Leg:
    """The one that is about to be walked, or the one at whose end the group is halted."""
    position = state.position
    return world.legs[position.leg if position.halt_days > 0 else position.legs_done]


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
