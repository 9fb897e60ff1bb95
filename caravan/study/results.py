"""What a study found, as objects, as JSON, and as flat records."""

from collections.abc import Sequence
from typing import Any, overload

import attrs
from attrs import Factory, frozen

from caravan.logbook.records import Record
from caravan.rules import RULES_VERSION
from caravan.scenario.draft import shown_value
from caravan.study.conditions import Condition
from caravan.study.figures import Figures
from caravan.study.grid import Plan
from caravan.study.statistics import Estimate
from caravan.study.vary import Axes, spelled


def _fields(estimate: Estimate | None) -> Record | None:
    return attrs.asdict(estimate, recurse=False) if estimate else None


def varied_cells(plan: Plan) -> Record:
    cells = {key: shown_value(value) for key, value in plan.varied.items()}
    return {k: spelled(v) if isinstance(v, list | dict) else v for k, v in cells.items()}


@frozen(repr=False)
class PlanResult:
    """Either `refused` says why the plan cannot set out, or the rest is filled in."""

    plan: Plan
    refused: str | None = None
    figures: Figures | None = None
    outfit: Record = Factory(dict)  # what it sets out with
    fired: dict[str, dict[str, float]] = Factory(dict)  # share of `journeys`, and mean `times`
    versus_first: dict[str, Estimate] = Factory(dict)
    unmet: list[tuple[Condition, Estimate | None]] | None = None  # None if nothing was required

    def __repr__(self) -> str:
        odds = f"{self.figures.success.mean:.1%} succeed" if self.figures else "refused"
        return f"<PlanResult {self.name!r}: {odds}>"

    @property
    def name(self) -> str:
        return self.plan.name

    @property
    def known(self) -> Figures:
        assert self.figures, "a refused plan has no figures"
        return self.figures

    @property
    def meets(self) -> bool:
        return self.figures is not None and not self.unmet

    def as_json(self) -> Record:
        """As `--json` prints it."""
        data: Record = {"name": self.name, "set": self.plan.set}
        if not (figures := self.figures):
            return data | {"refused": self.refused}
        data |= {"runs": figures.runs, "arrived": _fields(figures.arrived)}
        if figures.on_time:
            data["on_time"] = _fields(figures.on_time)
        data |= {
            "outcomes": figures.outcomes,
            "metrics": {name: _fields(spread) for name, spread in figures.metrics.items()},
            "misses": [attrs.asdict(miss) for miss in figures.misses],
            "fired": self.fired,
            "outfit": self.outfit,
        }
        if self.versus_first:
            data["versus_first"] = {name: _fields(gap) for name, gap in self.versus_first.items()}
        if self.unmet is not None:
            data |= {"meets": self.meets, "unmet": [str(condition) for condition, _ in self.unmet]}
        return data

    def as_record(self) -> Record:
        """As one flat row."""
        record = {"plan": self.name, **varied_cells(self.plan), "refused": self.refused}
        if not (figures := self.figures):
            return record
        record["runs"] = figures.runs
        if self.unmet is not None:
            record["meets"] = self.meets
        gaps = {f"{name}_versus_first": gap for name, gap in self.versus_first.items()}
        estimates = {
            "arrived": figures.arrived,
            "on_time": figures.on_time,
            **figures.metrics,
            **gaps,
        }
        for name, estimate in estimates.items():
            for part, value in (_fields(estimate) or {"mean": None}).items():
                record[name if part == "mean" else f"{name}_{part}"] = value
        return record | {f"{outcome}_count": count for outcome, count in figures.outcomes.items()}


@frozen(repr=False)
class Study(Sequence[Record]):
    """A sequence of flat records, one for each plan, which `pandas.DataFrame` takes as it is."""

    seed: int
    runs: int
    axes: Axes
    conditions: list[Condition]
    plans: list[PlanResult]

    @overload
    def __getitem__(self, index: int) -> Record: ...
    @overload
    def __getitem__(self, index: slice) -> list[Record]: ...
    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return [result.as_record() for result in self.plans[index]]
        return self.plans[index].as_record()

    def __len__(self) -> int:
        return len(self.plans)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {len(self)} plans, seed {self.seed}>"

    @property
    def measured(self) -> list[PlanResult]:
        return [result for result in self.plans if result.figures]

    def as_json(self) -> Record:
        return {
            "seed": self.seed,
            "runs": self.runs,
            "rules_version": RULES_VERSION,
            "plans": [result.as_json() for result in self.plans],
        }


@frozen(repr=False)
class Comparison(Study):
    """What `caravan.compare` found."""

    journeys: list[Record]  # each journey's summary, if they were asked for
    leaders: list[PlanResult]  # the likeliest to succeed, then those that tie with it
    lead: Estimate | None  # of the first over the second, journey by journey, if it is narrow


@frozen(repr=False)
class Provisioning(Study):
    """What `caravan.provision` found."""

    best: PlanResult | None  # measured on fresh journeys
    nearest: PlanResult | None  # if there is no best; likewise
    shortlist: list[PlanResult]  # that plan, among those nearest to it in cost
    owned_lb: float | None  # the food already there, if the search was for food alone

    def as_json(self) -> Record:
        chosen = {"best": self.best, "nearest": self.nearest}
        found = {name: result.as_json() if result else None for name, result in chosen.items()}
        return {"require": list(map(str, self.conditions)), **found, **super().as_json()}
