"""A few real journeys, on a fixed seed, to see what luck usually adds to the fair one."""

from collections import Counter
from collections.abc import Callable

from caravan.forecast.fair import days_gone
from caravan.rules import events
from caravan.rules.day import travel
from caravan.rules.dice import deal_luck
from caravan.rules.listener import Listener
from caravan.rules.summary import sum_up
from caravan.rules.words import Cause, Drink
from caravan.scenario.build.departure import Departure

THOROUGH, QUICK = 12_000, 1_500  # journey-days to spend

FEWEST = 4

_SEED = 20_250
_MOST = 200


class Trial(Listener):
    """One journey. `troubles` has the leg on which each first came."""

    def __init__(self, departure: Departure, number: int) -> None:
        self.state = state = departure.state.copy(self)
        self.leg_days: dict[int, float] = {}
        self.astray: Counter[int] = Counter()
        self.troubles: dict[str, int] = {}
        self.rolled, self._began = False, days_gone(state)
        deal_luck(state, _SEED, number)
        travel(departure.world, state)
        self.summary, then = sum_up(departure.world, state), departure.state.tally
        self.unfed = (
            state.tally.short_days + state.tally.last_resorts > then.short_days + then.last_resorts
        )

    def hear_die(self, purpose: int, sides: int, face: int) -> int:
        self.rolled = True
        return face

    def hear(self, event: events.Event) -> None:
        leg = self.state.position.leg + 1
        match event:
            case events.Water() if event.drink != Drink.ADEQUATE:
                self.troubles.setdefault("water", leg)
            case events.GotLost():
                self.astray[leg] += 1
            case events.LegStarted():
                self._began = days_gone(self.state)
            case events.LegEnded():
                self.leg_days[leg] = days_gone(self.state) - self._began
            case events.AnimalsLost() if event.cause in (Cause.THIRST, Cause.HUNGER):
                self.troubles.setdefault("water" if event.cause == Cause.THIRST else "fodder", leg)


class Trials(list[Trial]):
    """As many as fit in `effort` journey-days."""

    def __init__(self, departure: Departure, effort: int) -> None:
        fewest = FEWEST if effort else 0
        while len(self) < _MOST and (effort > 0 or len(self) < fewest):
            self.append(trial := Trial(departure, len(self) + 1))
            effort -= trial.state.day - departure.state.day + 1 + len(trial.leg_days)
            if not trial.rolled:
                break

    def share(self, holds: Callable[[Trial], object]) -> float:
        return sum(bool(holds(trial)) for trial in self) / len(self) if self else 0.0

    def mean_days(self, leg: int) -> float | None:
        """None if most of those that try it never get to its end."""
        tried = [trial for trial in self if leg in trial.leg_days or trial.astray[leg]]
        days = [trial.leg_days[leg] for trial in tried if leg in trial.leg_days]
        return sum(days) / len(days) if 2 * len(days) > len(tried) else None

    def days_astray_too(self, leg: int, fair_days: float) -> float | None:
        return self.mean_days(leg) if any(trial.astray[leg] for trial in self) else fair_days
