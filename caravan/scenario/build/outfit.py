"""What the group sets out with: resized by `scale_to`, with its stocks in pounds and gallons."""

from typing import Any

from attrs import asdict, evolve

from caravan.errors import CannotSetOut
from caravan.rules.amounts import MOST_CREATURES, MOST_STOCK, round_half_up
from caravan.rules.food import ration_lb
from caravan.rules.state import Group, State, Stocks, fresh_state
from caravan.rules.stocks import CARGO, FOOD, STOCKS, SUPPLIES, WATER
from caravan.rules.world import NOWHERE, Animal, Vehicle, World
from caravan.scenario import schema
from caravan.scenario.build.route import Locate
from caravan.scenario.schema import Settings

LEAST_CARGO_LB = 1e-6  # that can have a price by the pound


def _unteamed(group: schema.Group, settings: Settings) -> int:
    harness = sum(settings.vehicles[kind].team * count for kind, count in group.vehicles.items())
    return harness - sum(group.animals.values())


def resized(settings: Settings) -> Settings:
    group, supplies = settings.group, settings.supplies
    if group.scale_to is None:
        return settings
    scale = group.scale_to / group.members

    def counts(kinds: dict[str, int]) -> dict[str, int]:
        return {kind: max(round_half_up(n * scale), min(n, 1)) for kind, n in kinds.items()}

    scaled = evolve(
        group,
        members=group.scale_to,
        scale_to=None,
        guards=round_half_up(group.guards * scale),
        injured=round_half_up(group.injured * scale),
        cargo_lb=group.cargo_lb * scale,
        cargo_cost=group.cargo_cost * scale,
        cargo_value=group.cargo_value and group.cargo_value * scale,
        money=group.money and group.money * scale,
        animals=counts(group.animals),
        vehicles=counts(group.vehicles),
    )
    # Rounding must not leave a wagon without the team that it had.
    if _unteamed(group, settings) <= 0 < (short := _unteamed(scaled, settings)):
        scaled.animals[max(group.animals, key=lambda kind: (group.animals[kind], kind))] += short
    if supplies:
        given = {stock.key: supplies.amount(stock) for stock in SUPPLIES}
        more: dict[str, Any] = {key: amount * scale for key, amount in given.items() if amount}
        supplies = evolve(supplies, **more)
    return evolve(settings, group=scaled, supplies=supplies)


def herd_of(world: World, kind: str) -> int:
    return [animal.name for animal in world.animals].index(kind)


def gather(settings: Settings, world: World, thirst: float, locate: Locate) -> State:
    """The group with its stocks. `thirst` is that of the route's thirstiest land."""
    group, supplies = settings.group, settings.supplies
    herds = [group.animals.get(animal.name, 0) for animal in world.animals]
    mount = herd_of(world, group.mounts) if group.mounts else NOWHERE
    if group.mounts:
        herds[mount] += group.members
    held = [0.0] * STOCKS
    held[CARGO] = group.cargo_lb
    if supplies:
        daily_lb = group.members * ration_lb(world, supplies.ration)
        held[FOOD] = (supplies.food_days or 0.0) * daily_lb
        held[WATER] = (supplies.water_days or 0.0) * group.members * thirst
        for stock in SUPPLIES:
            held[stock] = supplies.amount(stock) or held[stock]

    for key, amount, most, what in (
        (("group", "guards"), group.guards, group.members, "members, whom they are among"),
        (("group", "injured"), group.injured, group.members, "members, whom they are among"),
        (("group", "animals"), sum(herds), MOST_CREATURES, "animals that are the limit"),
        (("group", "vehicles"), sum(group.vehicles.values()), MOST_CREATURES, "that are the limit"),
        (("supplies",), max(held), MOST_STOCK, "that is the limit"),
    ):
        if amount > most:
            problem = f"{amount:,.0f} is more than the {most:,} {what}. Take fewer."
            raise CannotSetOut(f"{locate(key)}: {problem}")

    state = fresh_state(
        world,
        Group(
            members=group.members,
            guards=group.guards,
            injured=group.injured,
            morale=group.morale,
            herds=herds,
            fleet=[group.vehicles.get(vehicle.name, 0) for vehicle in world.vehicles],
            mounts=group.members if group.mounts else 0,
            mount=mount,
            guards_hired=group.guards,
        ),
    )
    state.stocks = Stocks(held, held.copy(), group.money or 0.0)
    if group.cargo_lb >= LEAST_CARGO_LB:
        state.stocks.cargo_cost = group.cargo_cost / group.cargo_lb
        state.stocks.cargo_value = (group.cargo_value or 0.0) / group.cargo_lb
    state.hardship.reckoned_morale = state.tally.lowest_morale = group.morale
    return state


def price_of(world: World, state: State, owned: State | None = None) -> float:
    """Of all that the group has, beyond what it `owned` already."""

    def stock(state: State) -> list[float]:
        return [*state.stocks.held, *state.group.herds, *state.group.fleet]

    each = [*world.prices[:CARGO], state.stocks.cargo_cost]
    each += [animal.price for animal in world.animals] + [kind.price for kind in world.vehicles]
    before = stock(owned) if owned else [0.0] * len(each)
    total = 0.0
    for price, now, then in zip(each, stock(state), before, strict=True):
        total += price * max(now - then, 0)  # not sum(), whose rounding changed in Python 3.12
    return total


def herds_by_name(world: World, state: State) -> dict[str, int]:
    return {
        kind.name: head for kind, head in zip(world.animals, state.group.herds, strict=True) if head
    }


def fleet_by_name(world: World, state: State) -> dict[str, int]:
    return {
        kind.name: count
        for kind, count in zip(world.vehicles, state.group.fleet, strict=True)
        if count
    }


def roll_call(world: World, state: State) -> dict[str, Any]:
    return {
        "members": state.group.members,
        "guards": state.group.guards,
        "morale": state.group.morale,
        "animals": herds_by_name(world, state),
        "vehicles": fleet_by_name(world, state),
    }


def animal_kinds(settings: Settings) -> tuple[Animal, ...]:
    kinds = (Animal(name, **asdict(row)) for name, row in settings.animals.items())
    return tuple(sorted(kinds, key=lambda kind: (-kind.pack_lb, -kind.speed, kind.name)))


def vehicle_kinds(settings: Settings) -> tuple[Vehicle, ...]:
    kinds = (Vehicle(name, **asdict(row)) for name, row in settings.vehicles.items())
    return tuple(sorted(kinds, key=lambda kind: (-kind.capacity_lb, kind.name)))
