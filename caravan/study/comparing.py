"""Comparing plans, journey by journey, on the same luck."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np
from attrs import evolve
from numpy.typing import NDArray

from caravan.batch.workers import Workers
from caravan.logbook.records import Columns, summary_columns
from caravan.rules.summary import is_listed
from caravan.study.conditions import Condition
from caravan.study.figures import flags, successes, values
from caravan.study.grid import Plan
from caravan.study.measuring import Batch, batches, result_of
from caravan.study.results import Comparison, PlanResult, varied_cells
from caravan.study.statistics import NO_DIFFERENCE, Estimate, mean, paired_rates
from caravan.study.vary import Axes

_PAIRED_AMOUNTS = ("days", "deaths", "cost")
_RECORDS_AT_ONCE = 10_000


def journey_columns(batch: Batch, seed: int) -> Iterator[Columns]:
    """Each journey's plan and its summary as `run` gives it, some thousands at a time."""
    world = batch.departure.world
    plan = {"plan": batch.plan.name, **varied_cells(batch.plan), "seed": seed}
    for start in range(0, batch.table.shape[1], _RECORDS_AT_ONCE):
        rows = batch.table[:, start : start + _RECORDS_AT_ONCE].tolist()
        first, count = batch.first + start, len(rows[0])
        yield {
            **{name: [value] * count for name, value in plan.items()},
            "journey": list(range(first, first + count)),
            **summary_columns(rows, world),
            "fired": [
                {name: n for name, n in each.items() if is_listed(world, name, n)}
                for each in batch.done.each_fired[start : start + count]
            ],
        }


class _First:
    """What is kept of the first plan, to set the others against."""

    def __init__(self, batch: Batch) -> None:
        self._world, self._state = batch.departure.world, batch.departure.state
        self._flags = {name: flags(batch.table, name) for name in ("arrived", "on_time")}
        self._amounts = {name: values(batch.table, name).copy() for name in _PAIRED_AMOUNTS}

    def differences(self, batch: Batch) -> dict[str, Estimate]:
        world, table = batch.departure.world, batch.table
        rates = ["arrived", *["on_time"] * bool(world.deadline_days and self._world.deadline_days)]
        if batch.departure.state == self._state and world == self._world:
            return dict.fromkeys([*rates, *self._amounts], NO_DIFFERENCE)
        gaps = {name: paired_rates(flags(table, name), self._flags[name]) for name in rates}
        return gaps | {name: mean(values(table, name) - of) for name, of in self._amounts.items()}


class _Leaders:
    """The plans that might yet tie with the best, each with a bit for each journey."""

    def __init__(self) -> None:
        self._running: list[tuple[PlanResult, NDArray[np.uint8]]] = []
        self._bar = 0.0

    def enter(self, result: PlanResult, batch: Batch) -> None:
        success = result.known.success
        if success.low > self._bar:
            self._bar = success.low
            self._running = [
                each for each in self._running if each[0].known.success.high >= self._bar
            ]
        if success.high >= self._bar:
            self._running.append(
                (result, np.packbits(successes(batch.table, batch.departure.world)))
            )

    def ranked(self, runs: int) -> tuple[list[PlanResult], Estimate | None]:
        """The best and its ties; and its lead over the next, if their own intervals overlap."""
        ranked = sorted(self._running, key=lambda each: -each[0].known.success.mean)
        bits = (np.unpackbits(packed, count=runs).view(bool) for _, packed in ranked)
        best = next(bits, None)
        gaps = [] if best is None else [paired_rates(best, other) for other in bits]
        ties = [True, *(gap.low <= 0 for gap in gaps)]
        leaders = [result for (result, _), tied in zip(ranked, ties, strict=False) if tied]
        return leaders, gaps[0] if gaps else None


def compare_plans(
    workers: Workers,
    plans: Sequence[Plan],
    axes: Axes,
    conditions: list[Condition],
    seed: int,
    runs: int,
    each_journey: Callable[[Columns], object] | None,
) -> Comparison:
    """Only one plan's journeys are held at a time."""
    workers.watcher.expect(len(plans) * runs)
    results, first, leaders = [], None, _Leaders()
    for batch in batches(workers, plans, seed, runs, each_fired=bool(each_journey)):
        if isinstance(batch, PlanResult):
            results.append(batch)
            continue
        first = first or _First(batch)
        result = evolve(
            result_of(batch, workers, conditions), versus_first=first.differences(batch)
        )
        if result.meets:
            leaders.enter(result, batch)
        if each_journey:
            for columns in journey_columns(batch, seed):
                each_journey(columns)
        results.append(result)
    return Comparison(seed, runs, axes, conditions, results, [], *leaders.ranked(runs))
