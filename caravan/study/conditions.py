"""Conditions such as `arrived>=95%` and `deaths<=2`. One holds only if its whole interval does."""

import operator
import re
from collections.abc import Iterable

from attrs import frozen

from caravan.batch.engines import Table
from caravan.errors import CaravanError
from caravan.rules.world import World
from caravan.study.statistics import Z95, Estimate, mean, rate
from caravan.study.tally import AMOUNTS, OUTCOMES, TRACKED, flags, values
from caravan.wording import fold, quoted, suggestion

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

    def check_against(self, world: World) -> None:
        if self.measure == "on_time" and not world.deadline_days:
            raise CaravanError(f"--require {self}: there is no deadline. Set deadline_days.")
        if self.measure in TRACKED and not world.supplied:
            raise CaravanError(f"--require {self}: supplies are not counted. Add [supplies].")

    def estimate(self, table: Table, z: float = Z95) -> Estimate | None:
        if self.measure in RATES:
            return rate(int(flags(table, self.measure).sum()), table.shape[1], z)
        amounts = values(table, self.measure)
        return mean(amounts, z) if len(amounts) > 1 else None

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
    where = f"--require {quoted(text)}"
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


def parse_conditions(texts: str | Iterable[str]) -> list[Condition]:
    return [_parse(text) for text in ([texts] if isinstance(texts, str) else texts)]
