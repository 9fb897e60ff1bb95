"""A discrete-event simulator of overland caravans under tabletop travel rules."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from caravan.api import advise, check, compare, load, provision, resume, run, verify
    from caravan.errors import CannotSetOut, CaravanError, LogError, ScenarioError
    from caravan.forecast.briefing import Briefing
    from caravan.journey.handle import JourneyHandle, Process
    from caravan.journey.moment import Moment
    from caravan.journey.verifying import Verdict
    from caravan.logbook.log import Log
    from caravan.logbook.reading import read_log
    from caravan.logbook.results import JourneySummary
    from caravan.scenario.scenario import Scenario
    from caravan.study.results import Advice, Comparison, PlanResult, Provisioning, Suggestion

__all__ = [
    "Advice", "Briefing", "CannotSetOut", "CaravanError", "Comparison", "JourneyHandle",
    "JourneySummary", "Log", "LogError", "Moment", "PlanResult", "Process", "Provisioning",
    "Scenario", "ScenarioError", "Suggestion", "Verdict", "advise", "check", "compare", "load",
    "provision", "read_log", "resume", "run", "verify",
]  # fmt: skip

# Where each is found. The last needs numpy, which a single journey does without.
_HOMES = ("api", "errors", "journey.handle", "journey.verifying", "logbook.log", "study.results")


def __getattr__(name: str) -> object:
    """Nothing is imported until it is asked for, so the command line can catch Ctrl-C at once."""
    if name not in __all__:
        raise AttributeError(f"module 'caravan' has no attribute {name!r}")
    modules = (import_module(f"caravan.{home}") for home in _HOMES)
    globals()[name] = next(getattr(each, name) for each in modules if hasattr(each, name))
    return globals()[name]


def __dir__() -> list[str]:
    return __all__
