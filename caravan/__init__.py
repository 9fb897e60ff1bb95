"""A discrete-event simulator of overland caravans under tabletop travel rules."""

import time

# A rule file that is newer than this is not the one in memory, and must not name a compiled cache.
IMPORTED_AT = time.time()

from caravan.api import check, compare, load, provision, resume, run, verify  # noqa: E402
from caravan.errors import CannotSetOut, CaravanError, LogError, ScenarioError  # noqa: E402
from caravan.logbook.log import Log  # noqa: E402
from caravan.logbook.reading import read_log  # noqa: E402
from caravan.scenario.scenario import Scenario  # noqa: E402

__all__ = [
    "CannotSetOut",
    "CaravanError",
    "Log",
    "LogError",
    "Scenario",
    "ScenarioError",
    "check",
    "compare",
    "load",
    "provision",
    "read_log",
    "resume",
    "run",
    "verify",
]
