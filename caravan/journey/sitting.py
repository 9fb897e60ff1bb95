"""One sitting at the table: a journey that goes on a command at a time, and is saved after each."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from attrs import frozen

from caravan.errors import CaravanError
from caravan.journey.running import LoggedJourney, begin
from caravan.logbook.answers import Answers, Question
from caravan.logbook.log import Log
from caravan.logbook.open_log import OpenLog
from caravan.logbook.records import TABLE, TABLE_LINES, Record
from caravan.logbook.saving import encoded, save_new
from caravan.rules.state import is_over
from caravan.rules.words import DAY
from caravan.scenario.draft import shown_overrides
from caravan.scenario.memo import Memo
from caravan.scenario.resuming.past import Past
from caravan.scenario.resuming.resume import NO_WAY_ON, going_on, is_a_stop, past_of
from caravan.scenario.scenario import Scenario


@frozen
class _Saved:
    """How things stood at a save."""

    events: int  # so many of the journey's, before its last line
    last_line: Record
    lines: list[bytes]  # of the file


def _standing_at(past: Past) -> LoggedJourney:
    journey = LoggedJourney(past.now, past.seed, past.journey)
    journey.go_on(past)
    return journey


class Sitting:
    def __init__(self, journey: LoggedJourney, last_line: Record, path: Path) -> None:
        self.journey, self.file, self._memo = journey, OpenLog(path), Memo()
        self._lines = list(map(encoded, journey.writer.records))
        self._saved = _Saved(len(self._lines), last_line, self.file.lines)
        self._before_commands: list[_Saved] = []

    @property
    def events(self) -> list[Record]:
        """All but the last line, with those of a day that is under way."""
        return self.journey.writer.records

    @property
    def saved_events(self) -> int:
        return self._saved.events

    @property
    def steps(self) -> int:
        """How many commands of this sitting can be undone."""
        return len(self._before_commands)

    def log(self) -> Log:
        return Log([*self.events[: self.saved_events], self.last_line], str(self.file.path))

    @property
    def last_line(self) -> Record:
        return self._saved.last_line

    @property
    def outcome(self) -> str:
        outcome: str = self.last_line["summary"]["outcome"]
        return outcome

    @property
    def answers(self) -> list[Record]:
        """Those given on a day that is not finished."""
        return self.last_line.get("answers") or []

    def _past(self, events: int) -> Past:
        return past_of(Log(self.events[:events], str(self.file.path)), events, self._memo)

    def _take_up(self, past: Past) -> None:
        self.journey = _standing_at(past)
        del self._lines[past.lines :]

    def _write(self, saved: _Saved) -> None:
        """A file that something else has changed is left alone, and play goes on in a new one."""
        if not self.file.is_as_left():
            log, path = Log([*self.events[: saved.events], saved.last_line]), self.file.path
            self.file = OpenLog(save_new(log, path.parent, f"{path.stem}-played"))
        self.file.save(saved.lines)
        self._saved = saved

    def _save(self, events: int, last_line: Record) -> None:
        self._lines += map(encoded, self.events[len(self._lines) : events])
        self._write(_Saved(events, last_line, [*self._lines[:events], encoded(last_line)]))

    def save(self) -> None:
        dawn = (self.journey.now.state.day - 1) * DAY
        answers = [each for each in self.answers if each["t"] >= dawn]
        waiting = {"answers": answers} if answers and not is_over(self.journey.now.state) else {}
        self._save(len(self.events), self.journey.last_line() | waiting)

    def note(self, text: str) -> None:
        self.journey.note(text)
        if self.outcome == "paused":
            self.save()
        else:  # after the end there is no next dawn to write it at
            self.events[-1] |= {key: self.last_line[key] for key in ("t", "day", "watch")}
            self._save(len(self.events), self.last_line)

    def _return_to_save(self) -> None:
        if self.outcome in NO_WAY_ON:
            del self.events[self._saved.events :]
        else:
            self._take_up(self._past(self._saved.events))

    @contextmanager
    def command(self) -> Iterator[None]:
        """What `undo` takes back at once. If it fails, all that it has not saved is dropped."""
        before = self._saved
        try:
            yield
        except BaseException:
            self._return_to_save()
            raise
        finally:
            if self._saved is not before:
                self._before_commands.append(before)

    def scenario(self) -> Scenario:
        """That which goes on from here."""
        return going_on(self._past(self._saved.events), self._memo)

    def amend(self, scenario: Scenario) -> None:
        """To a change of `scenario()`."""
        assert scenario.past
        self._take_up(scenario.past)
        self.journey.amend(scenario, shown_overrides(scenario.layers))
        self.save()

    def play_day(self, ask: Callable[[Question], str | None]) -> None:
        """Each answer is saved as it is given. `ask` gives None for what the table is not asked."""
        events, dawn = len(self.events), self.last_line

        def ask_and_save(question: Question) -> str:
            answer = ask(question)
            if answer is not None:
                given = {"t": question.t, "for": question.topic, "answer": answer}
                self._save(events, dawn | {"answers": [*self.answers, given]})
            return answer or ""

        self.journey.writer.answers = Answers(self.answers, ask_and_save)
        self.journey.travel(self.journey.now.state.day)
        self.save()

    def _step_before(self) -> int:
        """The count of events before the last day or change, or 0 if there is none."""
        events = self.events[: self._saved.events]
        for index in range(len(events) - 1, 0, -1):
            name, process = events[index]["event"], events[index]["process"]
            begins = name in TABLE_LINES or events[index].get("set")
            is_marker = name == "journey_amended" and not begins
            if begins or (is_a_stop(events[index - 1]) and process != TABLE and not is_marker):
                return index
        return 0

    def _go_back_to(self, past: Past) -> None:
        before = self.journey, self._lines.copy()
        try:
            self._take_up(past)
            if not past.seamless:  # as when any journey goes on from days of other rules
                self.journey.amend(going_on(past, self._memo), {})
            self._save(len(self.events), self.journey.last_line())
        except BaseException:
            self.journey, self._lines = before
            raise

    def undo(self) -> None:
        """This sitting's last command; or else the last day or change of an earlier sitting."""
        if self._before_commands:
            self._write(self._before_commands[-1])
            self._before_commands.pop()
            self._return_to_save()
        elif events := self._saved.events if self.answers else self._step_before():
            self._go_back_to(past_of(self.log(), events, self._memo))
        else:
            raise CaravanError("There is nothing to undo.")


def sit_down(scenario: Scenario, seed: int) -> tuple[LoggedJourney, Record]:
    """The journey and its last line.

    One that has ended may be sat down to, to give it a new leg.
    """
    past = scenario.past
    standing = _standing_at(past) if past and not scenario.changes else None
    if standing and standing.last_line()["summary"]["outcome"] != "paused":
        return standing, standing.last_line()
    journey = begin(scenario, seed, None)
    waiting = {"answers": past.answers} if past and past.answers else {}
    return journey, journey.last_line() | waiting
