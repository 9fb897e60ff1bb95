"""Passing from one ground to the next: the start and end of a leg, and steps between hexes."""

from caravan.rules.boats import embark
from caravan.rules.dice import deal_leg_luck
from caravan.rules.distance import miles_to_leg_end
from caravan.rules.events import HexEntered, LegEnded, LegStarted, WayBlocked
from caravan.rules.hexes import can_enter, path_ahead, planned_edge, turned_edge
from caravan.rules.house.events import hold_events_at
from caravan.rules.house.orders import can_halt, give_orders, settle_conduct
from caravan.rules.load import leave_wheels_if_rugged, shed_load
from caravan.rules.market import restock, sells_food
from caravan.rules.pace import ground_cost, pace
from caravan.rules.places import stands_at_leg_end, stands_at_water, stands_in_town
from caravan.rules.state import State, end_journey, is_over, tell
from caravan.rules.words import Cause, Outcome
from caravan.rules.world import NOWHERE, ROAD, World


def survey_ground(world: World, state: State) -> None:
    leg = world.legs[state.position.leg]
    state.ground.terrain = (
        world.map.terrain[state.position.hex] + leg.region_shift if world.on_map else leg.terrain
    )
    state.ground.afloat = leg.afloat
    state.ground.cost = ground_cost(
        world, leg, state.ground.terrain, state.position.path & ROAD != 0
    )


def take_up_position(world: World, state: State) -> None:
    """Work out all that follows from a state which was saved, or changed between two days."""
    survey_ground(world, state)
    settle_conduct(world, state)
    state.next_event = 0
    for row in range(len(world.house.dated)):
        state.next_event += world.house.dated[row].day < state.day


def enter_ground(world: World, state: State, miles: float) -> None:
    state.position.ground_miles = miles
    survey_ground(world, state)
    leave_wheels_if_rugged(world, state)


def stop_for_the_day(state: State) -> None:
    state.today.march_ends = state.minute
    state.position.spare_minutes = 0.0


def call_a_halt(world: World, state: State, days: int) -> None:
    """Between two days, wherever the group stands."""
    position = state.position
    position.halt_days = max(position.halt_days, days)
    position.staying |= stands_at_leg_end(state) or stands_in_town(world, state)


def start_leg(world: World, state: State) -> None:
    if state.position.legs_done > state.position.leg:
        state.position.leg = state.position.legs_done
        deal_leg_luck(state)
        settle_conduct(world, state)
    leg, was_afloat = world.legs[state.position.leg], state.ground.afloat
    miles = miles_to_leg_end(world, state)
    state.position.on_leg = True
    if leg.starts_stretch:
        state.check.due = True
    if world.on_map:
        state.position.path = path_ahead(world, state)
        survey_ground(world, state)
    else:
        enter_ground(world, state, miles)
    if leg.afloat:
        embark(world, state)
    elif was_afloat:
        shed_load(world, state)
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


def stay_at(world: World, state: State) -> None:
    """Shopping, and perhaps a halt."""
    position, leg = state.position, world.legs[state.position.leg]
    state.today.passed_water |= stands_at_water(world, state)
    if stands_at_leg_end(state) and leg.restock and world.supplied:
        restock(world, state)
    if stands_in_town(world, state) or sells_food(world, state):
        give_orders(world, state, False)
        position.held = state.conduct.halt and can_halt(world, state)
    if position.halt_days > 0 or position.held:
        stop_for_the_day(state)
    else:
        position.staying = False


def call_at(world: World, state: State) -> None:
    """At a leg's end or a hex's centre."""
    position = state.position
    position.staying = True
    hold_events_at(world, state, position.hex if world.on_map else position.leg)
    if position.legs_done == len(world.legs):
        end_journey(state, Outcome.ARRIVED, Cause.NOTHING)
    if not is_over(state):
        stay_at(world, state)


def end_leg(world: World, state: State) -> None:
    position, leg = state.position, world.legs[state.position.leg]
    position.on_leg = False
    position.legs_done += 1
    position.halt_days = 0 if position.legs_done == len(world.legs) else leg.halt_days
    tell(state, LegEnded(position.legs_done, leg.to, position.halt_days))
    call_at(world, state)


def begin_step(world: World, state: State) -> bool:
    """From a hex's centre. Gives False if the step is blocked, which wastes the rest of the day."""
    leg = world.legs[state.position.leg]
    edge = planned_edge(world, state, leg, state.position.hex)
    if state.today.lost:
        edge = turned_edge(edge, state.today.faces)
        if not can_enter(world, state, leg, world.map.neighbours[edge]):
            tell(state, WayBlocked(state.position.hex))
            stop_for_the_day(state)
            return False
    state.position.next_hex = world.map.neighbours[edge]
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
        if state.position.hex != world.legs[state.position.leg].goal:
            if world.map.town[state.position.hex] or len(world.house.placed) > 0:
                call_at(world, state)
            return
    end_leg(world, state)
