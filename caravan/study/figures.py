"""From a table of journeys to what is known about their plan."""

from concurrent.futures import Executor
from typing import Any

import attrs
import numpy as np
from attrs import frozen
from numpy.typing import NDArray

from caravan.batch.engines import ROWS, Table
from caravan.logbook.records import applies
from caravan.rules.events import Tracked
from caravan.rules.summary import FIGURES
from caravan.rules.words import Cause, Outcome
from caravan.rules.world import World
from caravan.study.statistics import Distribution, Estimate, rate, spreads

OUTCOMES = (Outcome.ARRIVED, Outcome.DISBANDED, Outcome.PERISHED, Outcome.UNFINISHED)
AMOUNTS = tuple(name for name in ROWS if name not in ("outcome", "cause", "on_time"))
TRACKED = frozenset(name for name, annotation in FIGURES.items() if annotation is Tracked)
LATE = "late"

_VALUES_AT_ONCE = 100_000  # so that a block of rows is sorted within the processor's cache


@frozen
class Miss:
    """One way in which journeys fail, and the journey of that kind whose length is the median."""

    outcome: str  # or "late"
    cause: str | None
    count: int
    journey: int


@frozen
class Figures:
    runs: int
    arrived: Estimate
    on_time: Estimate | None
    outcomes: dict[str, int]
    metrics: dict[str, Distribution | None]
    misses: list[Miss]  # the commonest first
    arrivals: NDArray[np.int64] = attrs.field(
        eq=False, repr=False
    )  # the days, and a count for each

    @property
    def success(self) -> Estimate:
        """Arriving, and by the deadline if there is one."""
        return self.on_time or self.arrived

    @property
    def people_lost(self) -> float:
        return self.mean("deaths") + self.mean("deserters")

    def mean(self, metric: str) -> float:
        return spread.mean if (spread := self.metrics[metric]) else 0.0


def flags(table: Table, rate: str) -> NDArray[np.bool_]:
    """For each journey, whether it was `on_time`, or had this outcome."""
    row, wanted = ("on_time", 1) if rate == "on_time" else ("outcome", Outcome[rate.upper()].value)
    return np.equal(table[ROWS[row], :], wanted)


def successes(table: Table, world: World) -> NDArray[np.bool_]:
    """Arriving, and by the deadline if there is one."""
    return flags(table, "on_time" if world.deadline_days else "arrived")


def values(table: Table, metric: str) -> NDArray[np.float64]:
    if metric == "days_to_arrive":
        return table[ROWS["days"], :][flags(table, "arrived")]
    return table[ROWS[metric], :]


def _misses(table: Table, succeeded: NDArray[np.bool_], first: int) -> list[Miss]:
    missed = np.flatnonzero(~succeeded)
    kinds = (table[ROWS["outcome"], missed] * len(Cause) + table[ROWS["cause"], missed]).astype(int)
    misses = []
    for kind in np.flatnonzero(np.bincount(kinds)).tolist():
        journeys = missed[kinds == kind]
        days = table[ROWS["days"], journeys]
        typical = journeys[np.argmax(days == np.sort(days)[len(days) // 2])]
        outcome, cause = Outcome(kind // len(Cause)), Cause(kind % len(Cause))
        how, why = (LATE, None) if outcome == Outcome.ARRIVED else (outcome.word, cause.word)
        misses.append(Miss(how, why, len(journeys), first + int(typical)))
    return sorted(misses, key=lambda miss: -miss.count)


def figures_of(table: Table, world: World, threads: Executor, first: int = 1) -> Figures:
    runs = table.shape[1]
    names = [name for name in AMOUNTS if applies(FIGURES[name], world)]
    step = max(1, _VALUES_AT_ONCE // runs)
    blocks = [[ROWS[name] for name in names[at : at + step]] for at in range(0, len(names), step)]
    share: Any = threads.map if step == 1 else map
    measured = share(lambda rows: spreads(table[rows]), blocks)

    counts = np.bincount(table[ROWS["outcome"]].astype(int), minlength=len(Outcome)).tolist()
    succeeded = successes(table, world)
    days = values(table, "days_to_arrive")
    by_day = np.bincount(days.astype(int))
    metrics: dict[str, Distribution | None] = dict.fromkeys(AMOUNTS)
    metrics["days_to_arrive"] = spreads(days[None, :])[0] if len(days) else None
    misses = _misses(table, succeeded, first)
    metrics.update(zip(names, (spread for block in measured for spread in block), strict=True))
    return Figures(
        runs=runs,
        arrived=rate(counts[Outcome.ARRIVED], runs),
        on_time=rate(int(succeeded.sum()), runs) if world.deadline_days else None,
        outcomes={outcome.word: counts[outcome] for outcome in OUTCOMES},
        metrics=metrics,
        misses=misses,
        arrivals=np.array([np.flatnonzero(by_day), by_day[by_day > 0]]),
    )
