"""Encounter rows that give a die's range (`01-15`, `99-00`) in place of a weight."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import product
from typing import Any

from caravan.scenario.parsing.reader import Key, Reader
from caravan.wording import fold, quoted

_DIE = r"(?:[1-4]\s?)?d(?:\d{1,4}|%)"
ROLLED = re.compile(
    rf"(?<![a-z\d]){_DIE}(?:\s*\+\s*{_DIE}){{0,3}}(?:\s*[+-]\s*\d{{1,3}})?(?![a-z\d])",
    re.I | re.ASCII,
)
_RANGE = re.compile(
    r"(\d{1,4})(?:\s*(?:[-\u2010-\u2015\u2212]+|to|\.\.)\s*(\d{1,4})|(\+))?[%.]?", re.ASCII
)
_DIGIT_DICE = ("44", "66", "88", "666")  # a die for each digit
_MOST_SUMMED = 100  # sides, of a die that is added to another

Rows = list[tuple[Key, dict[str, Any]]]
Die = Counter[int]  # the ways to roll each total


def _parts(cell: object) -> list[re.Match[str]] | None:
    """A cell may list ranges, as in `1, 4-5`."""
    found = [_RANGE.fullmatch(part.strip()) for part in quoted(cell).strip("\"' ").split(",")]
    return [part for part in found if part] if all(found) else None


def is_range(cell: object) -> bool:
    return _parts(cell) is not None


def _faces(cell: object, highest: int) -> list[int] | None:
    """A d10 shows 10 as 0, and percentile dice 100 as 00, which a spreadsheet saves as 0."""
    faces: list[int] = []
    for part in _parts(cell) or ():
        top = part[2] or part[1]
        high = (
            max(highest, int(top))
            if part[3]
            else int(top) or 10 ** max(len(top), len(str(highest - 1)))
        )
        low = int(part[1]) if part[2] or part[3] else high
        if low > high:
            return None
        faces += range(low, high + 1)
    return faces or None


def _highest(cells: Iterable[object]) -> int:
    return max(map(int, re.findall(r"[0-9]{1,4}", " ".join(map(quoted, cells)))), default=0)


def tiles(cells: Sequence[str]) -> bool:
    """Whether these are ranges that could be those of one roll: in none is a face repeated."""
    faces = [_faces(cell, _highest(cells)) for cell in cells]
    every = [face for each in faces for face in each or ()]
    near_enough = bool(every) and (len(every) > 0.6 * max(every)) and min(every) <= 11
    return all(faces) and near_enough and len(set(every)) == len(every)


def ways_of(written: str) -> Die | None:
    """For `d20`, `2d6`, `d8+d12`, `d%` or `d66`."""
    ways = Counter([0])
    terms = re.findall(r"([+-]?)(\d*)(?:d(\d+|%))?", "".join(written.lower().split()))
    dice = [(int(count or 1), sides.replace("%", "100")) for _, count, sides in terms if sides]
    if dice[0][0] == len(dice) == 1 and (digits := dice[0][1]) in _DIGIT_DICE:
        faces = product(*(range(1, int(digit) + 1) for digit in digits))
        return Counter(int("".join(map(str, each))) for each in faces)
    for count, sides in dice:
        if not int(sides) or (int(sides) > _MOST_SUMMED and count * len(dice) > 1):
            return None
        for _ in range(count):
            before, ways = ways, Counter()
            for (total, times), face in product(before.items(), range(1, int(sides) + 1)):
                ways[total + face] += times
    bonus = sum(int(sign + count) for sign, count, sides in terms if count and not sides)
    return Counter({total + bonus: times for total, times in ways.items()})


def _die_for(faces: set[int], heading: str, about: str) -> tuple[str, Die | None]:
    """The heading's; or else the one that the words above the table name, if its rows fit that."""
    if (found := ROLLED.search(heading)) and (ways := ways_of(found[0])):
        if len(ways) < len(faces) == max(ways):  # a d66 that is numbered straight through
            ways = Counter(faces)
        return re.sub(r"^d", "1d", found[0].lower()), ways
    named = {each: ways_of(each) for each in [*ROLLED.findall(about), "d66"]}
    fit = [
        (name, ways)
        for name, ways in named.items()
        if ways and (min(ways), max(ways)) == (min(faces), max(faces))
    ]
    return fit[0] if fit and all(ways == fit[0][1] for _, ways in fit) else ("", None)


