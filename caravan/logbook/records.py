"""Events and summaries as the flat records of a log."""

import re
import typing
from collections.abc import Callable, Sequence
from functools import cache
from typing import Annotated, Any, TypeVar

import attrs

from caravan.rules import events as rules_events
from caravan.rules.events import Event, Hex, IfAny, NullUnless
from caravan.rules.state import State
from caravan.rules.stocks import Spread
from caravan.rules.summary import FIGURES, figures_in, fired, sum_up
from caravan.rules.words import Cause, Outcome, Word
from caravan.rules.world import World

T = TypeVar("T")
Record = dict[str, Any]
Columns = dict[str, list[Any]]

TABLE = "table"  # the people who play: as a line's process, and as whoever rolled a die
PLAN_LINES = ("journey_started", "journey_amended")
TABLE_LINES = ("table_added", "table_camped", "table_note")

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


def _tidied(values: Record) -> Record:
    return {key: tidy(value) if type(value) is float else value for key, value in values.items()}


def applies(annotation: Any, world: World) -> bool:
    """Whether a figure means anything in this world."""
    return all(getattr(world, each.field) for each in notes_of(annotation, NullUnless))


def notes_of(annotation: Any, kind: type[T]) -> list[T]:
    return [each for each in typing.get_args(annotation) if isinstance(each, kind)]


@cache
def _converter(annotation: Any) -> Callable[[Any], Any]:
    kind = plain_type(annotation)
    if typing.get_origin(kind) is dict:
        return _tidied
    if issubclass(kind, Word):
        return {member: member.word for member in kind}.__getitem__
    return tidy if kind is float else kind


def spread_of(annotation: Any) -> Spread | None:
    return next(iter(notes_of(annotation, Spread)), None)


Finish = Callable[[Record, World], None]


def _finisher(name: str, annotation: Any) -> Finish | None:
    """What turns one field into its form in the log, unless it has that already."""
    spread = spread_of(annotation)

    def name_hex(fields: Record, world: World) -> None:
        if world.on_map:
            fields[name] = world.map.names[fields[name]]
        else:
            del fields[name]

    def drop_if_empty(fields: Record, world: World) -> None:
        if not fields[name]:
            del fields[name]

    def spread_out(fields: Record, world: World) -> None:
        amounts = fields.pop(name)
        fields |= {key: tidy(amounts[stock]) for key, stock in keys.items()}

    def convert_or_null(fields: Record, world: World) -> None:
        fields[name] = convert(fields[name]) if not need or getattr(world, need) else None

    if annotation is Hex or annotation is IfAny:
        return name_hex if annotation is Hex else drop_if_empty
    if spread:
        keys = spread.keys()
        return spread_out
    convert, need = (
        _converter(annotation),
        "".join(n.field for n in notes_of(annotation, NullUnless)),
    )
    return None if annotation in (int, str, bool) else convert_or_null


def _finishers(kind: type) -> list[Finish]:
    return list(filter(None, (_finisher(each.name, each.type) for each in attrs.fields(kind))))


FINISHERS = {kind: _finishers(kind) for kind in NAMES}  # for each kind of event


def summary_columns(rows: Sequence[Sequence[Any]], world: World) -> Columns:
    """From a row of numbers for each field of `Summary`, with null for what does not apply."""
    columns: Columns = {}
    for (name, annotation), row in zip(FIGURES.items(), rows, strict=True):
        if annotation is Hex:
            columns[name] = [world.map.names[int(hex)] if world.on_map else None for hex in row]
        elif applies(annotation, world):
            columns[name] = list(map(_converter(annotation), row))
        else:
            columns[name] = [None] * len(row)
    nothing = Cause.NOTHING.word
    columns["cause"] = [None if cause == nothing else cause for cause in columns["cause"]]
    return columns


def summary_record(world: World, state: State, seed: int, journey: int) -> Record:
    columns = summary_columns([[value] for value in figures_in(sum_up(world, state))], world)
    figures = {name: one for name, (one,) in columns.items()}
    if state.outcome == Outcome.PAUSED:
        figures["profit"] = None
    return {"seed": seed, "journey": journey, **figures, "fired": fired(world, state)}
