"""What each line of a log may hold, so that whatever reads it can trust it.

A field must be there only if `required.toml` lists it. Any other is newer than the oldest logs.
"""

import tomllib
import typing
from pathlib import Path
from typing import Any

import attrs

from caravan.logbook.records import EVENTS, plain_type, spread_of
from caravan.rules.events import Hex
from caravan.rules.summary import FIGURES
from caravan.rules.words import Word

# A shape is a type; None; (either, or); [each]; {str: each}; or {"key": shape}. A key may be
# missing if its shape allows None.
Shape = Any

_LARGEST = 1e40


def _shape_of(annotation: Any) -> Shape:
    kind = str if annotation is Hex else plain_type(annotation)
    if typing.get_origin(kind) is dict:
        return {str: int} if typing.get_args(kind)[1] is int else {}
    return str if issubclass(kind, Word) else kind


def _fields(record: type) -> dict[str, Shape]:
    shapes: dict[str, Shape] = {}
    for field in attrs.fields(record):
        spread = spread_of(field.type)
        shapes |= (
            dict.fromkeys(spread.keys(), float) if spread else {field.name: _shape_of(field.type)}
        )
    return shapes


STAMP = {"event": str, "t": int, "day": int, "watch": str, "process": str}
LINE: dict[str, Shape] = STAMP | {
    "dice": ([{"for": str, "die": int, "roll": int, "by": (str, None)}], None)
}
LINE["state"] = ({}, None)
SUMMARY = {"seed": int, "journey": int} | {name: _shape_of(kind) for name, kind in FIGURES.items()}
SUMMARY["fired"] = {str: int}

_ROUTE = [{"to": str, "terrain": str, "miles": float, "way": ([str], None)}]
_OUTSET = {
    "members": int,
    "guards": int,
    "morale": int,
    "food_lb": (float, None),
    "animals": {str: int},
    "vehicles": {str: int},
    "route": _ROUTE,
    "start": (str, None),
}
_MAP = {
    "start": str,
    "low_columns": str,
    "pointy_tops": bool,
    "hexes": {str: str},
    "labels": {str: [str]},
    "towns": [str],
    "roads": [str],
    "rivers": [str],
}
_SCENARIO = {
    "name": str,
    "units": str,
    "currency": (str, None),
    "deadline": (str, None),
    "deadline_days": (int, None),
    "map": (_MAP, None),
}
_PLAN = {
    "seed": int,
    "journey": int,
    "rules_version": int,
    "processes": [str],
    "scenario": _SCENARIO,
}
_ANSWER = {"t": int, "for": str, "answer": str}
_REQUIRED = tomllib.loads(Path(__file__).with_name("required.toml").read_text(encoding="utf-8"))


def _lenient(name: str, shape: dict[str, Shape]) -> dict[str, Shape]:
    required = _REQUIRED.get(name, "").split()
    return {key: part if key in required else (part, None) for key, part in shape.items()}


_FULL: dict[str, dict[str, Shape]] = {
    **{name: _fields(kind) for name, kind in EVENTS.items()},
    "journey_started": {"format": int, "plan": str, "outset": _OUTSET} | _PLAN,
    "journey_amended": {"set": {}, "route": _ROUTE} | _PLAN,
    "dice_rolled": {"rolled": str, "total": int},
    "table_added": {"add": {}, "nth": int},
    "table_camped": {"days": int},
    "table_note": {"text": str},
    "journey_ended": {"summary": _lenient("summary", SUMMARY), "answers": [_ANSWER]},
}
SHAPES = {name: _lenient(name, shape) for name, shape in _FULL.items()}


def misfit(value: Any, shape: Shape) -> list[str] | None:
    """The keys that lead to the first part of the value that is out of shape, or None."""
    kind = type(value)
    if shape is int or shape is float:
        return None if (kind is shape or kind is int) and -_LARGEST < value < _LARGEST else []
    if shape is kind or (shape is None and value is None):
        return None
    if type(shape) is tuple:
        return misfit(value, shape[1] if value is None else shape[0])
    if type(shape) is not kind or shape is None:
        return []
    if kind is list:
        parts = ((index, each, shape[0]) for index, each in enumerate(value))
    elif str in shape:
        parts = ((key, each, shape[str]) for key, each in value.items())
    else:
        parts = ((key, value.get(key), part) for key, part in shape.items())
    for key, each, part in parts:
        if (below := misfit(each, part)) is not None:
            return [str(key), *below]
    return None
