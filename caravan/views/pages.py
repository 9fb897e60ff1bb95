"""The two offline pages. Jinja escapes every value that goes into them."""

from typing import TYPE_CHECKING, Any

import jinja2
from markupsafe import Markup

from caravan.wording import printable

if TYPE_CHECKING:
    from caravan.study.results import Study
    from caravan.views.study.report import Report


def render(template: str, **values: Any) -> str:
    pages = jinja2.Environment(
        loader=jinja2.PackageLoader("caravan.views"),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    return pages.get_template(template).render(**values)


def study_page(study: "Study", report: "Report") -> str:
    from caravan.views.study.plots import pictures  # a journey's page does without matplotlib

    charts = [(title, Markup(svg)) for title, svg in pictures(study, report)]  # escaped already
    chosen = set(map(id, report.chosen))
    marks = [id(result) in chosen for result in report.shown]
    rows = zip(report.table.rows, report.reasons, marks, strict=True)
    return render("study.html", report=report, rows=rows, charts=charts)
