"""Legs and encounters from a spreadsheet, as the rows that a scenario file would have."""

from pathlib import Path
from typing import Any

from caravan import limits
from caravan.scenario import schema
from caravan.scenario.keys import spellings
from caravan.scenario.sheet import Layout, read_sheet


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
        bystanders=frozenset({"day", "no", "date", "total"}),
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


def read_rows(path: Path, section: str) -> dict[int, dict[str, Any]]:
    """Each row under its number in the sheet."""
    rows, headings = read_sheet(path, _LAYOUTS[section])
    heading = headings.get("roll", "")
    die = {"die": heading} if heading in _DICE.split() else {}
    return {row.number: {**row.cells, **die} for row in rows}
