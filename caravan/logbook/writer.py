"""The listener that keeps a journey's events, through a structlog pipeline of its own."""

from collections.abc import Callable
from typing import Any

import structlog
from structlog.typing import EventDict

from caravan.logbook.records import NAMES, Record, event_fields
from caravan.rules.events import Event
from caravan.rules.listener import Listener
from caravan.rules.state import State
from caravan.rules.summary import minutes_travelled
from caravan.rules.words import WATCH_MINUTES, Purpose, Watch
from caravan.rules.world import World

_WATCHES = [watch.word for watch in (*Watch, Watch.PRE_DAWN)]  # camp is made as the last one ends
_PURPOSES = [purpose.word for purpose in Purpose]


class _Pages(list[Record]):
    """The logger at the end of the pipeline."""

    def info(self, /, **record: Any) -> None:
        self.append(record)


class LogWriter(Listener):
    def __init__(self, world: World, state: State, speaker: Callable[[], str]) -> None:
        """`speaker` names the process that is acting."""
        self.world, self._state, self._speaker = world, state, speaker
        self.records = _Pages()
        self._dice: list[Record] = []
        # Everything is given here, so that a host program's structlog settings play no part.
        self._logger = structlog.BoundLogger(self.records, [self._stamp, self._attach_dice], {})

    def _stamp(self, logger: object, method: str, record: EventDict) -> EventDict:
        return {
            "event": record["event"],
            "t": minutes_travelled(self._state),
            "day": self._state.day,
            "watch": _WATCHES[self._state.minute // WATCH_MINUTES],
            "process": self._speaker(),
            **record,
        }

    def _attach_dice(self, logger: object, method: str, record: EventDict) -> EventDict:
        if self._dice:
            record["dice"], self._dice = self._dice, []
        return record

    def write(self, name: str, fields: Record) -> None:
        self._logger.info(name, **fields)

    def hear_die(self, purpose: int, sides: int, face: int) -> int:
        self._dice.append({"for": _PURPOSES[purpose], "die": sides, "roll": face})
        return face

    def hear(self, event: Event) -> None:
        self.write(NAMES[type(event)], event_fields(event, self.world))
