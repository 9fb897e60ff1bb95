"""One reader for legs, encounters and hexes, as spreadsheets save them."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import islice
from pathlib import Path

from attrs import frozen

from caravan import limits
from caravan.errors import ScenarioError
from caravan.files import read_text
from caravan.scenario.parsing.values import Typed
from caravan.wording import fold, nearest, quoted

_SEPARATORS = ";\t,|"  # a comma only wins outright, since it may be a decimal comma
_ROWS_ABOVE_HEADER = 50
_TOTAL = re.compile(
    r"(?:grand |sub-?)?totals?(?: (?:miles|km|days|distance))?(?: ?\(.*\))?:?", re.I
)
_BLANKS = {"", "-", "\u2013", "\u2014"}
_UNIT_WORDS = {"miles": "miles?|mi", "km": "km", "days": "days?", "percent": "%", "chance": "%"}
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}(?:([,. '\u2019])\d{3})(?:\1\d{3})*(?:(?!\1)[.,]\d+)?")
_DECIMAL = re.compile(r"[+-]?\d*([.,])\d+(?:[eE][+-]?\d+)?")
_EITHER_WAY = re.compile(r"[+-]?[1-9]\d{0,2}([.,])\d{3}")


@frozen
class Layout:
    """What one kind of sheet holds."""

    headings: Mapping[str, str]  # each heading, folded, and the key that it fills
    numbers: frozenset[str]  # the keys whose cells are numbers
    needs: tuple[frozenset[str], ...]  # one key from each
    needed: str  # the same, in words
    most_rows: int
    noun: str = "rows"
    bystanders: frozenset[str] = frozenset()  # headings that only look like a key


@frozen
class Row:
    number: int  # as the spreadsheet counts
    cells: dict[str, Typed]


@frozen
class Sheet:
    rows: list[Row]
    headings: dict[str, str]  # under which each key stood
    ignored: list[str]  # the other headings


def _heading(cell: str) -> str:
    return fold(re.sub(r"[^\w%]+", " ", cell[:100]))


def _rows(text: str, separator: str) -> Iterator[list[str]]:
    file = io.StringIO(text, newline="")
    return csv.reader(file, delimiter=separator, skipinitialspace=True, strict=True)


def _find_header(path: Path, text: str, layout: Layout) -> tuple[str, int]:
    """The separator and the row that name the most keys."""
    best, found = 0, None
    for separator in _SEPARATORS:
        try:
            for number, cells in enumerate(islice(_rows(text, separator), _ROWS_ABOVE_HEADER), 1):
                keys = {layout.headings.get(_heading(cell)) for cell in cells[:200]} - {None}
                if len(keys) > best:
                    best, found = len(keys), (separator, number)
        except csv.Error:
            continue
    if not found:
        raise ScenarioError(f"{path}: has no header row. Head its columns with {layout.needed}.")
    return found


def _columns(where: str, header: list[str], layout: Layout) -> dict[int, str]:
    columns: dict[int, str] = {}
    problems = []
    headings = [_heading(cell) for cell in header]
    present = {layout.headings.get(heading) for heading in headings}
    for index, heading in enumerate(headings):
        key = layout.headings.get(heading)
        if key in columns.values():
            problems.append(f"{quoted(header[index])} is a second column of {key}. Keep one.")
        elif key:
            columns[index] = key
        elif heading and heading not in layout.bystanders:
            absent = [key for key in dict.fromkeys(layout.headings.values()) if key not in present]
            longer = (key for key in absent if key.startswith(f"{heading}_"))
            near = nearest(heading, absent, cutoff=0.8) or next(longer, None)
            if near:
                remedy = f'Did you mean "{near}"? If not, give it a name less like that.'
                problems.append(f"unknown column {quoted(header[index])}. {remedy}")
    if not problems and not all(keys & present for keys in layout.needs):
        problems.append(f"the header needs {layout.needed}.")
    if problems:
        raise ScenarioError("\n".join(f"{where}: {problem}" for problem in problems[:100]))
    return columns


def _bare_number(key: str, cell: str) -> str:
    """Without its unit, and with a fraction such as a half sign spelled out."""
    cell = re.sub(r"(?<=\d)(?=[\u00bc-\u00be\u2150-\u215e])", " ", cell)
    cell = unicodedata.normalize("NFKC", cell).replace("\u2044", "/").replace("\u2212", "-")
    unit = _UNIT_WORDS.get(key.rpartition("_")[2])
    return re.sub(rf"(?<=\d) ?(?:{unit})\.?$", "", cell, flags=re.IGNORECASE) if unit else cell


def _decimal_mark(cell: str) -> str | None:
    """The decimal mark that a cell gives away, if it does."""
    if _EITHER_WAY.fullmatch(cell):
        return None
    if grouped := _GROUPED.fullmatch(cell):
        return {",": ".", ".": ","}.get(grouped[1]) or next((m for m in ".," if m in cell), None)
    decimal = _DECIMAL.fullmatch(cell)
    return decimal[1] if decimal else None


def _mend_numbers(path: Path, rows: list[Row], layout: Layout, separator: str) -> None:
    """Write every number with a decimal point. Other cells show what `1,250` must mean."""
    numbers = [
        (row, key, _bare_number(key, cell))
        for row in rows
        for key, cell in row.cells.items()
        if key in layout.numbers and len(cell) < 100
    ]
    marks = {_decimal_mark(cell) for _, _, cell in numbers} - {None}
    usual = next(iter(marks)) if len(marks) == 1 else None
    for row, key, cell in numbers:
        mark = _decimal_mark(cell)
        if doubtful := _EITHER_WAY.fullmatch(cell):
            mark = usual or ("." if doubtful[1] == "." and separator != ";" and not marks else None)
            if not mark:
                whole, part = cell.split(doubtful[1])
                raise ScenarioError(
                    f"{path}, row {row.number}, column {key}: {quoted(cell)} can be read two ways. "
                    f"Write {whole}{part} or {whole}{doubtful[1]}{part}0."
                )
        if mark or _GROUPED.fullmatch(cell):
            cell = "".join(sign for sign in cell if sign in f"0123456789+-eE{mark or ''}")
        row.cells[key] = Typed(cell.replace(",", ".") if mark else cell)


def _is_aside(cells: list[str], header: list[str]) -> bool:
    """A comment, a row of totals, or the header over again."""
    filled = [cell for cell in cells if cell]
    if not filled or (len(filled) == 1 and filled[0].startswith(("#", "```"))) or cells == header:
        return True
    words = (cell for cell in filled if cell[0].isalpha())
    return bool(_TOTAL.fullmatch(next(words, "")[:100]))


def read_sheet(path: Path, layout: Layout) -> Sheet:
    text = read_text(path, limits.SHEET_BYTES, ScenarioError)
    separator, number = _find_header(path, text, layout)
    with suppress(csv.Error):  # which is named below, with its row
        if sum(map(any, islice(_rows(text, separator), number, None))) > layout.most_rows:
            raise ScenarioError(f"{path}: is over the limit of {layout.most_rows:,} {layout.noun}.")
    lines = islice(_rows(text, separator), number - 1, None)
    header = [cell.strip() for cell in next(lines)]
    columns = _columns(f"{path}, row {number}", header, layout)
    rows: list[Row] = []
    try:
        for line in lines:
            number += 1
            cells = [cell.strip() for cell in line]
            if _is_aside(cells, header):
                continue
            if any(cells[len(header) :]):
                raise ScenarioError(
                    f"{path}, row {number}: has more cells than the header. "
                    f"Put quotes round any cell that holds {quoted(separator)}."
                )
            filled = {
                key: Typed(cells[index])
                for index, key in columns.items()
                if index < len(cells) and cells[index] not in _BLANKS
            }
            if filled:
                rows.append(Row(number, filled))
    except csv.Error as problem:
        raise ScenarioError(f"{path}, row {number + 1}: {problem}. Check its quotes.") from None
    if not rows:
        raise ScenarioError(f"{path}: has no rows below its header. Add at least one.")
    _mend_numbers(path, rows, layout, separator)
    headings = {key: _heading(header[index]) for index, key in columns.items()}
    return Sheet(
        rows, headings, [cell for n, cell in enumerate(header) if cell and n not in columns]
    )
