"""The cheapest plan that meets the conditions.

More food is not always better, since it weighs, so nothing is bisected. Every plan gets a few
journeys. Then, cheapest first, each that is not hopeless gets more until it clearly passes or
fails. One that passes is measured again on journeys that played no part in choosing it.
"""

import math
from collections.abc import Sequence
from itertools import accumulate

from attrs import define, evolve

from caravan.batch.workers import Workers
from caravan.forecast.estimates import days_astray
from caravan.forecast.outlook import Outlook
from caravan.rules.food import daily_food_lb
from caravan.rules.load import room_lb
from caravan.rules.stocks import FOOD
from caravan.scenario.build.departure import mustered
from caravan.scenario.scenario import Scenario
from caravan.study.conditions import Condition
from caravan.study.figures import values
from caravan.study.grid import Plan
from caravan.study.measuring import Batch, batches, result_of
from caravan.study.results import PlanResult, Provisioning
from caravan.study.statistics import Estimate, mean
from caravan.study.vary import Axes

_FOOD_KEY = "supplies.food_days"

_NEIGHBOURS = 3  # shown on each side of the chosen plan
_GROWTH = 4
_MOST_RUNS = 4  # times `runs`; a plan still too close to call by then is passed over
_FOOD_CHOICES = 200
# In standard errors. A plan is looked at many times, so each look is stricter than 95%. Passing
# takes the most; so does failing early, since plans share their luck and could all be dropped.
_SURE, _FAIRLY_SURE, _EARLY_RUNS = 3.3, 2.3, 2_000
_FRESH_FROM = 1_000_000_001  # no search reaches this journey


