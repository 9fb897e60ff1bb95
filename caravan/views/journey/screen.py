"""A journey told day by day in a terminal, for `run` and `replay` alike."""

import math
from collections.abc import Iterator

from caravan.logbook.log import Log
from caravan.units import Units
from caravan.views.journey import journal
from caravan.views.journey.journal import Day, Entry, Selection
from caravan.views.journey.phrases import GRAVE, ROUTINE
from caravan.views.lines import (
    BAD,
    BLANK,
    CAUTION,
    FAINT,
    GOOD,
    PLACE,
    STRONG,
    Line,
    spread_out,
    wrapped,
)
from caravan.wording import printable


def _cells(spell: list[Day], units: Units, dry: bool) -> list[str]:
    date = (spell[0].end or {}).get("date") or ""
    cells, end = [journal.numbers(spell), printable(date.partition(",")[0])[:14]], spell[-1].end
    if not end:
        return [*cells, "", "", "", "", "", ""]
    miles = units.length(sum(day.end["miles"] for day in spell if day.end))
    food = "" if end.get("food_days") is None else f"{math.floor(end['food_days'])}d"
    water = units.volume(round(end.get("water_left_gal") or 0)).replace(" ", "") if dry else ""
    to_go = f"{units.length(end['miles_to_go']):.0f}"
    return [*cells, f"{miles:.1f}", to_go, str(end["members"]), str(end["morale"]), food, water]


def title(log: Log, width: int) -> list[Line]:
    name = spread_out(log.scenario["name"], journal.luck_of(log), width, STRONG)
    off = wrapped(journal.rules_off(log), width, CAUTION) if journal.rules_off(log) else []
    return [*name, *wrapped(journal.opening_of(log), width), *off]


def rows_of_days(log: Log, selection: Selection, width: int) -> Iterator[Line]:
    units = journal.units_of(log)
    spells = journal.spells(journal.days(log, selection))
    fed = any(day.get("food_days") is not None for day in log.days)
    water = [day.get("water_left_gal") or 0 for day in log.days]
    dry = min(water, default=0) < max(water, default=0) / 2  # otherwise it is not worth a column
    head = [
        "Day",
        "Date" if any(day.get("date") for day in log.days) else "",
        units.length_name.capitalize(),
        "To go",
        "People",
        "Morale",
        "Food" if fed else "",
        "Water" if dry else "",
    ]
    rows = [_cells(spell, units, dry) for spell in spells]
    widths = [max(map(len, column)) for column in zip(head, *rows, strict=True)]

    def padded(cells: list[str]) -> str:
        return " ".join(cell.rjust(room) for cell, room in zip(cells, widths, strict=True) if room)

    yield Line(padded(head), FAINT) if rows else Line("Nothing of that kind on those days.")
    margin = " " * (len(padded(head)) + 2)
    for spell, cells in zip(spells, rows, strict=True):
        first, quiet = (
            padded(cells) + "  ",
            [Entry("", "Quiet.", ROUTINE)] * journal.is_quiet(spell[0]),
        )
        for entry in spell[0].entries + quiet:
            if entry.heading:
                yield from wrapped(entry.text, width, PLACE, "  ", "    ")
            else:
                style = BAD if entry.weight == GRAVE else ""
                yield from wrapped(entry.text, width, style, first, margin + "  ")
                first = margin


def ending(log: Log, width: int) -> list[Line]:
    verdict, tally = journal.ending(log)
    style = GOOD if verdict.startswith("ARRIVED") else STRONG
    return [BLANK, *wrapped(verdict, width, style), *(wrapped(tally, width) if tally else ())]


def tell(log: Log, selection: Selection, width: int) -> list[Line]:
    end = ending(log, width) if selection.reaches_end_of(log) else []
    return [BLANK, *rows_of_days(log, selection, width), *end]
