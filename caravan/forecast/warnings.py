"""What a group should hear before it leaves. Scripts may rely on the codes."""

import math
from collections.abc import Iterator

from attrs import frozen

from caravan.forecast.estimates import chance_of_running_out, days_astray, first_hungry_day
from caravan.forecast.outlook import Arithmetic, DayOutlook, Outlook
from caravan.rules.events import VehiclesLost
from caravan.rules.load import is_overloaded, load_lb, overload_percent, weight_of
from caravan.rules.stocks import FODDER, SUPPLIES, WATER
from caravan.rules.words import Cause
from caravan.scenario.build.departure import mustered
from caravan.scenario.scenario import Scenario
from caravan.units import Units
from caravan.wording import counted, figure, listed

_WORTH_A_WORD = 0.2  # as a chance of running out, or a share of days added


@frozen
class Caution:
    code: str
    message: str


Cautions = Iterator[Caution]


def _legs(numbers: list[int]) -> str:
    return f"Leg{'s' * (len(numbers) > 1)} {listed(numbers, most=6)}"


def _food(outlook: Outlook, units: Units) -> Cautions:
    certain = first_hungry_day(outlook, astray=False)
    if short := certain or first_hungry_day(outlook, astray=True):
        when = "even in fair weather" if certain else "with the usual days astray"
        unless = ", unless foraging makes it up" * any(
            leg.conduct.forage for leg in outlook.world.legs
        )
        words = f"The food runs out on day {short[0]}, {when}: {units.weight(short[1])} short"
        yield Caution("food_short", f"{words}{unless}. Carry more, or restock.")


def _water_and_fodder(outlook: Outlook, units: Units) -> Cautions:
    world, start = outlook.world, outlook.start
    camps = outlook.days[:-1]  # none is made on the day of arrival

    def herds_need(day: DayOutlook, run: int, what: str) -> float:
        herds = zip(world.animals, day.herds, strict=True)
        return sum(head * getattr(kind, what) for kind, head in herds if run > kind.endurance)

    water = (
        min(start.stocks.held[WATER], start.stocks.full[WATER])
        if start.hardship.days_dry
        else start.stocks.full[WATER]
    )
    chance, leg = chance_of_running_out(
        camps,
        water,
        relief=lambda day: day.water_chance / 100,
        need=lambda day, run: day.thirst_gal + herds_need(day, run, "water_gal"),
    )
    if chance >= _WORTH_A_WORD:
        words = f"Leg {leg}: {units.volume(water)} of water runs out on {chance:.0%} of journeys."
        yield Caution("water_short", f"{words} Carry more, or go by wells.")
    chance, leg = chance_of_running_out(
        camps,
        start.stocks.held[FODDER],
        relief=lambda day: 1.0 if day.grazing else day.water_chance / 100,
        need=lambda day, run: herds_need(day, run, "fodder_lb"),
    )
    if chance >= _WORTH_A_WORD:
        words = f"Leg {leg}: animals starve on {chance:.0%} of journeys, with no grazing"
        yield Caution(
            "fodder_short", f"{words} and {units.weight(start.stocks.held[FODDER])} of fodder."
        )


def _load(outlook: Outlook, units: Units) -> Cautions:
    world, state = outlook.world, mustered(outlook.world, outlook.start)
    if is_overloaded(world, state):
        yield Caution(
            "overloaded",
            f"The load is {units.weight(load_lb(world, state))} on a capacity of "
            f"{units.weight(state.train.capacity_lb)}: {overload_percent(world, state):.0f}% over, "
            "which slows the march until it lightens.",
        )
    told = set()
    for leg, terrain, loss in outlook.losses:
        if isinstance(loss, VehiclesLost):
            why = (
                f"{terrain}, no road" if loss.cause == Cause.TERRAIN else "too few animals to pull"
            )
            words = f"{counted(loss.count, loss.kind)} will be abandoned ({why.replace('_', ' ')})"
            yield Caution("wagons_abandoned", f"Leg {leg}: {words}.")
        elif "dropped" not in told:
            told.add("dropped")
            pounds = units.weight(sum(n * weight_of(world, of) for of, n in enumerate(loss.stocks)))
            yield Caution("load_dropped", f"Leg {leg}: {pounds} will be too much, and be dropped.")


