"""Whoever hears of a journey as it happens: a log, or a forecast."""

from collections.abc import Callable
from typing import Any, TypeVar

from caravan.rules.events import Event, Ruling

Told = TypeVar("Told", bound=Callable[..., Any])


class Listener:
    """Hears every die and every event. This one forgets them."""

    def hear_die(self, purpose: int, sides: int, face: int) -> int:
        """Gives the face that counts, which need not be the one that was rolled."""
        return face

    def hear_fight(self) -> "Ruling | None":
        """Gives the result of the fight that is about to start, if it is not left to the rules."""
        return None

    def hear(self, event: Event) -> None:
        pass


NOBODY = Listener()


ONLY_TOLD: set[Callable[..., Any]] = set()


def only_told(function: Told) -> Told:
    """Marks what serves only a listener. In the compiled rules it gives nothing, or False."""
    ONLY_TOLD.add(function)
    return function
