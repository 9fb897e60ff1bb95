"""A day without a scheduler: the same rules in the same order as the SimPy processes call them."""

from caravan.rules.camp import break_camp, make_camp
from caravan.rules.encounters import keep_watch, meet
from caravan.rules.forced_march import set_marching_time
from caravan.rules.march import begin_stint, end_stint, set_out
from caravan.rules.state import State, is_over
from caravan.rules.words import DAY, WATCH_MINUTES, Doing
from caravan.rules.world import World


def live_day(world: World, state: State) -> None:
    break_camp(world, state)
    if is_over(state):
        return
    stint_ends = set_marching_time(world, state)
    set_out(world, state)
    next_watch = 0
    while not is_over(state):
        if stint_ends <= next_watch:
            state.minute = stint_ends
            end_stint(world, state)
            stint_ends = begin_stint(world, state)
        elif next_watch < DAY:
            state.minute = next_watch
            next_watch += WATCH_MINUTES
            if keep_watch(world, state):
                if state.doing != Doing.STANDING:
                    end_stint(world, state)
                    stint_ends = state.minute
                meet(world, state)
        else:
            state.minute = DAY
            make_camp(world, state)
            return


def travel(world: World, state: State) -> None:
    while not is_over(state):
        live_day(world, state)
