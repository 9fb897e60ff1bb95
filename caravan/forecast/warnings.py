"""What a group should hear before it leaves. Scripts may rely on the codes."""

import math
from collections import Counter
from collections.abc import Iterator

from attrs import frozen

from caravan.forecast.fair import Arithmetic, FairJourney, days_gone
from caravan.forecast.forecast import Forecast
from caravan.rules.events import Butchered, VehiclesLost
from caravan.rules.house.data import Source
from caravan.rules.load import is_overloaded, load_lb, overload_percent, weight_of
from caravan.rules.stocks import FODDER, SUPPLIES, WATER
from caravan.rules.words import DUSK, Cause, Outcome, Ration, Route
from caravan.scenario.build.departure import mustered
from caravan.wording import counted, figure, listed, spaced

_WORTH_A_WORD = 0.2  # as a share of journeys, or of days added
_USUALLY = 0.5
_NEARLY_A_YEAR = 0.75
_STOCK_CODES = {Cause.HUNGER: "food_short", Cause.THIRST: "water_short"}


@frozen
class Caution:
    code: str
    message: str


Cautions = Iterator[Caution]


def _legs(numbers: list[int]) -> str:
    return f"Leg{'s' * (len(numbers) > 1)} {listed(numbers, most=6)}"


def _how_often(forecast: Forecast, share: float) -> str:
    trials = len(forecast.trials)
    return f"on {share:.0%} of journeys" + (f" ({trials} tried)" if 1 < trials < 100 else "")


def _then(forecast: Forecast, cause: Cause) -> str:
    """What the fair journey does about a shortage, and what comes of it."""
    fair, words = forecast.fair, ""
    if cause == Cause.HUNGER and fair.resorts:
        eaten = sum(isinstance(each, Butchered) for each in fair.resorts)
        deeds = ["buys more"] * (eaten < len(fair.resorts))
        deeds += [f"butchers {counted(eaten, 'animal')}"] * bool(eaten)
        words = f" As a last resort the group {listed(deeds)}."
    if forecast.breaks_up and fair.state.cause == cause:
        words += f" It breaks up on day {fair.state.day}."
    return words


def _food(forecast: Forecast) -> Cautions:
    fair, trials = forecast.fair, forecast.trials
    if fair.runs_short_on or fair.resorts:
        if _endless(forecast):  # then no amount would do
            return
        plan = forecast.steady if forecast.steady.runs_short_on else fair
        words = "The food would not last to the next supply, even in fair weather."
        if plan.runs_short_on:
            short = forecast.units.weight(plan.short_lb)
            words = (
                f"The food runs out on day {plan.runs_short_on}, even in fair weather: "
                f"{short} short."
            )
        words += _then(forecast, Cause.HUNGER)
        words += f" For most days, {_held_up(fair)}." if _held_up(fair) else ""
        yield Caution("food_short", f"{words} Carry more, or restock.")
        return
    unfed = trials.share(lambda trial: trial.unfed)
    starved = trials.share(lambda trial: trial.unfed and trial.summary.cause == Cause.HUNGER)
    if forecast.start.conduct.ration != Ration.NONE and (
        unfed >= _USUALLY or starved >= _WORTH_A_WORD
    ):
        words = f"The food runs short {_how_often(forecast, unfed)}. Carry more, or restock."
        yield Caution("food_short", words)


def _trouble(forecast: Forecast, name: str) -> tuple[int, str] | None:
    """The leg on which it mostly begins, and how often it comes; if that is worth a word."""
    legs = Counter(trial.troubles[name] for trial in forecast.trials if name in trial.troubles)
    share = forecast.trials.share(lambda trial: name in trial.troubles)
    return (
        (legs.most_common(1)[0][0], _how_often(forecast, share)) if share >= _WORTH_A_WORD else None
    )


def _water_and_fodder(forecast: Forecast) -> Cautions:
    held, units = forecast.start.stocks.held, forecast.units
    if found := _trouble(forecast, "water"):
        words = f"Leg {found[0]}: with {units.volume(held[WATER])} now, water runs out {found[1]}."
        yield Caution(
            "water_short", f"{words}{_then(forecast, Cause.THIRST)} Carry more, or go by wells."
        )
    if found := _trouble(forecast, "fodder"):
        words = f"Leg {found[0]}: animals starve {found[1]}, with no grazing"
        yield Caution("fodder_short", f"{words} and {units.weight(held[FODDER])} of fodder.")


