"""What can be measured of a plan's journeys: chances, amounts, and percentiles of amounts."""

import re

import numpy as np
from attrs import Factory, frozen
from numpy.typing import NDArray

from caravan.batch.engines import ROWS, Table
from caravan.logbook.records import notes_of
from caravan.rules.events import NullUnless
from caravan.rules.state import State
from caravan.rules.stocks import CARGO
from caravan.rules.summary import FIGURES
from caravan.rules.words import Outcome
from caravan.rules.world import World
from caravan.study.statistics import Z95, Estimate, Floats, mean, percentile, rate

OUTCOMES = (Outcome.ARRIVED, Outcome.DISBANDED, Outcome.PERISHED, Outcome.UNFINISHED)
SUCCESSES = ("fed", "on_time", "arrived")  # each is part of the next
CHANCES = (*SUCCESSES, *(outcome.word for outcome in OUTCOMES[1:]), "loss")
AMOUNTS = tuple(name for name in ROWS if name not in ("outcome", "cause", "hex", *CHANCES))
MEASURES = (*CHANCES, *AMOUNTS, "days_to_arrive")
_PERCENTILE = re.compile(r"(\w+)_p([1-9][0-9]?)")
_CODES = {outcome.word: float(outcome) for outcome in OUTCOMES}


def split_measure(measure: str) -> tuple[str, int | None]:
    """`deaths_p90` is deaths, and 90."""
    parts = _PERCENTILE.fullmatch(measure)
    return (parts[1], int(parts[2])) if parts and parts[1] not in CHANCES else (measure, None)


def needs_of(measure: str) -> list[str]:
    """The fields of `World` without which it means nothing."""
    name = "profit" if measure == "loss" else split_measure(measure)[0]
    return [note.field for note in notes_of(FIGURES.get(name), NullUnless)]


def successes_in(world: World) -> list[str]:
    """The chances that this plan is judged by, the chief one first."""
    has = {"fed": world.supplied, "on_time": world.deadline_days, "arrived": True}
    return [name for name in SUCCESSES if has[name]]


@frozen
class Sample:
    """A plan's journeys. With no deadline, or no supplies, arriving is being on time, or fed."""

    table: Table
    start: State
    _flags: dict[str, NDArray[np.bool_]] = Factory(dict)

    @property
    def runs(self) -> int:
        return int(self.table.shape[1])

    def flags(self, chance: str) -> NDArray[np.bool_]:
        if chance not in self._flags:
            self._flags[chance] = self._happened(chance)
        return self._flags[chance]

    def _happened(self, chance: str) -> NDArray[np.bool_]:
        table = self.table
        if chance == "fed":
            lapses = table[ROWS["short_days"]] + table[ROWS["last_resorts"]]
            fed: NDArray[np.bool_] = (
                lapses == self.start.tally.short_days + self.start.tally.last_resorts
            )
            return fed & self.flags("on_time")
        if chance == "loss":
            return table[ROWS["profit"], :] < 0
        row, wanted = ("on_time", 1.0) if chance == "on_time" else ("outcome", _CODES[chance])
        return np.equal(table[ROWS[row], :], wanted)

    def values(self, measure: str) -> Floats:
        if measure in CHANCES:
            return self.flags(measure).astype(np.float64)
        if measure == "days_to_arrive":
            return self.table[ROWS["days"], :][self.flags("arrived")]
        return self.table[ROWS[measure], :]

    def jumps(self) -> dict[str, float]:
        """How far a disaster that these journeys have missed might move each amount."""
        people, cargo_lb = self.start.group.members, self.start.stocks.held[CARGO] / 2
        return {
            "deaths": people / 4,
            "people_lost": people,
            "people_arrived": -people,
            "members": -people / 4,
            "cargo_lost_lb": cargo_lb,
            "profit": -cargo_lb * self.start.stocks.cargo_value,
        }

    def estimate(self, measure: str, z: float = Z95) -> Estimate | None:
        """None if there are too few journeys to tell."""
        if measure in CHANCES:
            return rate(int(np.count_nonzero(self.flags(measure))), self.runs, z)
        name, percent = split_measure(measure)
        if len(values := self.values(name)) < 2:
            return None
        return (
            percentile(values, percent, z)
            if percent
            else mean(values, z, self.jumps().get(name, 0))
        )
