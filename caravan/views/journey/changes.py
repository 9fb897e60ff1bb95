"""What was changed at the table, in words and not keys."""

from collections.abc import Callable
from typing import Any

from caravan.logbook.records import Record
from caravan.scenario.parsing.reader import is_dropped
from caravan.units import Units
from caravan.wording import counted, figure, listed, spaced

_Words = Callable[[Any, Units], str]

_AMOUNTS: dict[str, _Words] = {
    "group.members": lambda n, _: f"the group is {counted(n, 'person')}",
    "group.scale_to": lambda n, _: f"the group is {counted(n, 'person')}",
    "group.guards": lambda n, _: f"the group has {counted(n, 'guard')}",
    "group.injured": lambda n, _: f"the group has {figure(n)} hurt",
    "group.money": lambda n, units: f"the purse holds {units.money(n)}",
    "deadline_days": lambda n, _: f"the group is due by day {n}",
    "max_days": lambda n, _: f"the group gives up after day {n}",
}
_MEASURES = ("lb", "kg", "gal", "l", "days")
_ROWS = {"legs": "leg", "events": "event", "encounters": "encounter"}


def _shown(value: Any) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, list):
        return listed(map(_shown, value))
    if isinstance(value, dict):
        return "changed"
    return figure(value, 2) if isinstance(value, int | float) else spaced(str(value))


def _of_leg(leg: str, name: str, value: Any) -> str:
    if name == "to":
        return f"{leg} leads to {value}"
    if name in ("miles", "km", "days"):
        return f"{leg} is {_shown(value)} {name}"
    if name == "terrain":
        return f"{leg} crosses {_shown(value)}"
    if name == "halt_days":
        return f"{leg} ends in a halt of {_shown(value)} days"
    return f"{spaced(name)} on {leg} is {_shown(value)}"


def _change(key: str, value: Any, units: Units) -> str:
    table, *parts = key.split(".")
    is_number = type(value) in (int, float)
    thing, _, measure = (parts or [table])[-1].rpartition("_")
    if key in _AMOUNTS and is_number:
        return _AMOUNTS[key](value, units)
    if table in ("supplies", "group") and measure in _MEASURES and is_number:
        return f"the group carries {figure(value)} {measure} of {thing}"
    if table == "group" and len(parts) == 2 and is_number:
        return f"the group has {counted(value, parts[1])}"
    if table == "rules" and parts:
        return f"the rule for {spaced(parts[0])} is {_shown(value)}"
    if table in _ROWS and parts:
        row = f"every {_ROWS[table]}" if parts[0] == "all" else f"{_ROWS[table]} {parts[0]}"
        if not parts[1:]:
            return f"{row} is {'dropped' if is_dropped(value) else 'changed'}"
        return _of_leg(row, parts[1], value) if table == "legs" else f"{row} is laid down"
    if table in ("orders", "common_sense") and parts:
        return f"the order {spaced(parts[0])} is {'withdrawn' if is_dropped(value) else 'given'}"
    if table == "every_leg" and parts:
        return _of_leg("every leg", parts[0], value)
    named = (
        parts if table in ("group", "supplies", "numbers", "terrain") and parts else [table, *parts]
    )
    return f"{spaced(' '.join(named))} is {_shown(value)}"


def changes(line: Record, units: Units) -> str:
    """For a `journey_amended` line that has some."""
    told = dict.fromkeys(_change(key, value, units) for key, value in line["set"].items())
    return f"From this dawn, {listed(told, most=30)}."
