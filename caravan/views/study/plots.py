"""A study's pictures as one figure, or one by one for a page."""

import io
import textwrap
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

import matplotlib
from matplotlib.figure import Figure

from caravan.study.results import Study
from caravan.views.study.panels import Panels
from caravan.views.study.report import Report
from caravan.wording import printable

_STYLE: Any = {
    "text.parse_math": False,  # a name with dollar signs is only a name
    "text.usetex": False,
    "axes.grid": True,
    "axes.axisbelow": True,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlesize": "medium",
    "axes.titleweight": "bold",
    "grid.color": "#E8E8E8",
    "ytick.labelsize": "small",
    "xtick.labelsize": "small",
    "figure.constrained_layout.w_pad": 0.1,
    "svg.hashsalt": "caravan",
}
_PANEL_INCHES = (6.2, 4.0)


class _ShownFigure(Figure):
    """Shows itself in a notebook, where pyplot may never have been imported."""

    def _repr_png_(self) -> bytes:
        with _style():
            self.savefig(file := io.BytesIO(), format="png", dpi=90)
        return file.getvalue()


@contextmanager
def _style() -> Iterator[None]:
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        yield


def figure_of(study: Study, report: Report) -> Figure:
    panels = Panels(study, report.chosen).all()
    alone = len(panels) % 2  # an odd one takes the whole top row
    numbers = [0] * alone + list(range(len(panels)))
    rows = [list(map(str, numbers[at : at + 2])) for at in range(0, len(numbers), 2)]
    with _style():
        size = (2 * _PANEL_INCHES[0], len(rows) * _PANEL_INCHES[1] + 0.9)
        figure = _ShownFigure(figsize=size, layout="constrained")
        heading = (f"{report.title}: {report.method}", report.verdict[0])
        figure.suptitle(
            "\n".join(textwrap.fill(printable(line), 120, max_lines=2) for line in heading)
        )
        parts: Any = figure.subfigures(len(rows), squeeze=False)[:, 0] if rows else []
        for part, row in zip(parts, rows, strict=True):
            for number, ax in part.subplot_mosaic([row]).items():
                panels[int(number)](ax)
    return figure


def write_plot(study: Study, report: Report, file: IO[bytes], kind: str) -> None:
    """`kind` is png, svg or pdf."""
    with _style():
        figure_of(study, report).savefig(file, format=kind, dpi=110)


def pictures(study: Study, report: Report) -> list[tuple[str, bytes]]:
    """Each panel's title, and its SVG."""
    drawn = []
    with _style():
        for panel in Panels(study, report.chosen).all():
            figure, file = Figure(figsize=_PANEL_INCHES, layout="constrained"), io.BytesIO()
            panel(ax := figure.subplots())
            figure.savefig(file, format="svg", metadata={"Date": None})
            drawn.append((ax.get_title(), file.getvalue()))
    return drawn
