"""The pictures of a study, each drawn on the axes that it is given."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
from attrs import frozen
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator, StrMethodFormatter

from caravan.study.results import PlanResult, Study
from caravan.study.vary import VariedDate, magnitude, spelled
from caravan.views.study import labels
from caravan.views.study.drawing import (
    ACCENT,
    CARD,
    COLOURS,
    DASHES,
    GREY,
    INK,
    MARKERS,
    axis_name,
    legend,
    short,
    ticks,
)
from caravan.views.study.failures import where_it_fails
from caravan.views.study.findings import units_of

_ENDS = {
    "arrive": "#0072B2",
    "run short": "#009E73",
    "late": "#56B4E9",
    "unfinished": GREY,
    "disband": "#E69F00",
    "perish": INK,
}
_MOST_NUMBERED = 10  # cells along a side of a heat map, for each to show its figure
_MOST_DATES = 6
_SAFE = 95  # the chance that a contour marks


def _errors(results: Sequence[PlanResult]) -> tuple[Any, Any]:
    """Chances in percent, and how far their intervals reach below and above."""
    estimates = (result.known.success for result in results)
    low, mean, high = 100 * np.array([(each.low, each.mean, each.high) for each in estimates]).T
    return mean, np.array([mean - low, high - mean]).clip(min=0)


def _endings(result: PlanResult) -> list[float]:
    """In percent, for each of `_ENDS`."""
    known = result.known
    steps = [0, known.success.mean, known.timely.mean, known.chances["arrived"].mean]
    failures = (
        known.outcomes[name] / known.runs for name in ("unfinished", "disbanded", "perished")
    )
    return [100 * share for share in (*np.diff(steps).tolist(), *failures)]


@frozen
class Panels:
    study: Study
    chosen: Sequence[PlanResult]

    @property
    def _goal(self) -> str:
        return f"Chance of {labels.goal(self.study.measured)}"

    def _is_numeric(self, key: str) -> bool:
        return None not in map(magnitude, self.study.question.axes[key])

    def _mark_required(self, draw_line: Callable[..., Any]) -> None:
        for condition in self.study.question.conditions:
            if condition.measure == next(iter(self.study.measured[0].known.chances)):
                draw_line(100 * condition.bound, color=INK, linestyle=":", linewidth=1)

    def by_plan(self, ax: Axes) -> None:
        results = self.study.measured
        mean, reach = _errors(results)
        size = 5 if len(results) < 40 else 2
        rows = range(len(results))
        drawn = ax.errorbar(mean, rows, xerr=reach, fmt="o", color=COLOURS[0], markersize=size)
        drawn.lines[0].set_gid("chances")
        ticks(ax.yaxis, list(map(labels.label, results)))
        self._mark_required(ax.axvline)
        ax.set(xlabel="%, with 95% intervals", ylim=(len(results) - 0.5, -0.5), xlim=(-2, 102))
        ax.set_title(self._goal)

    def by_key(self, ax: Axes) -> None:
        axes = self.study.question.axes
        key = max(filter(self._is_numeric, axes), key=lambda key: len(axes[key]))
        series: dict[str, list[PlanResult]] = {}
        for result in self.study.measured:
            series.setdefault(labels.label(result, without=key), []).append(result)
        spread = np.linspace(0, len(series) - 1, min(len(series), len(COLOURS)))
        names, lines = [list(series)[round(number)] for number in spread], []

        def place(result: PlanResult) -> float:
            return magnitude(result.plan.varied[key]) or 0

        for name, colour, marker in zip(names, COLOURS, MARKERS, strict=False):
            results = sorted(series[name], key=place)
            across, (mean, reach) = list(map(place, results)), _errors(results)
            style: dict[str, Any] = {"marker": marker if len(across) < 30 else "", "markersize": 4}
            lines += ax.plot(across, mean, color=colour, gid="chances", **style)
            band = (mean - reach[0], mean + reach[1])
            ax.fill_between(across, *band, color=colour, alpha=0.2, linewidth=0)
        if dates := [value for value in axes[key] if isinstance(value, VariedDate)]:
            some = dates[:: math.ceil(len(dates) / _MOST_DATES)]
            ax.set_xticks([each.number for each in some], [short(each, 12) for each in some])
        if len(series) > 1:
            legend(ax, lines, names)
        self._mark_required(ax.axhline)
        some_lines = f" ({len(names)} of {len(series)} lines)" if len(names) < len(series) else ""
        ax.set(xlabel=axis_name(key) + some_lines, ylabel="%, with 95% intervals", ylim=(-2, 102))
        ax.set_title(self._goal)

    def heat_map(self, ax: Axes) -> None:
        """With more than two keys, or several files, a cell shows the best of its plans."""
        axes = self.study.question.axes
        keys = sorted(sorted(axes, key=lambda key: -len(axes[key]))[:2], key=list(axes).index)
        down, across = (list(dict.fromkeys(map(spelled, axes[key]))) for key in keys)
        rows, columns = ({name: n for n, name in enumerate(names)} for names in (down, across))
        cells = np.full((len(down), len(across)), np.nan)

        def cell_of(result: PlanResult) -> tuple[int, int]:
            row, column = (spelled(result.plan.varied[key]) for key in keys)
            return rows[row], columns[column]

        for result in self.study.measured:
            cell = cell_of(result)
            cells[cell] = np.fmax(cells[cell], 100 * result.known.success.mean)
        image = ax.imshow(cells, cmap="cividis", vmin=0, vmax=100, origin="lower", aspect="auto")
        numbered, bounds = (
            max(cells.shape) <= _MOST_NUMBERED,
            labels.bounds_of(self.study.question.conditions),
        )
        for (row, column), value in np.ndenumerate(cells) if numbered else ():
            words = "-" if np.isnan(value) else labels.percent(value / 100, 0, bounds).rstrip("%")
            ink = INK if np.isnan(value) else "white" if value < 55 else "black"
            ax.text(
                column,
                row,
                words,
                ha="center",
                va="center",
                color=ink,
                fontsize="small",
                gid="cell",
            )
        if not numbered:
            ax.figure.colorbar(image, ax=ax, label="%")
            if min(cells.shape) > 1 and np.nanmin(cells) < _SAFE < np.nanmax(cells):
                contour = ax.contour(cells, [_SAFE], colors="black", linewidths=1)
                ax.clabel(contour, fmt="%g%%", fontsize="small")
        for row, column in map(cell_of, self.chosen[:1]):
            corner = (column - 0.5, row - 0.5)
            ax.add_patch(Rectangle(corner, 1, 1, fill=False, color=ACCENT, linewidth=2))
        ticks(ax.xaxis, across, most=max(2, 44 // (max(map(len, across)) + 2)))
        ticks(ax.yaxis, down)
        ax.grid(visible=False)
        notes = ["the best over the other keys"] if len(self.study.plans) > cells.size else []
        notes += ["blank cannot set out"] if np.isnan(cells).any() else []
        below = f"\n({'; '.join(notes)})" if notes else ""
        ax.set(xlabel=axis_name(keys[1]) + below, ylabel=axis_name(keys[0]))
        ax.set_title(f"{self._goal} (%)")

    def by_day(self, ax: Axes) -> None:
        results = self.study.measured
        named = results if len(results) <= len(COLOURS) else self.chosen[:1]
        spreads = [days for result in results if (days := result.known.metric("days_to_arrive"))]
        first = min((days.p10 for days in spreads), default=1)
        last = max((days.p90 for days in spreads), default=10)
        span = (max(first - (last - first) / 2 - 2, 0), last + (last - first) / 2 + 2)

        def draw(result: PlanResult, **style: Any) -> Any:
            days, counts = result.known.arrivals
            shares = np.concatenate([[0], counts.cumsum()]) * 100 / result.known.runs
            across = [0, *days, span[1] + days.sum()]
            return ax.step(across, [*shares, shares[-1]], where="post", **style)[0]

        others = [] if named is results else results[:: math.ceil(len(results) / 200)]
        lines = [draw(result, color=GREY, linewidth=0.6) for result in others][:1]
        for number, result in enumerate(named):
            dashes = DASHES[number % len(DASHES)]
            lines.append(
                draw(result, color=COLOURS[number], linestyle=dashes, linewidth=2, gid="arrivals")
            )
        names = [*(["other plans"] if others else []), *map(labels.label, named)]
        deadline, *differing = {result.outfit["deadline_days"] for result in results}
        if deadline and not differing:
            lines.append(ax.axvline(deadline, color=INK, linestyle=":"))
            names.append("deadline")
            span = (min(span[0], deadline - 1), max(span[1], deadline + 1))
        legend(ax, lines, names)
        ax.xaxis.set_major_locator(MaxNLocator(7, integer=True))
        ax.set(xlabel="Day", ylabel="Journeys (%)", xlim=span, ylim=(-2, 102))
        ax.set_title("Arrived by each day")

    def endings(self, ax: Axes) -> None:
        results = self.study.measured
        left, edges, bars = np.zeros(len(results)), np.arange(len(results) + 1) - 0.5, {}
        for (name, colour), shares in zip(
            _ENDS.items(), np.array(list(map(_endings, results))).T, strict=True
        ):
            if (shares > 1e-9).any():
                style: dict[str, Any] = {
                    "color": colour,
                    "orientation": "horizontal",
                    "gid": name.replace(" ", "-"),
                }
                bars[name] = ax.stairs(left + shares, edges, baseline=left, fill=True, **style)
                left = left + shares
        if len(results) < 40:
            ax.hlines(edges, 0, 100, color=CARD, linewidth=min(6, 40 / len(results)))
        ticks(ax.yaxis, list(map(labels.row_label, results)))
        ax.grid(visible=False)
        legend(ax, list(bars.values()), list(bars))
        ax.set(xlabel="Journeys (%)", xlim=(0, 100), ylim=(len(results) - 0.5, -0.5))
        ax.set_title("How journeys end")

    def _against(self, amount: str, ax: Axes) -> None:
        """The chance against the cost, of which less is better, or the profit."""

        def point(result: PlanResult) -> tuple[float, float]:
            return result.known.mean(amount), 100 * result.known.success.mean

        results, sign = self.study.measured, 1 if amount == "cost" else -1
        points = sorted(map(point, results), key=lambda each: (sign * each[0], -each[1]))
        frontier = points[:1]
        for each in points:
            if each[1] > frontier[-1][1]:
                frontier.append(each)
        size, lines, names = 6 if len(points) < 40 else 3, [], []
        ax.plot(*zip(*points, strict=True), "o", color=GREY, markersize=size, gid=amount)
        edge = ax.step(*zip(*frontier, strict=True), where="post", color=GREY)
        named = results if len(results) <= len(COLOURS) else self.chosen[:1]
        for result, colour, marker in zip(named, COLOURS, MARKERS, strict=False):
            lines += ax.plot(*point(result), marker, color=colour, markersize=8)
            names.append(labels.label(result))
        ax.margins(x=0.15)
        low = min(chance for _, chance in points)
        ax.set_ylim(max(low - (100 - low) * 0.25 - 1, -6), 100 + (100 - low) * 0.12 + 0.5)
        legend(ax, [*lines, *edge], [*names, "the frontier"])
        self._mark_required(ax.axhline)
        ax.xaxis.set_major_locator(MaxNLocator(5))
        ax.xaxis.set_major_formatter(StrMethodFormatter("{x:,.7g}"))
        ax.set_yticks([tick for tick in ax.get_yticks() if max(ax.get_ylim()[0], 0) <= tick <= 100])
        ax.set(
            xlabel=f"Mean {amount} ({short(units_of(self.study).currency)})", ylabel="Chance (%)"
        )
        ax.set_title(f"Success against {amount}")

    def by_cost(self, ax: Axes) -> None:
        self._against("cost", ax)

    def by_profit(self, ax: Axes) -> None:
        self._against("profit", ax)

    def all(self) -> list[Callable[[Axes], None]]:
        """Those that this study has something to show in."""
        axes, results = self.study.question.axes, self.study.measured
        if not results:
            return []
        numeric = any(len(axes[key]) > 1 and self._is_numeric(key) for key in axes)
        trades = all("loss" in result.known.chances for result in results)
        panels: list[Callable[[Axes], None]] = [self.heat_map] if len(axes) > 1 else []
        panels += [self.by_key if numeric else self.by_plan, self.by_day, self.endings]
        panels.append(self.by_profit if trades else self.by_cost)
        if failing := next((r for r in (*self.chosen, *results) if r.known.ends.size), None):
            panels.append(
                partial(where_it_fails, failing, labels.label(failing) if results[1:] else "")
            )
        return panels
