"""CSV files, in which a user's text stays text."""

import csv
import json
from collections.abc import Sequence
from functools import lru_cache
from typing import IO, Any

from caravan.logbook.records import Columns, Record
from caravan.wording import printable


@lru_cache(maxsize=1024)
def _text(words: str) -> str:
    """A spreadsheet would take these first signs for a formula."""
    words = printable(words)
    return f"'{words}" if words.lstrip().startswith(("=", "+", "-", "@")) else words


def _cells(column: list[Any]) -> list[Any]:
    kinds = set(map(type, column))
    if dict in kinds:
        return [json.dumps(cell, ensure_ascii=False) for cell in column]
    if str not in kinds:
        return column
    return [_text(cell) if isinstance(cell, str) else cell for cell in column]


class SheetWriter:
    """Takes columns, a block at a time. The first block gives the header."""

    def __init__(self, file: IO[str]) -> None:
        self._writer, self._headed = csv.writer(file, lineterminator="\n"), False

    def write(self, columns: Columns) -> None:
        if not self._headed:
            self._writer.writerow(map(_text, columns))
            self._headed = True
        self._writer.writerows(zip(*map(_cells, columns.values()), strict=True))

    def write_records(self, records: Sequence[Record]) -> None:
        fullest_first = sorted(records, key=len, reverse=True)
        names = dict.fromkeys(name for record in fullest_first for name in record)
        self.write({name: [record.get(name) for record in records] for name in names})
