"""From a log to the scenario that goes on from one of its dawns. The past is never run again."""

from pathlib import Path
from typing import Any

from attrs import evolve

from caravan.errors import CaravanError, LogError
from caravan.logbook.log import Log
from caravan.logbook.records import PLAN_LINES, TABLE, Record, tidy
from caravan.logbook.snapshots import Snapshots
from caravan.rules import RULES_VERSION
from caravan.rules.dice import deal_luck
from caravan.rules.load import muster
from caravan.rules.route import take_up_position
from caravan.rules.state import State, fresh_state
from caravan.rules.world import FACES, NOWHERE, World
from caravan.scenario.build.departure import Departure
from caravan.scenario.draft import Draft
from caravan.scenario.memo import Memo
from caravan.scenario.resuming.amending import present_settings
from caravan.scenario.resuming.format_1 import reenacted
from caravan.scenario.resuming.logged import logged_plan
from caravan.scenario.resuming.past import Past
from caravan.scenario.scenario import Scenario
from caravan.scenario.writing import scenario_data
from caravan.wording import argument, printable

_TOLD_AND_SAVED = {key: f"group.{key}" for key in ("members", "injured", "morale")}
_TOLD_AND_SAVED |= {"food_left_lb": "stocks.held.food", "water_left_gal": "stocks.held.water"}
NO_WAY_ON = ("disbanded", "perished")
_REMEDY = "Restore the file, or go on from an earlier day."


def _first_day(log: Log, day: int | None) -> int:
    """A group that has arrived, or has run out of days, sees another dawn."""
    ended = log.summary and log.summary["outcome"] in NO_WAY_ON
    last: int = log[-1]["day"] if ended else max((each["day"] for each in log.days), default=0) + 1
    if day is None and ended:
        remedy = f"Choose a day to go on from, with {argument('day')}"
        raise LogError(f"{log.source}: this journey ended on day {last}. {remedy}.")
    if day is not None and not 1 <= day <= last:
        raise LogError(f"{log.source}: has no dawn of day {day}. Choose a day from 1 to {last}.")
    return day or last


def is_a_stop(event: Record) -> bool:
    """Whether a journey can go on from just after this line."""
    return event["event"] in (*PLAN_LINES, "day_ended", "table_note") or "state" in event


def _lines_before(log: Log, day: int) -> int:
    """Those of earlier days, and what the table did at this dawn."""
    lines = 0
    for index, event in enumerate(log.events):
        if event["day"] >= day and event["event"] not in PLAN_LINES and event["process"] != TABLE:
            break
        if is_a_stop(event):
            lines = index + 1
    return lines


def _is_possible(world: World, state: State) -> bool:
    group, position = state.group, state.position
    mounts = 0 if group.mount == NOWHERE else group.herds[group.mount]
    fits = max(group.guards, group.injured, 1) <= group.members and group.mounts <= mounts
    legs = position.legs_done - position.leg in ((0,) if position.on_leg else (0, 1))
    if not (
        fits and legs and group.morale and position.legs_done + position.on_leg <= len(world.legs)
    ):
        return False
    if not world.on_map or position.hex == NOWHERE:
        return position.leg < len(world.legs) and not world.on_map
    around = world.map.neighbours[position.hex * FACES : (position.hex + 1) * FACES]
    return position.leg < len(world.legs) and position.next_hex in (NOWHERE, position.hex, *around)


def _is_rounded(told: Any, value: Any) -> bool:
    return bool(abs(value) < 1e40 and told == tidy(value))


def _refuse_an_edit(log: Log, index: int, saved: Record) -> None:
    """A figure that was changed by hand would otherwise be passed over without a word."""
    for key, name in _TOLD_AND_SAVED.items():
        told, value = log[index].get(key), saved.get(name)
        if (
            type(value) in (int, float)
            and told not in (None, value)
            and not _is_rounded(told, value)
        ):
            raise LogError(
                f"{log.where(index)}: cannot be gone on from, since it was changed: {key} is "
                f"{told} in the log, but {value} in its state. Use {argument('set')} instead."
            )


def _migrated(log: Log, lines: int, memo: Memo) -> tuple[Departure, Record]:
    try:
        then = reenacted(log, lines, memo)
        return then, Snapshots(then.world, then.state).changes()
    except CaravanError:
        raise
    except (LookupError, ValueError, ArithmeticError, StopIteration, TypeError):
        raise LogError(f"{log.source}: is corrupt: its lines disagree. {_REMEDY}") from None


def past_of(log: Log, lines: int, memo: Memo) -> Past:
    """The group as the first so many lines left it, at the dawn that follows them."""
    planned, latest, day = 0, 0, 1
    saved: Record = {}
    for index, event in enumerate(log.events[:lines]):
        if event["event"] in PLAN_LINES:
            planned = index
        elif event["event"] == "day_ended":
            day = event["day"] + 1
        elif "state" not in event:
            continue
        latest = index
        saved |= event.get("state") or {}
        if event["event"] == "day_ended":
            _refuse_an_edit(log, index, saved)
    plan, migrating = log[planned], latest > 0 and not saved
    if migrating:
        now, saved = _migrated(log, lines, memo)
    else:
        now = logged_plan(log, planned, memo)
    state = (
        evolve(fresh_state(now.world, now.state.group), day=day).copy()
        if saved
        else now.state.copy()
    )
    try:
        whole = Snapshots(now.world, state).restore(saved) or latest == 0
        if not _is_possible(now.world, state):
            raise ValueError("the group or its place")
    except ValueError as problem:
        what = f"{printable(str(problem))} is impossible in its state"
        raise LogError(f"{log.where(lines - 1)}: is corrupt: {what}. {_REMEDY}") from None
    if saved:
        take_up_position(now.world, state)
        if log[latest]["event"] == "day_ended":
            muster(now.world, state)
            state.train.mustered = True
    deal_luck(state, plan["seed"], plan["journey"])
    seamless = whole and not migrating and plan.get("rules_version") == RULES_VERSION
    seamless = seamless and not plan.get("processes")
    return Past(log, lines, plan["seed"], plan["journey"], evolve(now, state=state), seamless)


def going_on(past: Past, memo: Memo) -> Scenario:
    present = scenario_data(present_settings(past.now)) | {"seed": past.seed}
    return Scenario(Draft(present, past.log.source, Path()), memo=memo, past=past)


def resume(log: Log, day: int | None = None) -> Scenario:
    """From dawn of that day; by default, from where the log paused or was cut short."""
    memo = Memo()
    return going_on(past_of(log, _lines_before(log, _first_day(log, day)), memo), memo)
