"""Conditions such as `arrived>=95%` and `deaths<=2`. One holds only if its whole interval does."""

import operator
import re
from collections.abc import Iterable, Sequence

from attrs import evolve, frozen

from caravan.batch.engines import Table
from caravan.errors import CaravanError
from caravan.rules.world import World
from caravan.study.figures import AMOUNTS, OUTCOMES, TRACKED, flags, successes, values
from caravan.study.grid import Plan
from caravan.study.statistics import Z95, Estimate, mean, rate
from caravan.wording import argument, fold, quoted, suggestion

RATES = ("on_time", *(outcome.word for outcome in OUTCOMES))
_MEASURES = (*RATES, *AMOUNTS, "days_to_arrive")
_SIGNS = {">=": operator.ge, ">": operator.gt, "<=": operator.le, "<": operator.lt}
_FORM = re.compile(r"([\w -]+?) *(>=|<=|>|<) *([0-9]{1,15}(?:\.[0-9]*)?|\.[0-9]+) *(%?)")


@frozen
class Condition:
    measure: str
    sign: str
    bound: float

    def __str__(self) -> str:
        bound = f"{self.bound * 100:g}%" if self.measure in RATES else f"{self.bound:g}"
        return f"{self.measure}{self.sign}{bound}"

    def check_against(self, plans: Sequence[Plan]) -> None:
        """Before any work."""
        deadlines = (plan.scenario().settings.heading.deadline_days for plan in plans)
        if self.measure == "on_time" and not any(deadlines):
            raise CaravanError(
                f"{argument('require')} {self}: there is no deadline. Set deadline_days."
            )
        for plan in {plan.base: plan for plan in plans}.values():
            if self.measure in TRACKED and not plan.scenario().settings.supplies:
                problem = f"{plan.base.file.source} counts no supplies. Add [supplies]."
                raise CaravanError(f"{argument('require')} {self}: {problem}")

    def estimate(self, table: Table, world: World, z: float = Z95) -> Estimate | None:
        """Among plans with a deadline, one without is on time if it arrives."""
        if self.measure in RATES:
            hits = (
                successes(table, world) if self.measure == "on_time" else flags(table, self.measure)
            )
            return rate(int(hits.sum()), table.shape[1], z)
        amounts = values(table, self.measure)
        if len(amounts) < 2:
            return None
        found = mean(amounts, z)
        return evolve(found, low=max(found.low, 0.0))

    def allows(self, value: float) -> bool:
        return bool(_SIGNS[self.sign](value, self.bound))

    def holds(self, estimate: Estimate | None) -> bool:
        return estimate is not None and self.allows(estimate.low) and self.allows(estimate.high)

    def fails(self, estimate: Estimate | None) -> bool:
        """Beyond doubt. Between this and `holds`, more journeys are needed."""
        return estimate is not None and not (
            self.allows(estimate.low) or self.allows(estimate.high)
        )

    def shortfall(self, estimate: Estimate | None) -> float:
        """How far off it is: as a share of journeys, or of the amount."""
        if estimate is None or self.allows(estimate.mean):
            return 1.0 if estimate is None else 0.0
        scale = 1 if self.measure in RATES else max(self.bound, estimate.mean, 1)
        return abs(estimate.mean - self.bound) / scale


def _parse(text: str) -> Condition:
    where = f"{argument('require')} {quoted(text)}"
    parts = _FORM.fullmatch(text.strip()[:200].replace("\u2265", ">=").replace("\u2264", "<="))
    if not parts:
        raise CaravanError(f'{where}: write it as "arrived>=95%" or "deaths<=2", in quotes.')
    measure, bound = fold(parts[1]), float(parts[3])
    if measure not in _MEASURES:
        raise CaravanError(f"{where}: unknown measure. {suggestion(measure, _MEASURES)}")
    if measure not in RATES:
        if parts[4]:
            raise CaravanError(f"{where}: {measure} is an amount. Remove the % sign.")
        return Condition(measure, parts[2], bound)
    bound /= 100 if parts[4] else 1
    if bound > 1:
        raise CaravanError(f"{where}: a chance is at most 100%. Write it as 95% or 0.95.")
    if (parts[2][0], bound) in ((">", 1), ("<", 0)):
        remedy = "Ask for 99.9% or 0.1% instead."
        raise CaravanError(f"{where}: no number of journeys can show certainty. {remedy}")
    return Condition(measure, parts[2], bound)


def parse_conditions(texts: str | Iterable[str], plans: Sequence[Plan]) -> list[Condition]:
    conditions = [_parse(text) for text in ([texts] if isinstance(texts, str) else texts)]
    for condition in conditions:
        condition.check_against(plans)
    return conditions


def with_arrival(conditions: list[Condition], plans: Sequence[Plan]) -> list[Condition]:
    """Unless a chance is asked for, 95% must arrive: never setting out is cheap, and kills few."""
    if any(condition.measure in RATES for condition in conditions):
        return conditions
    alike = plans if "deadline_days" in plans[0].varied else plans[:1]
    timed = any(plan.scenario().settings.heading.deadline_days for plan in alike)
    return [Condition("on_time" if timed else "arrived", ">=", 0.95), *conditions]
