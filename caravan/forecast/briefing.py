"""All that `check` reports, as one record in miles, pounds and gallons."""

from typing import Any

from attrs import asdict

from caravan.forecast.fair import FairLeg
from caravan.forecast.forecast import Forecast
from caravan.forecast.trials import THOROUGH, Trials
from caravan.forecast.warnings import cautions
from caravan.logbook.records import Record
from caravan.logbook.results import Result
from caravan.rules.distance import miles_to_go
from caravan.rules.food import food_days
from caravan.rules.load import load_lb
from caravan.rules.stocks import FODDER, FOOD, WATER
from caravan.rules.summary import sum_up
from caravan.rules.weather import date_of, season_on
from caravan.rules.words import Outcome
from caravan.rules.world import NOWHERE, World
from caravan.scenario.build.departure import mustered, thirstiest
from caravan.scenario.build.outfit import roll_call
from caravan.scenario.scenario import Scenario


class Briefing(Result):
    """What a group should know before it leaves. Each warning has a `code` and a `message`."""

    _in_repr = ("name", "miles", "days", "cost")

    name: str
    miles: float
    days: int | None
    cost: float
    legs: list[Record]
    warnings: list[Record]


def _trials(trials: Trials, world: World) -> Record | None:
    if not trials:
        return None
    days = sorted(trial.state.day for trial in trials if trial.state.outcome == Outcome.ARRIVED)
    return {
        "runs": len(trials),
        "arrived": len(days) / len(trials),
        "fed": trials.share(lambda t: t.summary.on_time and not t.unfed)
        if world.supplied
        else None,
        **{f"days_p{p}": days[len(days) * p // 100] if days else None for p in (10, 50, 90)},
    }


def _seasons(world: World, leg: FairLeg) -> list[str]:
    days = range(int(leg.began) + 1, (leg.arrives_on or int(leg.began + leg.days) + 1) + 1)
    numbers = dict.fromkeys(season_on(world, day) for day in days) if world.seasonal else ()
    return [world.sky.calendar.seasons[number] for number in numbers]


def _leg(forecast: Forecast, leg: FairLeg) -> dict[str, Any]:
    scenario = forecast.scenario
    world, way = scenario.departure.world, scenario.departure.route.ways[leg.number - 1]
    paces = list(leg.paces.values())
    return {
        "leg": leg.number,
        "to": leg.to,
        "miles": leg.miles,
        "terrain": ", ".join(dict.fromkeys(sums.terrain for sums in paces)),
        "pace": leg.miles / leg.days if world.on_map and leg.days else paces[0].pace,
        "arithmetic": [asdict(sums) for sums in paces],
        "days": leg.days,
        "days_with_straying": forecast.trials.days_astray_too(leg.number, leg.days),
        "arrives_on": leg.arrives_on,
        "halt_days": world.legs[leg.number - 1].halt_days if leg.number < len(world.legs) else 0,
        "check_target": leg.target,
        "seasons": _seasons(world, leg),
        "date": date_of(world, leg.arrives_on) or None if leg.arrives_on else None,
        **({"way": [world.map.names[hex] for hex in way]} if way else {}),
    }


def brief(scenario: Scenario, effort: int = THOROUGH) -> Briefing:
    departure = scenario.departure
    world, forecast = departure.world, Forecast(scenario, effort)
    state, arrives_on = mustered(world, departure.state), forecast.fair.arrives_on
    daily_gal = state.group.members * thirstiest(departure.route)
    herds = list(zip(world.animals, state.group.herds, strict=True))
    stocks = {
        "food_lb": state.stocks.held[FOOD],
        "food_days": food_days(world, state),
        "water_gal": state.stocks.held[WATER],
        "water_days": state.stocks.held[WATER] / daily_gal if daily_gal else None,
        "animals_water_gal": sum(head * kind.water_gal for kind, head in herds),
        "animals_endurance": min((kind.endurance for kind, head in herds if head), default=None),
        "fodder_lb": state.stocks.held[FODDER],
        "load_lb": load_lb(world, state),
        "capacity_lb": state.train.capacity_lb,
    }
    return Briefing(
        {
            "name": scenario.name,
            "day": state.day,
            **roll_call(world, departure.state),
            "miles": miles_to_go(world, state),
            "days": arrives_on,
            "start": date_of(world, 1) or None,
            "date": date_of(world, arrives_on) or None if arrives_on else None,
            "has_weather": any(leg.climate != NOWHERE for leg in world.legs),
            "afloat": state.ground.afloat,
            "trials": _trials(forecast.trials, world),
            "deadline": scenario.settings.heading.deadline,
            "deadline_days": world.deadline_days or None,
            **(stocks if world.supplied else dict.fromkeys(stocks)),
            "outfit_cost": state.tally.cost,
            "cost": forecast.fair.state.tally.cost,
            "profit": sum_up(world, forecast.fair.state).profit if world.trades else None,
            "legs": [_leg(forecast, leg) for leg in forecast.legs],
            "ignored_columns": {
                each.path.name: each.columns for each in scenario.settings.unread if each.columns
            },
            "remarks": scenario.remarks,
            "warnings": [asdict(caution) for caution in cautions(forecast)],
        }
    )
