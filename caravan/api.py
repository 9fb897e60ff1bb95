"""The functions that `import caravan` offers. The command line calls the same ones."""

import secrets
from collections.abc import Callable, Iterable, Mapping, Sequence, Sized
from concurrent.futures import Executor
from functools import partial
from os import PathLike
from typing import TYPE_CHECKING, Any

from attrs import evolve
from structlog.typing import FilteringBoundLogger

from caravan import limits
from caravan.errors import CaravanError
from caravan.files import AnyPath
from caravan.forecast.briefing import Briefing, brief
from caravan.journey import verifying
from caravan.journey.handle import Process, drive
from caravan.journey.running import begin, run_journey
from caravan.logbook.log import Log
from caravan.logbook.reading import read_log
from caravan.logbook.records import Columns, Record
from caravan.logbook.replacing import guard_log
from caravan.logbook.saving import save
from caravan.rules.amounts import MOST_DAYS, Between
from caravan.scenario.draft import Overrides
from caravan.scenario.parsing.values import BadValue, whole
from caravan.scenario.resuming import resume as resuming
from caravan.scenario.scenario import Scenario
from caravan.showing import Shown
from caravan.wording import argument

if TYPE_CHECKING:  # studies need numpy, which a single journey does without
    from caravan.batch.workers import Watcher, Workers
    from caravan.study.grid import Plan
    from caravan.study.results import Advice, Comparison, Provisioning
    from caravan.study.vary import Vary

Source = Scenario | AnyPath | Mapping[str, Any]


def whole_argument(name: str, value: object, low: int, high: int) -> int:
    try:
        return whole(Between(low, high), value)
    except BadValue as problem:
        raise CaravanError(f"{argument(name)}: {problem}") from None


def _scenario(source: Source) -> Scenario:
    return source if isinstance(source, Scenario) else Scenario.open(source)


def _log(source: Log | AnyPath) -> Log:
    return source if isinstance(source, Log) else read_log(source)


def seed_for(seed: int | None, scenario: Scenario) -> int:
    seed = scenario.seed if seed is None else whole_argument("seed", seed, 0, limits.SEED)
    return secrets.randbelow(2**32) if seed is None else seed


def _view(kind: str, result: Any) -> Any:
    from caravan.views import notebook  # Jinja and matplotlib, which are slow to import

    return notebook.figure(result) if kind == "figure" else notebook.html(result)


Shown.view = _view


def load(
    path: AnyPath | Mapping[str, Any], *, plan: str | None = None, set: Overrides | None = None
) -> Scenario:
    """Read a scenario file or dict, with one of its plans and any overrides, such as
    `set={"group.members": 25}`. Raises one `ScenarioError` that lists every problem."""
    scenario = Scenario.open(path)
    return (scenario.with_plan(plan) if plan else scenario).changed(set or {}).proofread()


def resume(log: Log | AnyPath, day: int | None = None, *, set: Overrides | None = None) -> Scenario:
    """A scenario that goes on from dawn of a day in a log; by default, from where it paused.
    `set` gives present amounts, and the plan ahead."""
    day = None if day is None else whole_argument("day", day, 1, MOST_DAYS)
    return resuming.resume(_log(log), day).changed(set or {}).proofread()


def check(scenario: Source) -> Briefing:
    """Pace, days, stocks, load, cost and warnings, before leaving."""
    return brief(_scenario(scenario))


def run(
    scenario: Source,
    seed: int | None = None,
    *,
    journey: int | None = None,
    processes: Iterable[Process] = (),
    until_day: int | None = None,
    add: Mapping[str, Any] | None = None,
    log: AnyPath | None = None,
    force: bool = False,
    logger: FilteringBoundLogger | None = None,
) -> Log:
    """One journey on SimPy, with your own `processes`.

    `add` is applied at its first dawn, as an event's would be: `add={"members": -2}`.
    No file is written unless `log` is a path; `force` lets it replace anything. A structlog
    `logger` is given each event as it happens.
    """
    scenario, processes = _scenario(scenario), tuple(processes)
    seed = seed_for(seed, scenario)
    journey = None if journey is None else whole_argument("journey", journey, 1, limits.JOURNEY)
    until_day = None if until_day is None else whole_argument("until_day", until_day, 1, MOST_DAYS)
    begun = begin(scenario, seed, journey, processes, logger)
    if add:
        begun.add(dict(add))
    made = run_journey(begun, until_day)
    if log is None:
        return made
    if not force:
        guard_log(log, made, scenario.files)
    return evolve(made, source=str(save(made, log)))


def verify(log: Log | AnyPath) -> verifying.Verdict:
    """Run a logged journey again, and say where it first differs, if it does."""
    return verifying.verify(_log(log))


def _workers(
    plans: "Sequence[Plan]",
    journeys: int,
    count: int | None,
    executor: Executor | None,
    processes: Iterable[Process],
    watcher: "Watcher | None",
) -> "Workers":
    from caravan.batch.workers import Workers
    from caravan.study.measuring import rough_days

    count = None if count is None else whole_argument("workers", count, 1, limits.WORKERS)
    processes = tuple(processes)
    driver = partial(drive, processes) if processes else None
    return Workers(journeys * rough_days(plans), count, executor, watcher, driver)