def _spelled(faces: list[int]) -> str:
    """The first run of them."""
    last = next((face for n, face in enumerate(faces) if faces[n + 1 : n + 2] != [face + 1]), 0)
    return str(last) if last == faces[0] else f"{faces[0]}-{last}"


def _faults(spans: dict[int, list[int]], name: str, die: Die | None) -> list[tuple[int, str]]:
    """Each gap and overlap, with the row at which it shows."""
    every = [face for faces in spans.values() for face in faces]
    shift = -1 if die and min(every) == 0 < min(die) else 0  # a die that is read from 0
    possible = (
        {face + shift for face in die} if die else set(range(min(min(every), 1), max(every) + 1))
    )
    faults, seen = [], set[int]()
    for row, faces in sorted(spans.items(), key=lambda each: min(each[1])):
        if not {faces[0], faces[-1]} <= possible:
            faults.append(
                (row, f"{name} rolls only {min(possible)} to {max(possible)}. Keep within that.")
            )
        elif both := sorted(seen & possible & set(faces)):
            faults.append(
                (row, f"an overlap: another row also has {_spelled(both)}. Narrow a range.")
            )
        seen.update(faces)
    if gap := sorted(possible - seen):
        after = (
            row
            for row, faces in sorted(spans.items(), key=lambda each: min(each[1]))
            if min(faces) > gap[0]
        )
        hint = " If the roll is 2d6, head the column so." if gap[0] == 1 and not die else ""
        faults.append(
            (next(after, max(spans)), f"a gap: no row has {_spelled(gap)}. Widen a range.{hint}")
        )
    return faults


def _apart(row: dict[str, Any]) -> tuple[str, ...]:
    return tuple(fold(str(row.get(key, ""))) for key in ("terrain", "region", "time", "in_table"))


def weigh_ranges(reader: Reader, rows: Rows, heading: str, about: str) -> None:
    """Gives one table's rows weights for their ranges.

    Each terrain, region or time may have its own.
    """
    dashed = any(
        isinstance(w := row.get("weight"), str) and any(p[2] for p in _parts(w) or ())
        for _, row in rows
    )
    column = "roll" if any("roll" in row for _, row in rows) else "weight"
    if column == "weight" and not dashed:
        return
    written = [row.pop(column, "") for _, row in rows]
    headed = (found := ROLLED.search(heading)) and ways_of(found[0])
    highest = max(headed) if headed else _highest(written)
    spans = {}
    for index, ((key, row), cell) in enumerate(zip(rows, written, strict=True)):
        if not (faces := _faces(cell, highest)):
            remedy = "If a spreadsheet made it a date, format the column as text."
            reader.complain(
                (*key, column), f'must be a range such as "01-15", not {quoted(cell)}. {remedy}'
            )
        elif "weight" in row:
            reader.complain((*key, column), "cannot stand beside weight. Keep one of them.")
        else:
            spans[index] = faces
    if len(spans) < len(rows):
        return
    name, die = _die_for({face for faces in spans.values() for face in faces}, heading, about)
    if faults := _faults(spans, name, die):
        tables: dict[tuple[str, ...], dict[int, list[int]]] = defaultdict(dict)
        for index, faces in spans.items():
            tables[_apart(rows[index][1])][index] = faces
        lowest = min(map(min, spans.values()))
        if sum(min(faces) <= lowest for faces in spans.values()) == len(tables):
            faults = [fault for table in tables.values() for fault in _faults(table, name, die)]
    for index, fault in faults:
        reader.complain((*rows[index][0], column), fault)
    uneven = die and (len(set(die.values())) > 1 or len(die) <= max(die) - min(die))
    for index, faces in spans.items():
        rows[index][1]["weight"] = (
            sum(die[face] for face in faces) if die and uneven else len(faces)
        )
