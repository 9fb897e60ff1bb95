"""The group's day, in stints: each lasts to the next boundary, unless an alarm cuts it short."""

import math

from caravan.rules.events import Halted
from caravan.rules.forced_march import borrow_time
from caravan.rules.house.orders import halting_order
from caravan.rules.lost import is_circling, roll_for_lost
from caravan.rules.pace import pace
from caravan.rules.places import stands_at_water
from caravan.rules.route import begin_step, leave_ground, start_leg
from caravan.rules.state import State, is_over, tell
from caravan.rules.travel_check import make_travel_check
from caravan.rules.words import DAY, DUSK, Doing
from caravan.rules.world import NOWHERE, World

CAMPED = DAY + 1  # when the next stint ends, if there is no more marching today

# So near a boundary, in minutes, is at it: rounding never costs a day.
_NEAR = 1e-4


def spend_day_halted(world: World, state: State) -> None:
    position, order = state.position, halting_order(world, state)
    if position.halt_days > 0:
        position.halt_days -= 1
    else:
        state.debts.held_days += 1
    state.today.passed_water = stands_at_water(world, state)
    tell(state, Halted(position.halt_days, order))


def find_the_way(world: World, state: State) -> None:
    """The travel check if it is due, then the roll for getting lost."""
    check = state.check
    if check.due or check.days_since >= world.legs[state.position.leg].check_every_days:
        make_travel_check(world, state)
    if world.rules.getting_lost:
        roll_for_lost(world, state)


def set_out(world: World, state: State) -> None:
    """At dawn. No die is rolled for a day on which the group will not march."""
    if state.position.halt_days > 0 or state.position.held:
        spend_day_halted(world, state)
        return
    if not state.position.on_leg:
        start_leg(world, state)
    will_march = state.today.stint_began + state.debts.delay_minutes < state.today.march_ends
    state.today.waited_at_dawn = will_march and state.waits > 0
    if will_march and state.waits == 0:
        find_the_way(world, state)


def miles_in(state: State, minutes: float) -> float:
    return state.today.pace * (minutes / DUSK)


def minutes_to_boundary(state: State) -> float:
    return state.position.ground_miles * DUSK / state.today.pace


def begin_stint(world: World, state: State) -> int:
    """Gives the minute of the day at which the stint will end, or CAMPED."""
    time_left = state.today.march_ends - state.minute
    if is_over(state) or time_left + state.position.spare_minutes <= _NEAR:
        return CAMPED
    state.today.stint_began = state.minute
    if state.waits > 0:
        if time_left <= 0:
            return CAMPED
        state.today.doing = Doing.WAITING
        return state.today.march_ends
    if not state.position.on_leg:
        start_leg(world, state)
        if state.check.due:
            make_travel_check(world, state)
    if state.debts.delay_minutes > 0:
        if time_left == 0:
            return CAMPED
        state.today.doing = Doing.DELAYED
        return state.minute + min(state.debts.delay_minutes, time_left)
    if is_circling(state):
        state.today.doing = Doing.MARCHING
        return state.today.march_ends
    if world.on_map and state.position.next_hex == NOWHERE and not begin_step(world, state):
        return CAMPED

    state.today.doing = Doing.MARCHING
    state.today.pace = pace(world, state, world.legs[state.position.leg], state.ground.cost)
    if state.position.ground_miles > miles_in(state, time_left + state.position.spare_minutes):
        return state.today.march_ends
    return state.minute + max(
        0, math.ceil(minutes_to_boundary(state) - state.position.spare_minutes - _NEAR)
    )


def walk(world: World, state: State, minutes: float) -> None:
    miles = miles_in(state, minutes)
    reached = state.position.ground_miles <= miles_in(state, minutes + 2 * _NEAR)
    if reached:
        # The clock keeps whole minutes, so the rest of this one goes into the next ground.
        state.position.spare_minutes = max(0.0, minutes - minutes_to_boundary(state))
        miles = state.position.ground_miles
    state.position.ground_miles -= miles
    state.today.miles += miles
    state.tally.miles += miles
    if reached:
        leave_ground(world, state)


def end_stint(world: World, state: State) -> None:
    """Credit the time since the stint began, whether it ran its course or was cut short."""
    doing, elapsed = state.today.doing, state.minute - state.today.stint_began
    state.today.doing = Doing.STANDING
    if doing == Doing.STANDING:
        return
    if doing == Doing.WAITING:
        state.debts.delayed_minutes += elapsed
        return
    if elapsed > 0 and state.minute > DUSK and state.today.push_percent > 0:
        borrow_time(state)  # for a delay too, or forcing would clear delays for nothing
    if doing == Doing.DELAYED:
        state.debts.delay_minutes -= elapsed
        state.debts.delayed_minutes += elapsed
        return
    minutes = elapsed + state.position.spare_minutes
    state.position.spare_minutes = 0.0
    state.today.marched |= elapsed > 0
    if not is_circling(state):
        walk(world, state, minutes)
