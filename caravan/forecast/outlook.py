"""The journey in fair weather: the real rules, with no mishaps, no hunger and no thirst."""

from attrs import Factory, define, evolve, frozen

from caravan.rules import events, pace
from caravan.rules.amounts import MOST_DAYS
from caravan.rules.day import travel
from caravan.rules.dice import FINE_DIE
from caravan.rules.distance import miles_to_leg_end
from caravan.rules.food import ration_lb
from caravan.rules.listener import Listener
from caravan.rules.stocks import FOOD
from caravan.rules.tables import Switches
from caravan.rules.travel_check import days_checked
from caravan.rules.water import has_grazing, water_chance
from caravan.rules.words import DUSK, Outcome
from caravan.rules.world import World
from caravan.scenario.build.departure import Departure, mustered

_DAYS_ALWAYS_SEEN = 3650  # past max_days too, so as to say how many would be needed


@frozen
class Arithmetic:
    """The pace after each of the rulebook's steps."""

    terrain: str
    base_speed: float
    open_speed: float
    cost: float
    eased: bool  # by a road, or settled country
    land_speed: float
    own_rate: bool
    morale_factor: float
    group_speed: float
    extra_time_percent: float
    pace: float


@define
class LegOutlook:
    number: int
    to: str
    miles: float
    began: float  # in days
    target: int | None  # of the travel check, if it starts with one
    paces: dict[tuple[int, float], Arithmetic] = Factory(dict)  # by terrain and cost
    unguided: dict[int, float] = Factory(dict)  # miles, by terrain
    days: float = 0.0
    arrives_on: int | None = None


@frozen
class DayOutlook:
    day: int
    leg: int
    meal_lb: float
    thirst_gal: float
    water_chance: int
    grazing: bool
    herds: list[int]
    food_gained_lb: float  # by events; negative if lost or dropped
    restocked: bool


def _fair(world: World, forcing: bool) -> World:
    legs = tuple(
        evolve(
            leg,
            own_water_chance=True,
            water_chance=100,
            own_grazing=True,
            grazing=False,  # so foraging takes its time, and is not counted on
            conduct=leg.conduct if forcing else evolve(leg.conduct, forced_percent=0),
        )
        for leg in world.legs
    )
    injuries = evolve(world.tables.injuries, steady_die=FINE_DIE, reckless_die=FINE_DIE)
    return evolve(
        world,
        rules=Switches(False, False, False, False, False),
        tables=evolve(world.tables, injuries=injuries),
        legs=legs,
        max_days=min(max(2 * world.max_days, _DAYS_ALWAYS_SEEN), MOST_DAYS),
    )


class Outlook(Listener):
    """Listens to the fair-weather journey, and reads the state as each thing happens."""

    def __init__(self, departure: Departure, *, forcing: bool = True) -> None:
        self.world, self.start = departure.world, departure.state
        self.legs: list[LegOutlook] = []
        self.days: list[DayOutlook] = []
        self.losses: list[tuple[int, str, events.VehiclesLost | events.LoadDropped]] = []
        self.restocking_cost = 0.0
        self._gained, self._restocked = 0.0, False
        self._state = state = self.start.copy(self)
        if state.position.on_leg:
            state.train = evolve(mustered(self.world, state).train, mustered=state.train.mustered)
            self._start_leg(miles_to_leg_end(self.world, state))
        travel(_fair(self.world, forcing), state)
        self._end_day()
        self.arrives_on = state.day if state.outcome == Outcome.ARRIVED else None
        self.marching_days = self._now()

    def _now(self) -> float:
        return self._state.day - 1 + min(self._state.minute / DUSK, 1.0)

    def _note_ground(self, miles: float) -> None:
        world, state, outlook = self.world, self._state, self.legs[-1]
        leg, cost = world.legs[state.position.leg], state.ground.cost
        if world.rules.getting_lost and not leg.guided and not state.position.path:
            outlook.unguided[state.ground.terrain] = (
                outlook.unguided.get(state.ground.terrain, 0.0) + miles
            )
        if (state.ground.terrain, cost) not in outlook.paces:
            outlook.paces[state.ground.terrain, cost] = Arithmetic(
                terrain=world.terrains[state.ground.terrain].name,
                base_speed=state.train.base_speed,
                open_speed=pace.open_speed(world, state),
                cost=cost,
                eased=cost != world.terrains[state.ground.terrain].cost,
                land_speed=pace.land_speed(world, state, leg, cost),
                own_rate=leg.miles_per_day > 0,
                morale_factor=pace.morale_factor(world, state),
                group_speed=pace.group_speed(world, state, leg, cost),
                extra_time_percent=pace.extra_time_percent(world, state, leg),
                pace=pace.pace(world, state, leg, cost),
            )

    def _start_leg(self, miles: float) -> None:
        world, state = self.world, self._state
        leg = world.legs[state.position.leg]
        checked = world.rules.travel_check and (leg.starts_stretch or not self.legs)
        target = leg.difficulty + days_checked(world, state) if checked else None
        self.legs.append(LegOutlook(state.position.leg + 1, leg.to, miles, self._now(), target))
        self._note_ground(0.0 if world.on_map else miles)

    def _end_day(self) -> None:
        world, state = self.world, self._state
        self.days.append(
            DayOutlook(
                day=state.day,
                leg=state.position.leg + 1,
                meal_lb=state.group.members * ration_lb(world, world.ration),
                thirst_gal=state.group.members * world.terrains[state.ground.terrain].thirst,
                water_chance=water_chance(world, state),
                grazing=has_grazing(world, state),
                herds=state.group.herds.copy(),
                food_gained_lb=self._gained,
                restocked=self._restocked,
            )
        )
        self._gained, self._restocked = 0.0, False

    def hear(self, event: events.Event) -> None:
        state = self._state
        match event:
            case events.DayEnded():
                self._end_day()
            case events.LegStarted():
                self._start_leg(event.miles)
            case events.LegEnded():
                self.legs[-1].days = self._now() - self.legs[-1].began
                self.legs[-1].arrives_on = state.day
            case events.HexEntered():
                self._note_ground(self.world.map.hex_miles)
            case events.VehiclesLost() | events.LoadDropped():
                self.losses.append(
                    (state.position.leg + 1, self.world.terrains[state.ground.terrain].name, event)
                )
                self._gained -= event.stocks[FOOD] if isinstance(event, events.LoadDropped) else 0.0
            case events.ScheduledEvent():
                self._gained += event.stocks[FOOD]
            case events.Restocked():
                self._restocked = True
                self.restocking_cost += event.cost
