"""Plans differ in a key or two, so most of one plan's reading and building serves the next."""

import operator
from collections.abc import Callable
from typing import Any, TypeVar

T = TypeVar("T")


class Memo:
    """The latest result of each named piece of work, good while its inputs are the same objects."""

    def __init__(self) -> None:
        self._latest: dict[object, tuple[tuple[object, ...], Any]] = {}
        self._last: dict[str, Any] = {}

    def get(self, name: object, inputs: tuple[object, ...], work: Callable[[], T]) -> T:
        known = self._latest.get(name)
        if not known or len(inputs) != len(known[0]) or any(map(operator.is_not, inputs, known[0])):
            known = self._latest[name] = (inputs, work())
        result: T = known[1]
        return result

    def forget(self, name: object) -> None:
        del self._latest[name]

    def same(self, name: str, value: T) -> T:
        """The object last given under this name, if it equals this one: so it can be an input."""
        last: T = self._last.setdefault(name, value)
        if last is not value and last != value:
            last = self._last[name] = value
        return last
