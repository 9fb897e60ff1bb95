"""An itinerary from a sheet, as the `[[legs]]` that a scenario file would have."""

import math
import re
from pathlib import Path
from typing import Any

from caravan import limits
from caravan.errors import ScenarioError
from caravan.rules.amounts import Between
from caravan.scenario import schema
from caravan.scenario.parsing.catalogue import bundled
from caravan.scenario.parsing.keys import spellings
from caravan.scenario.parsing.legs import BOAT_KEYS
from caravan.scenario.parsing.names import MIX, find
from caravan.scenario.parsing.values import TRUTHS, BadValue, Typed, real, truth
from caravan.scenario.sheets.sheet import (
    Layout,
    Sheet,
    by_heading,
    fitting,
    plain_heading,
    read_only_sheet,
    rows_of,
)
from caravan.scenario.sheets.sources import Source
from caravan.scenario.sheets.table import Row, Unread
from caravan.wording import fold

_LENGTHS = ("miles", "km", "days")
_WAYS = ("road", "river", "guide")
_LOOSE_KEYS = ("market", "food_price", "ration", "region", "climate", "by", *BOAT_KEYS)
_ON_LAND = ("foot", "on_foot", "land", "road", "wagon", "cart", "horse")
_RISING_ROWS, _RISING_TIMES = 5, 3  # so many rows that rise so far look like running totals
_STATISTIC = re.compile(
    r"(?:average|avg|mean|median|longest|shortest|m(?:ax|in)imum)"
    r"(?: (?:per|a|daily|day|leg|stage|miles|km|distance))*[.:]?",
    re.IGNORECASE,
)
_TOTALS = (
    "total_{0} {0}_total cumulative_{0} cum_{0} running_{0} {0}_from_start "
    "{0}_so_far total_distance_{0} cumulative_distance_{0}"
)

_LAYOUT = Layout(
    {key: key for key in spellings(schema.Leg) if key not in _LOOSE_KEYS}
    | by_heading(
        to="destination",
        halt_days="rest_days",
        notes="note",
        miles="mi mile distance_mi distance_miles distance_in_miles leg_miles",
        km="kms kilometres kilometers distance_km distance_in_km leg_km",
        forced_percent="forced_%",
        extra_time_percent="extra_time_%",
        water_chance="water_chance_%",
    ),
    {key: key for key in (*_LOOSE_KEYS, *_WAYS)}
    | by_heading(
        to="end end_location end_point finish place stop camp location waypoint landmark",
        total_miles=_TOTALS.format("miles") + " " + _TOTALS.format("mi") + " milepost mile_marker",
        total_km=_TOTALS.format("km"),
    ),
    needed='"miles", "km" or "days" (on a map, "to")',
    most_rows=limits.LEGS,
    numbers=frozenset([*spellings(schema.Leg), "total_miles", "total_km"])
    - {"to", "notes", "terrain", "follow", "region", "climate", "by"},
    fits=fitting(schema.Leg, _LOOSE_KEYS) | dict.fromkeys(_WAYS, truth),
    bystanders=frozenset({"day", "no", "date", "total", "water", "check", "distance", "mile"}),
)


def _length(row: Row, key: str) -> float | None:
    """None for what is no number, which is refused later with its place."""
    try:
        return real(Between(0, 10**9), row.cells.get(key))
    except BadValue:
        return None


def _has_words(row: Row) -> bool:
    return any(re.match(r"[^\W\d]", cell) for cell in row.whole)


def _ends_with_a_sum(rows: list[Row]) -> bool:
    """A last row that has no place of its own, and the length of all the others together."""
    *legs, last = rows
    if all("to" in leg.cells for leg in legs):
        nameless = bool(re.match(r"$|sum$|total|in all", last.cells.get("to", "").lower()))
    else:
        nameless = all(map(_has_words, legs)) and not _has_words(last)
    key = next((key for key in _LENGTHS if key in last.cells), "")
    *parts, whole = (_length(row, key) or 0 for row in rows)
    return (
        nameless and len(legs) > 1 and whole > 0 and math.isclose(sum(parts), whole, rel_tol=0.001)
    )


