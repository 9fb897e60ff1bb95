"""Running one journey on SimPy, from its first dawn or a later one, and keeping its log."""

from collections.abc import Sequence

from attrs import evolve
from structlog.typing import FilteringBoundLogger

from caravan.errors import LogError
from caravan.journey.handle import Process, invite, name_of
from caravan.journey.journey import Journey
from caravan.journey.processes import start_processes
from caravan.logbook import FORMAT
from caravan.logbook.log import Log
from caravan.logbook.records import Record, summary_record, tidy
from caravan.logbook.writer import LogWriter
from caravan.rules import RULES_VERSION
from caravan.rules.camp import tell_day
from caravan.rules.dice import deal_luck
from caravan.rules.state import is_over
from caravan.rules.stocks import FOOD
from caravan.rules.words import DAY, Outcome
from caravan.scenario.build.departure import Departure
from caravan.scenario.build.outfit import roll_call
from caravan.scenario.draft import shown_overrides
from caravan.scenario.resuming.past import Past
from caravan.scenario.scenario import Scenario
from caravan.wording import argument


def _route(now: Departure) -> list[Record]:
    """As it was worked out, so that a log is told without the rules."""
    world = now.world
    return [
        {"to": leg.to, "terrain": world.terrains[leg.terrain].name, "miles": tidy(leg.miles)}
        | ({"way": [world.map.names[hex] for hex in way]} if way else {})
        for leg, way in zip(world.legs, now.route.ways, strict=True)
    ]


class LoggedJourney:
    """Stands at a dawn, until it is over. `now` is its world and its state."""

    def __init__(
        self,
        now: Departure,
        seed: int,
        number: int,
        processes: Sequence[Process] = (),
        logger: FilteringBoundLogger | None = None,
    ) -> None:
        self.now, self.seed, self.number, self._processes = now.copy(), seed, number, processes
        self.writer = LogWriter(self.now.world, self.now.state, logger)
        deal_luck(self.now.state, seed, number)

    def _plan(self, scenario: Scenario) -> Record:
        return {
            "rules_version": RULES_VERSION,
            "seed": self.seed,
            "journey": self.number,
            "processes": list(map(name_of, self._processes)),
            "scenario": scenario.data,
        }

    def set_out(self, scenario: Scenario) -> None:
        world, state = self.now.world, self.now.state
        food_lb = tidy(state.stocks.held[FOOD]) if world.supplied else None
        outset = roll_call(world, state) | {"food_lb": food_lb, "route": _route(self.now)}
        self.writer.write(
            "journey_started", {"format": FORMAT, **self._plan(scenario), "outset": outset}
        )

    def go_on(self, past: Past) -> None:
        """The past keeps its lines. Only the header changes, to say what format may follow."""
        header, *days = past.log.events[: past.lines]
        self.writer.records += [header | {"format": FORMAT}, *days]
        if days:
            self.writer.snapshots.changes()

    def amend(self, scenario: Scenario, changes: Record) -> None:
        """With no `changes`, this marks a change of luck, of rules or of processes."""
        writer = self.writer
        writer.speaker = lambda: "group"
        if changes:
            self.now = scenario.amend(self.now)
        writer.follow(self.now.world, self.now.state)
        line = {"set": changes, **self._plan(scenario), "route": _route(self.now)}
        writer.write("journey_amended", line | {"state": writer.snapshots.changes()})

    def travel(self, until_day: int | None = None) -> None:
        """To the journey's end, or to the dawn after that day."""
        journey = Journey(self.now.world, self.now.state)
        self.writer.speaker = journey.speaker
        start_processes(journey)
        invite(journey, self._processes)
        journey.run(until_day)
        if is_over(journey.state):
            self.writer.speaker = lambda: "supplies"  # as on every other day
            tell_day(journey.world, journey.state)

    def last_line(self) -> Record:
        """How the journey ended, or else how it stands."""
        world, state = self.now.world, self.now.state
        if not is_over(state):
            state = evolve(state, outcome=Outcome.PAUSED, day=state.day - 1, minute=DAY)
        stamp = {key: self.writer.records[-1][key] for key in ("t", "day", "watch")}
        summary = summary_record(world, state, self.seed, self.number)
        return {"event": "journey_ended", **stamp, "process": "group", "summary": summary}

    def log(self) -> Log:
        return Log([*self.writer.records, self.last_line()])


def begin(
    scenario: Scenario,
    seed: int,
    number: int | None,
    processes: Sequence[Process] = (),
    logger: FilteringBoundLogger | None = None,
) -> LoggedJourney:
    """At the scenario's first dawn that is not past."""
    past = scenario.past
    if not past:
        journey = LoggedJourney(scenario.departure, seed, number or 1, processes, logger)
        journey.set_out(scenario)
        return journey
    _ = scenario.departure  # refuses a bad change before anything is told
    journey = LoggedJourney(past.now, seed, number or past.journey, processes, logger)
    journey.go_on(past)
    same_luck = (seed, journey.number) == (past.seed, past.journey)
    if scenario.changes or processes or not (same_luck and past.seamless):
        journey.amend(scenario, shown_overrides(scenario.layers))
    return journey


def run_journey(journey: LoggedJourney, until_day: int | None) -> Log:
    if until_day and until_day < (day := journey.now.state.day):
        problem = f"it goes on from day {day}, so it cannot pause after day {until_day}"
        raise LogError(f"{argument('until_day')}: {problem}. Choose a later day.")
    journey.travel(until_day)
    log = journey.log()
    journey.writer.send(log[-1])
    return log
