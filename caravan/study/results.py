"""What a study found, as objects, as JSON, and as flat records."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, overload

import attrs
from attrs import Factory, frozen

from caravan.logbook.records import Record
from caravan.rules import RULES_VERSION
from caravan.scenario.draft import shown_value
from caravan.showing import Shown
from caravan.study.conditions import Aim, Condition
from caravan.study.figures import Distribution, Figures
from caravan.study.grid import Plan
from caravan.study.statistics import Differences, Estimate
from caravan.study.vary import Axes, spelled

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_CHIEF_AMOUNTS = (
    "days",
    "days_to_arrive",
    "people_lost",
    "deaths",
    "cargo_lost_lb",
    "cost",
    "profit",
)


def _fields(estimate: Estimate | Distribution | None) -> Record | None:
    return attrs.asdict(estimate, recurse=False) if estimate else None


def _flattened(estimates: dict[str, Any]) -> Record:
    return {
        name if part == "mean" else f"{name}_{part}": value
        for name, estimate in estimates.items()
        for part, value in (_fields(estimate) or {"mean": None}).items()
    }


def varied_cells(plan: Plan) -> Record:
    cells = {key: shown_value(value) for key, value in plan.varied.items()}
    return {k: spelled(v) if isinstance(v, list | dict) else v for k, v in cells.items()}


@frozen
class Question:
    """What a study was asked."""

    seed: int
    runs: int
    axes: Axes = Factory(dict)
    conditions: list[Condition] = Factory(list)
    aim: Aim | None = None


@frozen(repr=False)
class PlanResult:
    """One plan. Either `refused` says why it cannot set out, or the rest is filled in."""

    plan: Plan
    refused: str | None = None
    figures: Figures | None = None
    outfit: Record = Factory(dict)  # what it sets out with
    lost_before: dict[str, float] = Factory(dict)  # on the days that are past
    fired: dict[str, dict[str, float]] = Factory(dict)  # share of `journeys`, and mean `times`
    differences: Differences | None = None
    unmet: list[tuple[Condition, Estimate | None]] | None = None  # None if nothing was required

    def __repr__(self) -> str:
        odds = f"{self.figures.success.mean:.1%} succeed" if self.figures else "refused"
        return f"<PlanResult {self.name!r}: {odds}>"

    @property
    def name(self) -> str:
        """Its file, its named plan and its varied keys, as far as they tell it from the others."""
        return self.plan.name

    @property
    def versus_first(self) -> dict[str, Estimate]:
        """How it differs from the first plan that ran, on the same luck."""
        return self.differences.estimates() if self.differences else {}

    @property
    def known(self) -> Figures:
        assert self.figures, "a refused plan has no figures"
        return self.figures

    @property
    def meets(self) -> bool:
        """Whether it ran, and met all that was required."""
        return self.figures is not None and not self.unmet

    def as_json(self) -> Record:
        """As `--json` prints it."""
        data: Record = {"name": self.name, "set": self.plan.set}
        if not (figures := self.figures):
            return data | {"refused": self.refused}
        data |= {
            "runs": figures.runs,
            **{name: _fields(chance) for name, chance in figures.chances.items()},
            "outcomes": figures.outcomes,
            "metrics": {name: _fields(each) for name, each in figures.metrics.items()},
            "misses": [attrs.asdict(miss) for miss in figures.misses],
            "fired": self.fired,
            "outfit": self.outfit,
        }
        if self.differences:
            data["versus_first"] = {name: _fields(gap) for name, gap in self.versus_first.items()}
        if self.unmet is not None:
            data |= {"meets": self.meets, "unmet": [str(condition) for condition, _ in self.unmet]}
        return data

    def _causes(self) -> str:
        misses = (
            (" of ".join(filter(None, (m.outcome, m.cause))), m.count) for m in self.known.misses
        )
        return "; ".join(f"{how} {count / self.known.runs:.2%}" for how, count in misses)

    def as_row(self) -> Record:
        """The figures that people read."""
        row = _Row({"plan": self.name, **varied_cells(self.plan)})
        row.result = self
        if not (figures := self.figures):
            row["refused"] = self.refused
            return row
        amounts = {
            name: each.mean if (each := figures.metric(name)) else None for name in _CHIEF_AMOUNTS
        }
        if "loss" not in figures.chances:
            del amounts["profit"]
        if not self.outfit["cargo_lb"]:
            del amounts["cargo_lost_lb"]
        meets = {} if self.unmet is None else {"meets": self.meets}
        chances = _flattened(figures.chances | {"on_time": figures.chances.get("on_time")})
        row.update({**meets, **chances, **amounts, "causes": self._causes()})
        return row

    def as_record(self) -> Record:
        """Every figure, as one flat row."""
        record = {"plan": self.name, **varied_cells(self.plan), "refused": self.refused}
        if not (figures := self.figures):
            return record
        record["runs"] = figures.runs
        if self.unmet is not None:
            record["meets"] = self.meets
        gaps = {f"{name}_versus_first": gap for name, gap in self.versus_first.items()}
        record |= _flattened(
            {"arrived": None, "on_time": None, **figures.chances, **figures.metrics, **gaps}
        )
        record |= {f"{outcome}_count": count for outcome, count in figures.outcomes.items()}
        return record | {"causes": self._causes()}


class _Row(dict[str, Any]):
    """Lists the chief figures, and gives any other that is asked for by name."""

    result: PlanResult

    def __missing__(self, key: str) -> Any:
        return self.result.as_record()[key]


@frozen(repr=False)
class Study(Shown, Sequence[Record]):
    """A sequence of flat rows, one for each plan, which `pandas.DataFrame` takes as it is."""

    question: Question
    plans: list[PlanResult]

    @overload
    def __getitem__(self, index: int) -> Record: ...
    @overload
    def __getitem__(self, index: slice) -> list[Record]: ...
    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return [result.as_row() for result in self.plans[index]]
        return self.plans[index].as_row()

    def __len__(self) -> int:
        return len(self.plans)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {len(self)} plans, seed {self.seed}>"

    @property
    def seed(self) -> int:
        """The luck that every plan met."""
        return self.question.seed

    @property
    def measured(self) -> list[PlanResult]:
        """The plans that could set out."""
        return [result for result in self.plans if result.figures]

    def records(self) -> list[Record]:
        """A row for each plan with every figure, as `--csv` writes them."""
        return [result.as_record() for result in self.plans]

    def plot(self) -> "Figure":
        """The pictures that `--plot` draws, as a matplotlib figure."""
        figure: Figure = Shown.view("figure", self)
        return figure

    def as_json(self) -> Record:
        """As `--json` prints it."""
        return {
            "seed": self.seed,
            "runs": self.question.runs,
            "rules_version": RULES_VERSION,
            "plans": [result.as_json() for result in self.plans],
        }


@frozen(repr=False)
class Comparison(Study):
    """What `caravan.compare` found."""

    journeys: list[Record]  # each journey's summary, if they were asked for
    leaders: list[PlanResult]  # the best, then those that cannot be told from it
    decided_by: Aim | None
    lead: Estimate | None  # of the best over the next, in what decided it

    @property
    def most_profitable(self) -> PlanResult | None:
        """Among those that meet what is required, if any does. None if no cargo has a value."""
        trading = [result for result in self.measured if "loss" in result.known.chances]
        field = [result for result in trading if result.meets] or trading
        return max(field, key=lambda result: result.known.mean("profit"), default=None)

    def as_json(self) -> Record:
        """As `--json` prints it."""
        richest = {"most_profitable": best.name} if (best := self.most_profitable) else {}
        return {"tied": [result.name for result in self.leaders], **richest, **super().as_json()}


@frozen
class Suggestion:
    """One change.

    `gain` is in the chance of success, and `cost` is what it adds to the mean cost.
    """

    words: str
    set: Record
    gain: Estimate
    cost: float
    result: PlanResult = attrs.field(repr=False)

    def as_json(self) -> Record:
        """As `--json` prints it."""
        return {"words": self.words, "set": self.set, "gain": _fields(self.gain), "cost": self.cost}


@frozen(repr=False)
class Advice(Shown, Sequence[Record]):
    """What `caravan.advise` found: a flat row for each change, the best first."""

    question: Question
    present: PlanResult
    measure: str  # the chance in which gains are counted
    changes: list[Suggestion]

    def __getitem__(self, index: Any) -> Any:
        return [each.as_json() | _flattened({"gain": each.gain}) for each in self.changes][index]

    def __len__(self) -> int:
        return len(self.changes)

    def __repr__(self) -> str:
        return f"<Advice: {len(self)} changes tried, seed {self.question.seed}>"

    def as_json(self) -> Record:
        """As `--json` prints it."""
        return {
            "seed": self.question.seed,
            "runs": self.question.runs,
            "rules_version": RULES_VERSION,
            "measure": self.measure,
            "present": self.present.as_json(),
            "changes": [each.as_json() for each in self.changes],
        }


@frozen
class Obstacle:
    """The condition that binds."""

    condition: Condition
    alone: bool  # whether the nearest plan meets all the others


@frozen(repr=False)
class Provisioning(Study):
    """What `caravan.provision` found."""

    best: PlanResult | None  # measured on fresh journeys
    nearest: PlanResult | None  # if there is no best; likewise
    shortlist: list[PlanResult]  # that plan, among those nearest to it
    too_close: list[PlanResult]  # better plans, which could not be shown to pass or to fail
    obstacle: Obstacle | None
    advice: Advice | None = None  # for the nearest plan
    owned_lb: float | None = None  # the food already there, if the search was for food alone

    def as_json(self) -> Record:
        """As `--json` prints it."""
        chosen = {"best": self.best, "nearest": self.nearest}
        return {
            "require": list(map(str, self.question.conditions)),
            **{name: result.as_json() if result else None for name, result in chosen.items()},
            "binds": self.obstacle and str(self.obstacle.condition),
            "too_close": [result.name for result in self.too_close],
            "changes": [each.as_json() for each in self.advice.changes] if self.advice else [],
            **super().as_json(),
        }
