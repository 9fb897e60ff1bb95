"""A user's own SimPy processes, and the handle that they are given."""

import json
from collections.abc import Callable, Generator, Sequence
from typing import Any

import simpy

from caravan.errors import CaravanError
from caravan.journey.journey import Journey
from caravan.journey.moment import Moment, moment_of
from caravan.journey.processes import start_processes
from caravan.logbook.records import Record
from caravan.logbook.shapes import LINE, SHAPES
from caravan.logbook.writer import LogWriter
from caravan.rules.amounts import Dice
from caravan.rules.dice import roll_dice
from caravan.rules.distance import miles_to_go
from caravan.rules.march import end_stint
from caravan.rules.scheduled import apply_change
from caravan.rules.state import State, is_over
from caravan.rules.words import Purpose
from caravan.rules.world import Leg, World
from caravan.scenario.build.departure import mustered, to_change
from caravan.scenario.parsing.reader import Reader, dotted
from caravan.scenario.schema import Addition


class JourneyHandle:
    """The `journey` of a process `fn(env, journey)`. `env.now` is minutes from dawn of day 1."""

    def __init__(self, journey: Journey, name: str) -> None:
        self._journey, self._name = journey, name

    @property
    def state(self) -> Moment:
        return moment_of(self._now())

    def _now(self) -> State:
        """A copy of the state at this moment, with the miles of the present stint counted."""
        self._journey.keep_time()
        state = mustered(self._journey.world, self._journey.state)
        end_stint(self._journey.world, state)
        return state

    @property
    def leg(self) -> Leg:
        return self._journey.world.legs[self._journey.state.position.leg]

    @property
    def terrain(self) -> str:
        state, world = self._journey.state, self._journey.world
        return world.terrains[
            state.ground.terrain if state.train.mustered else self.leg.terrain
        ].name

    @property
    def miles_to_go(self) -> float:
        return miles_to_go(self._journey.world, self._now())

    def roll(self, dice: str) -> int:
        """Roll dice such as "2d6+1", from the journey's seed. No other roll is disturbed."""
        reader = Reader(dotted)
        rolled = reader.value(Dice, dice, ("roll",))
        reader.finish()
        total = roll_dice(self._journey.state, Purpose.OWN_PROCESS, rolled)
        self._write("dice_rolled", {"rolled": str(rolled), "total": total})
        return total

    def add(self, amounts: Record | None = None, /, name: str = "", **more: Any) -> None:
        """Apply what a scheduled event's `add` takes, as in `add(morale=-1, delay_hours=2)`."""
        reader = Reader(dotted)
        addition = reader.table(Addition, {**(amounts or {}), **more}, ("add",))
        reader.finish()
        if addition and not is_over(self._journey.state):
            with self._journey.alarm():
                self._journey.play(end_stint)
                self._journey.play(apply_change, str(name or self._name), to_change(addition))

    def log(self, event: str, /, **fields: Any) -> None:
        """Write a line of your own in the log."""
        if taken := ({event} & SHAPES.keys()) | (fields.keys() & {*LINE, "self", "method_name"}):
            raise CaravanError(f"log: {min(taken)!r} is the log's own name. Choose another.")
        try:
            plain = json.loads(json.dumps(fields, allow_nan=False, default=_number))
        except (TypeError, ValueError) as problem:
            remedy = "Log only finite numbers, text, lists and dicts."
            raise CaravanError(f"log: {event}: {problem}. {remedy}") from None
        self._write(str(event), plain)

    def _write(self, event: str, fields: Record) -> None:
        self._journey.keep_time()
        if isinstance(writer := self._journey.state.listener, LogWriter):
            writer.write(event, fields)


Process = Callable[[simpy.Environment, JourneyHandle], Generator[simpy.Event, Any, Any]]


def _number(value: Any) -> Any:
    """numpy's numbers and arrays, as Python's."""
    if not hasattr(value, "tolist"):
        raise TypeError(f"JSON cannot hold a {type(value).__name__}")
    return value.tolist()


def name_of(process: Process) -> str:
    function = getattr(process, "func", process)  # that of a functools.partial
    return getattr(function, "__name__", type(function).__name__)


def invite(journey: Journey, processes: Sequence[Process]) -> None:
    for process in processes:
        name = name_of(process)
        steps: Any = (
            process(journey.env, JourneyHandle(journey, name)) if callable(process) else None
        )
        if not isinstance(steps, Generator):
            raise CaravanError(
                f"processes: {name} is not a SimPy process. Pass the function itself, which takes "
                "(env, journey) and yields events such as env.timeout(1440)."
            )
        journey.start(name, steps)


def drive(processes: Sequence[Process], world: World, state: State) -> None:
    """Take a state to its journey's end on SimPy, with no log."""
    journey = Journey(world, state)
    start_processes(journey)
    invite(journey, processes)
    journey.run()
