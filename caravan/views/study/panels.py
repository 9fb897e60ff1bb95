"""The pictures of a study, each drawn on the axes that it is given."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from attrs import frozen
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator, StrMethodFormatter

from caravan.scenario.draft import shown_value
from caravan.study.results import PlanResult, Study
from caravan.study.vary import spelled
from caravan.views.study import labels
from caravan.wording import printable

# Okabe and Ito's colours, which colour-blind readers can tell apart; markers back them up.
_COLOURS = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#000000")
_MARKERS = "osD^vPX"
_DASHES = ("-", "--", "-.", ":")
_GREY, _ACCENT = "#BBBBBB", "#D55E00"
_ENDS = {
    "arrived": "#0072B2",
    "late": "#56B4E9",
    "unfinished": "#DDDDDD",
    "disbanded": "#E69F00",
    "perished": "#000000",
}
_MOST_TICKS = 16
_SAFE = 95  # the chance that a contour marks
_UNITS = {"lb": "lb", "kg": "kg", "gal": "gallons", "l": "litres", "days": "days", "km": "km"}
_UNITS |= {
    "percent": "%",
    "miles": "miles",
    "chance": "%",
    "hours": "hours",
    "speed": "miles a day",
    "minutes": "minutes",
    "price": "gp",
    "die": "sides",
}
_UNITS |= dict.fromkeys(("members", "guards", "injured", "to"), "people")


def _short(text: str, most: int = 34) -> str:
    text = printable(text)
    return text if len(text) <= most else f"{text[: most // 2 - 1]}\u2026{text[-most // 2 :]}"


def _axis_name(key: str) -> str:
    unit = _UNITS.get(key.replace("_", ".").rpartition(".")[2])
    if key.endswith("_per_day"):
        unit = key.rpartition(".")[2].replace("_per_", " a ")
    if key.startswith(("group.animals.", "group.vehicles.")):
        unit = "number"
    return f"{_short(key, 50)} ({unit})" if unit and not key.endswith(".to") else _short(key, 50)


def _ticks(axis: Any, names: Sequence[str], most: int = _MOST_TICKS) -> None:
    """Every so many, so that they stay legible."""
    step = math.ceil(len(names) / most)
    while axis.axis_name == "y" and math.gcd(step, len(names)) > 1:
        step += 1  # or every tick of a grid would fall on the same value of its last key
    axis.set_ticks(range(0, len(names), step), [_short(name) for name in names[::step]])


def _errors(results: Sequence[PlanResult]) -> tuple[Any, Any]:
    """Chances in percent, and how far their intervals reach below and above."""
    low, mean, high = (
        100 * np.array([(s.low, s.mean, s.high) for s in (r.known.success for r in results)]).T
    )
    return mean, np.array([mean - low, high - mean]).clip(min=0)


@frozen
class Panels:
    study: Study
    chosen: Sequence[PlanResult]

    @property
    def _chance(self) -> str:
        return f"Chance of {labels.goal(self.study.measured)} (%)"

    def _is_numeric(self, key: str) -> bool:
        return all(
            type(shown_value(value)) in (int, float) for value in self.study.question.axes[key]
        )

    def _legend(self, ax: Axes, lines: Sequence[Any], names: Sequence[str]) -> None:
        ax.legend(lines, [_short(name) for name in names], fontsize="small", framealpha=0.85)

    def _mark_required(self, draw_line: Callable[..., Any]) -> None:
        for condition in self.study.question.conditions:
            if condition.measure == next(iter(self.study.measured[0].known.chances)):
                draw_line(100 * condition.bound, color="#555555", linestyle=":", linewidth=1)

    def by_plan(self, ax: Axes) -> None:
        results = self.study.measured
        mean, reach = _errors(results)
        size = 4 if len(results) < 40 else 2
        ax.errorbar(
            mean,
            range(len(results)),
            xerr=reach,
            fmt="o",
            color=_COLOURS[0],
            markersize=size,
            capsize=size,
        )
        _ticks(ax.yaxis, list(map(labels.label, results)))
        self._mark_required(ax.axvline)
        ax.set(xlabel=self._chance, ylim=(len(results) - 0.5, -0.5), xlim=(-2, 102))
        ax.set_title("Arrival by plan, with 95% intervals")

    def by_key(self, ax: Axes) -> None:
        axes = self.study.question.axes
        key = max(filter(self._is_numeric, axes), key=lambda key: len(axes[key]))
        series: dict[str, list[PlanResult]] = {}
        for result in self.study.measured:
            series.setdefault(labels.label(result, without=key), []).append(result)
        spaced = np.linspace(0, len(series) - 1, min(len(series), len(_COLOURS)))
        names = [list(series)[round(number)] for number in spaced]
        lines = []
        for name, colour, marker in zip(names, _COLOURS, _MARKERS, strict=False):
            results = sorted(series[name], key=lambda result: shown_value(result.plan.varied[key]))
            across = [shown_value(result.plan.varied[key]) for result in results]
            mean, reach = _errors(results)
            lines += ax.plot(
                across, mean, color=colour, marker=marker if len(across) < 30 else "", markersize=4
            )
            ax.fill_between(
                across, mean - reach[0], mean + reach[1], color=colour, alpha=0.2, linewidth=0
            )
        if len(series) > 1:
            self._legend(ax, lines, names)
        self._mark_required(ax.axhline)
        ax.set(xlabel=_axis_name(key), ylabel=self._chance, ylim=(-2, 102))
        some = f" ({len(names)} of {len(series)} lines)" if len(names) < len(series) else ""
        ax.set_title(f"Arrival, with 95% intervals{some}")

    def heat_map(self, ax: Axes) -> None:
        """With more than two keys, or several files, a cell shows the best of its plans."""
        axes = self.study.question.axes
        keys = sorted(sorted(axes, key=lambda key: -len(axes[key]))[:2], key=list(axes).index)
        down, across = (
            {name: n for n, name in enumerate(dict.fromkeys(map(spelled, axes[key])))}
            for key in keys
        )
        cells = np.full((len(down), len(across)), np.nan)

        def cell_of(result: PlanResult) -> tuple[int, int]:
            row, column = (spelled(result.plan.varied[key]) for key in keys)
            return down[row], across[column]

        for result in self.study.measured:
            cells[cell_of(result)] = np.fmax(
                cells[cell_of(result)], 100 * result.known.success.mean
            )
        image = ax.imshow(cells, cmap="cividis", vmin=0, vmax=100, origin="lower", aspect="auto")
        ax.figure.colorbar(image, ax=ax, label=self._chance)
        if max(cells.shape) <= 12:
            for (row, column), value in np.ndenumerate(cells):
                words = "refused" if np.isnan(value) else labels.percent(value / 100).rstrip("%")
                ink = "white" if value < 55 else "black"
                ax.text(
                    column,
                    row,
                    words,
                    ha="center",
                    va="center",
                    color=ink,
                    fontsize="x-small" if np.isnan(value) else "small",
                )
        elif min(cells.shape) > 1 and np.nanmin(cells) < _SAFE < np.nanmax(cells):
            contour = ax.contour(cells, [_SAFE], colors="black", linewidths=1)
            ax.clabel(contour, fmt="%g%%", fontsize="small")
        for row, column in map(cell_of, self.chosen[:1]):
            ax.add_patch(
                Rectangle((column - 0.5, row - 0.5), 1, 1, fill=False, color=_ACCENT, linewidth=2)
            )
        _ticks(ax.xaxis, list(across), most=12)
        _ticks(ax.yaxis, list(down))
        ax.grid(visible=False)
        ax.set(xlabel=_axis_name(keys[1]), ylabel=_axis_name(keys[0]))
        best_of = " (the best over other keys)" if len(self.study.plans) > cells.size else ""
        blank = "; blank cannot set out" if np.isnan(cells).any() and max(cells.shape) > 12 else ""
        ax.set_title(f"Arrival by two keys{best_of}{blank}")

    def by_day(self, ax: Axes) -> None:
        results = self.study.measured
        named = results if len(results) <= len(_COLOURS) else self.chosen[:1]
        spreads = [days for result in results if (days := result.known.metric("days_to_arrive"))]
        first = min((days.p10 for days in spreads), default=1)
        last = max((days.p90 for days in spreads), default=10)
        span = (max(first - (last - first) / 2 - 2, 0), last + (last - first) / 2 + 2)

        def draw(result: PlanResult, **style: Any) -> Any:
            days, counts = result.known.arrivals
            shares = np.concatenate([[0], counts.cumsum()]) * 100 / result.known.runs
            return ax.step(
                [0, *days, span[1] + days.sum()], [*shares, shares[-1]], where="post", **style
            )[0]

        others = [] if named is results else results[:: math.ceil(len(results) / 200)]
        lines = [draw(result, color=_GREY, linewidth=0.6) for result in others][:1]
        lines += [
            draw(r, color=_COLOURS[n], linestyle=_DASHES[n % 4], linewidth=2)
            for n, r in enumerate(named)
        ]
        names = ["other plans"] * bool(others) + list(map(labels.label, named))
        if len(deadlines := {result.outfit["deadline_days"] for result in results}) == 1 and (
            day := deadlines.pop()
        ):
            lines.append(ax.axvline(day, color="#555555", linestyle=":"))
            names.append("deadline")
            span = (min(span[0], day - 1), max(span[1], day + 1))
        self._legend(ax, lines, names)
        ax.xaxis.set_major_locator(MaxNLocator(integer=True))
        ax.set(xlabel="Day", ylabel="Journeys that have arrived (%)", xlim=span, ylim=(-2, 102))
        ax.set_title("The chance of having arrived by each day")

    def endings(self, ax: Axes) -> None:
        results = self.study.measured
        runs = np.array([result.known.runs for result in results])
        shares = {
            name: np.array([r.known.outcomes.get(name, 0) for r in results]) * 100 / runs
            for name in _ENDS
        }
        shares["late"] = shares["arrived"] - 100 * np.array([r.known.success.mean for r in results])
        shares["arrived"] -= shares["late"]
        left, edges = np.zeros(len(results)), np.arange(len(results) + 1) - 0.5
        for name, colour in _ENDS.items():
            if (shares[name] > 1e-9).any():
                ax.stairs(
                    left + shares[name],
                    edges,
                    baseline=left,
                    fill=True,
                    color=colour,
                    label=name,
                    orientation="horizontal",
                )
                left = left + shares[name]
        if len(results) < 40:
            ax.hlines(edges, 0, 100, color="white", linewidth=min(6, 40 / len(results)))
        _ticks(ax.yaxis, list(map(labels.label, results)))
        ax.grid(visible=False)
        ax.legend(
            loc="upper center",
            bbox_to_anchor=(0.5, -0.14),
            ncols=5,
            fontsize="small",
            frameon=False,
            columnspacing=1,
            handlelength=1,
        )
        ax.set(xlabel="Journeys (%)", xlim=(0, 100), ylim=(len(results) - 0.5, -0.5))
        ax.set_title("How journeys end")

    def by_cost(self, ax: Axes) -> None:
        def point(result: PlanResult) -> tuple[float, float]:
            return result.known.mean("cost"), 100 * result.known.success.mean

        points = sorted(map(point, self.study.measured), key=lambda each: (each[0], -each[1]))
        frontier = points[:1]
        for each in points:
            if each[1] > frontier[-1][1]:
                frontier.append(each)
        size = 6 if len(points) < 40 else 3
        lines = ax.plot(*zip(*points, strict=True), "o", color="#999999", markersize=size)
        lines += ax.step(
            *zip(*frontier, strict=True), "o-", where="post", color=_COLOURS[0], markersize=size
        )
        names = ["plans", "frontier: none cheaper does better"]
        for result in self.chosen[:1]:
            lines += ax.plot(*point(result), "*", color=_ACCENT, markersize=14)
            names.append(labels.label(result))
        self._legend(ax, lines, names)
        self._mark_required(ax.axhline)
        ax.xaxis.set_major_locator(MaxNLocator(6))
        ax.xaxis.set_major_formatter(StrMethodFormatter("{x:,.7g}"))
        ax.set(xlabel="Mean cost (gp)", ylabel=self._chance, ylim=(-2, 104))
        ax.set_title("Cost against arrival")

    def all(self) -> list[Callable[[Axes], None]]:
        """Those that this study has something to show in."""
        axes = self.study.question.axes
        first = (
            self.by_key
            if any(len(axes[k]) > 1 and self._is_numeric(k) for k in axes)
            else self.by_plan
        )
        two_keys = [self.heat_map] * (len(axes) > 1)
        return (
            [*two_keys, first, self.by_day, self.endings, self.by_cost]
            if self.study.measured
            else []
        )
