"""Finding a table's header, and giving its columns their keys: for legs, encounters and hexes."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import lru_cache

from attrs import Factory, evolve, frozen

from caravan.errors import ScenarioError
from caravan.scenario.parsing.keys import annotations
from caravan.scenario.parsing.values import BadValue, Typed, parser_for
from caravan.scenario.sheets.numbers import mend_numbers
from caravan.scenario.sheets.sources import NOTES, Source
from caravan.scenario.sheets.table import ROWS_ABOVE_HEADER, Row, Table, Unread
from caravan.wording import fold, listed, nearest, quoted

_TOTAL = re.compile(
    r"(?:grand |sub-?)?totals?(?: (?:miles|km|days|distance))?(?: ?\(.*\))?:?", re.I
)
_DASHES = {"-", "--", "\u2013", "\u2014"}


@lru_cache(maxsize=1024)
def plain_heading(cell: str) -> str:
    return fold(re.sub(r"[^\w%]+", " ", cell[:100]))


def by_heading(**keys: str) -> dict[str, str]:
    """From each key's headings, with spaces between."""
    return {heading: key for key, headings in keys.items() for heading in headings.split()}


def fitting(table: type, keys: Iterable[str]) -> dict[str, Callable[[Typed], object]]:
    """What reads a cell of each of these keys."""
    return {key: parse for key in keys if (parse := parser_for(annotations(table)[key]))}


@frozen
class Layout:
    """What one kind of sheet holds."""

    headings: Mapping[str, str]  # each heading, folded, and the key that it fills
    # Headings that often mean something else. One is read only if its cells fit, and no column
    # has the key already.
    loose: Mapping[str, str]
    needed: str  # in words
    most_rows: int
    noun: str = "rows"
    numbers: frozenset[str] = frozenset()  # the keys whose cells are numbers
    fits: Mapping[str, Callable[[Typed], object]] = Factory(dict)  # each raises for a misfit
    bystanders: frozenset[str] = frozenset()  # headings that only look like a key

    def key_of(self, cell: str) -> str:
        """The key that a heading may fill, or ""."""
        heading = plain_heading(cell)
        return self.headings.get(heading) or self.loose.get(heading, "")

    def score(self, cells: list[str]) -> int:
        headings = list(map(plain_heading, cells[:200]))
        sure = {self.headings[each] for each in headings if each in self.headings}
        return 2 * len(sure) + len(
            {self.loose[each] for each in headings if each in self.loose} - sure
        )


@frozen
class Sheet:
    """A table with its header found."""

    table: Table
    header_at: int
    header: list[str]
    lines: list[tuple[int, list[str]]]  # each as long as the header, with "" for a blank

    def column(self, index: int) -> list[str]:
        """Its cells that are filled."""
        return [cells[index] for _, cells in self.lines if cells[index]]

    def refusal(self, *problems: str) -> ScenarioError:
        where = self.table.where(self.header_at)
        return ScenarioError("\n".join(f"{where}: {problem}" for problem in problems[:100]))


def _is_aside(cells: list[str], header: list[str]) -> bool:
    """A comment, a row of totals, or the header over again."""
    filled = list(filter(None, cells))
    if not filled or (len(filled) == 1 and filled[0].startswith(("#", "```"))) or cells == header:
        return True
    for cell in filled:
        if cell[0].isalpha():
            return bool(_TOTAL.fullmatch(cell[:100]))
    return False


def find_sheet(table: Table, layout: Layout, score: Callable[[list[str]], int]) -> Sheet | None:
    """None if no row looks like its header. A note's table has its header first."""
    heads = table.lines[: 1 if table.unit == "line" else ROWS_ABOVE_HEADER]
    scores = [score(cells) for _, cells in heads]
    if not any(scores):
        return None
    at = scores.index(max(scores))
    if len(table.lines) - at - 1 > layout.most_rows:
        raise ScenarioError(
            f"{table.source}: is over the limit of {layout.most_rows:,} {layout.noun}."
        )
    header, lines = [cell.strip() for cell in heads[at][1]], []
    for number, line in table.lines[at + 1 :]:
        cells = list(map(str.strip, line))
        if _is_aside(cells, header):
            continue
        if any(cells[len(header) :]):
            raise ScenarioError(
                f"{table.where(number)}: has more cells than the header. "
                f"Put quotes round any cell that holds {quoted(table.separator)}."
            )
        if len(cells) != len(header) or not _DASHES.isdisjoint(cells):
            cells = ["" if cell in _DASHES else cell for cell in cells[: len(header)]]
            cells += [""] * (len(header) - len(cells))
        lines.append((number, cells))
    above = " ".join([table.prose, *(cell for _, cells in heads[:at] for cell in cells)])
    return Sheet(evolve(table, prose=above[-500:]), heads[at][0], header, lines)


