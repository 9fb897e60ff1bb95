"""Encounter tables from a file, as `[[encounters]]`. Where each applies is settled later.

Only then are the scenario's terrains and regions known: see `caravan.scenario.encounters`.
"""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from attrs import frozen

from caravan import limits
from caravan.rules.amounts import Between
from caravan.scenario import schema
from caravan.scenario.parsing.keys import spellings
from caravan.scenario.parsing.values import Typed, real
from caravan.scenario.sheets.die_ranges import ROLLED, is_range, tiles
from caravan.scenario.sheets.sheet import (
    Layout,
    Sheet,
    by_heading,
    columns_of,
    find_sheet,
    fitting,
    no_header,
    plain_heading,
    rows_of,
    unread_columns,
)
from caravan.scenario.sheets.sources import Source
from caravan.scenario.sheets.table import Table, Unread
from caravan.wording import fold, quoted

_LOOSE_KEYS = ("time", "region", "reaction", "sight", "afloat", "table", "in_table")
# How often the old bestiaries say that each is met.
_FREQUENCIES = {"common": "65", "uncommon": "20", "rare": "11", "very_rare": "4"}
_SHARE = re.compile(r"(\d{1,6})[ -]in[ -]([1-9]\d{0,5})", re.IGNORECASE | re.ASCII)
_ROLLS = {"roll", "range", "die_roll", "dice_roll", "die", "dice", "%"}
_ODDS = re.compile(r"%$|^[\d -]{1,9}(?:in|to|/)[ -]?\d+$", re.IGNORECASE)
_ROLL_OR_NOT = {"", "no", "num", "result", "chance", "number"}  # a roll, if its cells cover a die
_CREATURE_WORDS = r"(?:^|_)(?:encounter|creature|monster)s?(?:_|$)"
# Columns whose dice or ranges say nothing of the odds.
_FIGURES = (
    "hd hit_dice hp hit_points damage dmg attack attacks treasure "
    "level levels cr xp ac page pages distance"
)


def _in_figures(weight: str) -> Typed:
    """`rare` and `1 in 20` as weights."""
    if share := _SHARE.fullmatch(weight):
        return Typed(f"{100 * int(share[1]) / int(share[2]):.6f}")
    return Typed(_FREQUENCIES.get(fold(weight), weight))


def _weight(cell: Typed) -> object:
    return is_range(cell) or real(Between(0, 10**6), _in_figures(cell))


_LAYOUT = Layout(
    {key: key for key in spellings(schema.Encounter) if key not in _LOOSE_KEYS}
    | by_heading(
        name="encounter creature monster", notes="note", number="number_appearing no_appearing"
    ),
    {key: key for key in _LOOSE_KEYS}
    | by_heading(
        name="encounters creatures monsters result results event entry outcome",
        weight="chance chance_% frequency freq probability odds likelihood rarity",
        terrain="habitat habitats environment biome terrains",
        number="no num qty quantity count amount appearing na no_app no_enc group_size",
        time="when time_of_day day_night active",
        reaction="attitude disposition",
    ),
    needed='"name"',
    most_rows=limits.ENCOUNTERS,
    numbers=frozenset({"weight", "might", "speed", "speed_km", "number"}),
    fits=fitting(schema.Encounter, (*_LOOSE_KEYS, "number")) | {"weight": _weight},
    bystanders=frozenset([*_FIGURES.split(), "night"]),
)


@frozen(eq=False)
class Origin:
    """The table that a row is from."""

    source: Source
    table: Table
    column: str  # its heading, if the file's table holds one of these in each column
    die: str  # the words in which its die is named, if it has a column of rolls
    sure: bool  # whether its header says that it holds encounters
    of_ranges: bool = False  # whether `column` is one of ranges, which must name a place or a time

    @property
    def titles(self) -> tuple[str, ...]:
        return (*self.table.titles, *filter(None, [self.column]))


ORIGIN = "sheet"  # the key under which a row holds its `Origin`
Rows = list[tuple[str, dict[str, Any]]]


def _is_roll_heading(cell: str) -> bool:
    """Such as `Roll`, `d8 + d12` or `Die roll (2d6)`, but not `Forest (d20)`."""
    rest = plain_heading(ROLLED.sub(" ", cell[:100]))
    return rest in _ROLLS or (rest in ("", "result", "%_roll") and bool(ROLLED.search(cell[:100])))


def _score(cells: list[str]) -> int:
    return _LAYOUT.score(cells) + 2 * any(map(_is_roll_heading, cells[:200]))


def _roll_columns(sheet: Sheet) -> list[int]:
    headed = [n for n, cell in enumerate(sheet.header) if _is_roll_heading(cell)]
    if headed:
        return headed
    unsure = (n for n, cell in enumerate(sheet.header) if plain_heading(cell) in _ROLL_OR_NOT)
    ranged = (n for n in unsure if plain_heading(sheet.header[n]) != "number" or n == 0)
    counted = [str(row) for row in range(1, len(sheet.lines) + 1)]
    # A column that only counts the rows is no roll if they have weights of their own.
    weighed = any(_LAYOUT.key_of(cell) == "weight" for cell in sheet.header)
    return [
        n for n in ranged if tiles(sheet.column(n)) and not (weighed and sheet.column(n) == counted)
    ][:1]


