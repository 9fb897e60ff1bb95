"""The best plan that meets the conditions: the cheapest, unless there is another aim.

More food is not always better, since it weighs, so nothing is bisected. Every plan gets a few
journeys. Then, best first, each that is not hopeless gets more until it clearly passes or fails.
One that passes is measured again on journeys that played no part in choosing it.
"""

import math
from collections.abc import Sequence
from itertools import accumulate

from attrs import Factory, define

from caravan import limits
from caravan.batch.workers import Workers
from caravan.study.conditions import CHEAPEST, Aim, Condition
from caravan.study.grid import Plan
from caravan.study.measures import CHANCES
from caravan.study.measuring import Batch, batches, result_of
from caravan.study.results import Obstacle, PlanResult, Provisioning, Question
from caravan.study.statistics import Estimate

_NEIGHBOURS = 3  # shown on each side of the chosen plan
_GROWTH = 4
_MOST_RUNS = 16  # times `runs`; a plan still too close to call by then is passed over
_ENOUGH_RUNS = 200_000  # or by so many, if `runs` itself is fewer
# In standard errors. A plan is looked at many times, so each look is stricter than 95%. Early ones
# are the strictest, since plans share their luck and could all be dropped together.
_SURE, _FAIRLY_SURE, _EARLY_RUNS = 3.3, 2.2, 2_000
_WORTH_MORE_RUNS = 0.002  # as a chance, or as a share of the amount that is aimed at
_FRESH_FROM = 1_000_000_001  # no search reaches this journey


