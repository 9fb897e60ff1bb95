"""What a scenario that goes on from a log knows of the days before."""

from attrs import frozen

from caravan.errors import ScenarioError
from caravan.logbook.log import Log
from caravan.logbook.records import Record
from caravan.scenario.build.departure import Departure
from caravan.scenario.draft import Overrides, flatten
from caravan.scenario.parsing.reader import dotted, is_dropped

_ON_STAYING = (("halt_days",), ("town",), ("well",))  # of the place where the group stands


@frozen
class Past:
    log: Log
    lines: int  # so many of its events are past
    seed: int
    journey: int
    now: Departure  # at the dawn from which it goes on
    seamless: bool  # whether it was played by today's rules, and saved all that they need

    @property
    def answers(self) -> list[Record]:
        """Those that the table gave on a day that it did not finish."""
        return (self.log[-1].get("answers") or []) if self.lines == len(self.log) - 1 else []

    def guard(self, overrides: Overrides, origin: str) -> None:
        """Refuse a change to what is done."""
        position = self.now.state.position
        for key, value in flatten(overrides, origin):
            leg = str(key[1]) if key[0] == "legs" and key[1:] else ""
            done = leg.isdecimal() and len(leg) < 9 and 1 <= int(leg) <= position.legs_done
            is_latest = leg == str(position.leg + 1)
            halting = is_latest and key[2:] in _ON_STAYING
            if (
                is_latest
                and position.on_leg
                and is_dropped(value)
                and not (key[2:] or self.now.world.on_map)
            ):
                remedy = "Change its to and its miles instead."
                raise ScenarioError(f"{origin}: {dotted(key)}: that leg is under way. {remedy}")
            if key[0] == "map" or (done and not halting):
                problem = "the map" if key[0] == "map" else f"leg {leg} is done, and"
                remedy = "Go on from an earlier day, or start afresh."
                raise ScenarioError(f"{origin}: {dotted(key)}: {problem} cannot change. {remedy}")
