"""The values of `--vary`: lists and ranges, read and spelled."""

import itertools
import json
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from decimal import Decimal
from typing import Any

from caravan import limits
from caravan.errors import CaravanError
from caravan.scenario.draft import flatten, parse_value, shown_value
from caravan.scenario.parsing.dates import Dates
from caravan.scenario.parsing.keys import are_rivals
from caravan.scenario.parsing.reader import dotted
from caravan.scenario.parsing.values import BadValue, Typed, date_text
from caravan.scenario.scenario import Scenario
from caravan.wording import argument, quoted

Vary = Mapping[str, Iterable[Any] | str] | Iterable[tuple[str, Iterable[Any] | str]]
Axes = dict[str, list[Any]]
_RANGE = re.compile(r"\s*(-?[\d.]+(?:e\d+)?)\s*:\s*(-?[\d.]+(?:e\d+)?)\s*(?::\s*(-?[\d.]+)\s*)?")
_DATE_RANGE = re.compile(r"([^:]+):([^:]+)(?::\s*(\d+)\s*)?")
_CHOICE = re.compile(r"""(?:\[[^\[\]]*\]|\{[^{}]*\}|"[^"]*"|[^,])+""")


def spelled(value: Any) -> str:
    """As it would be typed after `--set KEY=`."""
    value = shown_value(value)
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}={json.dumps(each)}" for key, each in value.items()) + "}"
    return "none" if value is None else value if isinstance(value, str) else json.dumps(value)


def too_many(what: str) -> CaravanError:
    return CaravanError(f"{what} is over the limit of {limits.PLANS:,} plans. Take bigger steps.")


def _steps(where: str, start: str, end: str, step: str | None) -> list[Any]:
    try:
        first, last = Decimal(start), Decimal(end)
        stride = Decimal(step) if step else Decimal(1).copy_sign(last - first)
        count = (last - first) / stride
        huge = max(abs(first), abs(last)) > 10**30
    except ArithmeticError:
        count, huge = Decimal(-1), "e" in start + end
    if huge:
        raise CaravanError(f"{where}: its ends are enormous. Write smaller numbers.")
    if count < 0:
        raise CaravanError(f"{where}: its step never leads to its end. Write from:to:step.")
    if count >= limits.PLANS:
        raise too_many(f"{where}: that range")
    points = dict.fromkeys([*(first + stride * n for n in range(int(count) + 1)), last])
    return [Typed(f"{point.normalize():f}") for point in points]


class VariedDate(Typed):
    """With its place among the others, for a plot or an aim."""

    number: int


def magnitude(value: Any) -> float | None:
    """Of a varied number or date."""
    if isinstance(value, VariedDate):
        return value.number
    return shown if type(shown := shown_value(value)) in (int, float) else None


def _dates(key: str, written: Iterable[Any] | str, dates: Dates) -> list[Any]:
    """A list, or a range such as `Mar 1:Jul 1:14`. One that cannot be read is refused later."""
    read = dates.as_start if key == "start" else dates.read
    where, calendar = f"{argument('vary')} {key}", dates.calendar
    if isinstance(written, str) and (ends := _DATE_RANGE.fullmatch(written)):
        try:
            first, last = read(ends[1]), read(ends[2])
        except BadValue as problem:
            raise CaravanError(f"{where}: {problem}") from None
        calendar = Dates.of(calendar, ends[1], calendar.name(dates.anchor)).calendar
        last += sum(month.days for month in calendar.months) if last < first else 0
        numbers = map(int, _steps(where, str(first), str(last), ends[3]))
        own_year = calendar.parts(first)[0] != calendar.parts(dates.anchor)[0]
        written = [calendar.name(number, with_year=own_year) for number in numbers]
    choices = []
    for value in _choices(key, written):
        with suppress(BadValue):
            number, value = read(date_text(value)), VariedDate(date_text(value))
            value.number = number
        choices.append(value)
    return choices


def _choices(key: str, written: Iterable[Any] | str) -> list[Any]:
    where = f"{argument('vary')} {key}"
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


def read_axes(vary: Vary, scenario: Scenario | None = None) -> Axes:
    """Dates are in the calendar of `scenario`."""
    axes: Axes = {}
    try:
        pairs = [
            (key, values) for key, values in (vary.items() if isinstance(vary, Mapping) else vary)
        ]
    except (TypeError, ValueError):
        remedy = (
            'Give a dict such as {"group.guards": [0, 4]}, or a data frame with a plan in each row.'
        )
        raise CaravanError(f"{argument('vary')}: cannot be {quoted(vary)}. {remedy}") from None
    for written, values in pairs:
        ((key, _),) = flatten({written: 0}, argument("vary"))
        table, _, name = dotted(key).rpartition(".")
        for other in axes:
            if other.rpartition(".")[0] == table and are_rivals(name, other.rpartition(".")[2]):
                raise CaravanError(
                    f"{argument('vary')} {dotted(key)}: {other} is varied too. Keep one."
                )
        if key == ("seed",):
            raise CaravanError(
                f"{argument('vary')} seed: all plans meet the same luck. Use {argument('seed')}."
            )
        if scenario and key in (("start",), ("deadline",)):
            axes[dotted(key)] = _dates(dotted(key), values, scenario.dates)
        else:
            axes[dotted(key)] = _choices(dotted(key), values)
    return axes


def read_rows(vary: Any) -> list[tuple[str, dict[str, Any]]] | None:
    """A data frame, or a list of dicts, has a plan in each row; a `plan` column names them."""
    if hasattr(vary, "columns") and hasattr(vary, "to_dict"):
        vary = vary.astype(object).where(vary.notna(), None).to_dict("records")
        vary = [{key: value for key, value in row.items() if value is not None} for row in vary]
    if not (
        isinstance(vary, list | tuple) and vary and all(isinstance(row, Mapping) for row in vary)
    ):
        return None
    rows = []
    for row in vary:
        keys = read_axes({key: [value] for key, value in row.items() if key != "plan"})
        rows.append((str(row.get("plan", "")), {key: value for key, (value,) in keys.items()}))
    return rows
