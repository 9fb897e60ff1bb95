"""The plans of a study: files, times their named plans, times each varied key."""

import itertools
import math
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from attrs import frozen

from caravan import limits
from caravan.errors import CaravanError, ScenarioError
from caravan.scenario.draft import shown_overrides
from caravan.scenario.scenario import Scenario
from caravan.study.vary import Axes, spelled, too_many
from caravan.wording import argument


@frozen
class Plan:
    """Light, so that ten thousand can wait their turn: `scenario` is built when asked for."""

    base: Scenario
    base_name: str  # its file's, if there are several, and its named plan's
    base_label: str  # the same, but empty if that tells it from no other plan
    varied: dict[str, Any]

    def scenario(self) -> Scenario:
        return self.base.changed(self.varied, argument("vary"))

    @property
    def name(self) -> str:
        choices = [f"{key}={spelled(value)}" for key, value in self.varied.items()]
        return ", ".join(filter(None, [self.base_name, *choices])) or self.base.name

    @property
    def set(self) -> dict[str, Any]:
        return shown_overrides([*self.base.layers, (argument("vary"), self.varied)])


def named_plans(scenarios: Sequence[Scenario], plans: Sequence[str]) -> list[tuple[Scenario, str]]:
    """These plans of each file, or else all that it has, or else the file itself; with names."""
    stems = Counter(Path(scenario.file.source).stem for scenario in scenarios)
    bases = []
    for scenario in scenarios:
        source = scenario.file.source
        stem = Path(source).stem if stems[Path(source).stem] == 1 else source
        names = plans or ([] if scenario.plan else list(scenario.plans))
        for base in [scenario.with_plan(name) for name in names] or [scenario]:
            parts = [stem if len(scenarios) > 1 else None, base.plan]
            bases.append((base, ": ".join(filter(None, parts))))
    return bases


def lay_out(bases: Sequence[tuple[Scenario, str]], axes: Axes) -> list[Plan]:
    """Every plan. A mistyped key or value is refused here, before any work."""
    if not bases:
        raise CaravanError("There is nothing to compare. Name a scenario file.")
    if (count := len(bases) * math.prod(map(len, axes.values()))) > limits.PLANS:
        raise too_many(f"{argument('vary')}: {count:,}" if axes else f"{count:,}")
    firsts = {key: choices[0] for key, choices in axes.items()}
    trials = [firsts, *(firsts | {key: each} for key in axes for each in axes[key][1:])]
    problems: dict[str, None] = {}
    for (base, _), trial in itertools.product(bases, trials):
        try:
            _ = base.changed(trial, argument("vary")).settings
        except ScenarioError as error:
            problems |= dict.fromkeys(str(error).split("\n"))
            if (trial is firsts and len(trials) > 20) or len(problems) > 20:
                break
    if problems:
        raise ScenarioError("\n".join(problems))
    return [
        Plan(
            base,
            name,
            name if len(bases) > 1 or not axes else "",
            dict(zip(axes, choices, strict=True)),
        )
        for base, name in bases
        for choices in itertools.product(*axes.values())
    ]
