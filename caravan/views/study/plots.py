"""A study's pictures as one figure, or one by one for a page."""

import io
import logging
import re
import textwrap
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

import matplotlib
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager

from caravan.study.results import Study
from caravan.views.study.drawing import CARD, INK, RULE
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
    "grid.color": RULE,
    "grid.linewidth": 0.5,
    **dict.fromkeys(
        ("text.color", "axes.labelcolor", "axes.edgecolor", "xtick.color", "ytick.color"), INK
    ),
    "ytick.labelsize": "small",
    "xtick.labelsize": "small",
    "figure.constrained_layout.w_pad": 0.1,
    "svg.hashsalt": "caravan",
}
_PANEL_INCHES = (6.2, 4.2)
_PAGE_INCHES = (4.3, 3.7)  # so that the smallest words are 10 pixels high on a phone
# For names that matplotlib's own font lacks. Those that are installed are used.
_WIDE_FONTS = (
    "Noto Sans CJK",
    "Microsoft YaHei",
    "Malgun Gothic",
    "PingFang",
    "WenQuanYi",
    "Arial Unicode",
)
_FONT_LOG = logging.getLogger("matplotlib.font_manager")
_THEME = {INK: "var(--ink)", RULE: "var(--rule)", CARD: "var(--card)"}


class _ShownFigure(Figure):
    """Shows itself in a notebook, where pyplot may never have been imported."""

    def _repr_png_(self) -> bytes:
        with _style():
            self.savefig(file := io.BytesIO(), format="png", dpi=90)
        return file.getvalue()


def _is_worth_telling(record: logging.LogRecord) -> bool:
    """A fallback font need have no bold."""
    return "font weight" not in record.getMessage()


@contextmanager
def _style() -> Iterator[None]:
    installed = sorted(
        {font.name for font in fontManager.ttflist if font.name.startswith(_WIDE_FONTS)}
    )
    fonts: Any = {"font.family": ["DejaVu Sans", *installed]}
    with matplotlib.rc_context(_STYLE | fonts), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        _FONT_LOG.addFilter(_is_worth_telling)
        try:
            yield
        finally:
            _FONT_LOG.removeFilter(_is_worth_telling)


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


def _for_a_page(svg: str) -> str:
    """In the page's colours and font, and without the style sheet that would reach all of it."""
    svg = re.sub(r"(?s)<(style|metadata)\b.*?</\1>", "", svg[svg.index("<svg") :])

    def themed(style: re.Match[str]) -> str:
        words = re.sub(r"#[0-9a-f]{6}", lambda colour: _THEME.get(colour[0], colour[0]), style[0])
        return re.sub(r"font-family: [^;\"]*", "font-family: inherit", words)

    return re.sub(r'<\w+ [^<>]*?style="[^"]*"', themed, svg).replace("<g id=", "<g class=")


def pictures(study: Study, report: Report) -> list[tuple[str, str]]:
    """Each panel's title, and its SVG. Its words stay text, which the browser draws."""
    drawn = []
    with _style(), matplotlib.rc_context({"svg.fonttype": "none", "font.size": 10.5}):
        for panel in Panels(study, report.chosen).all():
            figure, file = Figure(figsize=_PAGE_INCHES, layout="constrained"), io.StringIO()
            panel(ax := figure.subplots())
            figure.savefig(file, format="svg", transparent=True)
            drawn.append((ax.get_title(), _for_a_page(file.getvalue())))
    return drawn
