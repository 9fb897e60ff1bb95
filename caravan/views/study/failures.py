"""A picture of where one plan's journeys end, if not at their goal."""

from itertools import accumulate

import numpy as np
from matplotlib.axes import Axes

from caravan.rules.words import Cause
from caravan.scenario.maps.grid import grid_of, parse_place
from caravan.study.figures import PARTS
from caravan.study.results import PlanResult
from caravan.views.study.drawing import COLOURS, GREY, INK, legend, short
from caravan.wording import figure, spaced

_MOST_STOPS = 12


def _causes(result: PlanResult) -> list[int]:
    """The commonest first."""
    _, causes, counts = result.known.ends
    totals = np.bincount(causes, counts)
    return [int(cause) for cause in np.argsort(-totals, kind="stable") if totals[cause]]


def _along_the_route(result: PlanResult, ax: Axes) -> None:
    scenario, (places, causes, counts) = result.plan.scenario(), result.known.ends
    legs, units = scenario.departure.world.legs, scenario.units
    ends = [units.length(miles) for miles in accumulate(leg.miles for leg in legs)]
    edges, below, bars = np.linspace(0, ends[-1], PARTS + 1), np.zeros(PARTS), []
    for number, cause in enumerate(_causes(result)):
        own = causes == cause
        shares = np.bincount(places[own], counts[own], PARTS) * 100 / result.known.runs
        colour = COLOURS[number % len(COLOURS)]
        bars.append(ax.stairs(below + shares, edges, baseline=below, fill=True, color=colour))
        bars[-1].set_gid(f"ends-{Cause(cause).word}")
        below = below + shares
    last = -ends[-1]
    for leg, end in zip(legs, ends, strict=True) if len(legs) <= _MOST_STOPS else ():
        ax.axvline(end, color=GREY, linewidth=0.8)
        if end - last > ends[-1] / 20:
            style = {"rotation": 90, "ha": "right", "va": "top", "fontsize": "small"}
            ax.text(end, 0.98, short(leg.to, 20), style, transform=ax.get_xaxis_transform())
            last = end
    ax.grid(visible=False, axis="x")
    ax.set(xlim=(0, ends[-1] * 1.005), ylim=(0, below.max() * 1.6))
    ax.set(xlabel=f"{units.length_name.capitalize()} along the route", ylabel="Journeys (%)")
    legend(ax, bars, [spaced(Cause(cause).word) for cause in _causes(result)])


def _on_the_map(result: PlanResult, ax: Axes) -> None:
    scenario, (places, causes, counts) = result.plan.scenario(), result.known.ends
    departure = scenario.departure
    assert scenario.settings.map
    grid, names = grid_of(scenario.settings.map), departure.world.map.names

    def centres(hexes: list[int]) -> np.ndarray:
        return np.array([grid.centre(parse_place(names[hex]) or (0, 0)) for hex in hexes]).T

    ways = departure.route.ways
    lines = ax.plot(*centres([hex for way in ways for hex in way]), color=GREY, linewidth=2)
    totals = np.bincount(places, counts)
    chief = dict(zip(*(row[np.argsort(counts)].tolist() for row in (places, causes)), strict=True))
    shown = [cause for cause in _causes(result) if cause in chief.values()]
    for number, cause in enumerate(shown):
        hexes = [hex for hex, each in chief.items() if each == cause]
        areas, colour = 260 * totals[hexes] / totals.max(), COLOURS[number % len(COLOURS)]
        across, down = centres(hexes)
        ax.scatter(
            across,
            down,
            s=areas,
            c=colour,
            alpha=0.8,
            linewidths=0,
            zorder=3,
            gid=f"ends-{Cause(cause).word}",
        )
        lines += ax.plot([], [], "o", color=colour)
    stops = [(way[-1], leg.to) for way, leg in zip(ways, departure.world.legs, strict=True)]
    for hex, name in [(ways[0][0], "start"), *stops][: _MOST_STOPS + 1]:
        x, y = centres([hex])[:, 0]
        ax.annotate(
            short(name, 18),
            (x, y),
            (0, 9),
            textcoords="offset points",
            ha="center",
            fontsize="small",
            color=INK,
            zorder=4,
        )
    worst = int(totals.argmax())
    share = figure(100 * totals[worst] / result.known.runs, 2)
    ax.set(aspect="equal", adjustable="datalim", xticks=[], yticks=[])
    ax.set_xlabel(f"The largest, in hex {names[worst]}, is {share}% of journeys")
    ax.margins(0.12)
    ax.invert_yaxis()
    legend(ax, lines, ["planned way", *(spaced(Cause(cause).word) for cause in shown)])


def where_it_fails(result: PlanResult, name: str, ax: Axes) -> None:
    on_map = result.plan.scenario().departure.world.on_map
    (_on_the_map if on_map else _along_the_route)(result, ax)
    ax.set_title("Where journeys fail" + (f": {short(name, 22)}" if name else ""))
