"""Passing from one ground to the next: the start and end of a leg, and steps between hexes."""

from caravan.rules.dice import deal_leg_luck
from caravan.rules.distance import miles_to_leg_end
from caravan.rules.events import HexEntered, LegEnded, LegStarted, WayBlocked
from caravan.rules.food import restock
from caravan.rules.hexes import path_ahead, planned_edge, turned_edge
from caravan.rules.load import abandon_vehicles
from caravan.rules.pace import ground_cost, pace
from caravan.rules.state import State, end_journey, tell
from caravan.rules.words import Cause, Outcome
from caravan.rules.world import NOWHERE, ROAD, World


def survey_ground(world: World, state: State) -> None:
    leg = world.legs[state.leg]
    state.terrain = world.map.terrain[state.hex] if world.on_map else leg.terrain
    cost = ground_cost(world, leg, state.terrain, state.path & ROAD != 0)
    state.pace_holds &= cost == state.ground_cost
    state.ground_cost = cost


def enter_ground(world: World, state: State, miles: float) -> None:
    state.ground_miles = miles
    survey_ground(world, state)
    if state.vehicles > 0 and state.ground_cost >= world.tables.pace.very_rugged_cost:
        abandon_vehicles(world, state)


def stop_for_the_day(state: State) -> None:
    state.march_ends = state.minute
    state.spare_minutes = 0.0


def start_leg(world: World, state: State) -> None:
    if state.legs_done > state.leg:
        state.leg = state.legs_done
        deal_leg_luck(state)
    leg = world.legs[state.leg]
    miles = miles_to_leg_end(world, state)
    state.on_leg = True
    state.pace_holds = False
    if leg.starts_stretch:
        state.check_due = True
    if world.on_map:
        state.path = path_ahead(world, state)
        survey_ground(world, state)
    else:
        enter_ground(world, state, miles)
    terrain = world.terrains[state.terrain].name
    # The pace told is the leg's own, without the time won by a check that is about to lapse.
    successes, state.successes = state.successes, 0
    speed = pace(world, state, leg, state.ground_cost)
    state.successes = successes
    tell(state, LegStarted(state.leg + 1, leg.to, terrain, miles, speed, leg.notes, state.hex))


def end_leg(world: World, state: State) -> None:
    leg = world.legs[state.leg]
    state.on_leg = False
    state.legs_done += 1
    last = state.legs_done == len(world.legs)
    tell(state, LegEnded(state.legs_done, leg.to, 0 if last else leg.halt_days))
    if last:
        end_journey(state, Outcome.ARRIVED, Cause.NOTHING)
        return
    if leg.town or leg.well:
        state.passed_water = True
    if leg.restock and world.supplied:
        restock(world, state)
    if leg.halt_days > 0:
        state.halt_days = leg.halt_days
        stop_for_the_day(state)


def begin_step(world: World, state: State) -> bool:
    """From a hex's centre. Gives False if the step is blocked, which wastes the rest of the day."""
    edge = planned_edge(world, state, world.legs[state.leg], state.hex)
    if state.lost:
        edge = turned_edge(edge, state.faces)
    state.next_hex = world.map.neighbours[edge]
    if state.next_hex == NOWHERE:
        tell(state, WayBlocked(state.hex))
        stop_for_the_day(state)
        return False
    state.path = world.map.paths[edge]
    enter_ground(world, state, world.map.hex_miles / 2)
    return True


def leave_ground(world: World, state: State) -> None:
    """The group has walked all the miles that it believed were left of this ground."""
    if not world.on_map:
        if state.lost:
            stop_for_the_day(state)  # it camps where it expected to arrive
            return
    elif state.hex != state.next_hex:
        state.hex = state.next_hex
        enter_ground(world, state, world.map.hex_miles / 2)
        tell(state, HexEntered(state.hex, world.terrains[state.terrain].name))
        return
    else:
        state.next_hex = NOWHERE
        if world.map.town[state.hex]:
            state.passed_water = True
        if state.hex != world.legs[state.leg].goal:
            return
    end_leg(world, state)