def _undo_totals(sheet: Sheet, rows: list[Row], unit: str) -> None:
    before = 0.0
    for row in rows:
        total = _length(row, f"total_{unit}")
        if total is None or total < before:
            problem = f"must be a number that is no less than the last, {before:g}"
            raise ScenarioError(f"{sheet.table.where(row.number)}, column total_{unit}: {problem}.")
        row.cells[unit], before = Typed(f"{total - before:.12g}"), total


def _refuse_running_totals(sheet: Sheet, rows: list[Row], unit: str) -> None:
    """A day of rest repeats the total, or leaves it out."""
    first, *later = (_length(row, unit) or 0 for row in rows)
    lengths = [first, *filter(None, later)]
    rising = len(set(lengths)) >= _RISING_ROWS and lengths == sorted(lengths)
    if rising and lengths[-1] >= _RISING_TIMES * lengths[0]:
        raise sheet.refusal(
            f"the {unit} only ever rise, so they may be running totals. Head the column "
            f'"total_{unit}" if they are, or "leg_{unit}" if each is one leg.'
        )


def _with_ways(cells: dict[str, Any]) -> dict[str, Any]:
    """A road or a river may have a column of its own, or stand among the terrain's words."""
    if fold(cells.get("by", "")) in _ON_LAND:
        del cells["by"]
    follow = [way for way in _WAYS if TRUTHS.get(fold(cells.pop(way, "no")))]
    lands = MIX.split(cells.get("terrain", ""))
    ways = [land for land in lands if fold(land) in ("road", "trail", "river")]
    if ways and len(ways) < len(lands):
        cells["terrain"] = Typed("/".join(land for land in lands if land not in ways))
        follow += ways
    if follow:
        cells["follow"] = Typed(",".join(filter(None, [cells.get("follow"), *follow])))
    return cells


def _stay(leg: dict[str, Any], row: Row) -> None:
    """A row of no length is a halt where the last one ended: for a day, unless it says."""
    days = (_length(row, "halt_days") or 1) + (_length(Row(0, leg, []), "halt_days") or 0)
    leg |= {key: cell for key, cell in row.cells.items() if key in ("town", "well", "restock")}
    leg["halt_days"] = Typed(f"{days:g}")


def _leave_out_strangers(sheet: Sheet, columns: dict[int, str], unread: Unread) -> None:
    """A column headed `By` or `Climate` is of something else if it names no boat, or no climate."""
    kinds = {"by": bundled()["boats"], "climate": bundled()["climate"]}
    named = (
        key
        for n, key in columns.items()
        if any(find(c, kinds.get(key, ())) for c in sheet.column(n))
    )
    strange = kinds.keys() - set(named)
    for index, key in list(columns.items()):
        if key in strange or (key in BOAT_KEYS and "by" in strange):
            unread.columns.append(sheet.header[index])
            del columns[index]


def read_legs(named: Path) -> tuple[list[tuple[str, dict[str, Any]]], Unread]:
    """Each leg, with where it stands in the file."""
    needs = {*_LENGTHS, "to", "total_miles", "total_km"}
    sheet, columns, unread = read_only_sheet(
        Source.of(named), _LAYOUT, lambda keys: bool(keys & needs)
    )
    _leave_out_strangers(sheet, columns, unread)
    rows = rows_of(sheet, columns, _LAYOUT)
    while rows[1:] and _STATISTIC.fullmatch(next(filter(None, rows[-1].whole))):
        rows.pop()
    if _ends_with_a_sum(rows):
        rows.pop()
    keys = {key: plain_heading(sheet.header[index]) for index, key in columns.items()}
    for unit in ("miles", "km"):
        if f"total_{unit}" in keys and not keys.keys() & {"miles", "km"}:
            _undo_totals(sheet, rows, unit)
            keys[unit] = f"leg_{unit}"
        elif f"total_{unit}" in keys:
            unread.columns += [
                sheet.header[n] for n, key in columns.items() if key == f"total_{unit}"
            ]
        elif keys.get(unit, f"leg_{unit}") != f"leg_{unit}":
            _refuse_running_totals(sheet, rows, unit)
    legs: list[tuple[str, dict[str, Any]]] = []
    for row in rows:
        if not any(_length(row, key) == 0 for key in _LENGTHS):
            cells = {key: cell for key, cell in row.cells.items() if not key.startswith("total_")}
            legs.append((sheet.table.where(row.number), _with_ways(cells)))
        elif legs:  # before any leg, it is the start
            _stay(legs[-1][1], row)
    return legs, unread
