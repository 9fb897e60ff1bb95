"""A study's report in a terminal: the verdict first."""

from collections.abc import Iterator
from itertools import chain

from rich.cells import cell_len

from caravan.views.lines import BLANK, FAINT, GOOD, STRONG, Line, table, wrapped
from caravan.views.study.report import Report
from caravan.wording import printable

_WHY = "Why they miss"


def _table(report: Report, width: int) -> Iterator[Line]:
    align = "<" + ">" * (len(report.head) - 1)
    rows = [[*row, why] for row, why in zip(report.rows, report.reasons, strict=True)]
    wide = table([*report.head, _WHY], rows, align + "<", 10_000)
    fits = any(report.reasons) and all(cell_len(row[-1].text) <= width for row in wide)
    head, *body = wide if fits else table(report.head, report.rows, align, width)
    yield from head
    chosen = set(map(id, report.chosen))
    for result, lines in zip(report.shown, body, strict=True):
        yield from (Line(line.text, STRONG * (id(result) in chosen)) for line in lines)
    if any(report.reasons) and not fits:
        yield from (BLANK, Line(_WHY, FAINT))
        room = min(max(len(row[0]) for row in rows), width // 3)
        for name, *_, why in (row for row in rows if row[-1]):
            yield from wrapped(f"{name:{room}}  {why}", width, "", "", " " * (room + 2))


def show_report(report: Report, width: int) -> Iterator[Line]:
    yield from wrapped(f"{report.title}: {report.method}", width, STRONG)
    for number, words in enumerate(report.verdict):
        yield from wrapped(words, width, "" if number else GOOD)
    if report.rows:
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
