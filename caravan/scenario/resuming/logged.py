"""The scenarios that a log holds: the first, and one for each change of plan."""

from attrs import evolve

from caravan import limits
from caravan.errors import LogError
from caravan.logbook.log import Log
from caravan.scenario.build.departure import Departure, build
from caravan.scenario.draft import Draft
from caravan.scenario.maps.logged import logged_map
from caravan.scenario.memo import Memo
from caravan.scenario.resuming.amending import as_set_out
from caravan.scenario.scenario import Scenario

_ROUNDED = 1e-5  # miles: a log's figures are to a millionth


def logged_scenario(log: Log, index: int, memo: Memo) -> Scenario:
    event = log[index]
    if not (0 <= event["seed"] <= limits.SEED and 1 <= event["journey"] <= limits.JOURNEY):
        raise LogError(f"{log.where(index)}: is corrupt: its seed or journey is out of range.")
    data = event["scenario"]
    data = data | {"map": logged_map(data["map"])} if data.get("map") else data
    return Scenario(Draft(data, log.where(index), folder=None), memo=memo)


def logged_plan(log: Log, index: int, memo: Memo) -> Departure:
    """The world of that line under today's rules, but with each leg as long as it was told."""
    scenario = logged_scenario(log, index, memo)
    settings, locate = scenario.settings, scenario.draft.locate
    if index:
        settings = as_set_out(settings, logged_scenario(log, 0, memo).settings)
    route = (log[index].get("route") or []) if index else log.header["outset"]["route"]
    starts = tuple(leg["way"][0] for leg in route if index and leg.get("way"))
    plan = build(settings, locate, memo, starts)
    legs = list(settings.legs)
    for number, (leg, now, then) in enumerate(zip(legs, plan.world.legs, route, strict=False)):
        if leg.days and abs(now.miles - then["miles"]) > _ROUNDED and then["miles"] > 0:
            legs[number] = evolve(leg, days=None, miles=then["miles"], own=leg.own | {"miles"})
    if tuple(legs) == settings.legs:
        return plan
    return build(evolve(settings, legs=tuple(legs)), locate, memo, starts)
