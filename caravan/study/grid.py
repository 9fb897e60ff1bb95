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
from caravan.study.vary import Axes, Vary, read_axes, read_rows, spelled, too_many
from caravan.wording import argument


@frozen
class Plan:
    """Light, so that ten thousand can wait their turn: `scenario` is built when asked for."""

    base: Scenario
    base_name: str  # its file's, if there are several, and its named plan's
    base_label: str  # the same, but empty if that tells it from no other plan
    varied: dict[str, Any]
    stem: Scenario | None = None  # the base with all but the last key, shared with its neighbours

    def scenario(self) -> Scenario:
        last = dict([*self.varied.items()][-1:]) if self.stem else self.varied
        return (self.stem or self.base).changed(last, argument("vary"))

    @property
    def name(self) -> str:
        choices = [f"{key}={spelled(value)}" for key, value in self.varied.items()]
        return ", ".join(filter(None, [self.base_name, *choices])) or self.base.name

    @property
    def set(self) -> dict[str, Any]:
        return shown_overrides([*self.base.layers, (argument("vary"), self.varied)])


Bases = list[tuple[Scenario, str]]


def named_plans(scenarios: Sequence[Scenario], plans: Sequence[str]) -> Bases:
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


def _refuse_mistakes(bases: Bases, trials: list[dict[str, Any]]) -> None:
    problems: dict[str, None] = {}
    for (base, _), trial in itertools.product(bases, trials):
        try:
            _ = base.changed(trial, argument("vary")).settings
        except ScenarioError as error:
            problems |= dict.fromkeys(str(error).split("\n"))
            if (trial is trials[0] and len(trials) > 20) or len(problems) > 20:
                break
    if problems:
        raise ScenarioError("\n".join(problems))


def lay_out(bases: Bases, vary: Vary) -> tuple[list[Plan], Axes]:
    """Every plan, and the keys that all of them vary. A mistake is refused before any work."""
    if not bases:
        raise CaravanError("There is nothing to compare. Name a scenario file.")
    rows = read_rows(vary)
    axes = {} if rows else read_axes(vary, bases[0][0])
    if (
        count := len(bases) * max(len(rows or ()), 1) * math.prod(map(len, axes.values()))
    ) > limits.PLANS:
        raise too_many(f"{argument('vary')}: {count:,}" if axes or rows else f"{count:,}")
    if rows:
        trials = [keys for _, keys in rows]
        shared = (key for key in trials[0] if all(key in keys for keys in trials))
        axes = {
            key: list({spelled(keys[key]): keys[key] for keys in trials}.values()) for key in shared
        }
    else:
        firsts = {key: choices[0] for key, choices in axes.items()}
        trials = [firsts, *(firsts | {key: each} for key in axes for each in axes[key][1:])]
        rows = [
            ("", dict(zip(axes, each, strict=True))) for each in itertools.product(*axes.values())
        ]
    _refuse_mistakes(bases, trials)
    plans, stems = [], {}
    for (base, name), (row, keys) in itertools.product(bases, rows):
        label = name if len(bases) > 1 or not keys else ""
        first = dict([*keys.items()][:-1])
        if (shared_by := (base, *first, *map(id, first.values()))) not in stems:
            stems[shared_by] = base.changed(first, argument("vary"))
        plans.append(
            Plan(
                base,
                ": ".join(filter(None, [name, row])),
                ": ".join(filter(None, [label, row])),
                keys,
                stems[shared_by],
            )
        )
    return plans, axes
