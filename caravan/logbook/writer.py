"""The listener that keeps a journey's events, and hands each to a user's structlog logger."""

from collections.abc import Callable, Sequence
from copy import deepcopy

from structlog.typing import FilteringBoundLogger

from caravan.logbook.answers import ASKED, FIGHT, Answers, Question, read_face, read_ruling
from caravan.logbook.records import FINISHERS, NAMES, TABLE, Finish, Record
from caravan.logbook.snapshots import Snapshots
from caravan.rules.events import DayEnded, Event, Ruling
from caravan.rules.listener import Listener
from caravan.rules.state import State
from caravan.rules.words import DAY, WATCH_MINUTES, Purpose, Watch
from caravan.rules.world import World

_WATCHES = [watch.word for watch in (*Watch, Watch.PRE_DAWN)]  # camp is made as the last one ends
_PURPOSES = [purpose.word for purpose in Purpose]


class LogWriter(Listener):
    def __init__(
        self, world: World, state: State, logger: FilteringBoundLogger | None = None
    ) -> None:
        self.records: list[Record] = []
        self.speaker: Callable[[], str] = lambda: "group"  # names the process that is acting
        self.answers: Answers | None = None
        self._logger = logger
        self._dice: list[Record] = []
        self.follow(world, state)

    def follow(self, world: World, state: State) -> None:
        """From the start, or from a change of plan."""
        self._world, self._state = world, state
        self.snapshots = Snapshots(world, state)
        state.listener = self

    def write(self, name: str, fields: Record, finishers: Sequence[Finish] = ()) -> None:
        day, minute = self._state.day, self._state.minute
        record = {
            "event": name,
            "t": (day - 1) * DAY + minute,
            "day": day,
            "watch": _WATCHES[minute // WATCH_MINUTES],
            "process": self.speaker(),
            **fields,
        }
        for finish in finishers:
            finish(record, self._world)
        if self._dice:
            record["dice"], self._dice = self._dice, []
        self.records.append(record)
        if self._logger is not None:
            self.send(record)

    def send(self, record: Record) -> None:
        if self._logger is not None:
            fields = deepcopy(record)  # a processor may change what it is given
            self._logger.info(fields.pop("event"), **fields)

    def _ask(self, topic: str, sides: int = 0) -> str:
        question = Question((self._state.day - 1) * DAY + self._state.minute, topic, sides)
        return self.answers.to(question) if self.answers else ""

    def hear_die(self, purpose: int, sides: int, face: int) -> int:
        die: Record = {"for": _PURPOSES[purpose], "die": sides, "roll": face}
        if self.answers and die["for"] in ASKED and (answer := self._ask(ASKED[die["for"]], sides)):
            face = read_face(answer, sides)
            die |= {"roll": face, "by": TABLE}
        self._dice.append(die)
        return face

    def hear_fight(self) -> Ruling | None:
        answer = self._ask(FIGHT)
        return read_ruling(answer) if answer else None

    def hear(self, event: Event) -> None:
        kind, fields = type(event), event.__dict__
        if kind is DayEnded:
            fields = fields | {"state": self.snapshots.changes()}
        elif kind is Ruling:
            fields = fields | {"by": TABLE}
        self.write(NAMES[kind], fields, FINISHERS[kind])
