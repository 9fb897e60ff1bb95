"""A day without a scheduler: the same rules in the same order as the SimPy processes call them."""

from caravan.rules.camp import break_camp, make_camp
from caravan.rules.encounters import keep_watch, meet
from caravan.rules.forced_march import set_marching_time
from caravan.rules.march import begin_stint, end_stint, set_out
from caravan.rules.state import State, is_over
from caravan.rules.words import WATCH_MINUTES, WATCHES
from caravan.rules.world import World


def live_day(world: World, state: State) -> None:
    break_camp(world, state)
    if is_over(state):
        return
    stint_ends = set_marching_time(world, state)
    set_out(world, state)
    for watch in range(WATCHES + 1):
        while stint_ends <= watch * WATCH_MINUTES:
            state.minute = stint_ends
            end_stint(world, state)
            stint_ends = begin_stint(world, state)
        if is_over(state):
            return
        state.minute = watch * WATCH_MINUTES
        if watch < WATCHES and keep_watch(world, state, watch):
            doing = state.today.doing
            meet(world, state)
            if is_over(state):
                return
            if state.today.doing != doing:
                stint_ends = state.minute
    make_camp(world, state)


def travel(world: World, state: State) -> None:
    while not is_over(state):
        live_day(world, state)