def _looks_like_odds(cells: list[str]) -> bool:
    telling = [
        c
        for c in cells
        if ROLLED.fullmatch(c) or _ODDS.search(c) or (is_range(c) and not c.isdecimal())
    ]
    return bool(telling) and all(cell in telling or cell.isdecimal() for cell in cells)


def _rows(sheet: Sheet, columns: dict[int, str], origin: Origin, needs: str = "") -> Rows:
    rows = []
    for row in rows_of(sheet, columns, _LAYOUT):
        cells: dict[str, Any] = dict(row.cells)
        if "roll" in cells and not cells.keys() & {"name", "table"}:
            cells["name"] = Typed("nothing")
        if "weight" in cells:
            cells["weight"] = _in_figures(cells["weight"])
        if not needs or needs in cells:
            rows.append((sheet.table.where(row.number), cells | {ORIGIN: origin}))
    return rows


def _side_by_side(sheet: Sheet, rolls: list[int]) -> Iterator[Sheet]:
    """A long table that is printed in two halves, each with its own column of rolls."""
    width = rolls[1] - rolls[0]
    if all(sheet.header[at : at + width] == sheet.header[:width] for at in rolls):
        lines = [(n, cells[at : at + width]) for at in rolls for n, cells in sheet.lines]
        yield Sheet(sheet.table, sheet.header_at, sheet.header[:width], lines)


def _read_table(source: Source, sheet: Sheet, unread: Unread) -> Rows:
    rolls = _roll_columns(sheet)
    if len(rolls) > 1:
        for whole in _side_by_side(sheet, rolls):
            return _read_table(source, whole, unread)
        raise sheet.refusal(
            f"{quoted(sheet.header[rolls[1]])} is a second column of rolls. Keep one."
        )
    columns = columns_of(sheet, _LAYOUT, rolls) | dict.fromkeys(rolls, "roll")
    die = sheet.header[rolls[0]] if rolls else ""
    others = [n for n in range(len(sheet.header)) if n not in columns and sheet.column(n)]
    others = [n for n in others if plain_heading(sheet.header[n]) not in _FIGURES.split()]
    odd = [n for n in others if _looks_like_odds(sheet.column(n))]
    if "name" not in columns.values():
        named = [n for n in others if re.search(_CREATURE_WORDS, plain_heading(sheet.header[n]))]
        words = named or [n for n in others if n not in odd and rolls]
        unread.columns += unread_columns(sheet, [*columns, *words])
        return [
            row
            for n in words
            for row in _rows(
                sheet,
                columns | {n: "name"},
                Origin(source, sheet.table, sheet.header[n], die, sure=bool(named)),
            )
        ]
    sure = any(
        _LAYOUT.headings.get(plain_heading(cell)) == "name"
        or re.search(_CREATURE_WORDS, plain_heading(cell))
        for cell in sheet.header
    )
    ranged = [n for n in others if tiles(sheet.column(n))] if odd and not rolls else []
    for index in (n for n in odd if n not in ranged):
        remedy = 'Head it "roll", "weight" or "number", or remove it.'
        raise sheet.refusal(
            f"the unknown column {quoted(sheet.header[index])} looks "
            f"as if it changes the odds. {remedy}"
        )
    unread.columns += unread_columns(sheet, [*columns, *ranged])
    if not ranged:
        return _rows(sheet, columns, Origin(source, sheet.table, "", die, sure))
    origins = {
        n: Origin(source, sheet.table, sheet.header[n], sheet.header[n], sure=sure, of_ranges=True)
        for n in ranged
    }
    return [
        row
        for n, each in origins.items()
        for row in _rows(sheet, columns | {n: "roll"}, each, "roll")
    ]


def read_encounters(named: Path) -> tuple[Rows, Unread]:
    """Each row of each table that may hold encounters, with where it stands in the file."""
    source = Source.of(named)
    tables, unread = source.tables(_score), Unread(source.path)
    tabled = {table.titles for table in tables if not table.is_list}
    if tabled:  # a list under a table's heading, or under none, is prose
        tables = [each for each in tables if not (each.is_list and each.titles in (*tabled, ()))]
    rows: Rows = []
    for table in tables:
        sheet = find_sheet(table, _LAYOUT, _score)
        found = _read_table(source, sheet, unread) if sheet else []
        if sheet and len(tables) == 1 and not found:
            raise sheet.refusal('the header needs "name", with at least one row below it.')
        if table.lines and not found:
            unread.remarks.append(
                f"not a table of encounters, so not read: "
                f"{table.titles[-1] if table.titles else f'{table.unit} {table.lines[0][0]}'}."
            )
        rows += found
    if not rows:
        raise no_header(source, _LAYOUT)
    unread.columns = list(dict.fromkeys(unread.columns))
    return rows, unread
