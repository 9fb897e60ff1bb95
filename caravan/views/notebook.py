"""A log, a study or advice in a notebook: what a terminal would show, and a study's plot."""

from html import escape
from typing import Any

from caravan.logbook.log import Log
from caravan.views.journey import screen
from caravan.views.journey.journal import Selection
from caravan.views.pages import render

_WIDTH = 110


def html(result: Any) -> str:
    if isinstance(result, Log):
        lines = [*screen.title(result, _WIDTH), *screen.tell(result, Selection(), _WIDTH)]
        text = escape("\n".join(line.text for line in lines))
        return f'<pre style="max-height: 32em; overflow: auto">{text}</pre>'
    from caravan.study.results import Advice  # numpy, which a log does without
    from caravan.views.study import advice
    from caravan.views.study.report import report

    if isinstance(result, Advice):
        units = result.present.plan.scenario().units
        rows = [
            [each.words, advice.gain_of(each), advice.price_of(each, units)]
            for each in result.changes
        ]
        return render(
            "notebook.html", verdict=[advice.verdict(result)], head=advice.HEAD, rows=rows
        )
    told = report(result)
    rows = [[*row, why] for row, why in zip(told.table.rows, told.reasons, strict=True)]
    head = [*told.table.head, "Why they miss"]
    return render("notebook.html", verdict=told.verdict, head=head, rows=rows)


def figure(study: Any) -> Any:
    from caravan.views.study.plots import figure_of
    from caravan.views.study.report import report

    return figure_of(study, report(study))
