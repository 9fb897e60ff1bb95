"""One table of a file, before its columns mean anything."""

from pathlib import Path

from attrs import Factory, define, frozen

from caravan.scenario.parsing.values import Typed

ROWS_ABOVE_HEADER = 50


@frozen
class Table:
    source: str  # the file, with the sheet if it is a workbook's
    lines: list[tuple[int, list[str]]]  # each with its number in the file
    titles: tuple[str, ...] = ()  # its sheet's name, or the headings over it from the top down
    prose: str = ""  # what stands just above it
    separator: str = ""
    unit: str = "row"  # what the file calls a line
    is_list: bool = False  # a numbered list, made to look like a table
    typed: bool = False  # whether its numbers were stored as numbers, and not as they are shown

    def where(self, number: int) -> str:
        return f"{self.source}, {self.unit} {number}"


@define
class Unread:
    """What was left out of a file, or assumed, for every command to tell."""

    path: Path
    columns: list[str] = Factory(list)
    remarks: list[str] = Factory(list)


@frozen
class Row:
    number: int  # in the file
    cells: dict[str, Typed]  # by key; none is empty
    whole: list[str]  # every cell, the unread ones too
