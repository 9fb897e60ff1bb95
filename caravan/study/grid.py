"""The plans of a study: files, times their named plans, times each varied key."""

import itertools
import json
import math
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from pathlib import Path
from typing import Any

from attrs import frozen

from caravan import limits
from caravan.errors import CaravanError, ScenarioError
from caravan.scenario.draft import flatten, parse_value, shown_overrides, shown_value
from caravan.scenario.keys import are_rivals
from caravan.scenario.reader import dotted
from caravan.scenario.scenario import Scenario
from caravan.scenario.values import Typed
from caravan.wording import quoted

Vary = Mapping[str, Iterable[Any] | str] | Iterable[tuple[str, Iterable[Any] | str]]
Axes = dict[str, list[Any]]

_ORIGIN = "--vary"
_RANGE = re.compile(r"\s*(-?[\d.]+(?:e\d+)?)\s*:\s*(-?[\d.]+(?:e\d+)?)\s*(?::\s*(-?[\d.]+)\s*)?")
_CHOICE = re.compile(r"""(?:\[[^\[\]]*\]|\{[^{}]*\}|"[^"]*"|[^,])+""")


@frozen
class Plan:
    """Light, so that ten thousand can wait their turn: `scenario` is built when asked for."""

    base: Scenario
    base_name: str  # its file's, if there are several, and its named plan's
    base_label: str  # the same, but empty if that tells it from no other plan
    varied: dict[str, Any]

    def scenario(self) -> Scenario:
        return self.base.changed(self.varied, _ORIGIN)

    @property
    def name(self) -> str:
        choices = [f"{key}={spelled(value)}" for key, value in self.varied.items()]
        return ", ".join(filter(None, [self.base_name, *choices])) or self.base.name

    @property
    def set(self) -> dict[str, Any]:
        return shown_overrides([*self.base.layers, (_ORIGIN, self.varied)])


def spelled(value: Any) -> str:
    """As it would be typed after `--set KEY=`."""
    value = shown_value(value)
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}={json.dumps(each)}" for key, each in value.items()) + "}"
    return "none" if value is None else value if isinstance(value, str) else json.dumps(value)


def _too_many(what: str) -> CaravanError:
    return CaravanError(f"{what} is over the limit of {limits.PLANS:,} plans. Take bigger steps.")


def _steps(where: str, start: str, end: str, step: str | None) -> list[Any]:
    try:
        first, last = Decimal(start), Decimal(end)
        stride = Decimal(step) if step else Decimal(1).copy_sign(last - first)
        count = (last - first) / stride
    except ArithmeticError:
        count = Decimal(-1)
    if count < 0:
        raise CaravanError(f"{where}: its step never leads to its end. Write from:to:step.")
    if count >= limits.PLANS:
        raise _too_many(f"{where}: that range")
    points = dict.fromkeys([*(first + stride * n for n in range(int(count) + 1)), last])
    return [Typed(f"{point.normalize():f}" if abs(point) < 10**30 else point) for point in points]


def _choices(key: str, written: Iterable[Any] | str) -> list[Any]:
    where = f"{_ORIGIN} {key}"
    if isinstance(written, str):
        if ends := _RANGE.fullmatch(written):
            return _steps(where, *ends.groups())
        written = [parse_value(part, where) for part in _CHOICE.findall(written) if part.strip()]
    if not isinstance(written, Iterable) or isinstance(written, Mapping):
        raise CaravanError(f"{where}: needs a list of values, not {quoted(written)}.")
    choices = list(itertools.islice(written, limits.PLANS + 1))
    if not choices:
        raise CaravanError(f"{where}: has no values. Write KEY=a,b,c or KEY=from:to:step.")
    return choices


def read_axes(vary: Vary) -> Axes:
    axes: Axes = {}
    for written, values in vary.items() if isinstance(vary, Mapping) else vary:
        ((key, _),) = flatten({written: 0}, _ORIGIN)
        table, _, name = dotted(key).rpartition(".")
        for other in axes:
            if other.rpartition(".")[0] == table and are_rivals(name, other.rpartition(".")[2]):
                raise CaravanError(f"{_ORIGIN} {dotted(key)}: {other} is varied too. Keep one.")
        if key == ("seed",):
            raise CaravanError(f"{_ORIGIN} seed: all plans meet the same luck. Use --seed.")
        axes[dotted(key)] = _choices(dotted(key), values)
    return axes


def _bases(
    scenarios: Sequence[Scenario], plans: Sequence[str] | None
) -> list[tuple[Scenario, str]]:
    stems = Counter(Path(scenario.file.source).stem for scenario in scenarios)
    bases = []
    for scenario in scenarios:
        source = scenario.file.source
        stem = Path(source).stem if stems[Path(source).stem] == 1 else source
        names = plans or ([] if scenario.plan or plans is None else list(scenario.plans))
        for base in [scenario.with_plan(name) for name in names] or [scenario]:
            parts = [stem if len(scenarios) > 1 else None, base.plan]
            bases.append((base, ": ".join(filter(None, parts))))
    return bases


def lay_out(scenarios: Sequence[Scenario], plans: Sequence[str] | None, axes: Axes) -> list[Plan]:
    """Every plan. A mistyped key or value is refused here, before any work.

    `plans` names those of the files' own to take: all of them if it is empty, none if it is None.
    """
    bases = _bases(scenarios, plans)
    if not bases:
        raise CaravanError("There is nothing to compare. Name a scenario file.")
    if (count := len(bases) * math.prod(map(len, axes.values()))) > limits.PLANS:
        raise _too_many(f"{_ORIGIN}: {count:,}" if axes else f"{count:,}")
    firsts = {key: choices[0] for key, choices in axes.items()}
    trials = [firsts, *(firsts | {key: each} for key in axes for each in axes[key][1:])]
    problems: dict[str, None] = {}
    for (base, _), trial in itertools.product(bases, trials):
        try:
            _ = base.changed(trial, _ORIGIN).settings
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
