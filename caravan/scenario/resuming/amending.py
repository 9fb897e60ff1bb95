"""A change made at the table, between two days: present amounts, and the plan ahead."""

from collections import Counter
from collections.abc import Iterable

from attrs import evolve

from caravan.errors import CannotSetOut
from caravan.rules.load import is_mounted, muster
from caravan.rules.route import stay_at, take_up_position
from caravan.rules.state import State, Today
from caravan.rules.stocks import CARGO, WATER
from caravan.rules.world import NOWHERE, World
from caravan.scenario.build.departure import Departure, build, mustered, refuse_overload, thirstiest
from caravan.scenario.build.outfit import (
    fleet_by_name,
    gather,
    herd_of,
    herds_by_name,
    price_of,
    resized,
)
from caravan.scenario.build.route import Locate, Starts
from caravan.scenario.maps.grid import find_place, place_name
from caravan.scenario.memo import Memo
from caravan.scenario.schema import Settings
from caravan.units import Units
from caravan.wording import argument

_TRAITS = ("seasoned", "skill", "leadership", "base_speed", "money", "cargo_value")


def present_settings(now: Departure) -> Settings:
    """The scenario as it stands: the amounts of this dawn, and every leg in miles."""
    world, state, settings = now.world, now.state, now.settings
    herds, cargo_lb = herds_by_name(world, state), state.stocks.held[CARGO]
    ridden = world.animals[state.group.mount].name if is_mounted(state) else None
    if ridden:
        herds[ridden] -= state.group.members
    group = evolve(
        settings.group,
        members=state.group.members,
        guards=state.group.guards,
        injured=state.group.injured,
        morale=state.group.morale,
        cargo_lb=cargo_lb,
        cargo_cost=cargo_lb * state.stocks.cargo_cost,
        cargo_value=cargo_lb * state.stocks.cargo_value if world.trades else None,
        money=state.stocks.money if world.has_purse else None,
        mounts=ridden,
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


def as_set_out(present: Settings, first: Settings) -> Settings:
    """The plan ahead with the group of the first day, for which paces are planned."""
    first = resized(first)
    group = evolve(first.group, **{name: getattr(present.group, name) for name in _TRAITS})
    supplies = present.supplies
    if supplies and first.supplies:
        supplies = evolve(
            first.supplies, ration=supplies.ration, feast_at_morale=supplies.feast_at_morale
        )
    return evolve(present, group=group, supplies=supplies)


def _take_stock(world: World, state: State, before: World, present: State) -> None:
    """Put the present amounts into the state. What is added is paid for."""
    old, new = state.group, present.group
    herds, fleet = herds_by_name(before, state), fleet_by_name(before, state)
    old.herds = [herds.get(kind.name, 0) for kind in world.animals]
    old.fleet = [fleet.get(kind.name, 0) for kind in world.vehicles]
    if new.mount == NOWHERE and old.mount != NOWHERE and not is_mounted(state):
        # A group that is short of mounts rides again once it has enough.
        new.mount = herd_of(world, before.animals[old.mount].name)
        new.mounts = min(new.members, new.herds[new.mount])
    if not state.stocks.held[CARGO]:  # so that new cargo, with no price given, is like the old
        present.stocks.cargo_cost = present.stocks.cargo_cost or state.stocks.cargo_cost
        present.stocks.cargo_value = present.stocks.cargo_value or state.stocks.cargo_value
    state.tally.cost += price_of(world, present, owned=state)
    state.tally.lowest_morale = min(state.tally.lowest_morale, new.morale)
    new.guards_hired = max(0, old.guards_hired + new.guards - old.guards)
    new.recovers_on = old.recovers_on
    more_cargo = present.stocks.held[CARGO] - state.stocks.held[CARGO]
    if present.stocks.held[CARGO]:
        state.stocks.cargo_cost = present.stocks.cargo_cost
        state.stocks.cargo_value = present.stocks.cargo_value
    cargo_taken = max(state.stocks.full[CARGO] + more_cargo, 0.0)
    state.group, state.stocks.held = new, present.stocks.held
    state.stocks.money, state.change = present.stocks.money, present.change
    full = state.stocks.full if before.supplied else present.stocks.full
    full[CARGO] = cargo_taken
    full[WATER] = max(full[WATER], present.stocks.held[WATER])
    state.stocks.full = full


def _carry_over_house(world: World, state: State, before: World) -> None:
    """By name, since events and orders may have come and gone."""
    old, new, acted = before.house, world.house, state.acted

    def carried(values: list[int], was: Iterable[str], now: Iterable[str]) -> list[int]:
        known = dict(zip(was, values, strict=True))
        return [known.get(name, 0) for name in now]

    fired = Counter(state.fired_besides) + Counter(dict(zip(old.counted, acted.fired, strict=True)))
    acted.fired = [fired.pop(name, 0) for name in new.counted]
    state.fired_besides = dict(fired)
    acted.holding = carried(acted.holding, *([o.name for o in each.orders] for each in (old, new)))
    acted.spent = carried(acted.spent, old.remembered, new.remembered)
    acted.reached = carried(acted.reached, old.remembered, new.remembered)


def refuse_if_over(state: State, present: Settings, locate: Locate) -> None:
    """With no leg or no day left."""
    if len(present.legs) <= (done := state.position.legs_done):
        leg = f"legs.{done + 1}." + ("to=HEX" if present.map else "miles=30")
        remedy = (
            f"Add one, as in {argument('set')} {leg}, or go on from an earlier {argument('day')}"
        )
        raise CannotSetOut(f"{locate(('legs',))}: no leg is left after the {done} done. {remedy}.")
    if present.heading.max_days < state.day:
        raise CannotSetOut(f"{locate(('max_days',))}: is before day {state.day}. Allow more days.")


def _refuse_the_past(before: Departure, present: Settings, locate: Locate) -> None:
    state, held = before.state, set(map(repr, before.settings.events))
    refuse_if_over(state, present, locate)
    for row, event in enumerate(present.events, 1):
        if event.day and event.day < state.day and repr(event) not in held:
            problem = f"day {event.day} is past. Choose day {state.day} or later."
            raise CannotSetOut(f"{locate(('events', row, 'day'))}: {problem}")


def _lengthen(state: State, was: float, now: float, units: Units, locate: Locate) -> None:
    """The leg that is under way, whose miles count from its start."""
    position = state.position
    walked = was - position.ground_miles
    if now != was and now <= walked:
        key = ("legs", position.leg + 1, units.length_name)
        raise CannotSetOut(
            f"{locate(key)}: {units.distance(walked)} of this leg are behind the group, and count "
            f"too. For {units.distance(now)} from here, give {units.length(walked + now):.1f}."
        )
    position.ground_miles += now - was


def _renumber_hexes(state: State, before: World, world: World, locate: Locate) -> None:
    """Open water has numbers only while some leg is by boat.

    A step under way must stay possible.
    """
    position = state.position
    if world.map.names != before.map.names:
        names = (
            before.map.names[hex] if hex != NOWHERE else ""
            for hex in (position.hex, position.next_hex)
        )
        numbers = {name: hex for hex, name in enumerate(world.map.names)}
        position.hex, position.next_hex = (numbers.get(name, NOWHERE) for name in names)
    if (
        position.on_leg
        and before.legs[position.leg].boat.name != world.legs[position.leg].boat.name
    ):
        remedy = "End that leg where the group should land or embark, and add another."
        raise CannotSetOut(
            f"{locate(('legs', position.leg + 1, 'by'))}: that leg is under way. {remedy}"
        )


def _starts(before: Departure, present: Settings) -> Starts:
    """Legs that have begun stay as they were planned, unless the group now turns aside."""
    position, names = before.state.position, before.world.map.names
    if not before.world.on_map:
        return ()
    starts = [names[way[0]] for way in before.route.ways[: position.legs_done + position.on_leg]]
    to = present.legs[position.leg].to
    if position.on_leg and to != before.settings.legs[position.leg].to:
        assert present.map
        goal = place_name(find_place(to, present.map.hexes, present.map.labels))
        if position.next_hex == NOWHERE:
            starts[-1] = names[position.hex]
        elif names[position.next_hex] != goal:
            starts[-1] = names[position.next_hex]
    return tuple(starts)


def amend(before: Departure, present: Settings, locate: Locate, memo: Memo) -> Departure:
    """Go on under settings that have present amounts. The state is changed in place."""
    state, position, present = before.state, before.state.position, resized(present)
    _refuse_the_past(before, present, locate)
    after = build(as_set_out(present, before.settings), locate, memo, _starts(before, present))
    world = after.world
    _take_stock(world, state, before.world, gather(present, world, thirstiest(after.route), locate))
    _carry_over_house(world, state, before.world)
    _renumber_hexes(state, before.world, world, locate)
    refuse_overload(world, mustered(world, state), present.units, locate(()))
    state.train.mustered = False  # so that the dawn tells of whatever must now be left behind
    take_up_position(world, state)
    was, now = before.world.legs[position.leg], world.legs[position.leg]
    if position.on_leg and not world.on_map:
        _lengthen(state, was.miles, now.miles, present.units, locate)
    elif position.legs_done and not position.on_leg:
        begun = 0 if _had_arrived(before.world, state) else was.halt_days
        position.halt_days = max(0, position.halt_days + now.halt_days - begun)
        position.staying |= position.halt_days > 0
    return evolve(after, state=state)


def _had_arrived(world: World, state: State) -> bool:
    return state.position.legs_done == len(world.legs)


def shop_if_arrived(before: World, now: Departure) -> bool:
    """What was the end of the way is now a stop on it. Gives whether that is so."""
    if arrived := _had_arrived(before, now.state):
        muster(now.world, now.state)
        stay_at(now.world, now.state)
        now.state.today = Today()
    return arrived
