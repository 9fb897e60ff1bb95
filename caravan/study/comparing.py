"""Comparing plans, journey by journey, on the same luck."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from caravan.batch.engines import ROWS
from caravan.batch.workers import Workers
from caravan.logbook.records import Columns, summary_columns
from caravan.rules.summary import is_listed
from caravan.study.grid import Plan
from caravan.study.measures import successes_in
from caravan.study.measuring import Batch, batches, result_of
from caravan.study.ranking import USUAL_AIMS, Ranking, block_scores, rank
from caravan.study.results import Comparison, PlanResult, Question, varied_cells
from caravan.study.statistics import (
    Z95,
    Differences,
    moments,
    told_apart,
)

_PAIRED_AMOUNTS = ("days", "deaths", "people_arrived", "cost")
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

    def __init__(self, batch: Batch, z: float) -> None:
        self._world, self._state, self._z = batch.departure.world, batch.departure.state, z
        self._flags = {name: batch.sample.flags(name) for name in successes_in(self._world)}
        self._names = [*_PAIRED_AMOUNTS, *["profit"] * self._world.trades]
        self._rows = np.array([ROWS[name] for name in self._names])
        self._amounts = batch.table[self._rows]

    def differences(self, batch: Batch) -> Differences:
        world, sample = batch.departure.world, batch.sample
        same = batch.departure.state == self._state and world == self._world
        chances = (name for name in successes_in(world) if name in self._flags)
        apart = {
            name: None if same else told_apart(sample.flags(name), self._flags[name])
            for name in chances
        }
        gaps = moments(batch.table.take(self._rows, axis=0) - self._amounts)
        return Differences(apart, self._names, gaps, sample.runs, self._z)


def compare_plans(
    workers: Workers,
    question: Question,
    plans: Sequence[Plan],
    each_journey: Callable[[Columns], object] | None = None,
    z: float = Z95,
) -> Comparison:
    """Only one plan's journeys are held at a time. `z` is for differences from the first plan."""
    seed, runs = question.seed, question.runs
    workers.watcher.expect(len(plans) * runs)
    aims = [*filter(None, [question.aim]), *USUAL_AIMS]
    results, first, scores = [], None, []
    for batch in batches(workers, plans, seed, runs, each_fired=bool(each_journey)):
        if isinstance(batch, PlanResult):
            results.append(batch)
            continue
        first = first or _First(batch, z)
        results.append(result_of(batch, workers, question.conditions, first.differences(batch)))
        if results[-1].meets:
            scores.append(block_scores(aims, batch.plan, batch.sample))
        if each_journey:
            for columns in journey_columns(batch, seed):
                each_journey(columns)
    ranking = rank(aims, np.array(scores), runs) if scores else Ranking([], None, None)
    meeting = [result for result in results if result.meets]
    leaders = [meeting[number] for number in ranking.tied]
    return Comparison(question, results, [], leaders, ranking.decided_by, ranking.lead)
