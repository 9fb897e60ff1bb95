"""Two bounds on `date`, with no year, are a span that comes round each year, such as a winter."""

import ast
from collections.abc import Sequence

from attrs import frozen

from caravan.scenario.parsing.dates import Dates, parse_date

_DayOfYear = tuple[int, int]  # its month and its day


@frozen
class _Bound:
    day: _DayOfYear
    opens: bool
    included: bool


@frozen
class Span:
    reading: ast.Name
    days: Sequence[bool]  # for each day of the calendar's cycle, from day 1: whether it is within


def _bound(node: ast.expr | Span, dates: Dates) -> _Bound | None:
    match node:
        case ast.Compare(ast.Name("date"), [sign], [ast.Constant(str() as text)]):
            opening: tuple[type, ...] = (ast.Gt, ast.GtE)
        case ast.Compare(ast.Constant(str() as text), [sign], [ast.Name("date")]):
            opening = (ast.Lt, ast.LtE)
        case _:
            return None
    dates.read(text)  # which refuses a day that there is not
    date = parse_date(dates.calendar, text)
    if date.year is not None or not isinstance(sign, ast.Lt | ast.LtE | ast.Gt | ast.GtE):
        return None
    included = isinstance(sign, ast.LtE | ast.GtE)
    return _Bound((date.month, date.day), isinstance(sign, opening), included)


def _is_within(day: _DayOfYear, first: _Bound, last: _Bound) -> bool:
    begun = day > first.day or (day == first.day and first.included)
    unended = day < last.day or (day == last.day and last.included)
    return (begun or unended) if first.day > last.day else (begun and unended)


def with_spans(parts: Sequence[ast.expr], dates: Dates) -> list[ast.expr | Span]:
    """The parts of an `and` or an `or`, with each pair of opposite bounds made into one."""
    joined: list[ast.expr | Span] = []
    waiting: _Bound | None = None
    at = 0  # where the bound that waits stands
    for part in parts:
        bound = _bound(part, dates)
        if bound and waiting and bound.opens != waiting.opens:
            first, last = (bound, waiting) if bound.opens else (waiting, bound)
            days = [_is_within(day, first, last) for day in dates.calendar.cycle(dates.first)]
            name = next(each for each in ast.walk(part) if isinstance(each, ast.Name))
            joined[at], waiting = Span(name, days), None
            continue
        if bound:
            waiting, at = bound, len(joined)
        joined.append(part)
    return joined
