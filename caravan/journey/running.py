"""Running one journey on SimPy, from its first dawn or a later one, and keeping its log."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import takewhile

from attrs import evolve
from structlog.typing import FilteringBoundLogger

from caravan.errors import LogError
from caravan.journey.additions import read_adds
from caravan.journey.handle import Process, invite, name_of
from caravan.journey.journey import Journey
from caravan.journey.processes import start_processes
from caravan.logbook import FORMAT
from caravan.logbook.answers import Answers
from caravan.logbook.log import Log
from caravan.logbook.records import TABLE, Record, summary_record, tidy
from caravan.logbook.writer import LogWriter
from caravan.rules import RULES_VERSION
from caravan.rules.camp import form_up, tell_day, why_unfinished
from caravan.rules.dice import deal_luck, deal_own_luck
from caravan.rules.house.changes import apply_change
from caravan.rules.route import call_a_halt
from caravan.rules.state import is_over
from caravan.rules.stocks import FOOD
from caravan.rules.weather import date_of, keep_up_with_the_sky
from caravan.rules.words import DAY, Outcome
from caravan.scenario.build.departure import Departure
from caravan.scenario.build.house import ALWAYS, dice_key
from caravan.scenario.build.outfit import roll_call
from caravan.scenario.draft import shown_overrides, shown_value
from caravan.scenario.resuming.amending import shop_if_arrived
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
        plan = {"plan": scenario.plan} if scenario.plan else {}
        outset |= {"start": date_of(world, 1)} if world.dated else {}
        self.writer.write(
            "journey_started", {"format": FORMAT, **self._plan(scenario), **plan, "outset": outset}
        )

    def go_on(self, past: Past) -> None:
        """The past keeps its lines. Only the header changes, to say what format may follow."""
        header, *days = past.log.events[: past.lines]
        self.writer.records += [header | {"format": FORMAT}, *days]
        self.writer.answers = Answers(past.answers) if past.answers else None
        if any("state" in event for event in days):
            self.writer.snapshots.changes()

    def amend(self, scenario: Scenario, changes: Record) -> None:
        """With no `changes`, this marks a change of luck, of rules or of processes."""
        writer, before = self.writer, self.now.world
        writer.speaker = lambda: "group"
        if changes:
            self.now = scenario.amend(self.now)
        writer.follow(self.now.world, self.now.state)
        line = {"set": changes, **self._plan(scenario), "route": _route(self.now)}
        writer.write("journey_amended", line | {"state": writer.snapshots.changes()})
        writer.speaker, lines = lambda: TABLE, len(writer.records)
        if changes and shop_if_arrived(before, self.now):
            self._keep_state(lines)

    def _keep_state(self, lines: int) -> None:
        """On the last line, so that the journey can go on from it. `lines` were there before."""
        records, changes = self.writer.records, self.writer.snapshots.changes()
        records[-1]["state"] = (records[-1]["state"] if len(records) == lines else {}) | changes
        self.now.state.train.mustered = False

    @contextmanager
    def _table_says(self, name: str, fields: Record) -> Iterator[None]:
        lines = len(self.writer.records)
        self.writer.speaker = lambda: TABLE
        self.writer.write(name, fields)
        yield
        if is_over(self.now.state):
            self._tell_last_day()
        else:
            self._keep_state(lines)

    def add(self, amounts: Record, nth: int = 0) -> None:
        """What an event's `add` takes. `nth` among this dawn's gives it dice of its own."""
        world, state = self.now.world, self.now.state
        adds = read_adds(world, amounts)
        today = takewhile(lambda line: line["day"] == state.day, reversed(self.writer.records))
        nth = nth or 1 + sum(line["event"] == "table_added" for line in today)
        with self._table_says("table_added", {"add": shown_value(amounts), "nth": nth}):
            if not state.train.mustered:
                form_up(world, state)
            deal_own_luck(state, dice_key(TABLE, nth), state.day)
            apply_change(world, state, "", adds, ALWAYS)

    def camp(self, days: int) -> None:
        """Stay in place for so many days, once they are travelled."""
        with self._table_says("table_camped", {"days": days}):
            call_a_halt(self.now.world, self.now.state, days)

    def note(self, text: str) -> None:
        self.writer.speaker = lambda: TABLE
        self.writer.write("table_note", {"text": text})

    def redo(self, line: Record) -> None:
        """One of the `TABLE_LINES` of a log."""
        if line["event"] == "table_added":
            self.add(line["add"], line["nth"])
        elif line["event"] == "table_camped":
            self.camp(line["days"])
        else:
            self.note(line["text"])

    def _tell_last_day(self) -> None:
        self.writer.speaker = lambda: "supplies"  # as on every other day
        keep_up_with_the_sky(self.now.world, self.now.state)
        tell_day(self.now.world, self.now.state)

    def travel(self, until_day: int | None = None) -> None:
        """To the journey's end, or to the dawn after that day."""
        journey = Journey(self.now.world, self.now.state)
        self.writer.speaker = journey.speaker
        start_processes(journey)
        invite(journey, self._processes)
        journey.run(until_day)
        if is_over(journey.state):
            self._tell_last_day()

    def last_line(self) -> Record:
        """How the journey ended, or else how it stands."""
        world, state = self.now.world, self.now.state
        stamp = {key: self.writer.records[-1][key] for key in ("t", "day", "watch")}
        if not is_over(state):  # it stands at the next dawn, even if it was taken up after its end
            state = evolve(state, day=state.day - 1, minute=DAY)
            if state.position.legs_done == len(world.legs):
                state.outcome, state.minute = Outcome.ARRIVED, stamp["t"] - (state.day - 1) * DAY
            elif state.day >= world.max_days:
                state.outcome, state.cause = Outcome.UNFINISHED, why_unfinished(state)
            else:
                state.outcome = Outcome.PAUSED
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
    _ = scenario.departure  # refuses a bad change, or a journey with no way left to go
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
    if not is_over(journey.now.state):
        journey.travel(until_day)
    log = journey.log()
    journey.writer.send(log[-1])
    return log
