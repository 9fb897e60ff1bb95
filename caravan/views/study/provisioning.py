"""The answer to "what should we bring?", or what stands in its way."""

from caravan.forecast.briefing import brief
from caravan.study.results import PlanResult, Provisioning
from caravan.views.study import findings, labels
from caravan.wording import counted, figure, listed

_NEXT_STEPS = {
    "late": "group.scale_to, group.seasoned, legs.all.forced_percent or deadline_days",
    "hunger": "group.animals.mule and supplies.food_days together, or legs.all.restock",
    "thirst": "supplies.water_days",
    "fights": "group.guards",
    "astray": "legs.all.follow",
}


def _outfit(found: Provisioning, result: PlanResult) -> str:
    if found.owned_lb is None:
        return f"{labels.label(result)}, for {figure(result.known.mean('cost'), 0)} gp in all"
    outfit, weight = result.outfit, findings.units_of(found).weight
    more = max(outfit["food_lb"] - found.owned_lb, 0)
    price = f"{figure(more and outfit['food_cost'] * more / outfit['food_lb'], 0)} gp"
    if found.owned_lb:
        price = f"buy {weight(more)} more, for {price}" if more > 0.05 else "there already"
    return f"{weight(outfit['food_lb'])} of food ({counted(outfit['food_days'], 'day')}, {price})"


def _warnings(result: PlanResult, *codes: str) -> list[str]:
    warnings = brief(result.plan.scenario())["warnings"]
    return [each["message"] for each in warnings if not codes or each["code"] in codes]


def _measured(result: PlanResult) -> str:
    figures = result.known
    return (
        f"On {figures.runs:,} fresh journeys its chance of {labels.goal([result])} is "
        f"{labels.chance(figures.success)}.{findings.losses(result)}"
    )


def _obstacle(found: Provisioning, nearest: PlanResult) -> list[str]:
    pairs, figures = nearest.unmet or [], nearest.known
    lines = [f"It misses {listed(labels.unmet(*pair) for pair in pairs)}."]
    if not any(condition.fails(estimate) for condition, estimate in pairs):
        return [f"{lines[0]} That is too close to call: raise --runs."]
    hungry = any(condition.measure == "hungry_days" for condition, _ in pairs)
    if figures.misses and any(c.measure in ("arrived", "on_time") for c, _ in pairs):
        hungry = figures.misses[0].cause == "hunger"
        why = labels.why_missed(nearest)
    else:
        why = "other keys must change"
    lead = "The obstacle"
    if found.owned_lb is not None:
        lead = "The group cannot carry enough food" if hungry else "Food cannot help"
    lines += [f"{lead}: {why}.", *_warnings(nearest)]
    for miss in figures.misses[:1]:
        if keys := _NEXT_STEPS.get(miss.cause or miss.outcome):
            lines.append(f"Try --vary with {keys}.")
    return lines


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
        return lines + _warnings(best, "wagons_abandoned", "load_dropped")
    if nearest := found.nearest:
        verdict = f"Nothing meets {required}. The nearest is {_outfit(found, nearest)}."
        return [verdict, _measured(nearest), *_obstacle(found, nearest)]
    return [f"No plan can set out: {found.plans[0].refused}"]
