"""A journey's log, whether just made or read from a file."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, overload

from attrs import field, frozen

from caravan.logbook.records import Record
from caravan.logbook.results import JourneySummary
from caravan.logbook.shapes import SUMMARY
from caravan.showing import Shown


@frozen(repr=False)
class Log(Shown, Sequence[Record]):
    """A sequence of events. `pandas.DataFrame` takes it, or its `days`, as it is."""

    events: list[Record]
    source: str = field(default="the log", eq=False)  # its file, if it has one
    lines: Sequence[int] = field(default=(), eq=False)  # each event's line in that file

    @overload
    def __getitem__(self, index: int) -> Record: ...
    @overload
    def __getitem__(self, index: slice) -> list[Record]: ...
    def __getitem__(self, index: Any) -> Any:
        return self.events[index]

    def __len__(self) -> int:
        return len(self.events)

    def __repr__(self) -> str:
        outcome = self.summary["outcome"] if self.summary else "cut short"
        name = self.scenario["name"]
        return f"<Log of {name!r}: {outcome} on day {self[-1]['day']}, {len(self)} events>"

    @property
    def header(self) -> Record:
        """The first event, with the seed and the whole scenario."""
        return self.events[0]

    @cached_property
    def scenario(self) -> Record:
        """As it was last amended."""
        latest: Record = self.named("journey_started", "journey_amended")[-1]["scenario"]
        return latest

    @property
    def summary(self) -> JourneySummary | None:
        """How the journey turned out; None if the log was cut short."""
        last = self.events[-1]
        if last["event"] != "journey_ended":
            return None
        return JourneySummary(dict.fromkeys(SUMMARY) | last["summary"])

    def where(self, index: int) -> str:
        """The file and the line of an event, to head a message."""
        return f"{self.source}, line {self.line_of(index)}"

    def line_of(self, index: int) -> int:
        return self.lines[index] if self.lines else index + 1

    @property
    def days(self) -> list[Record]:
        """The `day_ended` event of each day."""
        return self.named("day_ended")

    def named(self, *names: str) -> list[Record]:
        """The events of these kinds, as in `log.named("fight")`."""
        return [event for event in self.events if event["event"] in names]
