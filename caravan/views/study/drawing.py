"""What a study's pictures share: colours, and names that fit an axis."""

import math
from collections.abc import Sequence
from typing import Any

from matplotlib.transforms import ScaledTranslation
from rich.cells import cell_len, set_cell_size

from caravan.wording import printable

# Okabe and Ito's colours, which colour-blind readers can tell apart; markers back them up.
COLOURS = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00")
MARKERS = "osD^vP"
DASHES = ("-", "--", "-.", ":")
GREY, ACCENT = "#A8A8A8", "#D55E00"
# A page swaps these for its own, which follow the reader's light or dark theme.
INK, RULE, CARD = "#26221c", "#ddd5c6", "#fffffe"

_MOST_TICKS = 16
_UNITS = {"lb": "lb", "kg": "kg", "gal": "gallons", "l": "litres", "days": "days", "km": "km"}
_UNITS |= {"percent": "%", "miles": "miles", "chance": "%", "hours": "hours", "die": "sides"}
_UNITS |= {"speed": "miles a day", "minutes": "minutes"}
_UNITS |= dict.fromkeys(("members", "guards", "injured", "to"), "people")


def short(text: str, most: int = 28) -> str:
    """With a sign where it was cut. A Chinese character takes the room of two."""
    text, half = printable(text), most // 2
    if cell_len(text) <= most:
        return text
    start, end = set_cell_size(text, half - 1), set_cell_size(text[::-1], half)[::-1]
    return f"{start.rstrip()}\u2026{end.lstrip()}"


def axis_name(key: str) -> str:
    unit = _UNITS.get(key.replace("_", ".").rpartition(".")[2])
    if key.endswith("_per_day"):
        unit = key.rpartition(".")[2].replace("_per_", " a ")
    if key.startswith(("group.animals.", "group.vehicles.")):
        unit = "number"
    if key == "start":
        return "Day of leaving"
    return f"{short(key, 40)} ({unit})" if unit and not key.endswith(".to") else short(key, 40)


def ticks(axis: Any, names: Sequence[str], most: int = _MOST_TICKS) -> None:
    """Every so many, so that they stay legible."""
    step = math.ceil(len(names) / most)
    while axis.axis_name == "y" and math.gcd(step, len(names)) > 1:
        step += 1  # or every tick of a grid would fall on the same value of its last key
    axis.set_ticks(range(0, len(names), step), [short(name, 22) for name in names[::step]])


def legend(ax: Any, lines: Sequence[Any], names: Sequence[str]) -> None:
    """Under the picture, where it hides nothing."""
    shown = [short(name) for name in names]
    columns = max(1, min(52 // (max(map(cell_len, shown)) + 7), 4))
    below = ax.transAxes + ScaledTranslation(0, -0.52, ax.figure.dpi_scale_trans)
    ax.legend(
        lines,
        shown,
        loc="upper center",
        bbox_to_anchor=(0.5, 0),
        bbox_transform=below,
        borderaxespad=0,
        ncols=columns,
        fontsize="small",
        frameon=False,
        columnspacing=1,
    )
