"""What is asked of a plan: conditions such as `fed>=95%`, and an aim such as the most profit."""

import math
import operator
import re
from collections.abc import Iterable, Sequence

from attrs import frozen

from caravan.errors import CaravanError
from caravan.scenario.build.house import needs_met
from caravan.scenario.parsing.formulas import LACKS
from caravan.study.grid import Plan
from caravan.study.measures import CHANCES, MEASURES, SUCCESSES, Sample, needs_of, split_measure
from caravan.study.statistics import Z95, Estimate
from caravan.study.vary import Axes, magnitude
from caravan.wording import argument, fold, quoted, suggestion

USUAL_CHANCE = 0.95

_SIGNS = {">=": operator.ge, ">": operator.gt, "<=": operator.le, "<": operator.lt}
_FORM = re.compile(r"([\w -]+?) *(>=|<=|>|<) *(-?[0-9]{1,15}(?:\.[0-9]*)?|\.[0-9]+) *(%?)")


@frozen
class Condition:
    """It holds only if the whole interval does."""

    measure: str
    sign: str
    bound: float

    def __str__(self) -> str:
        bound = f"{self.bound * 100:g}%" if self.measure in CHANCES else f"{self.bound:.12g}"
        return f"{self.measure}{self.sign}{bound}"

    @property
    def asks_for_success(self) -> bool:
        return self.measure in SUCCESSES and self.sign[0] == ">"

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
        scale = 1 if self.measure in CHANCES else max(abs(self.bound), abs(estimate.mean), 1)
        return abs(estimate.mean - self.bound) / scale


@frozen
class Aim:
    """What makes one plan better than another: a measure, or a key that is varied."""

    measure: str
    most: bool
    varied: bool = False

    def __str__(self) -> str:
        if self.measure in ("start", "deadline"):
            return f"the {'latest' if self.most else 'earliest'} {self.measure}"
        return f"the {'most' if self.most else 'least'} {self.measure}"

    def score(self, plan: Plan, sample: Sample, z: float = Z95) -> Estimate:
        """The lower the better."""
        if self.varied:
            found: Estimate | None = Estimate(*[magnitude(plan.varied[self.measure]) or 0] * 3)
        else:
            found = sample.estimate(self.measure, z)
        if found is None:
            return Estimate(math.inf, -math.inf, math.inf)
        return Estimate(-found.mean, -found.high, -found.low) if self.most else found


CHEAPEST = Aim("cost", most=False)


def _some_plan_has(need: str, plans: Sequence[Plan]) -> bool:
    """Without reading every plan of a large grid."""
    trials = {
        (plan.base, repr([*map(plan.varied.get, ("deadline_days", "deadline"))])): plan
        for plan in plans
    }
    return any(need in needs_met(plan.scenario().settings) for plan in trials.values())


def _measure(where: str, written: str, plans: Sequence[Plan], others: Iterable[str] = ()) -> str:
    measure = fold(written)
    if split_measure(measure)[0] not in MEASURES:
        raise CaravanError(f"{where}: unknown measure. {suggestion(measure, [*MEASURES, *others])}")
    for need in needs_of(measure):
        if not _some_plan_has(need, plans):
            raise CaravanError(f"{where}: {LACKS[need]}.")
    return measure


def _parse(text: object, plans: Sequence[Plan]) -> Condition:
    where = f"{argument('require')} {quoted(text)}"
    parts = _FORM.fullmatch(str(text).strip()[:200].replace("\u2265", ">=").replace("\u2264", "<="))
    if not parts:
        raise CaravanError(f'{where}: write it as "fed>=95%" or "deaths<=2", in quotes.')
    measure, bound = _measure(where, parts[1], plans), float(parts[3])
    if measure not in CHANCES:
        if parts[4]:
            raise CaravanError(f"{where}: {measure} is an amount. Remove the % sign.")
        return Condition(measure, parts[2], bound)
    bound /= 100 if parts[4] else 1
    if not 0 <= bound <= 1:
        raise CaravanError(f"{where}: a chance is at most 100%. Write it as 95% or 0.95.")
    if (parts[2][0], bound) in ((">", 1), ("<", 0)):
        remedy = "Ask for 99.9% or 0.1% instead."
        raise CaravanError(f"{where}: no number of journeys can show certainty. {remedy}")
    return Condition(measure, parts[2], bound)


def parse_conditions(texts: str | Iterable[str], plans: Sequence[Plan]) -> list[Condition]:
    return [_parse(text, plans) for text in ([texts] if isinstance(texts, str) else texts)]


def parse_aim(
    maximize: str | None, minimize: str | None, axes: Axes, plans: Sequence[Plan]
) -> Aim | None:
    if maximize and minimize:
        raise CaravanError(f"Give {argument('maximize')} or {argument('minimize')}, not both.")
    if not (written := maximize or minimize):
        return None
    where = f"{argument('maximize' if maximize else 'minimize')} {quoted(written)}"
    name = ".".join(map(fold, str(written).split(".")))
    keys = [
        key for key in axes if key == name or (key.endswith(f".{name}") and name not in MEASURES)
    ]
    if len(keys) == 1:
        if any(magnitude(value) is None for value in axes[keys[0]]):
            raise CaravanError(f"{where}: its values are not all numbers. Name another key.")
        return Aim(keys[0], bool(maximize), varied=True)
    if "." in name:
        raise CaravanError(f"{where}: that key is not varied. Add it with {argument('vary')}.")
    return Aim(_measure(where, name, plans, axes), bool(maximize))


def with_success(conditions: list[Condition], plans: Sequence[Plan], aim: Aim) -> list[Condition]:
    """Never setting out is cheap, and kills few. So by default 95% must succeed."""
    if any(each.asks_for_success for each in conditions) or (aim.measure in SUCCESSES and aim.most):
        return conditions
    chief = next(
        name for name in SUCCESSES if all(_some_plan_has(need, plans) for need in needs_of(name))
    )
    return [Condition(chief, ">=", USUAL_CHANCE), *conditions]