def _load(forecast: Forecast) -> Cautions:
    world, units = forecast.world, forecast.units
    state = mustered(world, forecast.start)
    if is_overloaded(world, state) and not state.ground.afloat:
        yield Caution(
            "overloaded",
            f"The load is {units.weight(load_lb(world, state))} on a capacity of "
            f"{units.weight(state.train.capacity_lb)}: {overload_percent(world, state):.0f}% over, "
            "which slows the march until it lightens.",
        )
    left: dict[
        tuple[str, str], list[int]
    ] = {}  # for each kind and reason: the first leg, and how many
    dropped: list[tuple[int, float]] = []
    for leg, terrain, loss in (forecast.steady if forecast.breaks_up else forecast.fair).losses:
        if not isinstance(loss, VehiclesLost):
            dropped.append((leg, sum(n * weight_of(world, of) for of, n in enumerate(loss.stocks))))
        elif loss.cause != Cause.EVENTS:
            rugged = loss.cause == Cause.TERRAIN
            why = f"{spaced(terrain)}, no road" if rugged else "too few animals to pull"
            left.setdefault((loss.kind, why), [leg, 0])[1] += loss.count
    for (kind, why), (leg, count) in left.items():
        yield Caution(
            "wagons_abandoned", f"Leg {leg}: {counted(count, kind)} will be abandoned ({why})."
        )
    if dropped:
        pounds = units.weight(sum(pounds for _, pounds in dropped))
        yield Caution(
            "load_dropped", f"Leg {dropped[0][0]}: {pounds} will be too much, and be dropped."
        )


def _floor(forecast: Forecast, sums: Arithmetic) -> str | None:
    """The rule that holds the pace at its floor, if one does."""
    world, table = forecast.world, forecast.world.tables.pace
    if sums.boat:
        return None
    before_straggling = sums.land_speed * sums.morale_factor
    if not world.seasoned and sums.group_speed <= table.unseasoned_floor_speed < before_straggling:
        road = ", or a road," if sums.cost > table.road_cost and not sums.own_rate else ""
        return f"An unseasoned group straggles: a smaller or a seasoned one{road} is faster."
    crowded = sums.open_speed <= sums.base_speed * table.crowd_floor_percent / 100
    if crowded and sums.open_speed < sums.base_speed and not sums.own_rate:
        cost = forecast.units.distance(table.crowd_speed)
        return (
            f"The crowd rule binds: each {table.crowd:,} creatures (pace.crowd) take off {cost}, "
            f"down to {table.crowd_floor_percent:g}% of the base speed (pace.crowd_floor_percent)."
        )
    return None


def _pace(forecast: Forecast) -> Cautions:
    floored: dict[str, dict[int, float]] = {}
    for leg in forecast.legs:
        for sums in leg.paces.values():
            if rule := _floor(forecast, sums):
                floored.setdefault(rule, {})[leg.number] = sums.group_speed
    for rule, speeds in floored.items():
        slowest = forecast.units.distance(min(speeds.values()))
        yield Caution(
            "pace_floor",
            f"{_legs(list(speeds))}: the pace is at its floor, {slowest} a day. {rule}",
        )


def _straying(forecast: Forecast) -> Cautions:
    """The same trials again, with nobody getting lost, show what a guide would save."""
    slow = []
    for leg in forecast.legs:
        days = forecast.trials.days_astray_too(leg.number, leg.days) or math.inf
        if (
            days > leg.days * (1 + _WORTH_A_WORD) > 0
            and not forecast.world.legs[leg.number - 1].guided
        ):
            with_a_guide = forecast.guided.mean_days(leg.number) or leg.days
            slow += [(leg.number, with_a_guide, days)] * (days > with_a_guide * (1 + _WORTH_A_WORD))
    guided, astray = sum(each[1] for each in slow), sum(each[2] for each in slow)
    if astray >= guided + 1:
        without = (
            f"{astray:,.0f} without"
            if math.isfinite(astray)
            else "without one most journeys end there"
        )
        yield Caution(
            "unguided",
            f"{_legs([each[0] for each in slow])}: nothing to follow. About "
            f"{counted(round(guided), 'day')} with a guide, and {without}.",
        )


def _empty_land(forecast: Forecast) -> Cautions:
    """Only for a table from a file, whose headings may have been meant more widely."""
    world, route = forecast.world, forecast.scenario.departure.route
    if world.rules.encounters and "encounters" in forecast.scenario.draft.sheets:
        for number, (leg, goings) in enumerate(zip(world.legs, route.grounds, strict=True), 1):
            lands = (world.terrains[going.terrain + leg.region_shift] for going in goings)
            if empty := [
                spaced(land.name)
                for land in lands
                if not any(map(any, land.odds[leg.route :: len(Route)]))
            ]:
                known = ' A known route meets only rows of kind "road".' * (
                    leg.route == Route.KNOWN
                )
                yield Caution(
                    "no_encounters",
                    f"Leg {number}: no row of the table applies to {listed(empty)}, "
                    f"so nobody is met.{known}",
                )
                return


