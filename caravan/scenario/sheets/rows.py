"""Legs and encounters from a spreadsheet, as the rows that a scenario file would have."""

import math
import re
from pathlib import Path
from typing import Any

from caravan import limits
from caravan.rules.amounts import Between
from caravan.scenario import schema
from caravan.scenario.parsing.keys import spellings
from caravan.scenario.parsing.values import BadValue, real
from caravan.scenario.sheets.sheet import Layout, Row, read_sheet


def _headings(table: type, **others: str) -> dict[str, str]:
    own = {key: key for key in spellings(table)}
    return own | {heading: key for key, words in others.items() for heading in words.split()}


_DICE = " ".join(
    f"{count}d{sides}"
    for count in ("", 1, 2, 3, 4)
    for sides in (4, 6, 8, 10, 12, 20, 30, 100, 1000, "%")
)
_LAYOUTS = {
    "legs": Layout(
        _headings(
            schema.Leg,
            to="destination",
            halt_days="rest_days",
            notes="note",
            miles="mi mile distance_mi distance_miles distance_in_miles",
            km="kms kilometres kilometers distance_km distance_in_km",
            forced_percent="forced_%",
            extra_time_percent="extra_time_%",
            water_chance="water_chance_%",
        ),
        numbers=frozenset(spellings(schema.Leg)) - {"to", "notes", "terrain", "follow"},
        needs=(frozenset({"miles", "km", "days", "to"}),),
        needed='"miles", "km" or "days" (on a map, "to")',
        most_rows=limits.LEGS,
        bystanders=frozenset({"day", "no", "date", "total", "water", "check", "distance"}),
    ),
    "encounters": Layout(
        _headings(
            schema.Encounter,
            name="encounter creature monster",
            notes="note",
            number="number_appearing no_appearing",
            roll=f"roll range die_roll dice_roll % {_DICE}",
        ),
        numbers=frozenset({"weight", "might", "speed", "speed_km", "number"}),
        needs=(frozenset({"name"}),),
        needed='"name"',
        most_rows=limits.ENCOUNTERS,
    ),
}
SECTIONS = tuple(_LAYOUTS)


def _ends_with_a_sum(rows: list[Row]) -> bool:
    """A last row that has no place of its own, and the length of all the others together."""
    *legs, last = (row.cells for row in rows)
    nameless = re.match(r"$|sum$|total|in all", last.get("to", "").lower())
    length = next((key for key in ("miles", "km", "days") if key in last), None)
    if not (nameless and length and len(legs) > 1 and all("to" in leg for leg in legs)):
        return False
    try:
        *parts, whole = (real(Between(0, 10**9), row.cells.get(length, 0)) for row in rows)
    except BadValue:
        return False
    return math.isclose(sum(parts), whole, rel_tol=0.001)


def read_rows(path: Path, section: str) -> tuple[dict[int, dict[str, Any]], list[str]]:
    """Each row under its number in the sheet, and the headings that are no keys."""
    sheet = read_sheet(path, _LAYOUTS[section])
    rows = sheet.rows
    if section == "legs" and _ends_with_a_sum(rows):
        rows.pop()
    heading = sheet.headings.get("roll", "")
    die = {"die": heading} if heading in _DICE.split() else {}
    return {row.number: {**row.cells, **die} for row in rows}, sheet.ignored
