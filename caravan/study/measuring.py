"""Running plans on the workers, and turning each one's journeys into its result."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice

from attrs import frozen

from caravan.batch.engines import Table
from caravan.batch.workers import Done, Job, Workers
from caravan.errors import CannotSetOut
from caravan.rules.food import food_days
from caravan.rules.stocks import CARGO, FOOD, WATER
from caravan.rules.summary import is_listed
from caravan.scenario.build.departure import Departure
from caravan.scenario.build.outfit import roll_call
from caravan.study.conditions import Condition
from caravan.study.figures import figures_of
from caravan.study.grid import Plan
from caravan.study.measures import Sample
from caravan.study.results import PlanResult
from caravan.study.statistics import Differences


@frozen
class Batch:
    """The journeys of one plan. The table is reused for the next plan."""

    plan: Plan
    departure: Departure
    done: Done
    first: int

    @property
    def table(self) -> Table:
        return self.done.table

    @cached_property
    def sample(self) -> Sample:
        return Sample(self.done.table, self.departure.state)


def _depart(plan: Plan) -> Departure | PlanResult:
    try:
        return plan.scenario().departure
    except CannotSetOut as refusal:
        return PlanResult(plan, refused=str(refusal).removeprefix(f"{plan.base.file.source}: "))


def rough_days(plans: Sequence[Plan]) -> float:
    """Of one journey, to judge the size of a job by."""
    for departure in map(_depart, islice(plans, 50)):
        if isinstance(departure, Departure):
            world, done = departure.world, departure.state.position.legs_done
            legs = zip(world.legs[done:], world.ahead[done:], strict=True)
            days = sum(leg.miles / ahead.planned_pace + leg.halt_days for leg, ahead in legs)
            return min(1.5 * days + 1, world.max_days)
    return 1.0


def batches(
    workers: Workers,
    plans: Iterable[Plan],
    seed: int,
    runs: int,
    first: int = 1,
    each_fired: bool = False,
) -> Iterator[Batch | PlanResult]:
    """For each plan in turn, its journeys or its refusal."""

    def jobs() -> Iterator[tuple[tuple[Plan, Departure | PlanResult], Job | None]]:
        for plan in plans:
            ready = _depart(plan)
            if isinstance(ready, Departure):
                yield (plan, ready), Job(ready.world, ready.state, seed, runs, first, each_fired)
            else:
                yield (plan, ready), None

    for (plan, ready), done in workers.tables(jobs()):
        if isinstance(ready, PlanResult):
            workers.watcher.advance(runs)
            yield ready
        elif done:
            yield Batch(plan, ready, done, first)


def result_of(
    batch: Batch,
    workers: Workers,
    conditions: Sequence[Condition],
    differences: Differences | None = None,
) -> PlanResult:
    world, state = batch.departure.world, batch.departure.state
    runs = batch.table.shape[1]
    estimates = [(condition, batch.sample.estimate(condition.measure)) for condition in conditions]
    stocks = {
        "food_lb": state.stocks.held[FOOD],
        "food_days": food_days(world, state),
        "food_cost": state.stocks.held[FOOD] * world.tables.prices.food,
        "water_gal": state.stocks.held[WATER],
    }
    outfit = {
        **roll_call(world, state),
        **(stocks if world.supplied else dict.fromkeys(stocks)),
        "cargo_lb": state.stocks.held[CARGO],
        "cost": state.tally.cost,
        "deadline_days": world.deadline_days or None,
    }
    return PlanResult(
        batch.plan,
        figures=figures_of(batch.sample, world, workers.local, batch.first),
        fired={
            name: {"journeys": journeys / runs, "times": times / runs}
            for name, (journeys, times) in batch.done.fired.items()
            if is_listed(world, name, times)
        },
        outfit=outfit,
        lost_before={
            "people_lost": state.tally.deaths + state.tally.deserters,
            "animals_lost": state.tally.animals_lost,
            "vehicles_lost": state.tally.vehicles_lost,
            "cargo_lost_lb": max(state.stocks.full[CARGO] - state.stocks.held[CARGO], 0.0),
        },
        differences=differences,
        unmet=[pair for pair in estimates if not pair[0].holds(pair[1])] if conditions else None,
    )
