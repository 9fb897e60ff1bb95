"""Working on any attrs record by its fields. Nothing here is a rule, and none of it is compiled."""

import typing
from collections.abc import Callable, Sequence
from functools import cache
from operator import attrgetter
from typing import Annotated, Any, TypeVar

import attrs

T = TypeVar("T")


def getter(names: Sequence[str]) -> Callable[[Any], tuple[Any, ...]]:
    """Like `attrgetter`, but gives a tuple for one name or none too."""
    if len(names) > 1:
        return attrgetter(*names)
    return lambda record: tuple(attrgetter(name)(record) for name in names)


@cache
def _copier(kind: type) -> Callable[[Any], Any]:
    values = getter(list(attrs.fields_dict(kind)))
    inner: list[
        tuple[str, Any]
    ] = []  # the fields that can change in place, each with what copies it
    for field in attrs.fields(kind):
        of: Any = field.type
        of = typing.get_args(of)[0] if typing.get_origin(of) is Annotated else of
        if (holder := typing.get_origin(of)) in (list, dict):
            inner.append((field.name, holder))
        elif attrs.has(of):
            inner.append((field.name, _copier(of)))

    def copy(record: Any) -> Any:
        twin = kind(*values(record))
        for name, copy_inner in inner:
            setattr(twin, name, copy_inner(getattr(record, name)))
        return twin

    return copy


def copied(record: T) -> T:
    """With lists and nested records of its own. Quicker than `copy.deepcopy`."""
    kind: type = type(record)
    twin: T = _copier(kind)(record)
    return twin
