"""Waiting for a minute of the day, with a set order among those who wait for the same one."""

from enum import IntEnum

import simpy

from caravan.rules.words import DAY


class Turn(IntEnum):
    """SimPy priorities: within one minute, the lowest goes first.

    SimPy's own are 0 (interrupts) and 1 (all else, so a user's timeouts too). A user's process
    that wakes at dawn therefore finds yesterday closed, and breakfast not yet served.
    """

    JOURNEY_ENDS = -4
    STINT_ENDS = -3
    MAKE_CAMP = -2
    PAUSE = -1
    BREAKFAST = 2
    REST_DEBT = 3
    SET_OUT = 4
    WATCH = 5


class Appointment(simpy.Event):
    """A `Timeout` with a priority. Plain timeouts that tie run in the order they were made."""

    def __init__(self, env: simpy.Environment, day: int, minute: int, turn: Turn) -> None:
        # As SimPy's own `Timeout` does, this saves the call of `Event.__init__`.
        self.env, self.callbacks, self._ok, self._value = env, [], True, None
        wait = (day - 1) * DAY + minute - env.now
        env.schedule(self, turn, wait if wait > 0 else 0)  # type: ignore[arg-type]
