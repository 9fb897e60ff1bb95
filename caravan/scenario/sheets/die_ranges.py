"""Encounter rows that give a die's range (`01-15`, `99-00`) in place of a weight."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from itertools import pairwise
from typing import Any

from attrs import frozen

from caravan.rules.amounts import Dice
from caravan.scenario.parsing.reader import Key, Reader
from caravan.wording import fold, quoted

_RANGE = re.compile(r"(\d{1,4})(?:\s*(?:[-\u2010-\u2015\u2212]+|to|\.\.)\s*(\d{1,4}))?", re.ASCII)
_MOST_DICE = 4  # summed in one table's roll

Rows = list[tuple[Key, Any]]


@frozen(order=True)
class _Span:
    low: int
    high: int
    row: int


def _face(digits: str, highest: int) -> int:
    """A d10 shows 10 as 0, and percentile dice 100 as 00, which a spreadsheet saves as 0."""
    return int(digits) or int(10 ** max(len(digits), len(str(highest))))


def _spelled(low: int, high: int) -> str:
    return str(low) if low == high else f"{low}-{high}"


def _ways(die: Dice) -> Counter[int]:
    ways = Counter([0])
    for _ in range(die.count):
        before, ways = ways, Counter()
        for total, count in before.items():
            for face in range(1, die.sides + 1):
                ways[total + face] += count
    return ways


def _faults(spans: list[_Span], die: Dice | None) -> list[tuple[int, str]]:
    """Each gap and overlap, with the row at which it shows."""
    spans = sorted(spans)
    first, last = spans[0], max(spans, key=lambda span: span.high)
    least = die.count if die and first.low > 0 else min(first.low, 1)
    most = least + die.count * (die.sides - 1) if die else last.high
    faults = []
    if first.low < least or last.high > most:
        row = first.row if first.low < least else last.row
        faults.append((row, f"{die} rolls only {least} to {most}. Keep within that."))
    ends = (_Span(least - 1, least - 1, first.row), _Span(most + 1, most + 1, last.row))
    reached = least - 1
    for before, span in pairwise([ends[0], *spans, ends[1]]):
        reached = max(reached, before.high)
        if span.low > reached + 1:
            hint = " If the roll is 2d6, head the column so." if reached == 0 and not die else ""
            gap = _spelled(reached + 1, span.low - 1)
            faults.append((span.row, f"a gap: no row has {gap}. Widen a range.{hint}"))
        elif span.low <= reached and not (span is ends[1] or before is ends[0]):
            both = _spelled(span.low, min(reached, span.high))
            faults.append((span.row, f"an overlap: another row also has {both}. Narrow a range."))
    return faults


def _read_die(reader: Reader, key: Key, raw: object) -> Dice | None:
    die = None if raw is None else reader.value(Dice, raw, (*key, "die"))
    if isinstance(die, Dice) and not 1 <= die.count <= _MOST_DICE:
        reader.complain((*key, "die"), f"must be from 1 to {_MOST_DICE} dice.")
        return None
    return Dice(die.count, die.sides) if isinstance(die, Dice) else None


def weigh_ranges(reader: Reader, rows: Rows) -> Rows:
    """The same rows, with weights for ranges. Each terrain may have a table of its own."""
    if not all(isinstance(row, Mapping) for _, row in rows):
        return rows
    tables = [dict(reader.entries(row, key)) for key, row in rows]
    dashed = any(
        isinstance(weight := row.get("weight"), str) and (m := _RANGE.fullmatch(weight)) and m[2]
        for row in tables
    )
    column = "roll" if any("roll" in row for row in tables) else "weight"
    if column == "weight" and not dashed:
        return rows

    spans = []
    faces_written = re.findall(r"[0-9]{1,4}", " ".join(quoted(row.get(column)) for row in tables))
    highest = max(map(int, faces_written), default=0)
    die = _read_die(reader, rows[0][0], tables[0].get("die"))
    for index, row in enumerate(tables):
        key, written = (*rows[index][0], column), row.pop(column, "")
        row.pop("die", None)
        parts = _RANGE.fullmatch(quoted(written).strip('" '))
        if parts:
            high = _face(parts[2] or parts[1], highest)
            spans.append(_Span(int(parts[1]) if parts[2] else high, high, index))
        if not parts or spans[-1].low > spans[-1].high:
            remedy = "If a spreadsheet made it a date, format the column as text."
            reader.complain(
                key, f'must be a range such as "01-15", not {quoted(written)}. {remedy}'
            )
            spans = spans[:-1] if parts else spans
        elif "weight" in row:
            reader.complain(key, "cannot stand beside weight. Keep one of them.")

    if len(spans) == len(tables) and (faults := _faults(spans, die)):
        by_land = defaultdict(list)
        for span in spans:
            by_land[fold(str(tables[span.row].get("terrain", "")))].append(span)
        if sum(span.low <= min(spans).low for span in spans) == len(by_land):
            faults = [fault for land in by_land.values() for fault in _faults(land, die)]
        for index, fault in faults:
            reader.complain((*rows[index][0], column), fault)

    ways = _ways(die) if die and die.count > 1 else None
    for span in spans:
        faces = range(span.low, span.high + 1)
        tables[span.row]["weight"] = sum(ways[face] for face in faces) if ways else len(faces)
    return [(key, table) for (key, _), table in zip(rows, tables, strict=True)]
