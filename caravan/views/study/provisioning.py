"""The answer to "what should we bring?", or what stands in its way."""

from caravan.forecast.briefing import brief
from caravan.forecast.trials import QUICK
from caravan.study.conditions import CHEAPEST
from caravan.study.results import Obstacle, PlanResult, Provisioning
from caravan.views.study import advice, findings, labels
from caravan.wording import argument, counted, listed

_CHANGES_TOLD = 3


def _outfit(found: Provisioning, result: PlanResult) -> str:
    units = findings.units_of(found)
    if found.owned_lb is None:
        return f"{labels.label(result)}, for {units.money(result.known.mean('cost'))} in all"
    outfit = result.outfit
    more = max(outfit["food_lb"] - found.owned_lb, 0)
    price = units.money(more and outfit["food_cost"] * more / outfit["food_lb"])
    if found.owned_lb:
        price = f"buy {units.weight(more)} more, for {price}" if more > 0.05 else "there already"
    days = counted(outfit["food_days"], "day")
    return f"{units.weight(outfit['food_lb'])} of food ({days}, {price})"


def _warnings(result: PlanResult) -> list[str]:
    """Of what the plan will leave behind."""
    warnings = brief(result.plan.scenario(), QUICK)["warnings"]
    return [
        each["message"] for each in warnings if each["code"] in ("wagons_abandoned", "load_dropped")
    ]


def _measured(found: Provisioning, result: PlanResult) -> str:
    figures, units, conditions = result.known, findings.units_of(found), found.question.conditions
    asked = (each.measure for each in conditions if each.asks_for_success)
    measure = next((name for name in asked if name in figures.chances), next(iter(figures.chances)))
    odds = labels.chance(figures.chances[measure], labels.bounds_of(conditions))
    words = (
        f"On {figures.runs:,} fresh journeys its chance of "
        f"{labels.goal([result], measure)} is {odds}."
    )
    if "loss" in figures.chances:
        words += f" Profit: {findings.profit_of(result, units)}."
    return words + findings.losses(result, units)


def _obstacle(found: Provisioning, nearest: PlanResult, obstacle: Obstacle) -> list[str]:
    pairs = nearest.unmet or []
    lines = [f"It misses {listed(labels.unmet(*pair) for pair in pairs)}."]
    if not any(condition.fails(estimate) for condition, estimate in pairs):
        return [f"{lines[0]} That is too close to call: raise {argument('runs')}."]
    binding = obstacle.condition
    name = f"The budget, {binding}," if binding.measure == "cost" else f"The requirement {binding}"
    if obstacle.alone:
        lines.append(f"{name} binds: without it, this plan would be the answer.")
    else:
        why = f" On the nearest, {labels.why_missed(nearest)}." if binding.asks_for_success else ""
        lines.append(f"{name} binds: no plan that was tried meets it with the rest.{why}")
    if found.advice and not advice.helpful(found.advice):
        lines.append("No single change that was tried is sure to help.")
    return lines + _warnings(nearest)


def answer(found: Provisioning) -> list[str]:
    """Its first line is the verdict."""
    aim, required = found.question.aim, listed(found.question.conditions)
    if best := found.best:
        which = "the cheapest" if aim == CHEAPEST else f"the plan with {aim}"
        verb = "Choose" if found.owned_lb is None else "Bring"
        which += f" that meets {required}" if required else ""
        lines = [f"{verb} {_outfit(found, best)}: {which}."]
        lines.append(_measured(found, best))
        if found.too_close:
            close = listed((f"({labels.label(r)})" for r in found.too_close), most=3)
            lines.append(
                f"Passed over as too close to call: {close}. More {argument('runs')} may settle it."
            )
        return lines + _warnings(best)
    if (nearest := found.nearest) and found.obstacle:
        verdict = f"Nothing meets {required}. The nearest is {_outfit(found, nearest)}."
        return [verdict, _measured(found, nearest), *_obstacle(found, nearest, found.obstacle)]
    return [f"No plan can set out: {found.plans[0].refused}"]


def next_steps(found: Provisioning) -> list[tuple[str, str]]:
    """The changes that would help the nearest plan most: each in words, and as options."""
    units, good = findings.units_of(found), advice.helpful(found.advice) if found.advice else []
    return [
        (
            f"{each.words}: {advice.gain_of(each)} points, {advice.price_of(each, units)}.",
            advice.options_of(each),
        )
        for each in good[:_CHANGES_TOLD]
    ]