def _first_runs(plans: int, runs: int) -> int:
    """A few journeys for each plan of a large grid, and more if there is time."""
    return max(100, min(100_000 // plans, _EARLY_RUNS, runs))


def least_journeys(plans: int, runs: int) -> int:
    return plans * _first_runs(plans, runs) + _EARLY_RUNS + 2 * _NEIGHBOURS * runs


def food_owned(scenario: Scenario) -> float:
    """What a group that is already on its way need not buy."""
    if not (scenario.past and scenario.past.now.world.supplied):
        return 0.0
    return scenario.departure.state.stocks.held[FOOD]


def food_axis(scenario: Scenario) -> Axes:
    """Half days (a sparse meal) up to what could ever be eaten or carried; fewer for a long way."""
    unfed = scenario.changed({_FOOD_KEY: 0}, "provision").departure
    world, state, outlook = unfed.world, mustered(unfed.world, unfed.state), Outlook(unfed)
    days = len(outlook.days) + 2 * sum(days_astray(world, leg) for leg in outlook.legs)
    daily_lb = daily_food_lb(world, state)
    carried = room_lb(world, state) / daily_lb
    most = min(3 * days + 10, 2 * world.max_days, carried)
    step = math.ceil(2 * max(most, 1) / _FOOD_CHOICES) / 2
    owned = food_owned(scenario) / daily_lb
    choices = [owned, *(step * n for n in range(int(owned / step) + 1, int(most / step) + 1))]
    return {_FOOD_KEY: [int(days) if days.is_integer() else days for days in choices]}


@define
class _Candidate:
    result: PlanResult
    cost: Estimate | None = None
    passes: bool = False
    fails: bool = True
    shortfall: float = math.inf

    def distance(self) -> tuple[float, float, float]:
        """From meeting the conditions. Where all are equally late, arriving at all comes next."""
        known = self.result.known
        return round(self.shortfall, 3), -round(known.arrived.mean, 2), known.mean("cost")


@define
class _Search:
    workers: Workers
    conditions: list[Condition]
    seed: int
    runs: int
    fresh_from: int = _FRESH_FROM

    def judge(self, batch: Batch | PlanResult) -> _Candidate:
        if isinstance(batch, PlanResult):
            return _Candidate(batch)
        z = _SURE if batch.table.shape[1] < _EARLY_RUNS else _FAIRLY_SURE
        table, world = batch.table, batch.departure.world
        pairs = [(condition, condition.estimate(table, world, z)) for condition in self.conditions]
        return _Candidate(
            result_of(batch, self.workers, self.conditions),
            cost=mean(values(batch.table, "cost"), z),
            passes=all(each.holds(each.estimate(table, world, _SURE)) for each in self.conditions),
            fails=any(condition.fails(estimate) for condition, estimate in pairs),
            shortfall=sum(condition.shortfall(estimate) for condition, estimate in pairs),
        )

    def measure(self, plans: Sequence[Plan], runs: int, first: int = 1) -> list[_Candidate]:
        return list(map(self.judge, batches(self.workers, plans, self.seed, runs, first)))

    def afresh(self, candidate: _Candidate) -> PlanResult:
        """On enough new journeys to show a near thing."""
        runs = max(
            self.runs, min(_GROWTH * candidate.result.known.runs, 2 * _MOST_RUNS * self.runs)
        )
        (fresh,) = self.measure([candidate.result.plan], runs, self.fresh_from)
        self.fresh_from += runs
        return fresh.result

    def settle(self, candidate: _Candidate, to_beat: float) -> _Candidate:
        """Give it more journeys until it is seen to pass, to fail, or to cost too much."""
        most = max(_MOST_RUNS * self.runs, _EARLY_RUNS)
        while not candidate.fails and candidate.cost and candidate.cost.low < to_beat:
            runs = candidate.result.known.runs
            if runs >= most or (candidate.passes and runs >= _EARLY_RUNS):
                break
            (candidate,) = self.measure([candidate.result.plan], min(runs * _GROWTH, most))
        return candidate

    def neighbours(self, results: list[PlanResult], chosen: PlanResult) -> list[PlanResult]:
        """Those next to it on the frontier of cost, with enough journeys to be worth showing."""
        order = [number for number, result in enumerate(results) if result.figures]
        order.sort(key=lambda number: results[number].known.mean("cost"))
        chances = [results[number].known.success.mean for number in order]
        unbeaten = zip(order, chances, accumulate(chances, max), strict=True)
        order = [n for n, chance, best in unbeaten if chance >= best or results[n] is chosen]
        at = [results[number] is chosen for number in order].index(True)
        near = order[max(at - _NEIGHBOURS, 0) : at + _NEIGHBOURS + 1]
        thin = [number for number in near if results[number].known.runs < self.runs]
        again = self.measure([results[number].plan for number in thin], self.runs)
        for number, candidate in zip(thin, again, strict=True):
            results[number] = candidate.result
        return [results[number] for number in near]

    def nearest(self, field: list[_Candidate]) -> _Candidate | None:
        """A quarter go on to each round, with four times the journeys."""
        field = [candidate for candidate in field if candidate.cost]
        runs = _first_runs(len(field) or 1, self.runs)
        while len(field) > 1:
            field.sort(key=_Candidate.distance)
            field, runs = field[: math.ceil(len(field) / _GROWTH)], min(runs * _GROWTH, self.runs)
            field = self.measure([candidate.result.plan for candidate in field], runs)
        return field[0] if field else None


def provision_plans(
    workers: Workers,
    plans: Sequence[Plan],
    axes: Axes,
    conditions: list[Condition],
    seed: int,
    runs: int,
    owned_lb: float | None,
) -> Provisioning:
    workers.watcher.expect(None)
    search = _Search(workers, conditions, seed, runs)
    field = search.measure(plans, _first_runs(len(plans), runs))
    hopefuls = [number for number, candidate in enumerate(field) if not candidate.fails]
    best, to_beat = None, math.inf
    for number in sorted(hopefuls, key=lambda number: field[number].result.known.mean("cost")):
        candidate = field[number] = search.settle(field[number], to_beat)
        cost = candidate.result.known.mean("cost")
        if candidate.passes and cost < to_beat:
            field[number] = evolve(candidate, result=search.afresh(candidate))
            if field[number].result.meets:
                best, to_beat = field[number].result, cost

    nearest = None
    if not best and (runner_up := search.nearest(field)):
        nearest = search.afresh(runner_up)
        if nearest.meets:
            best, nearest = nearest, None
    results, shortlist = [candidate.result for candidate in field], []
    if chosen := best or nearest:
        results = [chosen if result.plan is chosen.plan else result for result in results]
        shortlist = search.neighbours(results, chosen)
    return Provisioning(seed, runs, axes, conditions, results, best, nearest, shortlist, owned_lb)