def _dates(forecast: Forecast) -> Cautions:
    """A date just before the start may have been meant as past."""
    house, dates = forecast.world.house, forecast.scenario.settings.dates
    year = sum(month.days for month in dates.calendar.months)
    tests = [(each.name, each.when) for each in (*house.daily, *house.placed)]
    tests += [(each.name, test) for each in house.orders for test in (each.when, each.until)]
    for name, step in ((name, step) for name, test in tests for step in test.steps):
        sides = {side.source: int(side.times) for side in (step.left, step.right)}
        date = sides.get(Source.NUMBER, 0)
        if Source.DATE not in sides or not _NEARLY_A_YEAR * year < date - dates.first <= year:
            continue
        if dates.calendar.parts(date)[0] > dates.calendar.parts(dates.first)[0]:
            yield Caution(
                "date_next_year",
                f"{name}: {dates.calendar.name(date)} is next year's, on day "
                f"{date - dates.first + 1}. If this year's is meant, set dates_from before it.",
            )
            return


def _checks(forecast: Forecast) -> Cautions:
    best = forecast.world.tables.travel_check.die + forecast.world.skill
    if legs := [leg for leg in forecast.legs if leg.target is not None and leg.target > best]:
        yield Caution(
            "check_impossible",
            f"{_legs([leg.number for leg in legs])}: the travel check cannot succeed (target "
            f"{legs[0].target}, best roll {best}). Lower check_every_days, or raise skill.",
        )


def _held_up(journey: FairJourney) -> str:
    """The order or event that takes most of its days, if one does."""
    for words, minutes in journey.standstills.most_common(1):
        if minutes / DUSK > (journey.state.day - journey.start.day) * _USUALLY:
            return words
    return ""


def _endless(forecast: Forecast) -> str:
    """Why a group would still be on the way at `max_days`, if it would never arrive."""
    fair = forecast.fair
    in_time = forecast.breaks_up and fair.state.day <= forecast.world.max_days
    journey = forecast.steady if in_time else fair
    if journey.arrives_on or (in_time and journey.state.outcome != Outcome.UNFINISHED):
        return ""
    why = f": {_held_up(journey)}" if _held_up(journey) else ""
    return f"Even in fair weather the group is nowhere near by max_days{why}."


def _time(forecast: Forecast, codes: set[str]) -> Cautions:
    world, day, end = forecast.world, forecast.fair.arrives_on, forecast.fair.state
    takes = f"In fair weather the journey ends on day {day}"
    if day is None and (endless := _endless(forecast)):
        yield Caution("never_arrives", endless)
    elif day is None:
        if _STOCK_CODES.get(end.cause) not in codes:  # which has said so already
            words = f"the group has {end.outcome.word} by day {end.day}, from {end.cause.word}"
            yield Caution("never_arrives", f"Even in fair weather {words}.")
    elif day > world.max_days:
        yield Caution("never_arrives", f"{takes}, and max_days is {world.max_days}. Raise it.")
    elif 0 < world.deadline_days < day:
        yield Caution(
            "deadline_missed", f"{takes}, after the deadline of day {world.deadline_days}."
        )
    if day and any(leg.conduct.forced_percent for leg in world.legs):
        unforced = FairJourney(forecast.scenario.departure, forcing=False)
        if unforced.arrives_on and (lost := days_gone(end) - days_gone(unforced.state)) > 0.05:
            words = (
                f"The forced march loses {figure(lost)} days overall, to the rest that it costs."
            )
            yield Caution("forced_march_loses", f"{words} Force less, or set forced_days.")


def cautions(forecast: Forecast) -> list[Caution]:
    settings = forecast.scenario.settings
    found = [Caution(*remark) for remark in settings.map.remarks] if settings.map else []
    if forecast.world.supplied:
        found += [*_food(forecast), *_water_and_fodder(forecast)]
    elif any(getattr(e.add, stock.key) for e in settings.events for stock in SUPPLIES):
        words = "An event changes supplies, which are not counted without a [supplies] table."
        found.append(Caution("supplies_untracked", words))
    found += [
        *_load(forecast),
        *_pace(forecast),
        *_straying(forecast),
        *_checks(forecast),
        *_dates(forecast),
        *_empty_land(forecast),
    ]
    return [*found, *_time(forecast, {caution.code for caution in found})]
