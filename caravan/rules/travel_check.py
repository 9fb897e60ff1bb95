"""The d20 against the land: its successes, and its six mishaps."""

from caravan.rules.amounts import HAIR, round_up
from caravan.rules.dice import roll, roll_dice
from caravan.rules.distance import days_to_stretch_end
from caravan.rules.events import Mishap, TravelCheck
from caravan.rules.members import injure
from caravan.rules.state import State, tell
from caravan.rules.stocks import FOOD
from caravan.rules.weather import weather_name
from caravan.rules.words import Cause, MishapKind, Purpose
from caravan.rules.world import World

_MISHAPS = tuple(MishapKind)


def days_checked(world: World, state: State) -> int:
    """The days that one roll covers. Under one day adds nothing."""
    days = min(days_to_stretch_end(world, state), world.legs[state.position.leg].check_every_days)
    return 0 if days < 1 - HAIR else round_up(days)


def check_target(world: World, state: State, days: int) -> int:
    return world.legs[state.position.leg].difficulty + days


def suffer_mishap(world: World, state: State) -> None:
    table = world.tables.mishaps
    kind = _MISHAPS[roll(state, Purpose.MISHAP, 6) - 1]
    state.tally.mishaps += 1
    amount = 0.0
    hurt = 0
    if kind == MishapKind.OFF_COURSE:
        state.check.off_course = world.rules.getting_lost
    elif kind == MishapKind.SPOILED_SUPPLIES:
        percent = roll_dice(state, Purpose.MISHAP_EFFECT, table.spoiled_percent)
        amount = state.stocks.held[FOOD] * (max(0, min(percent, 100)) / 100)
        state.stocks.held[FOOD] -= amount
    elif kind == MishapKind.TEMPORARY_INJURY:
        hurt = max(
            0, min(roll_dice(state, Purpose.MISHAP_EFFECT, table.injured), state.group.members)
        )
        amount = float(hurt)
    elif kind == MishapKind.ATTRACT_ATTENTION:
        state.check.noticed = world.rules.encounters
    elif kind == MishapKind.WEATHER_EVENT:
        days = max(0, roll_dice(state, Purpose.MISHAP_EFFECT, table.weather_days))
        state.check.weather_until = max(state.check.weather_until, state.day + days - 1)
        amount = float(days)
    else:
        minutes = max(0, roll_dice(state, Purpose.MISHAP_EFFECT, table.obstacle_minutes))
        state.debts.delay_minutes += minutes
        amount = float(minutes)
    tell(state, Mishap(kind, amount, weather_name(world, state)))
    injure(world, state, hurt, Cause.MISHAP)


def make_travel_check(world: World, state: State) -> None:
    state.check.due = False
    state.check.days_since = 0
    state.check.successes = 0
    if not world.rules.travel_check:
        return
    table = world.tables.travel_check
    days = days_checked(world, state)
    target = check_target(world, state, days)
    face = roll(state, Purpose.TRAVEL_CHECK, table.die)
    over = face + world.skill - target
    extra_successes = max(over, 0) // table.margin
    state.tally.travel_checks += 1
    state.check.successes = min(extra_successes, table.most_successes)
    state.check.spent_on = state.conduct.spend_successes
    tell(state, TravelCheck(face, world.skill, target, days, over >= 0, extra_successes))
    if over < 0:
        suffer_mishap(world, state)