def compare(
    scenarios: Source | Iterable[Source],
    *,
    vary: "Vary" = (),
    plans: str | Sequence[str] = (),
    runs: int = 10_000,
    seed: int | None = None,
    require: str | Iterable[str] = (),
    maximize: str | None = None,
    minimize: str | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    processes: Iterable[Process] = (),
    journeys: bool | Callable[[Columns], Any] = False,
    watcher: "Watcher | None" = None,
) -> "Comparison":
    """Scenarios x their plans x each varied key, as in `vary={"group.scale_to": [25, 50]}`.

    `journeys=True` keeps every journey's summary in the result's `journeys`; a function is given
    them as they come, as a dict of columns. With `processes`, the journeys run on SimPy.
    """
    from caravan.study.comparing import compare_plans
    from caravan.study.conditions import parse_aim, parse_conditions, with_success
    from caravan.study.grid import lay_out, named_plans
    from caravan.study.results import Question

    several = (
        [scenarios] if isinstance(scenarios, Scenario | str | PathLike | Mapping) else scenarios
    )
    runs, names = (
        whole_argument("runs", runs, 1, limits.RUNS),
        [plans] if isinstance(plans, str) else plans,
    )
    grid, axes = lay_out(named_plans(list(map(_scenario, several)), names), vary)
    conditions, aim = parse_conditions(require, grid), parse_aim(maximize, minimize, axes, grid)
    if aim and aim.varied and not conditions:
        conditions = with_success(conditions, grid, aim)
    question = Question(seed_for(seed, grid[0].scenario()), runs, axes, conditions, aim)
    kept: list[Record] = []

    def keep(columns: Columns) -> None:
        rows = zip(*columns.values(), strict=True)
        kept.extend(dict(zip(columns, row, strict=True)) for row in rows)

    each_journey = journeys if callable(journeys) else keep if journeys else None
    with _workers(grid, len(grid) * runs, workers, executor, processes, watcher) as team:
        found = compare_plans(team, question, grid, each_journey)
    return evolve(found, journeys=kept)


def provision(
    scenario: Source,
    *,
    vary: "Vary" = (),
    require: str | Iterable[str] = (),
    maximize: str | None = None,
    minimize: str | None = None,
    runs: int = 10_000,
    seed: int | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    processes: Iterable[Process] = (),
    watcher: "Watcher | None" = None,
) -> "Provisioning":
    """The cheapest plan that meets `require`, among the `vary` choices or else amounts of food.

    Unless another chance of success is required, 95% must arrive fed. `maximize` or `minimize`
    gives another aim than cost. The result's `best` is measured on at least `runs` fresh journeys;
    it is None if no plan will do.
    """
    from caravan.study.advising import advise_plans, plans_to_try, usual_runs
    from caravan.study.conditions import CHEAPEST, parse_aim, parse_conditions, with_success
    from caravan.study.food_choices import food_axis, food_owned
    from caravan.study.grid import lay_out
    from caravan.study.provisioning import least_journeys, provision_plans
    from caravan.study.results import Question

    scenario, runs = _scenario(scenario), whole_argument("runs", runs, 1, limits.RUNS)
    food_alone = isinstance(vary, Sized) and len(vary) == 0
    grid, axes = lay_out(
        [(scenario, scenario.plan or "")], food_axis(scenario) if food_alone else vary
    )
    aim = parse_aim(maximize, minimize, axes, grid) or CHEAPEST
    conditions = with_success(parse_conditions(require, grid), grid, aim)
    question = Question(seed_for(seed, grid[0].scenario()), runs, axes, conditions, aim)
    with _workers(
        grid, least_journeys(len(grid), runs), workers, executor, processes, watcher
    ) as team:
        found = provision_plans(team, question, grid)
        if found.nearest and found.obstacle and found.obstacle.condition.asks_for_success:
            changes = plans_to_try(found.nearest.plan.scenario())
            asked = Question(question.seed, min(usual_runs(changes), runs))
            found = evolve(
                found, advice=advise_plans(team, asked, changes, found.obstacle.condition.measure)
            )
    return evolve(found, owned_lb=food_owned(scenario)) if food_alone else found


def advise(
    scenario: Source,
    *,
    runs: int | None = None,
    seed: int | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    processes: Iterable[Process] = (),
    watcher: "Watcher | None" = None,
) -> "Advice":
    """What would help most: single changes, tried on the same luck and ranked by what they gain.

    `runs` is 10,000 for each change, or fewer on a long way.
    """
    from caravan.study.advising import advise_plans, plans_to_try, usual_runs
    from caravan.study.results import Question

    scenario = _scenario(scenario)
    plans = plans_to_try(scenario)
    runs = usual_runs(plans) if runs is None else whole_argument("runs", runs, 1, limits.RUNS)
    with _workers(plans, len(plans) * runs, workers, executor, processes, watcher) as team:
        return advise_plans(team, Question(seed_for(seed, scenario), runs), plans)
