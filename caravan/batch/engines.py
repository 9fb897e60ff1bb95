"""Ways to run a chunk of journeys. Each gives the same figures."""

from collections.abc import Callable
from functools import partial
from itertools import chain

import numpy as np
from attrs import frozen
from numpy.typing import NDArray

from caravan.batch.compiling import kernel
from caravan.batch.layout import pack
from caravan.rules.day import travel
from caravan.rules.dice import deal_luck
from caravan.rules.state import State
from caravan.rules.summary import FIGURES, figures_in, sum_up
from caravan.rules.world import World

Table = NDArray[np.float64]  # a row for each figure, and a column for each journey
ROWS = {name: row for row, name in enumerate(FIGURES)}


@frozen
class Journeys:
    table: Table
    names: tuple[str, ...]  # of events and orders, and of what processes told
    fired: NDArray[np.int64]  # a row for each name


Chunk = Callable[[int, int, int], Journeys]  # seed, first journey, count; can be pickled
Engine = Callable[[World, State], Chunk]
Driver = Callable[[World, State], None]  # takes a state to its journey's end


def _with_others(
    table: Table, names: tuple[str, ...], fired: NDArray[np.int64], others: list[dict[str, int]]
) -> Journeys:
    """`others` has each journey's counts of names that the world does not know."""
    rows = {name: row for row, name in enumerate(dict.fromkeys(chain(names, *others)))}
    fired = np.pad(fired, ((0, len(rows) - len(names)), (0, 0)))
    for column, counts in enumerate(others):
        for name, times in counts.items():
            fired[rows[name], column] += times
    return Journeys(table, tuple(rows), fired)


def _run_compiled(
    world: bytes,
    start: bytes,
    names: tuple[str, ...],
    others: dict[str, int],
    seed: int,
    first: int,
    count: int,
) -> Journeys:
    table, fired = np.empty((len(ROWS), count)), np.empty((len(names), count), np.int64)
    state = np.frombuffer(start, np.int64)
    kernel()(np.frombuffer(world, np.int64), state, state.copy(), seed, first, table, fired)
    return (
        _with_others(table, names, fired, [others] * count)
        if others
        else Journeys(table, names, fired)
    )


def compiled(world: World, start: State) -> Chunk:
    return partial(
        _run_compiled, pack(world), pack(start), world.house.counted, start.fired_besides
    )


def _run_in_python(
    drive: Driver, world: World, start: State, seed: int, first: int, count: int
) -> Journeys:
    names, others = world.house.counted, []
    table, fired = np.empty((len(ROWS), count)), np.empty((len(names), count), np.int64)
    for column in range(count):
        state = start.copy()
        deal_luck(state, seed, first + column)
        drive(world, state)
        table[:, column], fired[:, column] = figures_in(sum_up(world, state)), state.acted.fired
        others.append(state.fired_besides)
    return _with_others(table, names, fired, others)


def in_python(drive: Driver = travel) -> Engine:
    return lambda world, start: partial(_run_in_python, drive, world, start)