def _pace(outlook: Outlook, units: Units) -> Cautions:
    world, table = outlook.world, outlook.world.tables.pace

    def is_floored(sums: Arithmetic) -> bool:
        straggling = not world.seasoned and sums.group_speed <= table.unseasoned_floor_speed
        crowded = sums.open_speed <= sums.base_speed * table.crowd_floor_percent / 100
        return straggling or (crowded and sums.open_speed < sums.base_speed and not sums.own_rate)

    floored = {
        leg.number: sums for leg in outlook.legs for sums in leg.paces.values() if is_floored(sums)
    }
    if floored:
        slowest = units.distance(min(sums.group_speed for sums in floored.values()))
        remedy = "A smaller or a seasoned group, or a road, is faster."
        words = f"{_legs(list(floored))}: the pace is at its floor, {slowest} a day. {remedy}"
        yield Caution("pace_floor", words)


def _straying(outlook: Outlook) -> Cautions:
    added = [(leg, days_astray(outlook.world, leg)) for leg in outlook.legs]
    added = [(leg, days) for leg, days in added if days > leg.days * _WORTH_A_WORD]
    guided, astray = sum(leg.days for leg, _ in added), sum(days for _, days in added)
    if astray >= 1:
        without = f"{guided + astray:,.0f}" if math.isfinite(astray) else "perhaps for ever"
        yield Caution(
            "unguided",
            f"{_legs([leg.number for leg, _ in added])}: nothing to follow. About "
            f"{counted(round(guided), 'day')} with a guide, and {without} without.",
        )


def _checks(outlook: Outlook) -> Cautions:
    best = outlook.world.tables.travel_check.die + outlook.world.skill
    if legs := [leg for leg in outlook.legs if leg.target is not None and leg.target > best]:
        yield Caution(
            "check_impossible",
            f"{_legs([leg.number for leg in legs])}: the travel check cannot succeed (target "
            f"{legs[0].target}, best roll {best}). Lower check_every_days, or raise skill.",
        )


def _time(scenario: Scenario, outlook: Outlook) -> Cautions:
    world, day = outlook.world, outlook.arrives_on
    takes = f"In fair weather the journey ends on day {day}"
    if day is None:
        yield Caution(
            "never_arrives", "Even in fair weather the group is nowhere near by max_days."
        )
    elif day > world.max_days:
        yield Caution("never_arrives", f"{takes}, and max_days is {world.max_days}. Raise it.")
    elif 0 < world.deadline_days < day:
        yield Caution(
            "deadline_missed", f"{takes}, after the deadline of day {world.deadline_days}."
        )
    if day and any(leg.conduct.forced_percent for leg in world.legs):
        unforced = Outlook(scenario.departure, forcing=False)
        if (lost := outlook.marching_days - unforced.marching_days) > 0.05:
            words = (
                f"The forced march loses {figure(lost)} days overall, to the rest that it costs."
            )
            yield Caution("forced_march_loses", f"{words} Force less, or set forced_days.")


def cautions(scenario: Scenario, outlook: Outlook) -> list[Caution]:
    units, land_map = scenario.units, scenario.settings.map
    found = [Caution(*remark) for remark in land_map.remarks] if land_map else []
    if outlook.world.supplied:
        found += [*_food(outlook, units), *_water_and_fodder(outlook, units)]
    elif any(getattr(e.add, stock.key) for e in scenario.settings.events for stock in SUPPLIES):
        words = "An event changes supplies, which are not counted without a [supplies] table."
        found.append(Caution("supplies_untracked", words))
    found += [*_load(outlook, units), *_pace(outlook, units), *_straying(outlook)]
    return [*found, *_checks(outlook), *_time(scenario, outlook)]
