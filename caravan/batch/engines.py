"""Ways to run a chunk of journeys. Each gives the same table: a column for each summary."""

from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.typing import NDArray

from caravan.batch.compiling import kernel
from caravan.batch.layout import pack
from caravan.rules.day import travel
from caravan.rules.dice import deal_luck
from caravan.rules.state import State
from caravan.rules.summary import FIGURES, figures_in, sum_up
from caravan.rules.world import World

Table = NDArray[np.float64]
Chunk = Callable[[int, int, int], Table]  # seed, first journey, count; can be pickled
Engine = Callable[[World, State], Chunk]
Driver = Callable[[World, State], None]  # takes a state to its journey's end

ROWS = {name: row for row, name in enumerate(FIGURES)}


def _run_compiled(world: bytes, start: bytes, seed: int, first: int, count: int) -> Table:
    table, state = np.empty((len(ROWS), count)), np.frombuffer(start, np.int64)
    kernel()(np.frombuffer(world, np.int64), state, state.copy(), seed, first, table)
    return table


def compiled(world: World, start: State) -> Chunk:
    return partial(_run_compiled, pack(world), pack(start))


def _run_in_python(
    drive: Driver, world: World, start: State, seed: int, first: int, count: int
) -> Table:
    table = np.empty((len(ROWS), count))
    for column in range(count):
        state = start.copy()
        deal_luck(state, seed, first + column)
        drive(world, state)
        table[:, column] = figures_in(sum_up(world, state))
    return table


def in_python(drive: Driver = travel) -> Engine:
    return lambda world, start: partial(_run_in_python, drive, world, start)
