"""The group's day, in stints: each lasts to the next boundary, unless an alarm cuts it short."""

import math

from caravan.rules.events import Halted
from caravan.rules.forced_march import borrow_time
from caravan.rules.lost import is_circling, roll_for_lost
from caravan.rules.pace import update_pace
from caravan.rules.route import begin_step, leave_ground, start_leg
from caravan.rules.state import State, is_over, tell
from caravan.rules.travel_check import make_travel_check
from caravan.rules.words import DAY, DUSK, Doing
from caravan.rules.world import NOWHERE, World

CAMPED = DAY + 1  # when the next stint ends, if there is no more marching today

# So near a boundary, in minutes, is at it: rounding never costs a day.
_NEAR = 1e-4


def set_out(world: World, state: State) -> None:
    """At dawn. If the group will march today: the travel check if due, then the lost roll."""
    if state.halt_days > 0:
        state.halt_days -= 1
        state.passed_water = world.legs[state.leg].town or world.legs[state.leg].well
        tell(state, Halted(state.halt_days))
        return
    if not state.on_leg:
        start_leg(world, state)
    if state.stint_began + state.delay_minutes >= state.march_ends:
        return
    if state.check_due or state.days_since_check >= world.legs[state.leg].check_every_days:
        make_travel_check(world, state)
    if world.rules.getting_lost:
        roll_for_lost(world, state)


def miles_in(state: State, minutes: float) -> float:
    return state.pace * (minutes / DUSK)


def minutes_to_boundary(state: State) -> float:
    return state.ground_miles * DUSK / state.pace


def begin_stint(world: World, state: State) -> int:
    """Gives the minute of the day at which the stint will end, or CAMPED."""
    time_left = state.march_ends - state.minute
    if is_over(state) or time_left + state.spare_minutes <= _NEAR:
        return CAMPED
    state.stint_began = state.minute
    if not state.on_leg:
        start_leg(world, state)
        if state.check_due:
            make_travel_check(world, state)
    if state.delay_minutes > 0:
        if time_left == 0:
            return CAMPED
        state.doing = Doing.DELAYED
        return state.minute + min(state.delay_minutes, time_left)
    if is_circling(state):
        state.doing = Doing.MARCHING
        return state.march_ends
    if world.on_map and state.next_hex == NOWHERE and not begin_step(world, state):
        return CAMPED

    state.doing = Doing.MARCHING
    update_pace(world, state)
    if state.ground_miles > miles_in(state, time_left + state.spare_minutes):
        return state.march_ends
    return state.minute + max(
        0, math.ceil(minutes_to_boundary(state) - state.spare_minutes - _NEAR)
    )


def walk(world: World, state: State, minutes: float) -> None:
    miles = miles_in(state, minutes)
    reached = state.ground_miles <= miles_in(state, minutes + 2 * _NEAR)
    if reached:
        # The clock keeps whole minutes, so the rest of this one goes into the next ground.
        state.spare_minutes = max(0.0, minutes - minutes_to_boundary(state))
        miles = state.ground_miles
    state.ground_miles -= miles
    state.miles_today += miles
    state.miles += miles
    if reached:
        leave_ground(world, state)


def end_stint(world: World, state: State) -> None:
    """Credit the time since the stint began, whether it ran its course or was cut short."""
    doing, elapsed = state.doing, state.minute - state.stint_began
    state.doing = Doing.STANDING
    if doing == Doing.STANDING:
        return
    if elapsed > 0 and state.minute > DUSK and state.push_percent > 0:
        borrow_time(state)  # for a delay too, or forcing would clear delays for nothing
    if doing == Doing.DELAYED:
        state.delay_minutes -= elapsed
        state.delayed_minutes += elapsed
        return
    minutes = elapsed + state.spare_minutes
    state.spare_minutes = 0.0
    state.marched_today |= elapsed > 0
    if not is_circling(state):
        walk(world, state, minutes)
