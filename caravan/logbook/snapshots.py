"""The state between two days as named values, from which a journey goes on under any rules.

A log holds all of them once, and then those that each day has changed.
"""

import typing
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import chain, compress, count
from operator import ne
from typing import Any

import attrs
from attrs import frozen

from caravan.logbook.records import Record, plain_type
from caravan.rules.records import getter
from caravan.rules.state import SAVED, State
from caravan.rules.stocks import Stock
from caravan.rules.words import Cause, Purpose, Word
from caravan.rules.world import NOWHERE, World

_DEALT = ("luck.journey", "luck.leg", "luck.own", "luck.own_rolls")  # these follow from the seed
_FIRED = "acted.fired."
_WORDS = {
    "stocks.held": Stock,
    "stocks.full": Stock,
    "hardship.blame": Cause,
    "luck.rolls": Purpose,
}


@frozen
class _Field:
    record: str
    name: str
    annotation: Any

    @property
    def path(self) -> str:
        return f"{self.record}.{self.name}"


@cache
def _fields(*, lists: bool) -> list[_Field]:
    records = attrs.fields_dict(State)
    found = (
        _Field(record, field.name, field.type)
        for record in SAVED
        for field in attrs.fields(typing.cast(type, records[record].type))
    )
    return [each for each in found if _is_list(each) == lists and each.path not in _DEALT]


def _is_list(field: _Field) -> bool:
    return typing.get_origin(plain_type(field.annotation)) is list


def _item_type(field: _Field) -> Any:
    return typing.get_args(plain_type(field.annotation))[0]


def _names(world: World) -> dict[str, Sequence[str]]:
    """What a list's items are called, or the things to which a number points."""
    animals = [kind.name for kind in world.animals]
    return _fixed_names() | {
        "group.herds": animals,
        "group.mount": animals,
        "group.fleet": [kind.name for kind in world.vehicles],
        "acted.fired": world.house.counted,
        "acted.holding": [order.name for order in world.house.orders],
        "acted.spent": world.house.remembered,
        "acted.reached": world.house.remembered,
        "position.hex": world.map.names,
        "position.next_hex": world.map.names,
    }


@cache
def _fixed_names() -> dict[str, Sequence[str]]:
    kinds = {each.path: each.annotation for each in _fields(lists=False)}
    words = {path: kind for path, kind in kinds.items() if kind in Word.__subclasses__()}
    return {path: [each.word for each in kind] for path, kind in (_WORDS | words).items()}


_numbers = getter([each.path for each in _fields(lists=False)])
_lists = getter([each.path for each in _fields(lists=True)])
_NUMBER_KEYS = [each.path for each in _fields(lists=False)]


@lru_cache(maxsize=256)
def _item_keys(path: str, names: tuple[str, ...]) -> list[str]:
    return [f"{path}.{name}" for name in names]


def _differing(now: Sequence[Any], before: Sequence[Any]) -> Iterator[int]:
    return compress(count(), map(ne, now, before))


class Snapshots:
    """Follows one state in one world."""

    def __init__(self, world: World, state: State) -> None:
        self._state, self._names = state, _names(world)
        paths = (each.path for each in _fields(lists=True))
        self._item_keys = [_item_keys(path, tuple(self._names[path])) for path in paths]
        self._others: dict[str, int] = {}
        self._last_numbers: Sequence[Any] = [None] * len(_NUMBER_KEYS)
        self._last_lists: list[list[Any]] = [[None] * len(keys) for keys in self._item_keys]

    def changes(self) -> Record:
        """Since this was last asked for; so at first, everything."""
        numbers, lists = _numbers(self._state), _lists(self._state)
        changed = {_NUMBER_KEYS[n]: numbers[n] for n in _differing(numbers, self._last_numbers)}
        self._last_numbers = numbers
        for key in self._names.keys() & changed.keys():
            changed[key] = None if changed[key] == NOWHERE else self._names[key][changed[key]]
        for row in _differing(lists, self._last_lists):
            keys, items = self._item_keys[row], lists[row]
            for index in _differing(items, self._last_lists[row]):
                changed[keys[index]] = items[index]
            self._last_lists[row] = items.copy()
        if (others := self._state.fired_besides) != self._others:
            changed |= {
                _FIRED + name: n for name, n in others.items() if n != self._others.get(name)
            }
            self._others = others.copy()
        return changed

    def _slots(self) -> Iterator[tuple[_Field, int | None]]:
        yield from ((each, None) for each in _fields(lists=False))
        for each in _fields(lists=True):
            yield from ((each, index) for index in range(len(self._names[each.path])))

    def _read(self, field: _Field, value: Any, annotation: Any) -> Any:
        kind = plain_type(annotation)
        if annotation is int or issubclass(kind, Word):
            return (
                NOWHERE
                if value is None and kind is int
                else kind(self._names[field.path].index(value))
            )
        bounds = typing.get_args(annotation)[1:]
        fits = type(value) is kind or (kind is float and type(value) is int)
        if not fits or any(not each.low <= value <= each.high for each in bounds):
            raise ValueError(value)
        return kind(value)

    def restore(self, saved: Mapping[str, Any]) -> bool:
        """Gives whether nothing was lacking. Raises a `ValueError` with a key that is unfit."""
        keys = list(chain(_NUMBER_KEYS, *self._item_keys))
        for key, (field, index) in zip(keys, self._slots(), strict=True):
            if key not in saved:
                continue
            record = getattr(self._state, field.record)
            try:
                if index is None:
                    setattr(record, field.name, self._read(field, saved[key], field.annotation))
                else:
                    item = self._read(field, saved[key], _item_type(field))
                    getattr(record, field.name)[index] = item
            except ValueError:
                raise ValueError(key) from None
        for key in sorted(saved.keys() - set(keys)):
            if key.startswith(_FIRED) and type(saved[key]) is int and saved[key] > 0:
                self._state.fired_besides[key.removeprefix(_FIRED)] = saved[key]
        return all(key in saved for key in keys)
