"""From settings to the `World` that the rules read, and the `State` in which the group sets out."""

from attrs import evolve, frozen

from caravan.errors import CannotSetOut
from caravan.rules.amounts import MOST_MILES
from caravan.rules.load import is_overwhelmed, load_lb, muster
from caravan.rules.pace import ground_cost, group_speed
from caravan.rules.route import take_up_position
from caravan.rules.state import State
from caravan.rules.stocks import Stock
from caravan.rules.world import World
from caravan.scenario import schema
from caravan.scenario.build.ahead import look_ahead
from caravan.scenario.build.house import build_house, house_inputs
from caravan.scenario.build.outfit import animal_kinds, gather, price_of, resized, vehicle_kinds
from caravan.scenario.build.route import Locate, PlannedRoute, Starts, plan_route
from caravan.scenario.build.sky import build_sky
from caravan.scenario.memo import Memo
from caravan.scenario.parsing.reader import Reader
from caravan.units import Units


@frozen
class Departure:
    """All that a driver needs: a world, and the group at a dawn in it."""

    world: World
    state: State
    route: PlannedRoute
    settings: schema.Settings  # with the amounts that the group set out with
    ready: State  # the group as it set out, mustered

    def copy(self) -> "Departure":
        """With a state of its own, which a journey or an amendment may change."""
        return evolve(self, state=self.state.copy())


def _world(settings: schema.Settings, route: PlannedRoute, locate: Locate, memo: Memo) -> World:
    """Without what depends on the group's pace and stocks."""
    group, supplies = settings.group, settings.supplies
    return World(
        rules=settings.rules,
        tables=settings.tables,
        max_days=settings.heading.max_days,
        deadline_days=settings.deadline_days or 0,
        seasoned=group.seasoned,
        skill=group.skill,
        leadership=group.leadership,
        base_speed=group.base_speed or 0.0,
        trades=group.cargo_value is not None,
        has_purse=group.money is not None,
        supplied=supplies is not None,
        ration=settings.ration,
        feast_at_morale=supplies.feast_at_morale if supplies else 0,
        prices=[getattr(settings.tables.prices, stock.word, 0.0) for stock in Stock],
        animals=memo.get("herds", (settings.animals,), lambda: animal_kinds(settings)),
        vehicles=memo.get("fleet", (settings.vehicles,), lambda: vehicle_kinds(settings)),
        terrains=route.terrains,
        legs=route.legs,
        ahead=(),
        house=memo.get(
            "house",
            (*house_inputs(settings, memo), route),
            lambda: build_house(Reader(locate), settings, route),
        ),
        dated=settings.heading.start is not None,
        seasonal=settings.is_seasonal,
        sky=build_sky(settings, memo),
        on_map=settings.map is not None,
        map=route.map,
    )


def _in_miles(world: World, state: State, legs: tuple[schema.Leg, ...], locate: Locate) -> World:
    """Days are days at the pace of steps 1 to 4, as the group sets out."""
    if not any(leg.days for leg in legs):
        return world
    measured = []
    for row, (leg, written) in enumerate(zip(world.legs, legs, strict=True), 1):
        if written.days:
            cost = ground_cost(world, leg, leg.terrain, False)
            leg = evolve(leg, miles=written.days * group_speed(world, state, leg, cost))
            if leg.miles > MOST_MILES:
                problem = f"comes to more than the limit of {MOST_MILES:,} miles. Split the leg."
                raise CannotSetOut(f"{locate(('legs', row, 'days'))}: {problem}")
        measured.append(leg)
    return evolve(world, legs=tuple(measured))


def thirstiest(route: PlannedRoute) -> float:
    return max(route.terrains[each.terrain].thirst for leg in route.grounds for each in leg)


def mustered(world: World, state: State) -> State:
    """A copy with its teams harnessed. The journey does that itself, and tells of it."""
    state = state.copy()
    muster(world, state)
    return state


def refuse_overload(world: World, state: State, units: Units, where: str) -> None:
    if is_overwhelmed(world, state):
        load, capacity = load_lb(world, state), state.train.capacity_lb
        most = world.tables.load.most_percent
        raise CannotSetOut(
            f"{where}: load is {load / capacity:.0%} of capacity ({units.weight(load)} "
            f"on {units.weight(capacity)}), and over {most:g}% a group cannot set out. "
            "Carry less, or add animals or vehicles."
        )


def build(settings: schema.Settings, locate: Locate, memo: Memo, starts: Starts = ()) -> Departure:
    if (days := settings.deadline_days) is not None and days < 1:
        raise CannotSetOut(
            f"{locate(('start',))}: is after the deadline. Leave earlier, or move that."
        )
    route = plan_route(settings, locate, memo, starts)
    settings = resized(settings)
    world = _world(settings, route, locate, memo)
    state = gather(settings, world, thirstiest(route), locate)
    state.tally.cost = price_of(world, state)
    state.position.hex = route.start
    take_up_position(world, state)
    ready = mustered(world, state)
    world = _in_miles(world, ready, settings.legs, locate)
    world = evolve(world, ahead=look_ahead(world, ready, route))
    return Departure(world, state, route, settings, ready)
