"""A discrete-event simulator of overland caravans under tabletop travel rules."""

from importlib import import_module
from typing import TYPE_CHECKING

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

if TYPE_CHECKING:
    from caravan.study.results import Advice, Comparison, PlanResult, Provisioning, Suggestion

__all__ = [
    "Advice",
    "Briefing",
    "CannotSetOut",
    "CaravanError",
    "Comparison",
    "JourneyHandle",
    "JourneySummary",
    "Log",
    "LogError",
    "Moment",
    "PlanResult",
    "Process",
    "Provisioning",
    "Scenario",
    "ScenarioError",
    "Suggestion",
    "Verdict",
    "advise",
    "check",
    "compare",
    "load",
    "provision",
    "read_log",
    "resume",
    "run",
    "verify",
]


def __getattr__(name: str) -> object:
    """The types of a study need numpy, so they are imported when they are first asked for."""
    if name not in __all__:
        raise AttributeError(f"module 'caravan' has no attribute {name!r}")
    return getattr(import_module("caravan.study.results"), name)
