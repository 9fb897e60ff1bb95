"""A study's report in a terminal: the verdict first."""

from collections.abc import Iterator, Sequence
from itertools import chain

from rich.cells import cell_len

from caravan.views.lines import BLANK, FAINT, GOOD, STRONG, Line, table, wrapped
from caravan.views.study.report import Report
from caravan.wording import printable

_WHY = "Why they miss"


def _part(report: Report, columns: Sequence[int], width: int) -> list[Line]:
    head, rows = report.table.head, report.table.rows
    align = "<" + ">" * (len(columns) - 1)
    cells = ([row[column] for column in columns] for row in rows)
    lines, *body = table([head[column] for column in columns], cells, align, width)
    chosen = set(map(id, report.chosen))
    for result, row in zip(report.shown, body, strict=True):
        lines += (Line(line.text, STRONG if id(result) in chosen else "") for line in row)
    return lines


def _table(report: Report, width: int) -> Iterator[Line]:
    """In two parts, if it is too wide for one."""
    columns, odds = range(len(report.table.head)), report.table.odds
    widths = [
        max(cell_len(line) for cell in column for line in cell.split("\n"))
        for column in zip(report.table.head, *report.table.rows, strict=True)
    ]
    if sum(widths) + 2 * len(widths) - 2 <= width:
        yield from _part(report, columns, width)
    else:
        yield from (*_part(report, columns[:odds], width), BLANK)
        yield from _part(report, [0, *columns[odds:]], width)
    if any(report.reasons):
        yield from (BLANK, Line(_WHY, FAINT))
        room = min(max(len(row[0]) for row in report.table.rows), width // 3)
        for row, why in zip(report.table.rows, report.reasons, strict=True):
            if why:
                yield from wrapped(f"{row[0]:{room}}  {why}", width, "", "", " " * (room + 2))


def show_report(report: Report, width: int) -> Iterator[Line]:
    yield from wrapped(f"{report.title}: {report.method}", width, STRONG)
    for number, words in enumerate(report.verdict):
        yield from wrapped(words, width, "" if number else GOOD)
    for words, options in report.next_steps:
        yield from (*wrapped(words, width), Line(f"  {options}", FAINT))
    if report.table.rows:
        yield BLANK
        yield from _table(report, width)
    if report.acted:
        head = [
            f"What acted{f' in {report.acted_in}' if report.acted_in else ''}",
            "Journeys",
            "Times each",
        ]
        yield BLANK
        yield from chain.from_iterable(table(head, report.acted, "<>>", width))
    if report.notes or report.command:
        yield BLANK
    for note in report.notes:
        yield from wrapped(note, width, "", "", "  ")
    if report.command:
        yield Line("See a typical failure:")
        yield Line(f"  {printable(report.command)}")  # unwrapped, so that it can be pasted
