"""Plans differ in a key or two, so most of one plan's reading and building serves the next."""

import operator
from collections.abc import Callable
from typing import Any, TypeVar

T = TypeVar("T")


class Memo:
    """The latest result of each named piece of work, good while its inputs are the same objects."""

    def __init__(self) -> None:
        self._latest: dict[object, tuple[tuple[object, ...], Any]] = {}
        self._last: Any = None

    def get(self, name: object, inputs: tuple[object, ...], work: Callable[[], T]) -> T:
        known = self._latest.get(name)
        if not known or len(inputs) != len(known[0]) or any(map(operator.is_not, inputs, known[0])):
            known = self._latest[name] = (inputs, work())
        result: T = known[1]
        return result

    def forget(self, name: object) -> None:
        del self._latest[name]

    def same(self, value: T) -> T:
        """The object that was last given, if it equals this one; so it can serve as an input."""
        if self._last != value:
            self._last = value
        result: T = self._last
        return result
