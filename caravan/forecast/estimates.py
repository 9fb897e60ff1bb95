"""What chance adds to the fair-weather journey: days astray, and stocks that run out."""

import math
import random
from collections.abc import Callable, Sequence
from functools import cache

from caravan.forecast.outlook import DayOutlook, LegOutlook, Outlook
from caravan.rules.lost import miles_after_straying, roll_faces
from caravan.rules.state import Acted, Change, Group, State
from caravan.rules.stocks import FOOD
from caravan.rules.words import Strays
from caravan.rules.world import World

_FAR_DAYS = 16  # from further off than this, each day's march nearer takes as long as the last
_WALKED_DAYS = 8_000  # of trial walks, for one estimate
_MOST_TRIALS = 300
_HOPELESS_DAYS = 2_000


@cache
def _stray_turns(strays: Strays) -> tuple[int, ...]:
    """The faces that the straying die can give, which are all equally likely."""
    state = State(Group(1, 0, 0, 1, [], [], 0, 0), Acted([], [], [], []), Change([], []))
    return tuple(sorted({roll_faces(state, strays) for _ in range(64)}))


@cache
def _days_to_find(marches: float, lost_in_10: int, strays: Strays) -> float:
    """The mean days to reach a place so many days' march away, by trial walks."""
    turns, chance = _stray_turns(strays), random.Random(0).random
    days, trials = 0.0, 0
    while days < _WALKED_DAYS and trials < _MOST_TRIALS:
        left, trials, began = marches, trials + 1, days
        while left > 0:
            step = min(left, 1.0)
            if chance() * 10 >= lost_in_10:
                left, days = left - step, days + step
            else:
                faces = turns[int(chance() * len(turns))]
                left, days = miles_after_straying(left, step if faces else 0.0, faces), days + 1
            if days - began > _HOPELESS_DAYS:
                return math.inf
    return days / trials


def days_astray(world: World, leg: LegOutlook) -> float:
    """The mean days that getting lost adds to a leg. Infinite if it may never be done."""
    added = 0.0
    for terrain, miles in leg.unguided.items():
        land = world.terrains[terrain]
        if not (land.lost_in_10 and miles and leg.days):
            continue
        near = min(max(round(leg.days), 1), _FAR_DAYS)
        extra = _days_to_find(near, land.lost_in_10, land.strays) - near
        turns = _stray_turns(land.strays)
        nearer = sum(math.cos(math.radians(60 * faces)) for faces in turns if faces) / len(turns)
        headway = 1 - land.lost_in_10 / 10 * (1 - nearer)
        if leg.days > _FAR_DAYS:
            extra += (leg.days - near) * (1 / headway - 1) if headway > 0.001 else math.inf
        else:
            extra *= leg.days / near
        added += extra * min(miles / leg.miles, 1.0)
    return added


def first_hungry_day(outlook: Outlook, *, astray: bool) -> tuple[int, float] | None:
    """When the planned ration can no longer be served, and the pounds short by the next restock."""
    world = outlook.world
    longer = {
        leg.number: 1 + min(days_astray(world, leg), world.max_days) / leg.days
        for leg in outlook.legs
        if astray and leg.days
    }
    stock, elapsed, runs_out = outlook.start.stocks.held[FOOD], outlook.start.day - 1.0, None
    for day in outlook.days:
        stretch = longer.get(day.leg, 1.0)
        stock += day.food_gained_lb - day.meal_lb * stretch
        elapsed += stretch
        if stock < -1e-6 and not runs_out:
            runs_out = math.floor(elapsed + 1 + stock / max(day.meal_lb, 1e-9) + 1e-6)
        if day.restocked:
            if runs_out:
                break
            stock = max(stock, outlook.start.stocks.full[FOOD])
    return (max(runs_out, outlook.start.day), -stock) if runs_out and stock < 0 else None


def chance_of_running_out(
    days: Sequence[DayOutlook],
    stock: float,
    relief: Callable[[DayOutlook], float],
    need: Callable[[DayOutlook, int], float],
) -> tuple[float, int]:
    """That a run of days without relief needs more than the stock, and the leg where it most may.

    `relief` is the chance that a day ends a run, and `need` is for a day so far into one.
    """
    runs = [(1.0, 0, 0.0)]  # the chance of each, its length, and what it has used
    failed: dict[int, float] = {}
    for day in days:
        ends = relief(day)
        relieved = (ends * sum(chance for chance, _, _ in runs), 0, 0.0)
        longer = [(p * (1 - ends), n + 1, used + need(day, n + 1)) for p, n, used in runs]
        short = sum(chance for chance, _, used in longer if used > stock + 1e-6)
        failed[day.leg] = failed.get(day.leg, 0.0) + short
        runs = [run for run in (relieved, *longer) if run[0] > 1e-4 and run[2] <= stock + 1e-6]
    return sum(failed.values()), max(failed, key=failed.__getitem__, default=1)
