"""Running one journey from its first dawn, and keeping its log."""

from collections.abc import Sequence

from caravan.journey.amending import Amendment, amend
from caravan.journey.clock import Turn
from caravan.journey.handle import Process, invite, name_of
from caravan.journey.journey import Journey
from caravan.journey.processes import Steps, start_processes
from caravan.logbook import FORMAT
from caravan.logbook.log import Log
from caravan.logbook.records import Record, summary_record, tidy
from caravan.logbook.writer import LogWriter
from caravan.rules import RULES_VERSION
from caravan.rules.camp import tell_day
from caravan.rules.dice import deal_luck
from caravan.rules.stocks import FOOD
from caravan.rules.summary import sum_up
from caravan.scenario.build.departure import Departure
from caravan.scenario.build.outfit import roll_call
from caravan.scenario.scenario import Scenario
from caravan.scenario.writing import scenario_data


def outset(departure: Departure) -> Record:
    """The group and the route as they were worked out, so that a log is told without the rules."""
    world, state = departure.world, departure.state
    route = [
        {"to": leg.to, "terrain": world.terrains[leg.terrain].name, "miles": tidy(leg.miles)}
        | ({"way": [world.map.names[hex] for hex in way]} if way else {})
        for leg, way in zip(world.legs, departure.route.ways, strict=True)
    ]
    return {
        **roll_call(world, state),
        "food_lb": tidy(state.stocks.held[FOOD]) if world.supplied else None,
        "route": route,
    }


class LoggedJourney:
    """After `run`, `now` is the world and the state in which it ended or paused."""

    def __init__(self, scenario: Scenario, seed: int, number: int) -> None:
        self._scenario, self.seed, self.number = scenario, seed, number
        self.now = scenario.departure.copy()
        self._journey = Journey(self.now.world, self.now.state)
        self._writer = LogWriter(self.now.world, self.now.state, self._journey.speaker)
        self.now.state.listener = self._writer
        deal_luck(self.now.state, seed, number)

    def _luck(self) -> Record:
        return {"seed": self.seed, "journey": self.number}

    def _table(self, amendments: Sequence[Amendment]) -> Steps:
        """The people at the table, who may change things at a dawn."""
        for amendment in amendments:
            yield self._journey.at(amendment.day, 0, Turn.AMENDMENT)
            self.seed, self.number = amendment.seed, amendment.journey
            deal_luck(self.now.state, self.seed, self.number)
            whole = scenario_data(amendment.scenario.settings)
            self._writer.write(
                "journey_amended", {"set": amendment.set, **self._luck(), "scenario": whole}
            )
            if amendment.set:
                self.now = amend(self.now, amendment.scenario)
                self._journey.world = self._writer.world = self.now.world

    def _guests(self, processes: Sequence[Process], day: int) -> Steps:
        """A user's processes join on the first day that is not past."""
        yield self._journey.at(day, 0, Turn.GUESTS)
        invite(self._journey, processes)

    def run(
        self,
        amendments: Sequence[Amendment] = (),
        processes: Sequence[Process] = (),
        until_day: int | None = None,
        guests_from: int = 1,
    ) -> Log:
        journey, writer, state = self._journey, self._writer, self.now.state
        state.pause_after = until_day or 0
        header = {"format": FORMAT, "rules_version": RULES_VERSION, **self._luck()}
        header |= {"processes": list(map(name_of, processes)), "outset": outset(self.now)}
        header |= {"scenario": scenario_data(self._scenario.settings)}
        writer.write("journey_started", header)

        start_processes(journey)
        journey.start("group", self._table(amendments))
        journey.start("group", self._guests(processes, guests_from))
        journey.run()

        tell_day(journey.world, state)
        writer.records[-1]["process"] = "supplies"  # as on every other day
        summary = summary_record(
            sum_up(journey.world, state), journey.world, self.seed, self.number
        )
        writer.write("journey_ended", {"summary": summary})
        return Log(list(writer.records))
