"""From a table of journeys to what is known about their plan."""

from concurrent.futures import Executor
from functools import cache
from typing import Any

import attrs
import numpy as np
from attrs import frozen
from numpy.typing import NDArray

from caravan.batch.engines import ROWS, Table
from caravan.logbook.records import tidy
from caravan.rules.words import Cause, Outcome
from caravan.rules.world import World
from caravan.study.measures import AMOUNTS, OUTCOMES, Sample, needs_of, successes_in
from caravan.study.statistics import Estimate, Floats, mean_of, moments, rate

LATE, UNFED = "late", "unfed"
PARTS = 40

_NO_ENDS = np.zeros((3, 0), np.int64)
_VALUES_AT_ONCE = 100_000  # so that a block of rows is sorted within the processor's cache
_NEEDS = {name: needs_of(name) for name in AMOUNTS}
_WORLD_FIELDS = sorted({need for needs in _NEEDS.values() for need in needs})
_HOW_IT_ENDED = [ROWS[name] for name in ("outcome", "cause", "on_time", "days")]
_CAUSES = [cause.word for cause in Cause]
_OUTCOMES = [outcome.word for outcome in Outcome]


@frozen
class Distribution:
    """`low` and `high` are None if no journey differed in this, though luck played a part."""

    mean: float
    low: float | None
    high: float | None
    p10: float
    p50: float
    p90: float


@frozen
class Miss:
    """One way in which journeys fail, and the journey of that kind whose length is the median."""

    outcome: str  # or "late", or "unfed"
    cause: str | None
    count: int
    journey: int


@frozen
class Figures:
    runs: int
    chances: dict[str, Estimate]  # the one that the plan is judged by comes first
    outcomes: dict[str, int]
    misses: list[Miss]  # the commonest first
    arrivals: NDArray[np.int64] = attrs.field(eq=False, repr=False)  # days, and a count for each
    # Of those that end on the way: a place, a cause, and a count for each. A place is a hex, or
    # else one of the route's `PARTS`.
    ends: NDArray[np.int64] = attrs.field(eq=False, repr=False)
    _rows: dict[str, int]
    _moments: Floats = attrs.field(eq=False, repr=False)
    _jumps: dict[str, float]

    @property
    def success(self) -> Estimate:
        return next(iter(self.chances.values()))

    @property
    def timely(self) -> Estimate:
        """Arriving, and by the deadline if there is one."""
        return self.chances.get("on_time") or self.chances["arrived"]

    def mean(self, amount: str) -> float:
        """0 for one that does not apply."""
        if amount not in self._rows or amount == "days_to_arrive":
            return found.mean if (found := self.metric(amount)) else 0.0
        least, _, total, *_ = self._moments[self._rows[amount]].tolist()
        return float(least + total / self.runs)

    def metric(self, amount: str) -> Distribution | None:
        runs = self.outcomes["arrived"] if amount == "days_to_arrive" else self.runs
        if not (runs and amount in self._rows):
            return None
        row = self._moments[self._rows[amount]].tolist()
        found, marks = mean_of(row, runs, jump=self._jumps.get(amount, 0)), map(tidy, row[4:])
        if found.low == found.high and (self._moments[:, 0] != self._moments[:, 1]).any():
            return Distribution(found.mean, None, None, *marks)
        return Distribution(found.mean, found.low, found.high, *marks)

    @property
    def metrics(self) -> dict[str, Distribution | None]:
        return {name: self.metric(name) for name in (*AMOUNTS, "days_to_arrive")}


@cache
def _rows_that_apply(has: tuple[bool, ...]) -> tuple[dict[str, int], NDArray[np.intp]]:
    met = {need for need, there in zip(_WORLD_FIELDS, has, strict=True) if there}
    names = [name for name in AMOUNTS if met.issuperset(_NEEDS[name])]
    return {name: row for row, name in enumerate([*names, "days_to_arrive"])}, np.array(
        [ROWS[name] for name in names]
    )


def _misses(sample: Sample, succeeded: NDArray[np.bool_], first: int) -> list[Miss]:
    table, missed = sample.table, np.flatnonzero(~succeeded)
    if not len(missed):
        return []
    outcomes, causes, timely, days = table[_HOW_IT_ENDED][:, missed]
    kinds = ((outcomes * len(Cause) + causes) * 2 + timely).astype(int)
    order = np.lexsort((days, kinds))
    misses, start = [], 0
    for kind, count in enumerate(np.bincount(kinds).tolist()):
        if count:
            outcome, cause = divmod(kind // 2, len(Cause))
            arrived = (UNFED if kind % 2 else LATE, None)
            how, why = (
                arrived if outcome == Outcome.ARRIVED else (_OUTCOMES[outcome], _CAUSES[cause])
            )
            misses.append(Miss(how, why, count, first + int(missed[order[start + count // 2]])))
            start += count
    return sorted(misses, key=lambda miss: -miss.count)


def _ends(table: Table, failed: NDArray[np.bool_], world: World) -> NDArray[np.int64]:
    if not failed.any():
        return _NO_ENDS
    places = table[ROWS["hex"]][failed]
    if not world.on_map:
        behind = 1 - table[ROWS["miles_to_go"]][failed] / (
            world.legs[0].miles + world.ahead[0].miles
        )
        places = (behind * PARTS).clip(0, PARTS - 1)
    kinds = places.astype(int) * len(Cause) + table[ROWS["cause"]][failed].astype(int)
    kinds, counts = np.unique(kinds, return_counts=True)
    return np.array([*divmod(kinds, len(Cause)), counts])


def figures_of(sample: Sample, world: World, threads: Executor, first: int = 1) -> Figures:
    table, runs = sample.table, sample.runs
    rows, wanted = _rows_that_apply(tuple(bool(getattr(world, need)) for need in _WORLD_FIELDS))
    step = max(1, _VALUES_AT_ONCE // runs)
    share: Any = threads.map if step == 1 else map
    blocks = (wanted[at : at + step] for at in range(0, len(wanted), step))
    numbers = list(share(lambda block: moments(table[block]), blocks))

    flags = {name: sample.flags(name) for name in [*successes_in(world), *["loss"] * world.trades]}
    days = table[ROWS["days"]][flags["arrived"]]
    by_day = np.bincount(days.astype(int))
    if len(days):
        numbers.append(moments(days[None, :]))
    counts = np.bincount(table[ROWS["outcome"]].astype(int), minlength=len(Outcome)).tolist()
    return Figures(
        runs=runs,
        chances={name: rate(int(np.count_nonzero(hits)), runs) for name, hits in flags.items()},
        outcomes={_OUTCOMES[outcome]: counts[outcome] for outcome in OUTCOMES},
        misses=_misses(sample, next(iter(flags.values())), first),
        arrivals=np.array([np.flatnonzero(by_day), by_day[by_day > 0]]),
        ends=_ends(table, ~flags["arrived"], world),
        rows=rows,
        moments=np.concatenate(numbers),
        jumps=sample.jumps(),
    )
