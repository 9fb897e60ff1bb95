"""The one compiled loop: a run of journeys, each from the same dawn with its own luck."""

from typing import Any

import numba

from caravan.batch.bridge import teach_numba
from caravan.batch.pipeline import OPTIONS
from caravan.batch.records import copy_block, viewer
from caravan.rules.day import travel
from caravan.rules.dice import deal_luck
from caravan.rules.state import State
from caravan.rules.summary import sum_up
from caravan.rules.world import World

SIGNATURE = (
    *[numba.types.Array(numba.int64, 1, "C", readonly=True)] * 2,
    *(numba.int64[::1], numba.int64, numba.int64, numba.float64[:, ::1], numba.int64[:, ::1]),
)

teach_numba()
_as_world = viewer(World)
_as_state = viewer(State)


def run_journeys(
    packed: Any, start: Any, scratch: Any, seed: int, first: int, table: Any, fired: Any
) -> None:
    """Fills a column of `table` with each journey's summary, and of `fired` with its counts."""
    world, state = _as_world(packed), _as_state(scratch)
    for journey in range(table.shape[1]):
        copy_block(scratch, start)
        deal_luck(state, seed, first + journey)
        travel(world, state)
        summary: Any = sum_up(world, state)
        for row in range(len(summary)):
            table[row, journey] = summary[row]
        for row in range(len(state.acted.fired)):
            fired[row, journey] = state.acted.fired[row]


def dispatcher(*, cached: bool) -> Any:
    return numba.njit(nogil=True, no_cfunc_wrapper=True, cache=cached, **OPTIONS)(run_journeys)