def _first_runs(plans: int, runs: int) -> int:
    """A few journeys for each plan of a large grid, and more if there is time."""
    return max(100, min(100_000 // plans, _EARLY_RUNS, runs))


def least_journeys(plans: int, runs: int) -> int:
    return plans * _first_runs(plans, runs) + _EARLY_RUNS + 2 * _NEIGHBOURS * runs


@define
class _Candidate:
    result: PlanResult
    score: Estimate
    estimates: dict[Condition, Estimate | None]
    first: int  # of the journeys that it was measured on

    @property
    def runs(self) -> int:
        return self.result.known.runs

    @property
    def rank(self) -> tuple[float, float]:
        return self.score.mean, self.result.known.mean("cost")

    def passes(self, conditions: list[Condition]) -> bool:
        return all(each.holds(self.estimates[each]) for each in conditions)

    def fails(self, conditions: list[Condition]) -> bool:
        return any(each.fails(self.estimates[each]) for each in conditions)

    def shortfall(self) -> float:
        return sum(each.shortfall(estimate) for each, estimate in self.estimates.items())

    def distance(self) -> tuple[float, float, float]:
        """From meeting the conditions. Where all are equally far, arriving at all comes next."""
        arrived = self.result.known.chances["arrived"].mean
        return round(self.shortfall(), 3), -round(arrived, 2), self.score.mean


@define
class _Search:
    workers: Workers
    question: Question
    aim: Aim
    field: dict[int, _Candidate] = Factory(dict)  # the latest that is known of each plan, by its id
    fresh_from: int = _FRESH_FROM

    @property
    def most_runs(self) -> int:
        runs = self.question.runs
        return max(min(_MOST_RUNS * runs, _ENOUGH_RUNS), runs, _EARLY_RUNS)

    @property
    def is_steady(self) -> bool:
        """Whether luck plays little part in what is aimed at."""
        return self.aim.varied or self.aim == CHEAPEST

    def judge(self, batch: Batch) -> _Candidate:
        sample, conditions = batch.sample, self.question.conditions
        z = _SURE if sample.runs < _EARLY_RUNS else _FAIRLY_SURE
        estimates = {each: sample.estimate(each.measure, z) for each in conditions}
        result = result_of(batch, self.workers, conditions)
        self.field[id(batch.plan)] = _Candidate(
            result, self.aim.score(batch.plan, sample, z), estimates, batch.first
        )
        return self.field[id(batch.plan)]

    def measure(
        self, candidates: Sequence[_Candidate], runs: int, first: int = 1
    ) -> list[_Candidate]:
        plans = [candidate.result.plan for candidate in candidates]
        found = batches(self.workers, plans, self.question.seed, runs, first)
        return [self.judge(batch) for batch in found if isinstance(batch, Batch)]

    def afresh(self, candidate: _Candidate) -> _Candidate:
        """On enough new journeys to show a near thing."""
        runs = min(_GROWTH * candidate.runs, 2 * self.most_runs, limits.RUNS)
        (fresh,) = self.measure([candidate], max(runs, self.question.runs), self.fresh_from)
        self.fresh_from += fresh.runs
        return fresh

    def _may_beat(self, candidate: _Candidate, best: _Candidate | None) -> bool:
        if best is None or candidate.rank < best.rank:
            return True
        scale = 1 if self.aim.measure in CHANCES else abs(best.score.mean)
        return candidate.score.low < best.score.mean - _WORTH_MORE_RUNS * scale

    def settle(
        self, candidate: _Candidate, conditions: list[Condition], best: _Candidate | None
    ) -> _Candidate:
        """Give it more journeys until it is seen to pass, to fail, or to be no better."""
        enough = _EARLY_RUNS if self.is_steady else max(self.question.runs, _EARLY_RUNS)
        while not candidate.fails(conditions) and self._may_beat(candidate, best):
            passes = candidate.passes(conditions)
            if candidate.runs >= (enough if passes else self.most_runs):
                break
            most = enough if candidate.runs < enough else self.most_runs
            (candidate,) = self.measure([candidate], min(candidate.runs * _GROWTH, most))
        return candidate

    def best(self, conditions: list[Condition]) -> _Candidate | None:
        """With the figures of its fresh journeys."""
        best, fresh = None, None
        for candidate in sorted(self.field.values(), key=lambda each: each.rank):
            candidate = self.settle(candidate, conditions, best)
            if candidate.passes(conditions) and (best is None or candidate.rank < best.rank):
                again = self.afresh(candidate)
                if not any(condition in conditions for condition, _ in again.result.unmet or ()):
                    best, fresh = candidate, again
        return fresh

    def nearest(self) -> _Candidate | None:
        """A quarter go on to each round, with four times the journeys."""
        field, before = list(self.field.values()), self.field.copy()
        runs = _first_runs(len(field) or 1, self.question.runs)
        while len(field) > 1:
            field.sort(key=_Candidate.distance)
            runs = min(runs * _GROWTH, self.question.runs)
            field = self.measure(field[: math.ceil(len(field) / _GROWTH)], runs)
        self.field = before
        return self.afresh(field[0]) if field else None

    def obstacle(self, nearest: _Candidate) -> tuple[Obstacle, _Candidate]:
        """By leaving out each condition but success in turn. Gives the plan that shows it, too."""
        conditions = self.question.conditions
        for dropped in (each for each in conditions if not each.asks_for_success):
            others = [each for each in conditions if each != dropped]
            if others and (found := self.best(others)) and found.result.unmet:
                return Obstacle(dropped, alone=True), found
        unmet = [condition for condition, _ in nearest.result.unmet or ()]
        hopeless = (c for c in conditions if all(each.fails([c]) for each in self.field.values()))
        return Obstacle(next(hopeless, unmet[0]), alone=False), nearest

    def neighbours(self, chosen: _Candidate) -> list[_Candidate]:
        """Those next to it on the frontier, with enough journeys to be worth showing."""
        order = sorted(self.field.values(), key=lambda each: each.rank)
        chances = [each.result.known.success.mean for each in order]
        unbeaten = zip(order, chances, accumulate(chances, max), strict=True)
        order = [each for each, chance, best in unbeaten if chance >= best or each is chosen]
        at = [each is chosen for each in order].index(True)
        near = order[max(at - _NEIGHBOURS, 0) : at + _NEIGHBOURS + 1]
        runs = self.question.runs
        self.measure([each for each in near if each.runs < runs], runs)
        return [self.field[id(each.result.plan)] for each in near]

    def rivals(self, chosen: _Candidate) -> list[_Candidate]:
        """The best of the others, on its own fresh journeys: or luck could put them above it."""
        others = [each for each in self.field.values() if each is not chosen]
        others.sort(key=lambda each: (round(each.shortfall(), 2), each.rank))
        near = self.measure(others[: 2 * _NEIGHBOURS], chosen.runs, chosen.first)
        return sorted([chosen, *near], key=lambda each: each.rank)


def provision_plans(workers: Workers, question: Question, plans: Sequence[Plan]) -> Provisioning:
    workers.watcher.expect(None)
    search = _Search(workers, question, question.aim or CHEAPEST)
    first_round = batches(workers, plans, question.seed, _first_runs(len(plans), question.runs))
    results = [
        search.judge(each).result if isinstance(each, Batch) else each for each in first_round
    ]
    best, nearest, obstacle = search.best(question.conditions), None, None
    if not best and (nearest := search.nearest()):
        if nearest.result.meets:
            best, nearest = nearest, None
        else:
            obstacle, nearest = search.obstacle(nearest)
    shortlist, too_close = [], []
    if chosen := best or nearest:
        search.field[id(chosen.result.plan)] = chosen
        shortlist = search.neighbours(chosen) if search.is_steady else search.rivals(chosen)
        undecided = (
            each
            for each in search.field.values()
            if each.first == chosen.first or not each.passes(question.conditions)
        )
        better = (each for each in undecided if best and each.rank < best.rank)
        too_close = [each for each in better if each.runs >= question.runs and not each.shortfall()]
    known = {plan: candidate.result for plan, candidate in search.field.items()}
    return Provisioning(
        question,
        [known.get(id(result.plan), result) for result in results],
        best.result if best else None,
        nearest.result if nearest else None,
        [each.result for each in shortlist],
        [each.result for each in too_close],
        obstacle,
    )
