"""The journeys that `check` and the warnings are read from."""

from functools import cached_property

from attrs import evolve

from caravan.forecast.fair import FairJourney, FairLeg
from caravan.forecast.trials import FEWEST, QUICK, Trials
from caravan.rules.words import Outcome
from caravan.scenario.scenario import Scenario


class Forecast:
    def __init__(self, scenario: Scenario, effort: int) -> None:
        self.scenario, self.units = scenario, scenario.units
        self.world, self.start = scenario.departure.world, scenario.departure.state
        self.fair = FairJourney(scenario.departure)
        days = min(self.fair.state.day, self.world.max_days) - self.start.day + 1
        too_long = effort == QUICK and (days + len(self.fair.legs)) * FEWEST > effort
        self._effort = 0 if too_long else effort  # a quick look would see too few to judge
        self.trials = Trials(scenario.departure, self._effort)

    @cached_property
    def guided(self) -> Trials:
        world = evolve(self.world, rules=evolve(self.world.rules, getting_lost=False))
        return Trials(evolve(self.scenario.departure, world=world), self._effort // 4)

    @cached_property
    def steady(self) -> FairJourney:
        return FairJourney(self.scenario.departure, steady=True)

    @property
    def breaks_up(self) -> bool:
        return self.fair.state.outcome in (Outcome.DISBANDED, Outcome.PERISHED)

    @cached_property
    def legs(self) -> list[FairLeg]:
        """Those that a group which breaks up would never finish are shown as they were planned."""
        if not self.breaks_up:
            return self.fair.legs
        done = [leg for leg in self.fair.legs if leg.arrives_on]
        return done + [evolve(leg, arrives_on=None) for leg in self.steady.legs[len(done) :]]
