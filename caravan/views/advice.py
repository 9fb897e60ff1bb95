"""The answer to "what should we bring?", or what stands in its way."""

from caravan.scenario.briefing import brief
from caravan.study.results import PlanResult, Provisioning
from caravan.views import findings
from caravan.wording import counted, figure, listed


def _outfit(found: Provisioning, result: PlanResult) -> str:
    if not found.food_only:
        return f"{findings.label(result)}, for {figure(result.known.mean('cost'), 0)} gp in all"
    outfit = result.outfit
    food = findings.units_of(found).weight(outfit["food_lb"])
    days, price = counted(outfit["food_days"], "day"), figure(outfit["food_cost"], 0)
    return f"{food} of food ({days}, {price} gp)"


def _measured(result: PlanResult) -> str:
    tally = result.known
    return (
        f"On {tally.runs:,} fresh journeys its chance of {findings.goal([result])} is "
        f"{findings.chance(tally.success)}.{findings.losses(result)}"
    )


def _obstacle(found: Provisioning, nearest: PlanResult) -> list[str]:
    pairs, tally = nearest.unmet or [], nearest.known
    lines = [f"It misses {listed(findings.unmet(*pair) for pair in pairs)}."]
    if not any(condition.fails(estimate) for condition, estimate in pairs):
        return [f"{lines[0]} That is too close to call: raise --runs."]
    hungry = any(condition.measure == "hungry_days" for condition, _ in pairs)
    if tally.misses and any(c.measure in ("arrived", "on_time") for c, _ in pairs):
        hungry = tally.misses[0].cause == "hunger"
        why = findings.why_missed(nearest)
    else:
        why = "other keys must change"
    lead = "The obstacle"
    if found.food_only:
        lead = "The group cannot carry enough food" if hungry else "Food cannot help"
    warnings = brief(nearest.plan.scenario())["warnings"]
    return [*lines, f"{lead}: {why}.", *(warning["message"] for warning in warnings)]


def answer(found: Provisioning) -> list[str]:
    """Its first line is the verdict."""
    required = listed(found.conditions)
    if best := found.best:
        lines = [
            f"Bring {_outfit(found, best)}: the cheapest that meets {required}.",
            _measured(best),
        ]
        if (hungry := best.known.mean("hungry_days")) >= 0.5:
            remedy = 'To prevent that, add --require "hungry_days<=0.1".'
            lines.append(f"It goes hungry for {counted(hungry, 'day')} on average. {remedy}")
        return lines
    if nearest := found.nearest:
        verdict = f"Nothing meets {required}. The nearest is {_outfit(found, nearest)}."
        return [verdict, _measured(nearest), *_obstacle(found, nearest)]
    return [f"No plan can set out: {found.plans[0].refused}"]
