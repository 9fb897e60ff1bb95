"""The single changes that `advise` tries: those that apply to a scenario, in words and as keys."""

import math
from collections.abc import Iterator
from contextlib import suppress

from caravan.logbook.records import Record
from caravan.rules.distance import days_to_restock
from caravan.rules.food import daily_food_lb, food_days
from caravan.rules.load import room_lb, weight_of
from caravan.rules.stocks import CARGO, FODDER, FOOD, WATER, Stock
from caravan.scenario.build.departure import mustered, thirstiest
from caravan.scenario.parsing.values import BadValue
from caravan.scenario.scenario import Scenario
from caravan.wording import counted, listed

Changes = Iterator[tuple[str, Record]]

_LEGS_BY_NUMBER = 12


def _stocks(scenario: Scenario) -> Changes:
    world, units = scenario.departure.world, scenario.units
    state = mustered(world, scenario.departure.state)
    held, daily_lb = state.stocks.held, daily_food_lb(world, state)
    days = days_to_restock(world, state)
    lacking = max(days - food_days(world, state), 0)
    extra_days = {math.ceil(lacking + days * share) for share in (0.2, 0.5)}
    most = max(math.floor(room_lb(world, state) / daily_lb), 0)
    for more in sorted({min(each, most) for each in extra_days} - {0}):
        words = f"Carry {counted(more, 'day')} more food ({units.weight(more * daily_lb)})"
        yield words, _stock(scenario, FOOD, held[FOOD] + more * daily_lb)
    thirst = state.group.members * thirstiest(scenario.departure.route)
    room_gal = room_lb(world, state) / weight_of(world, WATER)
    if (gallons := math.floor(min(max(held[WATER], 3 * thirst), room_gal))) > 0:
        yield (
            f"Carry {units.volume(gallons)} more water",
            _stock(scenario, WATER, held[WATER] + gallons),
        )
    goings = (going for leg in scenario.departure.route.grounds for going in leg)
    barren = any(not world.terrains[going.terrain].grazing for going in goings)
    herds = zip(world.animals, state.group.herds, strict=True)
    if (barren or any(leg.own_grazing and not leg.grazing for leg in world.legs)) and (
        pounds := math.floor(
            min(5 * sum(kind.fodder_lb * head for kind, head in herds), room_lb(world, state))
        )
    ) > 0:
        yield (
            f"Carry {units.weight(pounds)} more fodder",
            _stock(scenario, FODDER, held[FODDER] + pounds),
        )
    if held[CARGO]:
        half = scenario.settings.group.cargo_lb / 2
        yield (
            f"Leave half the cargo ({units.weight(held[CARGO] / 2)})",
            {"group.cargo_lb": round(half, 2)},
        )
    if not any(leg.conduct.forage for leg in world.legs):
        order = {
            "orders.hunt_in_need.when": "food_days < days_to_supply",
            "orders.hunt_in_need.forage": True,
        }
        yield "Hunt when the food will not last", order
    ahead = world.legs[state.position.legs_done : -1]
    if any(leg.town and leg.market for leg in ahead) or world.map.has_towns:
        order = {
            "orders.stock_up.when": "in_town",
            "orders.stock_up.buy_food_days": "days_to_supply * 1.4",
        }
        yield "Stock up in each town", order


def _scale(scenario: Scenario) -> float:
    """A file's amounts are for its `members`, before any `scale_to`."""
    group = scenario.settings.group
    return (group.scale_to or group.members) / group.members


def _stock(scenario: Scenario, stock: Stock, amount: float) -> Record:
    return {f"supplies.{stock.key}": math.ceil(amount / _scale(scenario) - 1e-6)}


def _group(scenario: Scenario) -> Changes:
    group, scale = scenario.settings.group, _scale(scenario)
    members = scenario.departure.state.group.members
    if scenario.settings.rules.encounters:
        for more in sorted(
            {
                min(math.ceil(group.members * share), group.members - group.guards)
                for share in (0.1, 0.3)
            }
            - {0}
        ):
            yield (
                f"Arm {round(more * scale):,} more as guards",
                {"group.guards": group.guards + more},
            )
    if scenario.settings.supplies:
        kind = max(group.animals, key=group.animals.__getitem__, default=group.mounts or "mule")
        head = group.animals.get(kind, 0)
        more = max(math.ceil(head / 3), math.ceil(group.members / 5))
        yield (
            f"Take {counted(max(round(more * scale), 1), f'more {kind}')}",
            {f"group.animals.{kind}": head + more},
        )
    if members >= 10:
        yield f"Go as a group of {members * 2 // 3:,}", {"group.scale_to": members * 2 // 3}
    if not group.seasoned:
        yield "Go with a seasoned group", {"group.seasoned": True}


def _way(scenario: Scenario) -> Changes:
    world, done = scenario.departure.world, scenario.departure.state.position.legs_done
    ahead = list(enumerate(world.legs, 1))[done:]
    unguided = [number for number, leg in ahead if not (leg.guided or leg.river)]
    if unguided and world.rules.getting_lost:
        keys = [f"legs.{number}.follow" for number in unguided]
        which = f"leg{'s' * (len(unguided) > 1)} {listed(unguided, most=4)}"
        yield (
            f"Take a guide on {which}",
            dict.fromkeys(keys if len(keys) <= _LEGS_BY_NUMBER else ["every_leg.follow"], "guide"),
        )
    if not all(leg.conduct.forced_percent or leg.afloat for _, leg in ahead):
        yield (
            "Force the march by 10%, three days at a time",
            {"every_leg.forced_percent": 10, "every_leg.forced_days": 3},
        )
    if world.deadline_days:
        when = "days_left <= 3 and days_to_go > days_left"
        yield (
            "Force the march at the last, if late",
            {"orders.dash.when": when, "orders.dash.forced_percent": 40},
        )


def _start(scenario: Scenario) -> Changes:
    dates = scenario.settings.dates
    if scenario.settings.heading.start and not scenario.past:
        for weeks in (-4, -2, 2, 4):
            date = dates.calendar.name(dates.first + 7 * weeks, with_year=False)
            with suppress(BadValue):
                if dates.as_start(date) == dates.first + 7 * weeks:  # and not in another year
                    yield (
                        f"Leave {abs(weeks)} weeks {'later' if weeks > 0 else 'earlier'}, "
                        f"on {date}",
                        {"start": date},
                    )


def changes_for(scenario: Scenario) -> list[tuple[str, Record]]:
    stocks = _stocks(scenario) if scenario.settings.supplies else ()
    return [*stocks, *_group(scenario), *_way(scenario), *_start(scenario)]
