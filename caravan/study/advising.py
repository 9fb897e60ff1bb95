"""What would help most: each single change, tried on the same luck."""

from collections.abc import Sequence

from caravan.batch.workers import Workers
from caravan.scenario.scenario import Scenario
from caravan.study.changes import changes_for
from caravan.study.comparing import compare_plans
from caravan.study.grid import Plan
from caravan.study.measures import SUCCESSES
from caravan.study.measuring import rough_days
from caravan.study.results import Advice, Question, Suggestion
from caravan.study.statistics import z_for_all

_DAYS_TO_SPEND = 8_000_000  # so that the answer comes in about a second
_FEWEST_RUNS, _MOST_RUNS = 1_000, 10_000
_HOPELESS = 0.01  # a chance under which no change is worth ranking by it


def plans_to_try(scenario: Scenario) -> list[Plan]:
    """The scenario as it is, and then each change, under its words."""
    changed = (Plan(scenario, words, words, keys) for words, keys in changes_for(scenario))
    return [Plan(scenario, "", "", {}), *changed]


def usual_runs(plans: Sequence[Plan]) -> int:
    runs = _DAYS_TO_SPEND / (len(plans) * rough_days(plans))
    return max(_FEWEST_RUNS, min(int(round(runs, -3)), _MOST_RUNS))


def advise_plans(
    workers: Workers, question: Question, plans: Sequence[Plan], chief: str = "fed"
) -> Advice:
    """The intervals hold all together, since the top of a list is likely to have been lucky."""
    present, *tried = compare_plans(workers, question, plans, z=z_for_all(len(plans) - 1)).measured
    chances = [
        name for name in SUCCESSES[SUCCESSES.index(chief) :] if name in present.known.chances
    ]
    hopeful = (
        name
        for name in chances
        if any(r.known.chances[name].mean > _HOPELESS for r in (present, *tried))
    )
    measure = next(hopeful, chances[-1])
    changes = [
        Suggestion(
            each.plan.base_name,
            each.plan.varied,
            each.versus_first[measure],
            each.versus_first["cost"].mean,
            each,
        )
        for each in tried
    ]
    order = (*chances[chances.index(measure) :], "people_arrived")
    changes.sort(
        key=lambda each: [*(-each.result.versus_first[name].mean for name in order), each.cost]
    )
    return Advice(question, present, measure, changes)
