"""Numbers as people type them in a sheet: with units, fractions, and either decimal mark."""

import re
import unicodedata
from collections.abc import Collection, Iterable

from caravan.errors import ScenarioError
from caravan.scenario.parsing.values import Typed
from caravan.scenario.sheets.table import Row, Table
from caravan.wording import quoted

_UNIT_WORDS = {"miles": "miles?|mi", "km": "km", "days": "days?", "percent": "%", "chance": "%"}
_UNIT_WORDS["weight"] = "%"
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}(?:([,. '\u2019])\d{3})(?:\1\d{3})*(?:(?!\1)[.,]\d+)?")
_DECIMAL = re.compile(r"[+-]?\d*([.,])\d+(?:[eE][+-]?\d+)?")
_EITHER_WAY = re.compile(r"[+-]?[1-9]\d{0,2}([.,])\d{3}")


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


def _doubtful_mark(table: Table, cell: str, others: Iterable[str]) -> str | None:
    """For `1,250` or `1.250`, where no other cell has a decimal mark."""
    if table.separator == ";":
        return None
    among_whole_numbers = any(other.isdecimal() for other in others)
    return "." if "." in cell or cell.endswith(",000") or among_whole_numbers else None


def _refuse_stored_percents(table: Table, numbers: list[tuple[Row, str, str]]) -> None:
    """A workbook stores a cell that shows 25% as 0.25."""
    for name in {key for _, key, _ in numbers if key.endswith(("percent", "chance"))}:
        cells = [(row, cell) for row, key, cell in numbers if key == name and cell != "0"]
        if cells and all(re.fullmatch(r"-?(?:[01]\.\d+|1)", cell) for _, cell in cells):
            raise ScenarioError(
                f"{table.where(cells[0][0].number)}, column {name}: "
                f"{cells[0][1]} may be a cell that "
                "shows a percentage. Format the column as plain numbers, as in 25 for 25%."
            )


def mend_numbers(table: Table, rows: list[Row], keys: Collection[str]) -> None:
    """Write every number with a decimal point. Other cells show what `1,250` must mean."""
    numbers = [
        (row, key, _bare_number(key, cell))
        for row in (rows if keys else ())
        for key, cell in row.cells.items()
        if key in keys and len(cell) < 100
    ]
    if table.typed:
        _refuse_stored_percents(table, numbers)
    marks = {_decimal_mark(cell) for _, _, cell in numbers} - {None}
    usual = next(iter(marks)) if len(marks) == 1 else None
    for row, key, cell in numbers:
        mark = _decimal_mark(cell)
        if doubtful := _EITHER_WAY.fullmatch(cell):
            others = (other for _, of, other in numbers if of == key)
            mark = usual if marks else _doubtful_mark(table, cell, others)
            if not mark:
                whole, part = cell.split(doubtful[1])
                raise ScenarioError(
                    f"{table.where(row.number)}, column {key}: "
                    f"{quoted(cell)} can be read two ways. "
                    f"Write {whole}{part} if it is that many, or else {whole}{doubtful[1]}{part}0."
                )
        if mark or _GROUPED.fullmatch(cell):
            cell = "".join(sign for sign in cell if sign in f"0123456789+-eE{mark or ''}")
        row.cells[key] = Typed(cell.replace(",", ".") if mark else cell)
