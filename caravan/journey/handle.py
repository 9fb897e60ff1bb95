"""A user's own SimPy processes, and the handle that they are given."""

import json
from collections import Counter
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NoReturn

import simpy

from caravan.errors import CaravanError
from caravan.journey.additions import give_own_order, read_adds, read_own_order
from caravan.journey.journey import Journey
from caravan.journey.moment import Moment, refuse_setting
from caravan.journey.processes import start_processes
from caravan.logbook.records import Record
from caravan.logbook.shapes import LINE, SHAPES
from caravan.logbook.writer import LogWriter
from caravan.rules.amounts import Dice
from caravan.rules.camp import form_up
from caravan.rules.dice import deal_own_luck, roll_own
from caravan.rules.house.changes import apply_change
from caravan.rules.house.readings import reading
from caravan.rules.march import end_stint, find_the_way
from caravan.rules.places import present_leg
from caravan.rules.state import State, is_over
from caravan.rules.weather import keep_up_with_the_sky
from caravan.rules.words import Purpose
from caravan.rules.world import Leg, World
from caravan.scenario.build.departure import mustered
from caravan.scenario.build.house import ALWAYS, dice_key
from caravan.scenario.parsing.reader import Reader, dotted


class JourneyHandle:
    """The `journey` of a process `fn(env, journey)`. `env.now` is minutes from dawn of day 1.

    Any reading of `state` can be had directly too, as in `journey.food_days`.
    """

    _journey: Journey
    _name: str
    _key: int
    _rolls: Counter[int]  # on each day

    def __init__(self, journey: Journey, name: str, namesakes: int) -> None:
        key = dice_key(f"process {name}", namesakes)
        vars(self).update(_journey=journey, _name=name, _key=key, _rolls=Counter())

    def __getattr__(self, name: str) -> Any:
        return getattr(self.state, name)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        refuse_setting(f"journey.{name}")

    def __repr__(self) -> str:
        return f"<JourneyHandle of {self._name}, day {self._journey.state.day}>"

    @property
    def state(self) -> Moment:
        """The journey at this minute, with the miles of the present stint counted."""
        self._journey.keep_time()
        state = mustered(self._journey.world, self._journey.state)
        keep_up_with_the_sky(self._journey.world, state)
        end_stint(self._journey.world, state)
        return Moment(self._journey.world, state)

    @property
    def leg(self) -> Leg:
        """The present leg, with its `to`, `miles` and `notes`."""
        world = self._journey.world
        return world.legs[present_leg(world, self._journey.state)]

    @property
    def terrain(self) -> str:
        """The name of the land underfoot."""
        name: str = reading(self._journey.world, self._journey.state, "terrain")
        return name

    def leg_ends(self) -> simpy.Event:
        """An event for the next end of a leg. Its value is that leg's `to`."""
        return self._journey.leg_ends

    @contextmanager
    def _own_dice(self) -> Iterator[None]:
        state = self._journey.state
        deal_own_luck(state, self._key, state.day)
        first = state.luck.own_rolls
        state.luck.own_rolls += self._rolls[state.day]
        yield
        self._rolls[state.day] = state.luck.own_rolls - first

    @contextmanager
    def _stepping_in(self) -> Iterator[None]:
        """Credits the miles so far, so that what follows counts from this minute."""
        with self._journey.alarm():
            if not self._journey.state.train.mustered:
                self._journey.play(form_up)
            self._journey.play(end_stint)
            yield

    def _count(self, name: str) -> None:
        counted, state = self._journey.world.house.counted, self._journey.state
        if name in counted:
            state.acted.fired[counted.index(name)] += 1
        else:
            state.fired_besides[name] = state.fired_besides.get(name, 0) + 1

    def roll(self, dice: str) -> int:
        """Roll dice such as "2d6+1", from the journey's seed. No other roll is disturbed."""
        reader, state = Reader(dotted), self._journey.state
        rolled = reader.value(Dice, dice, ("roll",))
        reader.finish()
        with self._own_dice():
            faces = [
                roll_own(state, Purpose.OWN_PROCESS, rolled.sides) for _ in range(rolled.count)
            ]
        total: int = sum(faces) * rolled.times + rolled.bonus
        self._write("dice_rolled", {"rolled": str(rolled), "total": total})
        return total

    def add(self, amounts: Record | None = None, /, name: str = "", **more: Any) -> None:
        """Apply what an event's `add` takes, as in `add(morale=-1, animals={"ox": "-1d4"})`."""
        adds, name = (
            read_adds(self._journey.world, {**(amounts or {}), **more}),
            str(name or self._name),
        )
        with self._stepping_in(), self._own_dice():
            if not is_over(self._journey.state):
                self._count(name)
                self._journey.play(apply_change, name, adds, ALWAYS)

    def order(self, **keys: Any) -> None:
        """Give an order, as in `order(ration="sparse")`, which comes before the scenario's own.

        A setting holds until it is given again, or as None. Buying and butchering are done once.
        """
        order, withdrawn = read_own_order(self._journey.world, self._name, keys)
        with self._stepping_in(), self._own_dice():
            if not is_over(self._journey.state):
                self._journey.play(give_own_order, order, withdrawn)

    def halt_until(self, event: simpy.Event) -> Generator[simpy.Event, Any, Any]:
        """Hold the group until a SimPy event: `yield from journey.halt_until(ferry.request())`."""
        if not isinstance(event, simpy.Event):
            raise CaravanError("halt_until: needs a SimPy event, such as env.timeout(60).")
        return self._wait_for(event)

    def _wait_for(self, event: simpy.Event) -> Generator[simpy.Event, Any, Any]:
        self._hold(1)
        try:
            value = yield event
        except Exception:  # not `finally`, which would also run when a finished journey is dropped
            self._hold(-1)
            raise
        self._hold(-1)
        return value

    def _hold(self, more: int) -> None:
        state = self._journey.state
        with self._stepping_in():
            state.waits += more
        today = state.today
        if (
            not state.waits
            and today.waited_at_dawn
            and today.breakfasted
            and state.minute < today.march_ends
        ):
            today.waited_at_dawn = False
            self._journey.play(find_the_way)

    def log(self, event: str, /, **fields: Any) -> None:
        """Write a line of your own in the log. It is counted in `fired`."""
        if taken := ({event} & SHAPES.keys()) | (fields.keys() & {*LINE, "self", "method_name"}):
            raise CaravanError(f"log: {min(taken)!r} is the log's own name. Choose another.")
        try:
            plain = json.loads(json.dumps(fields, allow_nan=False, default=_number))
        except (TypeError, ValueError) as problem:
            remedy = "Log only finite numbers, text, lists and dicts."
            raise CaravanError(f"log: {event}: {problem}. {remedy}") from None
        self._count(str(event))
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
    namesakes: Counter[str] = Counter()
    for process in processes:
        name = name_of(process)
        handle = JourneyHandle(journey, name, namesakes[name])
        namesakes[name] += 1
        steps: Any = process(journey.env, handle) if callable(process) else None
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
