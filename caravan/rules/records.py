"""Working on any attrs record by its fields. Nothing here is a rule, and none of it is compiled."""

from collections.abc import Callable, Sequence
from functools import cache
from operator import attrgetter
from typing import Any, TypeVar

import attrs

T = TypeVar("T")


def getter(names: Sequence[str]) -> Callable[[Any], tuple[Any, ...]]:
    """Like `attrgetter`, but gives a tuple for one name or none too."""
    if len(names) > 1:
        return attrgetter(*names)
    return lambda record: tuple(attrgetter(name)(record) for name in names)


@cache
def _values_of(kind: type) -> Callable[[Any], tuple[Any, ...]] | None:
    return getter(list(attrs.fields_dict(kind))) if attrs.has(kind) else None


def copied(value: T) -> T:
    """With lists and nested records of its own. Quicker than `copy.deepcopy`."""
    kind: Any = type(value)
    if kind is list or kind is dict:
        return value.copy()  # type: ignore[attr-defined,no-any-return]
    values = None if kind in (int, float, bool) else _values_of(kind)
    return kind(*map(copied, values(value))) if values else value
