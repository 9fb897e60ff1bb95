"""What the processes of one journey share: the clock, the world, the state and its signals."""

from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeVar

import simpy

from caravan.journey.clock import Appointment, Turn
from caravan.rules.state import State, is_over
from caravan.rules.words import DAY
from caravan.rules.world import World

T = TypeVar("T")


class Journey:
    group: simpy.Process  # what an alarm interrupts
    rested: simpy.Event  # fresh each dawn; the rest debt lets the group go with it

    def __init__(self, world: World, state: State) -> None:
        self.world, self.state = world, state
        self.env = simpy.Environment(initial_time=(state.day - 1) * DAY)
        self.at = partial(Appointment, self.env)  # takes a day, a minute and a turn
        self.leg_ends = self.env.event()  # for a user's process to wait on
        self._legs_done = state.position.legs_done
        self._names: dict[simpy.Process | None, str] = {None: "group"}

    def start(self, name: str, steps: Generator[simpy.Event, Any, Any]) -> simpy.Process:
        process = self.env.process(steps)
        self._names[process] = name
        return process

    def speaker(self) -> str:
        """The name of the process that is acting. One that a user's process started has its own."""
        process = self.env.active_process
        return self._names.get(process) or getattr(process, "name", "")

    def keep_time(self) -> State:
        state = self.state
        state.minute = int(self.env.now) - (state.day - 1) * DAY
        return state

    def play(self, rule: Callable[..., T], *arguments: object) -> T:
        """Apply a rule now. If that ends the journey, no process gets another turn."""
        state = self.keep_time()
        result = rule(self.world, state, *arguments)
        if state.position.legs_done > self._legs_done:
            self._legs_done += 1
            ended, self.leg_ends = self.leg_ends, self.env.event()
            ended.succeed(self.world.legs[self._legs_done - 1].to)
        if is_over(state):
            last_turn = self.at(state.day, state.minute, Turn.JOURNEY_ENDS)
            last_turn.callbacks.append(simpy.core.StopSimulation.callback)
        return result

    @contextmanager
    def alarm(self) -> Iterator[None]:
        """If what happens within cuts the group's stint short, interrupt its wait."""
        doing = self.state.today.doing
        yield
        if self.state.today.doing != doing:
            self.group.interrupt()

    def run(self, until_day: int | None = None) -> None:
        """To the journey's end, or else to the end of that day."""
        self.env.run(self.at(until_day, DAY, Turn.PAUSE) if until_day else None)
