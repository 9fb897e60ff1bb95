"""Events and summaries as the flat records of a log."""

import re
import typing
from collections.abc import Callable, Sequence
from functools import cache
from typing import Annotated, Any

import attrs

from caravan.rules import events as rules_events
from caravan.rules.events import Event, Hex, Tracked
from caravan.rules.stocks import Spread
from caravan.rules.summary import FIGURES, Summary, figures_in
from caravan.rules.words import Cause, Word
from caravan.rules.world import World

Record = dict[str, Any]
Columns = dict[str, list[Any]]

EVENTS = {
    re.sub(r"(?<=.)(?=[A-Z])", "_", kind.__name__).lower(): kind
    for kind in vars(rules_events).values()
    if isinstance(kind, type) and Event in kind.__bases__
}
NAMES = {kind: name for name, kind in EVENTS.items()}


def tidy(amount: Any) -> Any:
    """To a millionth, which hides the noise of sums. Gives the same bits for floats and arrays."""
    return (amount * 1e6 + 0.5) // 1 / 1e6


def plain_type(annotation: Any) -> Any:
    return (
        typing.get_args(annotation)[0] if typing.get_origin(annotation) is Annotated else annotation
    )


@cache
def _converter(annotation: Any) -> Callable[[Any], Any]:
    kind = plain_type(annotation)
    if issubclass(kind, Word):
        return {member: member.word for member in kind}.__getitem__
    return tidy if kind is float else kind


def spread_of(annotation: Any) -> Spread | None:
    notes = typing.get_args(annotation)
    return notes[1] if notes and isinstance(notes[1], Spread) else None


def event_fields(event: Event, world: World) -> Record:
    fields: Record = {}
    kind: type = type(event)
    for field in attrs.fields(kind):
        annotation: Any = field.type
        name, value = field.name, getattr(event, field.name)
        if annotation is Hex:
            if world.on_map:
                fields[name] = world.map.names[value]
        elif spread := spread_of(annotation):
            fields |= {key: tidy(value[stock]) for key, stock in spread.keys().items()}
        else:
            untracked = annotation is Tracked and not world.supplied
            fields[name] = None if untracked else _converter(annotation)(value)
    return fields


def summary_columns(rows: Sequence[Sequence[Any]], world: World) -> Columns:
    """From a row of numbers for each field of `Summary`, with null for what does not apply."""
    columns: Columns = {}
    for (name, annotation), row in zip(FIGURES.items(), rows, strict=True):
        convert = _converter(annotation)
        untracked = annotation is Tracked and not world.supplied
        unasked = name == "on_time" and not world.deadline_days
        columns[name] = [None] * len(row) if untracked or unasked else list(map(convert, row))
    nothing = Cause.NOTHING.word
    columns["cause"] = [None if cause == nothing else cause for cause in columns["cause"]]
    return columns


def summary_record(summary: Summary, world: World, seed: int, journey: int) -> Record:
    columns = summary_columns([[value] for value in figures_in(summary)], world)
    return {"seed": seed, "journey": journey} | {name: one for name, (one,) in columns.items()}
