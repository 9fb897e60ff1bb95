"""A change made at the table, between two days: present amounts, and the plan ahead."""

from typing import Any

from attrs import evolve, frozen

from caravan.errors import CannotSetOut
from caravan.rules.load import is_mounted, muster
from caravan.rules.route import enter_ground, survey_ground
from caravan.rules.state import State
from caravan.rules.stocks import CARGO
from caravan.rules.world import NOWHERE, World
from caravan.scenario.build.departure import Departure, build, mustered, refuse_overload, thirstiest
from caravan.scenario.build.outfit import fleet_by_name, gather, herds_by_name, price_of, resized
from caravan.scenario.build.route import Locate
from caravan.scenario.scenario import Scenario
from caravan.scenario.schema import Settings


@frozen
class Amendment:
    day: int  # made at its dawn
    seed: int
    journey: int
    set: dict[str, Any]
    scenario: Scenario  # the whole plan ahead, with present amounts


def present_settings(now: Departure) -> Settings:
    """The scenario as it stands: the amounts of this dawn, and every leg in miles."""
    world, state, settings = now.world, now.state, now.settings
    herds, riding = herds_by_name(world, state), is_mounted(state)
    if riding:
        herds[world.animals[world.mount].name] -= state.group.members
    group = evolve(
        settings.group,
        **{name: getattr(state.group, name) for name in ("members", "guards", "injured", "morale")},
        cargo_lb=state.stocks.held[CARGO],
        mounts=settings.group.mounts if riding else None,
        animals=herds,
        vehicles=fleet_by_name(world, state),
    )
    supplies = settings.supplies and settings.supplies.holding(state.stocks.held)
    legs = tuple(
        evolve(leg, days=None, miles=measured.miles, own=leg.own - {"days"} | {"miles"})
        if leg.days
        else leg
        for leg, measured in zip(settings.legs, world.legs, strict=True)
    )
    return evolve(settings, group=group, supplies=supplies, legs=legs)


def _as_set_out(present: Settings, before: Departure) -> Settings:
    """The plan ahead with the amounts of the first day, which restocking goes back up to."""
    old, new, state = before.settings.group, present.group, before.state

    def most(first: dict[str, int], now: dict[str, int]) -> dict[str, int]:
        return first | {kind: count for kind, count in now.items() if not first.get(kind)}

    walking = not is_mounted(state)
    group = evolve(
        old,
        **{name: getattr(new, name) for name in ("seasoned", "skill", "leadership", "base_speed")},
        mounts=new.mounts or (old.mounts if walking else None),
        animals=most(
            old.animals, dict.fromkeys(herds_by_name(before.world, state), 0) | new.animals
        ),
        vehicles=most(old.vehicles, new.vehicles),
    )
    supplies = present.supplies
    if supplies and before.world.supplied:
        supplies = supplies.holding(state.stocks.full)
    done = [
        evolve(leg, halt_days=now.halt_days, own=leg.own | {"halt_days"})
        for leg, now in zip(
            before.settings.legs[: state.position.legs_done], present.legs, strict=False
        )
    ]
    legs = (*done, *present.legs[state.position.legs_done :])
    return evolve(present, group=group, supplies=supplies, legs=legs)


def _take_stock(world: World, state: State, before: World, present: State, mounted: bool) -> None:
    """Put the present amounts into the state. What is added is paid for."""
    herds, fleet = herds_by_name(before, state), fleet_by_name(before, state)
    state.group.herds = [herds.get(kind.name, 0) for kind in world.animals]
    state.group.fleet = [fleet.get(kind.name, 0) for kind in world.vehicles]
    if not mounted and world.mount != NOWHERE:
        present.group.herds[world.mount] -= present.group.members
        present.group.mounts = min(present.group.members, present.group.herds[world.mount])
    state.tally.cost += price_of(world, present, owned=state)
    state.group.guards_hired = max(
        0, state.group.guards_hired + present.group.guards - state.group.guards
    )
    state.tally.lowest_morale = min(state.tally.lowest_morale, present.group.morale)
    kept: dict[str, Any] = {
        "guards_hired": state.group.guards_hired,
        "recovers_on": state.group.recovers_on,
    }
    state.group = evolve(present.group, **kept)
    state.stocks.held = present.stocks.held


def _refuse_the_past(before: Departure, present: Settings, locate: Locate) -> None:
    state, held = before.state, set(before.settings.events)
    if present.heading.max_days < state.day:
        raise CannotSetOut(f"{locate(('max_days',))}: is before day {state.day}. Allow more days.")
    if len(present.legs) <= state.position.legs_done:
        problem = (
            f"{state.position.legs_done} are done, and none is left. List the finished ones too."
        )
        raise CannotSetOut(f"{locate(('legs',))}: {problem}")
    for row, event in enumerate(present.events, 1):
        if event.day < state.day and event not in held:
            problem = f"day {event.day} is past. Choose day {state.day} or later."
            raise CannotSetOut(f"{locate(('events', row, 'day'))}: {problem}")


def amend(before: Departure, scenario: Scenario) -> Departure:
    """Go on under a scenario that has present amounts. The state is changed in place."""
    state, present, locate = before.state, resized(scenario.settings), scenario.draft.locate
    _refuse_the_past(before, present, locate)
    turns = before.turns
    turning = (
        state.position.on_leg
        and present.legs[state.position.leg].to != before.settings.legs[state.position.leg].to
    )
    if turning and before.world.on_map:
        stepping = state.position.next_hex != NOWHERE
        turns += (
            (
                state.position.leg + 1,
                state.position.next_hex if stepping else state.position.hex,
                stepping,
            ),
        )

    after = build(_as_set_out(present, before), locate, scenario.memo, turns)
    world = after.world
    stock = gather(present, world, thirstiest(after.route), locate)
    _take_stock(world, state, before.world, stock, mounted=bool(present.group.mounts))
    state.stocks.full = after.state.stocks.full
    refuse_overload(world, mustered(world, state), scenario.units, scenario.file.source)
    state.next_event = sum(event.day < state.day for event in world.events)
    state.train.mustered = False
    muster(world, state)
    was, now = before.world.legs[state.position.leg], world.legs[state.position.leg]
    if state.position.on_leg:
        longer = 0.0 if world.on_map else now.miles - was.miles
        enter_ground(world, state, max(0.0, state.position.ground_miles + longer))
    elif state.position.legs_done:
        state.position.halt_days = max(0, state.position.halt_days + now.halt_days - was.halt_days)
        survey_ground(world, state)
    return evolve(after, state=state)
