"""Whoever hears of a journey as it happens: a log, or a forecast."""

from caravan.rules.events import Event


class Listener:
    """Hears every die and every event. This one forgets them."""

    def hear_die(self, purpose: int, sides: int, face: int) -> int:
        """Gives the face that counts, which need not be the one that was rolled."""
        return face

    def hear(self, event: Event) -> None:
        pass


NOBODY = Listener()
