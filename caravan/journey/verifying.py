"""Running a logged journey again, part by part, to see whether the log is true.

A part starts where the plan was laid or changed. One that today's rules did not play is passed
over, and the next starts from the state that the log saved.
"""

import json
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from typing import Any

from attrs import frozen

from caravan.errors import CaravanError, ScenarioError
from caravan.journey.running import LoggedJourney, begin
from caravan.logbook.answers import Answers, answers_in
from caravan.logbook.log import Log
from caravan.logbook.records import PLAN_LINES, TABLE, TABLE_LINES, Record
from caravan.rules import RULES_VERSION
from caravan.rules.state import is_over
from caravan.scenario.memo import Memo
from caravan.scenario.parsing.reader import is_dropped
from caravan.scenario.parsing.values import Typed
from caravan.scenario.resuming.logged import logged_scenario
from caravan.scenario.resuming.resume import past_of
from caravan.scenario.scenario import Scenario
from caravan.wording import counted, listed, printable

_ABSENT: Any = object()
# What a journey is run from, rather than what it yields.
_INPUTS = ("scenario", "format", "plan", "answers")
_DAYS_AT_ONCE = 200  # so that the second run of a long journey is never held whole


@frozen
class Verdict:
    """`true` is None if the log could not be checked whole. Only a verified log is truthy."""

    true: bool | None
    words: str

    def __bool__(self) -> bool:
        return self.true is True


def _shown(value: Any) -> str:
    text = "nothing" if value is _ABSENT else json.dumps(value, default=str)
    return text if len(text) <= 60 else text[:57] + "..."


class _Contrast:
    """A field that the log has not had so far is newer than the log, and is no difference."""

    def __init__(self) -> None:
        self._seen: dict[str, set[str]] = defaultdict(lambda: {"dice"})

    def of(self, logged: Any, rerun: Any, kind: str, key: str = "") -> str | None:
        """The first value in which two records differ."""
        if isinstance(logged, list) and isinstance(rerun, list) and len(logged) == len(rerun):
            pairs = enumerate(zip(logged, rerun, strict=True), 1)
            found = (self.of(*pair, kind, f"{key}.{number}") for number, pair in pairs)
        elif isinstance(logged, dict) and isinstance(rerun, dict):
            seen = self._seen[f"{kind}.{key}"]
            seen.update(logged)
            found = (
                self.of(logged.get(name, _ABSENT), rerun.get(name, _ABSENT), kind, f"{key}.{name}")
                for name in rerun | logged
                if name in seen
                and not (name in _INPUTS and not key)
                and logged.get(name, _ABSENT) != rerun.get(name, _ABSENT)
            )
            for name, value in logged.items():
                if isinstance(value, dict):
                    self._seen[f"{kind}.{key}.{name}"].update(value)
        elif logged == rerun:
            return None
        else:
            shown = f"{_shown(logged)} in the log, but {_shown(rerun)} when run again"
            return f"{printable(key[1:])} is {shown}"
        return next(filter(None, found), None)


def _why_not_rerun(plan: Record, header: Record) -> str | None:
    version = plan.get("rules_version") or header["rules_version"]
    if version != RULES_VERSION:
        return (
            f"played under rules_version {version}, and this caravan plays version "
            f"{RULES_VERSION}, in which a seed gives another journey"
        )
    if names := plan.get("processes"):
        own = printable(listed(names))
        return f"played with a user's own processes ({own}), which a log does not hold"
    return None


def _misreported(changes: Record, scenario: Scenario) -> str | None:
    """A key of `set` whose value is not what the amended scenario has."""
    renumbered = tuple(key.rpartition(".")[0] + "." for key, v in changes.items() if is_dropped(v))
    told = {
        key: Typed(value) if isinstance(value, str) else value
        for key, value in changes.items()
        if not (key.startswith(renumbered) and key.startswith(("legs.", "events.", "encounters.")))
    }

    def differs(keys: Record) -> bool:
        aside = {"dates_from": None} if "start" in keys else {}  # which setting `start` fills in
        return scenario.changed(keys).data | aside != scenario.data | aside

    with suppress(ScenarioError):  # as for a sheet, which is no longer at hand
        if differs(told):
            for key, value in told.items():
                if differs({key: value}):
                    claim = f"set gives {printable(key)} as {_shown(changes[key])}"
                    return f"{claim}, and its scenario does not"
    return None


def _begin_part(log: Log, start: int, memo: Memo) -> LoggedJourney:
    plan, scenario = log[start], logged_scenario(log, start, memo)
    if start == 0:
        return begin(scenario, plan["seed"], plan["journey"])
    journey = LoggedJourney(past_of(log, start, memo).now, plan["seed"], plan["journey"])
    journey.amend(scenario, plan["set"])
    return journey


def _rerun(journey: LoggedJourney, part: list[Record]) -> Iterator[Record]:
    """The lines of that part of a log, with the table's as they stand there; then a last line."""
    records = journey.writer.records
    journey.writer.answers = Answers(answers_in(part))

    def travel(until: int) -> Iterator[Record]:
        while not is_over(journey.now.state) and (day := journey.now.state.day) <= until:
            del records[:-1]
            journey.travel(min(day + _DAYS_AT_ONCE, until))
            yield from records[1:]

    yield from records
    last_day = 0
    for line in part[1:]:
        if line["event"] in TABLE_LINES:
            yield from travel(last_day)
            if line["event"] == "table_note" or not is_over(journey.now.state):
                del records[:-1]
                journey.redo(line)
                yield from records[1:]
        elif line["event"] != "journey_ended" and line["process"] != TABLE:
            last_day = line["day"]
    yield from travel(last_day)
    yield journey.last_line()


def _difference(log: Log, start: int, end: int, memo: Memo) -> str | None:
    """In one part of the log."""
    if start and (wrong := _misreported(log[start]["set"], logged_scenario(log, start, memo))):
        return f"line {log.line_of(start)}: {wrong}"
    rerun, contrast = _rerun(_begin_part(log, start, memo), log[start:end]), _Contrast()
    for index in range(start, end):
        logged, event = log[index], next(rerun, {"event": "nothing"})
        if words := contrast.of(logged, event, logged["event"]):
            what = f"day {logged['day']}, {printable(event['event'])}"
            return f"line {log.line_of(index)} ({what}): {words}"
    if end < len(log) and (missing := next(rerun)["event"]) != "journey_ended":
        return f"line {log.line_of(end)}: a {missing} line is missing before it"
    return None


def verify(log: Log) -> Verdict:
    starts = [index for index, event in enumerate(log.events) if event["event"] in PLAN_LINES]
    checked: list[range] = []
    reason, memo = None, Memo()
    for start, end in pairwise([*starts, len(log)]):
        if why := _why_not_rerun(log[start], log.header):
            reason = reason or why
            continue
        try:
            difference = _difference(log, start, end, memo)
        except CaravanError as refusal:
            difference = (
                f"line {log.line_of(start)}, which cannot be run: {str(refusal).rstrip('.')}"
            )
        if difference:
            return Verdict(False, f"Differs at {difference}.")
        checked.append(range(start, end))
    same = f"{counted(sum(map(len, checked)), 'line')} came out the same when run again"
    if not checked:
        return Verdict(None, f"Not checked: it was {reason}. It can still be told, and go on.")
    if reason:
        since = log[checked[0].start]["day"]
        return Verdict(None, f"Checked from day {since}: {same}. The rest was {reason}.")
    if not log.summary:
        return Verdict(None, f"Cut short on day {log[-1]['day']}. As far as it goes, {same}.")
    return Verdict(True, f"Verified: {same}.")
