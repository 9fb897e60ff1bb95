"""The amounts of food that `provision` tries, when it is given nothing to vary."""

import math

from caravan.forecast.trials import Trial
from caravan.rules.food import daily_food_lb
from caravan.rules.load import room_lb
from caravan.rules.stocks import FOOD
from caravan.scenario.build.departure import mustered
from caravan.scenario.scenario import Scenario
from caravan.study.vary import Axes

_KEY = "supplies.food_days"
_CHOICES = 200
_TRIALS = 3


def food_owned(scenario: Scenario) -> float:
    """What a group that is already on its way need not buy."""
    if not (scenario.past and scenario.past.now.world.supplied):
        return 0.0
    return scenario.departure.state.stocks.held[FOOD]


def food_axis(scenario: Scenario) -> Axes:
    """Half days (a sparse meal) up to what could ever be eaten or carried; fewer for a long way."""
    undaunted = {
        _KEY: 0,
        "rules.morale": False,
        "rules.common_sense": False,
        "rules.encounters": False,
    }
    unfed = scenario.changed(undaunted, "provision").departure
    world, state = unfed.world, mustered(unfed.world, unfed.state)
    days = max(Trial(unfed, number).state.day for number in range(_TRIALS)) - state.day + 1
    daily_lb = daily_food_lb(world, state)
    most = min(3 * days + 10, 2 * world.max_days, room_lb(world, state) / daily_lb)
    step = math.ceil(2 * max(most, 1) / _CHOICES) / 2
    owned = food_owned(scenario) / daily_lb
    choices = [owned, *(step * n for n in range(int(owned / step) + 1, int(most / step) + 1))]
    return {_KEY: [int(days) if days.is_integer() else days for days in choices]}
