"""How a `World` or a `State` lies in one block of memory, worked out from its attrs fields.

A number takes eight bytes. A nested class lies inline, and so do numbers of a fixed `Length`. Any
other sequence is two numbers, the distance to its rows and their count, so a block holds no address
and can be copied or sent anywhere.
"""

import struct
import typing
from array import array
from collections.abc import Callable, Sequence
from functools import cache
from operator import attrgetter
from typing import Annotated, Any

import attrs
from attrs import frozen

from caravan.rules.amounts import Length
from caravan.rules.records import getter
from caravan.rules.words import Word

WORD = 8
_PLACE = struct.Struct("qq")
_latest: dict[int, tuple[object, bytearray]] = {}


@frozen
class Rows:
    """A sequence of `kind`. The map's long ones are arrays of four-byte integers."""

    kind: Any
    narrow: bool
    fixed: int = 0  # their count, if they lie inline

    @property
    def stride(self) -> int:
        return 4 if self.narrow else size_of(self.kind)

    @property
    def __name__(self) -> str:
        return f"{self.kind.__name__}[{self.stride}x{self.fixed}]"


def kind_of(annotation: Any) -> Any:
    """int, float, bool, a `Word`, an attrs class or `Rows`; None for what rules only pass along."""
    origin, arguments = typing.get_origin(annotation), typing.get_args(annotation)
    if origin is Annotated:
        kind, note = kind_of(arguments[0]), arguments[1]
        return attrs.evolve(kind, fixed=note.items) if isinstance(note, Length) else kind
    if origin in (tuple, list, Sequence):
        kind = kind_of(arguments[0])
        return Rows(kind, narrow=origin is Sequence) if kind else None
    if origin in (dict, frozenset):
        return None
    known = annotation in (int, float, bool) or attrs.has(annotation)
    return annotation if known or issubclass(annotation, Word) else None


@cache
def is_record(kind: Any) -> bool:
    return isinstance(kind, type) and attrs.has(kind)


def size_of(kind: Any) -> int:
    if is_record(kind):
        return sum(size_of(each) for each, _ in fields_of(kind).values())
    if isinstance(kind, Rows):
        return kind.fixed * kind.stride or _PLACE.size
    return 0 if kind is None else WORD


@cache
def fields_of(record: type) -> dict[str, tuple[Any, int]]:
    """Each field's kind, and its offset."""
    fields, offset = {}, 0
    for field in attrs.fields(record):
        fields[field.name] = (kind_of(field.type), offset)
        offset += size_of(kind_of(field.type))
    return fields


def _leaves(record: type, above: str = "", start: int = 0) -> list[tuple[str, Any, int]]:
    leaves = []
    for name, (kind, offset) in fields_of(record).items():
        if is_record(kind):
            leaves += _leaves(kind, f"{above}{name}.", start + offset)
        elif kind:
            leaves.append((above + name, kind, start + offset))
    return leaves


def _code(kind: Any) -> str:
    return f"{size_of(kind)}x" if isinstance(kind, Rows) else "d" if kind is float else "q"


def _append(block: bytearray, place: int, rows: Rows, items: Sequence[Any]) -> None:
    """Add a sequence to the block, and note at `place` where it is."""
    if rows.fixed:
        struct.pack_into(f"{rows.fixed}{_code(rows.kind)}", block, place, *items)
        return
    _PLACE.pack_into(block, place, len(block) - place, len(items))
    if items:
        block += _shared_bytes(rows, items) if type(items) is tuple else _bytes(rows, items)


def _bytes(rows: Rows, items: Sequence[Any]) -> bytearray:
    block = bytearray()
    if is_record(rows.kind):
        _writer(rows.kind)(block, items)
    elif isinstance(rows.kind, Rows):
        block += bytes(len(items) * _PLACE.size)
        for index, item in enumerate(items):
            _append(block, index * _PLACE.size, rows.kind, item)
    else:
        block += array("i" if rows.narrow else _code(rows.kind), items)
        block += bytes(-len(block) % WORD)
    return block


def _shared_bytes(rows: Rows, items: tuple[Any, ...]) -> bytearray:
    """Plans share most of their world, so the latest tuple of each kind is kept packed."""
    latest = _latest.get(id(rows))
    if latest is None or latest[0] is not items:
        latest = _latest[id(rows)] = (items, _bytes(rows, items))
    return latest[1]


@cache
def _writer(record: type) -> Callable[[bytearray, Sequence[Any]], None]:
    """A function that appends rows of this class to a block, and then their own sequences."""
    leaves = _leaves(record)
    head = struct.Struct("".join(_code(kind) for _, kind, _ in leaves))
    numbers = getter([name for name, kind, _ in leaves if not isinstance(kind, Rows)])
    tails = [(attrgetter(name), kind, at) for name, kind, at in leaves if isinstance(kind, Rows)]

    def write(block: bytearray, rows: Sequence[Any]) -> None:
        start = len(block)
        for row in rows:
            block += head.pack(*numbers(row))
        for index, row in enumerate(rows if tails else ()):
            for get, tail, offset in tails:
                _append(block, start + index * head.size + offset, tail, get(row))

    return write


def pack(record: object) -> bytes:
    block = bytearray()
    kind: type = type(record)
    _writer(kind)(block, [record])
    return bytes(block)
