"""A journey told day by day in a terminal, for `run` and `replay` alike."""

import math
from collections.abc import Iterator

from caravan.logbook.log import Log
from caravan.units import Units
from caravan.views.journey import journal
from caravan.views.journey.journal import Day, Entry, Selection
from caravan.views.journey.phrases import GRAVE, HALTED, ROUTINE
from caravan.views.lines import BAD, BLANK, FAINT, GOOD, PLACE, STRONG, Line, spread_out, wrapped


def _told(day: Day) -> list[str]:
    return [entry.text for entry in day.entries if not entry.heading]


def _spells(days: Iterator[Day]) -> list[list[Day]]:
    """Quiet days running go on one row, and so do the days of a halt."""
    spells: list[list[Day]] = []
    for day in days:
        last = spells[-1][-1] if spells else None
        follows = last and day.end and day.number == last.number + 1 and _told(day) == _told(last)
        if follows and [entry.text for entry in day.entries] in ([], [HALTED]):
            spells[-1].append(day)
        else:
            spells.append([day])
    return spells


def _cells(spell: list[Day], units: Units, dry: bool) -> list[str]:
    first, last, end = spell[0].number, spell[-1].number, spell[-1].end
    cells = [str(first) if first == last else f"{first}-{last}"]
    if not end:
        return [*cells, "", "", "", "", "", ""]
    miles = units.length(sum(day.end["miles"] for day in spell if day.end))
    food = "" if end.get("food_days") is None else f"{math.floor(end['food_days'])}d"
    water = units.volume(round(end.get("water_left_gal") or 0)).replace(" ", "") if dry else ""
    to_go = f"{units.length(end['miles_to_go']):.0f}"
    return [*cells, f"{miles:.1f}", to_go, str(end["members"]), str(end["morale"]), food, water]


def title(log: Log, width: int) -> list[Line]:
    name = spread_out(log.scenario["name"], journal.luck_of(log), width, STRONG)
    return [*name, *wrapped(journal.opening_of(log), width)]


def tell(log: Log, selection: Selection, width: int) -> Iterator[Line]:
    units = journal.units_of(log)
    spells = _spells(journal.days(log, selection))
    fed = any(day.get("food_days") is not None for day in log.days)
    water = [day.get("water_left_gal") or 0 for day in log.days]
    dry = min(water, default=0) < max(water, default=0) / 2  # otherwise it is not worth a column
    head = [
        "Day",
        units.length_name.capitalize(),
        "To go",
        "People",
        "Morale",
        "Food" * fed,
        "Water" * dry,
    ]
    rows = [_cells(spell, units, dry) for spell in spells]
    widths = [max(map(len, column)) for column in zip(head, *rows, strict=True)]

    def padded(cells: list[str]) -> str:
        return " ".join(cell.rjust(room) for cell, room in zip(cells, widths, strict=True) if room)

    yield BLANK
    yield Line(padded(head), FAINT) if rows else Line("Nothing of that kind on those days.")
    margin = " " * (len(padded(head)) + 2)
    for spell, cells in zip(spells, rows, strict=True):
        first, quiet = padded(cells) + "  ", [Entry("", "Quiet.", ROUTINE)] * (not _told(spell[0]))
        for entry in spell[0].entries + quiet:
            if entry.heading:
                yield from wrapped(entry.text, width, PLACE, "  ", "    ")
            else:
                style = BAD if entry.weight == GRAVE else ""
                yield from wrapped(entry.text, width, style, first, margin + "  ")
                first = margin

    if selection.reaches_end_of(log):
        verdict, tally = journal.ending(log)
        yield BLANK
        yield from wrapped(verdict, width, GOOD if verdict.startswith("ARRIVED") else STRONG)
        yield from wrapped(tally, width) if tally else ()
