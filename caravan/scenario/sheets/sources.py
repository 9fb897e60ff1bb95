"""The tables in a file, as cells of text: from separated text, a Markdown note or a workbook."""

import codecs
import csv
import io
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from attrs import frozen

from caravan import limits
from caravan.errors import ScenarioError
from caravan.files import is_file, read_bytes
from caravan.scenario.sheets.table import ROWS_ABOVE_HEADER, Table

NOTES = (".md", ".markdown")
WORKBOOKS = (".xlsx", ".xlsm", ".ods")

_SEPARATORS = ";\t,|"  # a comma only wins outright, since it may be a decimal comma
_MARKDOWN_RULE = re.compile(r"^[ \t]*\|?[ :]*-+[ :]*\|[-|: \t]*$", re.MULTILINE)
_OTHER_FORMATS = {
    rb"\s*(?:\[\s*)?\{\s*\"": "JSON",
    rb"(?is).{0,500}<gpx": "GPX",
    rb"(?is).{0,500}<kml": "KML",
    rb"(?is)\s*<(?:!doctype html|html|table)": "HTML",
    rb"\s*<\?xml": "XML",
    rb"%PDF": "PDF",
    rb"\{\\rtf": "RTF",
    rb"\xd0\xcf\x11\xe0": "an old Office file (.xls or .doc)",
    rb"PK\x03\x04": "a zipped document",
    rb"\x1f\x8b": "a compressed file",
    rb"\x89PNG|\xff\xd8\xff|GIF8": "a picture",
}


@frozen
class Source:
    """A file, and the heading or sheet that was named after a # sign."""

    path: Path
    part: str

    @classmethod
    def of(cls, named: Path) -> "Source":
        parts = re.fullmatch(r"(?s)(.*?\.\w+)#(.*)", str(named))
        return cls(Path(parts[1]), parts[2]) if parts and not is_file(named) else cls(named, "")

    def text(self) -> str:
        from charset_normalizer import from_bytes

        content = read_bytes(self.path, limits.SHEET_BYTES, ScenarioError)
        for mark, kind in _OTHER_FORMATS.items():
            if re.match(mark, content[:1000].removeprefix(codecs.BOM_UTF8)):
                remedy = "Save it as CSV, Markdown, .xlsx or .ods; a map may be Text Mapper's too."
                raise ScenarioError(
                    f"{self.path}: is {kind}, which caravan does not read. {remedy}"
                )
        found = from_bytes(content, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1).best()
        if found is None:
            raise ScenarioError(f"{self.path}: is not text that caravan reads. Save it as UTF-8.")
        return io.StringIO(str(found), newline=None).read()

    def tables(self, score: Callable[[list[str]], int]) -> list[Table]:
        """`score` says how much a row looks like the header that is wanted."""
        if self.path.suffix.lower() in WORKBOOKS:
            from caravan.scenario.sheets.workbooks import workbook_tables

            return workbook_tables(self.path)
        text = self.text()
        if self.path.suffix.lower() in NOTES or _MARKDOWN_RULE.search(text, 0, 10_000):
            from caravan.scenario.sheets.notes import note_tables

            if (tables := note_tables(self.path, text)) or self.path.suffix.lower() in NOTES:
                return tables
        return [_separated(self.path, text, score)]


def _rows(text: str, separator: str) -> Iterator[list[str]]:
    file = io.StringIO(text, newline="")
    return csv.reader(file, delimiter=separator, skipinitialspace=True, strict=True)


def _separated(path: Path, text: str, score: Callable[[list[str]], int]) -> Table:
    """By the separator that gives the best header; of equals, the one with most cells."""

    def best_header(separator: str) -> tuple[int, int]:
        best = (0, 0)
        with suppress(csv.Error):
            for cells in islice(_rows(text, separator), ROWS_ABOVE_HEADER):
                best = max(best, (score(cells), len(cells)))
        return best

    separator, lines = max(_SEPARATORS, key=best_header), []
    number = 0
    try:
        for number, cells in enumerate(_rows(text, separator), 1):
            if any(cells):
                lines.append((number, cells))
            if len(lines) > limits.HEXES + ROWS_ABOVE_HEADER:
                break  # enough to be refused for its length
    except csv.Error as problem:
        raise ScenarioError(f"{path}, row {number + 1}: {problem}. Check its quotes.") from None
    return Table(str(path), lines, separator=separator)
