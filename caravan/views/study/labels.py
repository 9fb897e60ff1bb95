"""Short words for a study's plans, chances and misses."""

from collections.abc import Sequence

from caravan.study.conditions import USUAL_CHANCE, Condition
from caravan.study.figures import LATE, UNFED, Miss
from caravan.study.measures import CHANCES
from caravan.study.results import PlanResult
from caravan.study.statistics import Estimate
from caravan.study.vary import spelled
from caravan.wording import figure, listed

_VERBS = {"disbanded": "disband", "perished": "perish", "unfinished": "do not finish"}
_VERBS |= {LATE: "are late", UNFED: "arrive, but ran short of food"}


def percent(share: float, places: int = 0, bounds: Sequence[float] = (USUAL_CHANCE,)) -> str:
    """Never rounded to all or to none, nor up to a chance that is required."""
    least = 10.0**-places
    if 0 < share * 100 < least / 2:
        return f"<{least:g}%"
    if 0 < (1 - share) * 100 <= least / 2 + 1e-9:
        return f">{100 - least:g}%"
    near = [bound for bound in bounds if abs(share - bound) <= least / 100]
    while near and (
        any((round(share * 100, places) >= round(b * 100, 6)) != (share >= b) for b in bounds)
        and places < 4
    ):
        places += 1
    return f"{share * 100:.{places}f}%"


def bounds_of(conditions: Sequence[Condition]) -> list[float]:
    return [USUAL_CHANCE, *(each.bound for each in conditions if each.measure in CHANCES)]


def chance(estimate: Estimate, bounds: Sequence[float] = (USUAL_CHANCE,)) -> str:
    reach = 100 * max(estimate.high - estimate.mean, estimate.mean - estimate.low)
    return f"{percent(estimate.mean, 1, bounds)} +-{max(reach, 0.1):.1f}"


def short_key(key: str, others: Sequence[str]) -> str:
    """Its last word, if that tells it from the others."""
    last = key.rpartition(".")[2]
    unique = sum(other.rpartition(".")[2] == last for other in others) == 1
    return (
        last
        if unique and key.split(".")[0] not in ("legs", "terrain", "events", "encounters")
        else key
    )


def label(result: PlanResult, without: str = "") -> str:
    plan = result.plan
    keys = list(plan.varied)
    choices = [f"{short_key(k, keys)}={spelled(plan.varied[k])}" for k in keys if k != without]
    return ", ".join(filter(None, [plan.base_label, *choices])) or ("" if without else plan.name)


def row_label(result: PlanResult) -> str:
    """Without the keys, which head the column."""
    plan = result.plan
    return (
        ", ".join(filter(None, [plan.base_label, *map(spelled, plan.varied.values())])) or "as is"
    )


def goal(results: Sequence[PlanResult], measure: str = "fed") -> str:
    """Such as `arriving fed by day 32`."""
    fed = measure == "fed" and any("fed" in result.known.chances for result in results)
    words = "arriving fed" if fed else "arriving"
    deadlines = (
        set() if measure == "arrived" else {result.outfit["deadline_days"] for result in results}
    )
    if len(deadlines) > 1:
        return (
            f"{words} on time" if all(deadlines) else f"{words}, on time where there is a deadline"
        )
    return words + "".join(f" by day {day}" for day in deadlines if day)


def missing(miss: Miss, result: PlanResult) -> str:
    runs = result.known.runs
    if miss.cause == "orders":
        orders = result.plan.scenario().departure.world.house.orders
        names = [each.name for each in orders if each.wishes.conduct.halt]
        acted = [name for name in names if result.fired.get(name, {}).get("times")]
        halted = f"halted by {listed(acted, 'or') or 'a process'}"
        return f"{percent(miss.count / runs, 1)} do not finish: {halted}"
    how = _VERBS[miss.outcome] + (f": {miss.cause}" if miss.cause else "")
    return f"{percent(miss.count / runs, 1)} {how}"


def on_the_way(misses: Sequence[Miss]) -> list[Miss]:
    return [miss for miss in misses if miss.outcome not in (LATE, UNFED)]


def why_missed(result: PlanResult) -> str:
    """The commonest ways, and always the commonest of those in which it does not arrive."""
    misses = result.known.misses
    worth_telling = [miss for miss in misses[:3] if miss.count * 10 >= misses[0].count]
    worth_telling += [miss for miss in on_the_way(misses)[:1] if miss not in worth_telling]
    return "; ".join(missing(miss, result) for miss in worth_telling)


def unmet(condition: Condition, estimate: Estimate | None) -> str:
    if estimate is None:
        return f"{condition} (too few journeys to tell)"
    ends = (estimate.low, estimate.high)
    low, high = (
        percent(end, 1, [condition.bound])
        if condition.measure in CHANCES
        else figure(end, 2 if abs(end) >= 0.1 else 5)
        for end in ends
    )
    return f"{condition} ({low} to {high})" if low != high else f"{condition} ({low})"
