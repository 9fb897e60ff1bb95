"""Going on from a dawn in a log. The past is run again, so everything in the state is intact."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Self

from attrs import field, frozen

from caravan.errors import LogError, ScenarioError
from caravan.journey import verifying
from caravan.journey.amending import Amendment, amend, present_settings
from caravan.journey.handle import Process
from caravan.journey.running import LoggedJourney
from caravan.logbook.log import Log
from caravan.rules.camp import turn_day
from caravan.rules.words import Outcome
from caravan.scenario.build.departure import Departure
from caravan.scenario.draft import Draft, Overrides, flatten, shown_overrides
from caravan.scenario.parsing.reader import dotted
from caravan.scenario.scenario import Scenario
from caravan.scenario.writing import scenario_data


@frozen
class Past:
    log: Log
    origin: Scenario
    amendments: list[Amendment]
    day: int  # the first that is not past
    seed: int
    journey: int
    now: Departure


@frozen(slots=False, eq=False, repr=False)
class Resumed(Scenario):
    """A scenario whose file is the present: overrides give present amounts and the plan ahead."""

    past: Past = field(kw_only=True)

    def changed(self, overrides: Overrides, origin: str = "set") -> Self:
        state = self.past.now.state
        for key, _ in flatten(overrides, origin):
            leg = str(key[1]) if key[0] == "legs" and key[1:] else ""
            done = leg.isdecimal() and len(leg) < 9 and 1 <= int(leg) <= state.position.legs_done
            halting = key[2:] == ("halt_days",) and leg == str(state.position.leg + 1)
            if key[0] == "map" or (done and not halting):
                problem = "the map" if key[0] == "map" else f"leg {leg} is done, and"
                remedy = "Go on from an earlier day, or start afresh."
                raise ScenarioError(f"{origin}: {dotted(key)}: {problem} cannot change. {remedy}")
        return super().changed(overrides, origin)

    def with_plan(self, name: str) -> Self:
        problem = "a log holds only the plan that was followed. Give the changes with --set"
        raise ScenarioError(f"{self.file.source}: --plan: {problem}.")

    @cached_property
    def departure(self) -> Departure:
        now = self.past.now.copy()
        return amend(now, self) if self.changes else now

    def run(
        self, seed: int, journey: int, processes: Sequence[Process], until_day: int | None
    ) -> Log:
        """The whole journey: the past as it was, and then this future."""
        past, header = self.past, self.past.log.header
        if until_day and until_day < past.day:
            problem = f"goes on from day {past.day}, so it cannot pause after day {until_day}"
            raise LogError(f"{past.log.source}: {problem}. Choose a later day.")
        _ = self.departure  # refuses a bad amendment before anything runs
        amendments = past.amendments
        if self.changes or (seed, journey) != (past.seed, past.journey):
            changes = shown_overrides(self.layers)
            amendments = [*amendments, Amendment(past.day, seed, journey, changes, self)]
        whole = LoggedJourney(past.origin, header["seed"], header["journey"])
        return whole.run(amendments, processes, until_day, guests_from=past.day)


def _first_day(log: Log, day: int | None) -> int:
    ended = log.summary and log.summary["outcome"] != "paused"
    last: int = log[-1]["day"] if ended else max((each["day"] for each in log.days), default=0) + 1
    if day is None and ended:
        problem = f"this journey ended on day {last}. Choose a day to go on from, with --day"
        raise LogError(f"{log.source}: {problem}.")
    if day is not None and not 1 <= day <= last:
        raise LogError(f"{log.source}: has no dawn of day {day}. Choose a day from 1 to {last}.")
    return day or last


def resume(log: Log, day: int | None = None) -> Resumed:
    """From dawn of that day; by default, from where the log paused or was cut short."""
    if reason := verifying.why_not_rerun(log):
        remedy = "Write its present amounts into a new scenario."
        raise LogError(f"{log.source}: cannot be gone on from: {reason}. {remedy}")
    day = _first_day(log, day)
    origin = verifying.origin(log)
    amendments = [each for each in verifying.amendments(log) if each.day <= day]
    journey = LoggedJourney(origin, log.header["seed"], log.header["journey"])
    if day > 1:
        rerun = journey.run(amendments, until_day=day - 1).events[:-1]
        difference = verifying.first_difference(log, rerun)
        if difference or journey.now.state.outcome != Outcome.PAUSED:
            raise LogError(
                f"{log.source}: cannot be gone on from, since it was changed: "
                f"{difference or 'the journey ends sooner when run again'}. Use --set for changes."
            )
    now = journey.now.copy()
    if day > 1:
        now.state.outcome, now.state.pause_after = Outcome.UNDER_WAY, 0
        turn_day(now.state)
    seed, number = journey.seed, journey.number
    for amendment in amendments:
        if amendment.day == day:
            seed, number = amendment.seed, amendment.journey
            now = amend(now, amendment.scenario) if amendment.set else now
    present = scenario_data(present_settings(now)) | {"seed": seed}
    past = Past(log, origin, amendments, day, seed, number, now)
    return Resumed(Draft(present, log.source, Path()), past=past)