def _fits(sheet: Sheet, index: int, key: str, layout: Layout) -> bool:
    if key not in layout.fits:
        return True
    try:
        for row in rows_of(sheet, {index: key}, layout):
            layout.fits[key](row.cells[key])
    except (BadValue, ScenarioError):
        return False
    return True


def columns_of(sheet: Sheet, layout: Layout, taken: Collection[int] = ()) -> dict[int, str]:
    """The key of each column that is read. A near miss of a key is refused."""
    columns: dict[int, str] = {}
    problems = []
    headings = {n: plain_heading(cell) for n, cell in enumerate(sheet.header) if n not in taken}
    for index, heading in headings.items():
        if (key := layout.headings.get(heading)) in columns.values():
            problems.append(f"{quoted(sheet.header[index])} is a second column of {key}. Keep one.")
        elif key:
            columns[index] = key
    for heading, key in layout.loose.items():
        for index in (index for index, each in headings.items() if each == heading):
            if key not in columns.values() and _fits(sheet, index, key, layout):
                columns[index] = key
    absent = [key for key in dict.fromkeys(layout.headings.values()) if key not in columns.values()]
    for index, heading in headings.items():
        known = (layout.headings, layout.loose, layout.bystanders)
        if heading and not any(heading in each for each in known):
            longer = (key for key in absent if key.startswith(f"{heading}_"))
            if near := nearest(heading, absent, cutoff=0.8) or next(longer, None):
                remedy = f'Did you mean "{near}"? If not, give it a name less like that.'
                problems.append(f"unknown column {quoted(sheet.header[index])}. {remedy}")
    if problems:
        raise sheet.refusal(*problems)
    return columns


def rows_of(sheet: Sheet, columns: Mapping[int, str], layout: Layout) -> list[Row]:
    rows = []
    for number, cells in sheet.lines:
        if filled := {key: Typed(cells[index]) for index, key in columns.items() if cells[index]}:
            rows.append(Row(number, filled, cells))
    mend_numbers(sheet.table, rows, layout.numbers)
    return rows


def unread_columns(sheet: Sheet, read: Collection[int]) -> list[str]:
    return [cell for index, cell in enumerate(sheet.header) if cell and index not in read]


def is_chosen(over: Sequence[str], part: str) -> bool:
    """`#Forest` chooses what is under that heading, and `#Forest#Night` what is under both."""
    titles = [plain_heading(title) for title in over]
    bare = [plain_heading(re.sub(r"\(.*?\)", "", title)) for title in over]
    return all(plain_heading(each) in (*titles, *bare) for each in part.split("#") if each.strip())


def unclear(source: Source, tables: Sequence[Table]) -> ScenarioError:
    """For a file with several tables that could be meant, or none under the heading given."""
    titles = list(dict.fromkeys(table.titles[-1] for table in tables if table.titles))
    if source.part and not any(is_chosen(table.titles, source.part) for table in tables):
        remedy = (
            f"It has them under {listed(map(quoted, titles))}." if titles else "Remove the # part."
        )
        return ScenarioError(
            f"{source.path}: has no such table under {quoted(source.part)}. {remedy}"
        )
    if len(titles) < 2:
        return ScenarioError(
            f"{source.path}: it is unclear which table is meant. Give each a heading of its own."
        )
    example = quoted(f"{source.path.name}#{titles[0]}")
    return ScenarioError(
        f"{source.path}: it is unclear which table is meant: {listed(map(quoted, titles), 'or')}. "
        f"Choose one, as in {example}."
    )


def no_header(source: Source, layout: Layout) -> ScenarioError:
    lack = "table with a header" if source.path.suffix.lower() in NOTES else "header"
    return ScenarioError(
        f"{source.path}: has no {lack} row. Head its columns with {layout.needed}."
    )


def read_only_sheet(
    source: Source, layout: Layout, is_enough: Callable[[set[str]], bool]
) -> tuple[Sheet, dict[int, str], Unread]:
    """The one table of the file that has the keys that are needed."""
    tables = [table for table in source.tables(layout.score) if not table.is_list]
    found = [sheet for table in tables if (sheet := find_sheet(table, layout, layout.score))]
    if not found:
        raise no_header(source, layout)
    fit = [each for each in found if is_enough(set(map(layout.key_of, each.header)))] or found
    chosen = [sheet for sheet in fit if is_chosen(sheet.table.titles, source.part)]
    if len(chosen) != 1:
        raise unclear(source, [sheet.table for sheet in chosen or fit])
    (sheet,) = chosen
    columns = columns_of(sheet, layout)
    if not is_enough(set(columns.values())):
        raise sheet.refusal(f"the header needs {layout.needed}.")
    if not any(cells[index] for _, cells in sheet.lines for index in columns):
        raise ScenarioError(f"{source.path}: has no rows below its header. Add at least one.")
    return sheet, columns, Unread(source.path, unread_columns(sheet, columns))
