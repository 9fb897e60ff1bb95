"""Passing from one ground to the next: the start and end of a leg, and steps between hexes."""

from caravan.rules.conduct import adopt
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
    leg = world.legs[state.position.leg]
    state.ground.terrain = world.map.terrain[state.position.hex] if world.on_map else leg.terrain
    state.ground.cost = ground_cost(
        world, leg, state.ground.terrain, state.position.path & ROAD != 0
    )


def take_up_position(world: World, state: State) -> None:
    """Work out all that follows from a state which was saved, or changed between two days."""
    survey_ground(world, state)
    adopt(state.conduct, world.legs[state.position.leg].conduct)
    state.next_event = 0
    while state.next_event < len(world.events) and world.events[state.next_event].day < state.day:
        state.next_event += 1


def enter_ground(world: World, state: State, miles: float) -> None:
    state.position.ground_miles = miles
    survey_ground(world, state)
    if state.train.vehicles > 0 and state.ground.cost >= world.tables.pace.very_rugged_cost:
        abandon_vehicles(world, state)


def stop_for_the_day(state: State) -> None:
    state.today.march_ends = state.minute
    state.position.spare_minutes = 0.0


def start_leg(world: World, state: State) -> None:
    if state.position.legs_done > state.position.leg:
        state.position.leg = state.position.legs_done
        deal_leg_luck(state)
    leg = world.legs[state.position.leg]
    miles = miles_to_leg_end(world, state)
    state.position.on_leg = True
    adopt(state.conduct, leg.conduct)
    if leg.starts_stretch:
        state.check.due = True
    if world.on_map:
        state.position.path = path_ahead(world, state)
        survey_ground(world, state)
    else:
        enter_ground(world, state, miles)
    terrain = world.terrains[state.ground.terrain].name
    # The pace told is the leg's own, without the time won by a check that is about to lapse.
    successes, state.check.successes = state.check.successes, 0
    speed = pace(world, state, leg, state.ground.cost)
    state.check.successes = successes
    tell(
        state,
        LegStarted(
            state.position.leg + 1, leg.to, terrain, miles, speed, leg.notes, state.position.hex
        ),
    )


def end_leg(world: World, state: State) -> None:
    leg = world.legs[state.position.leg]
    state.position.on_leg = False
    state.position.legs_done += 1
    last = state.position.legs_done == len(world.legs)
    tell(state, LegEnded(state.position.legs_done, leg.to, 0 if last else leg.halt_days))
    if last:
        end_journey(state, Outcome.ARRIVED, Cause.NOTHING)
        return
    if leg.town or leg.well:
        state.today.passed_water = True
    if leg.restock and world.supplied:
        restock(world, state)
    if leg.halt_days > 0:
        state.position.halt_days = leg.halt_days
        stop_for_the_day(state)


def begin_step(world: World, state: State) -> bool:
    """From a hex's centre. Gives False if the step is blocked, which wastes the rest of the day."""
    edge = planned_edge(world, state, world.legs[state.position.leg], state.position.hex)
    if state.today.lost:
        edge = turned_edge(edge, state.today.faces)
    state.position.next_hex = world.map.neighbours[edge]
    if state.position.next_hex == NOWHERE:
        tell(state, WayBlocked(state.position.hex))
        stop_for_the_day(state)
        return False
    state.position.path = world.map.paths[edge]
    enter_ground(world, state, world.map.hex_miles / 2)
    return True


def leave_ground(world: World, state: State) -> None:
    """The group has walked all the miles that it believed were left of this ground."""
    if not world.on_map:
        if state.today.lost:
            stop_for_the_day(state)  # it camps where it expected to arrive
            return
    elif state.position.hex != state.position.next_hex:
        state.position.hex = state.position.next_hex
        enter_ground(world, state, world.map.hex_miles / 2)
        tell(state, HexEntered(state.position.hex, world.terrains[state.ground.terrain].name))
        return
    else:
        state.position.next_hex = NOWHERE
        if world.map.town[state.position.hex]:
            state.today.passed_water = True
        if state.position.hex != world.legs[state.position.leg].goal:
            return
    end_leg(world, state)
