"""The sheets of a workbook, once it is known to unpack to a size that can be read."""

import io
import re
import zipfile
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    SheetVisibleEnum,
)

from caravan import limits
from caravan.errors import ScenarioError
from caravan.files import read_bytes
from caravan.scenario.sheets.table import Table

_FILLED_CELL = re.compile(
    rb"""<(?:\w+:)?c [^<>]*?\br=["']([A-Z]{1,9})(\d{1,12})["'][^<>]*(?<!/)>"""
)
_ODS_PART = re.compile(rb"<table:(table-row|(?:covered-)?table-cell|table)([ /][^<>]*)?>")
_ODS_MERGED_DOWN = re.compile(rb"""number-rows-spanned=["'](?!1["'])""")  # the reader hides these
_REPEATED = re.compile(rb"""-repeated=["'](\d{1,12})""")


def _excel_area(xml: bytes) -> int:
    cells = _FILLED_CELL.findall(xml)
    letters = max(
        {letters for letters, _ in cells}, key=lambda each: (len(each), each), default=b""
    )
    columns = sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))
    return max((int(row) for _, row in cells), default=0) * int(columns)


def _ods_area(xml: bytes) -> int:
    """A row or a cell may stand for any number like it."""
    done = row = column = height = width = 0
    for part, attributes in _ODS_PART.findall(xml):
        times = int(found[1]) if (found := _REPEATED.search(attributes)) else 1
        if part == b"table":
            done, row, height, width = done + height * width, 0, 0, 0
        elif part == b"table-row":
            row, column = row + times, 0
        else:
            column += times
            if b"value-type" in attributes:
                height, width = row, max(width, column)
    return done + height * width


def _refuse_unreadable(path: Path, content: bytes) -> None:
    """The reader holds every cell of the rectangle that a sheet spans, filled or not."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        parts = [
            part
            for part in archive.infolist()
            if not re.search(r"(?i)media/|pictures/", part.filename)
        ]
        if sum(part.file_size for part in parts) > limits.SHEET_BYTES:
            limit = f"{limits.SHEET_BYTES // limits.MEGABYTE} MB"
            raise ScenarioError(
                f"{path}: unpacks to more than the limit of {limit}. Save it as CSV."
            )
        texts = list(map(archive.read, parts))
    if any(map(_ODS_MERGED_DOWN.search, texts)):
        remedy = "Unmerge them and fill each row, or save it as .xlsx."
        raise ScenarioError(f"{path}: has cells that are merged across rows. {remedy}")
    cells = sum(_excel_area(xml) + _ods_area(xml) for xml in texts)
    if cells > limits.WORKBOOK_CELLS:
        remedy = "Delete any stray cell far below or to the right."
        raise ScenarioError(
            f"{path}: spans more than the limit of {limits.WORKBOOK_CELLS:,} cells. {remedy}"
        )


def _shown(cell: object) -> str:
    if isinstance(cell, CellError):
        return cell.value
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell)


def _lines(sheet: CalamineSheet, *, has_merges: bool) -> list[tuple[int, list[str]]]:
    """Words in a cell that is merged downward hold for each of its rows."""
    rows: Sequence[list[Any]] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    for (top, column), (bottom, _) in sheet.merged_cell_ranges if has_merges else ():
        first, *below = [row for row in rows[top : bottom + 1] if column < len(row)] or [[]]
        for row in below:
            row[column] = first[column] if isinstance(first[column], str) else ""
    filled = ((n, row) for n, row in enumerate(rows, 1) if any(cell != "" for cell in row))
    return [(number, list(map(_shown, row))) for number, row in filled]


def workbook_tables(path: Path) -> list[Table]:
    """Hidden sheets are left out."""
    content, tables = read_bytes(path, limits.SHEET_BYTES, ScenarioError), []
    is_excel = path.suffix.lower() != ".ods"
    try:
        _refuse_unreadable(path, content)
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        for each in book.sheets_metadata:
            if each.visible == SheetVisibleEnum.Visible:
                sheet = book.get_sheet_by_name(each.name, load_merged_cells=is_excel)
                lines = _lines(sheet, has_merges=is_excel)
                tables.append(Table(f"{path}#{each.name}", lines, (each.name,), typed=True))
    except (CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError, EOFError):
        remedy = "Save it again with no password, as .xlsx, .ods or CSV."
        raise ScenarioError(f"{path}: is not a workbook that can be read. {remedy}") from None
    return tables
