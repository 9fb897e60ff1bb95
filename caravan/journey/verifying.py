"""Running a logged journey again from its header, to see whether the log is true."""

import json
from contextlib import suppress
from typing import Any

from attrs import frozen

from caravan import limits
from caravan.errors import LogError, ScenarioError
from caravan.journey.amending import Amendment
from caravan.journey.running import LoggedJourney
from caravan.logbook.log import Log
from caravan.logbook.records import Record
from caravan.rules import RULES_VERSION
from caravan.scenario.draft import Draft
from caravan.scenario.parsing.values import Typed
from caravan.scenario.scenario import Scenario
from caravan.wording import counted, listed, printable

_ABSENT: Any = object()


@frozen
class Verdict:
    """`true` is None if the log cannot be checked here."""

    true: bool | None
    words: str


def why_not_rerun(log: Log) -> str | None:
    if log.header["rules_version"] != RULES_VERSION:
        return (
            f"it was made under rules_version {log.header['rules_version']}, and this caravan "
            f"plays version {RULES_VERSION}, in which a seed gives another journey"
        )
    if log.header["processes"]:
        names = printable(listed(log.header["processes"]))
        return f"it was made with a user's own processes ({names}), which a log does not hold"
    return None


def _logged_scenario(log: Log, index: int) -> Scenario:
    event, where = log[index], f"{log.source}, line {line_of(log, index)}"
    if not (0 <= event["seed"] <= limits.SEED and 1 <= event["journey"] <= limits.JOURNEY):
        raise LogError(f"{where}: is corrupt: its seed or journey is out of range.")
    return Scenario(Draft(event["scenario"], where, folder=None))


def line_of(log: Log, index: int) -> int:
    return log.lines[index] if log.lines else index + 1


def origin(log: Log) -> Scenario:
    return _logged_scenario(log, 0)


def amendments(log: Log) -> list[Amendment]:
    return [
        Amendment(e["day"], e["seed"], e["journey"], e["set"], _logged_scenario(log, index))
        for index, e in enumerate(log.events)
        if e["event"] == "journey_amended"
    ]


def _shown(value: Any) -> str:
    text = "nothing" if value is _ABSENT else json.dumps(value, default=str)
    return text if len(text) <= 60 else text[:57] + "..."


def _contrast(logged: Any, rerun: Any, key: str = "") -> str:
    """The first value in which two unequal records differ."""
    if isinstance(logged, list) and isinstance(rerun, list):
        logged, rerun = dict(enumerate(logged, 1)), dict(enumerate(rerun, 1))
    if not (isinstance(logged, dict) and isinstance(rerun, dict)):
        return (
            f"{printable(key)} is {_shown(logged)} in the log, but {_shown(rerun)} when run again"
        )
    pairs = ((name, logged.get(name, _ABSENT), rerun.get(name, _ABSENT)) for name in rerun | logged)
    name, one, other = next(pair for pair in pairs if pair[1] != pair[2])
    return _contrast(one, other, f"{key}.{name}".lstrip("."))


def first_difference(log: Log, rerun: list[Record]) -> str | None:
    """As far as both go."""
    for index, (logged, event) in enumerate(zip(log.events, rerun, strict=False)):
        if logged != event:
            where = f"line {line_of(log, index)} (day {logged['day']}, {event['event']})"
            return f"{where}: {_contrast(logged, event)}"
    return None


def _misreported(amendment: Amendment) -> str | None:
    """A key of `set` whose value is not what the amended scenario has."""
    scenario = amendment.scenario
    told = {key: Typed(v) if isinstance(v, str) else v for key, v in amendment.set.items()}
    with suppress(ScenarioError):  # as for a sheet, which is no longer at hand
        if scenario.changed(told).settings != scenario.settings:
            wrong = (
                k for k in told if scenario.changed({k: told[k]}).settings != scenario.settings
            )
            return next(wrong, None)
    return None


def verify(log: Log) -> Verdict:
    if reason := why_not_rerun(log):
        return Verdict(None, f"Not checked: {reason}. It can still be told.")
    stops = not log.summary or log.summary["outcome"] == "paused"
    made = amendments(log)
    rerun = LoggedJourney(origin(log), log.header["seed"], log.header["journey"]).run(
        made, until_day=log[-1]["day"] + (not log.summary) if stops else None
    )
    if difference := first_difference(log, rerun.events):
        return Verdict(False, f"Differs at {difference}.")
    lines = (index for index, event in enumerate(log.events) if event["event"] == "journey_amended")
    for index, amendment in zip(lines, made, strict=True):
        if key := _misreported(amendment):
            value = _shown(amendment.set[key])
            words = f"set gives {printable(key)} as {value}, and its scenario does not"
            return Verdict(False, f"Differs at line {line_of(log, index)}: {words}.")
    reach = "" if log.summary else ", as far as the log goes"
    return Verdict(
        True, f"Verified: {counted(len(log), 'line')} came out the same when run again{reach}."
    )
