"""The journey in fair weather: the real rules, orders and events, with nothing left to luck."""

from collections import Counter

from attrs import Factory, define, evolve, frozen

from caravan.rules import events, pace
from caravan.rules.amounts import MOST_DAYS
from caravan.rules.day import travel
from caravan.rules.distance import miles_to_leg_end
from caravan.rules.food import meal_lb
from caravan.rules.house.orders import settle_conduct
from caravan.rules.listener import Listener
from caravan.rules.state import State
from caravan.rules.travel_check import days_checked
from caravan.rules.words import DUSK, Outcome, Purpose
from caravan.rules.world import World
from caravan.scenario.build.departure import Departure, mustered
from caravan.scenario.build.house import COMMON_SENSE

_DAYS_ALWAYS_SEEN = 3650  # past max_days too, so as to say how many would be needed
_GOLDEN = 0.6180339887498949  # steps of this size spread most evenly over a die's faces


@frozen
class Arithmetic:
    """The pace after each of the rulebook's steps."""

    terrain: str
    boat: str  # if afloat, where `group_speed` is its own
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
class FairLeg:
    number: int
    to: str
    miles: float
    began: float  # in days
    target: int | None  # of the travel check, if it starts with one
    paces: dict[tuple[int, float], Arithmetic] = Factory(dict)  # by terrain and cost
    days: float = 0.0
    arrives_on: int | None = None


def _fair(world: World, *, steady: bool, forcing: bool) -> World:
    dice_off = evolve(world.rules, encounters=False, getting_lost=False, travel_check=False)
    legs, house = world.legs, world.house
    if not forcing:
        legs = tuple(evolve(leg, conduct=evolve(leg.conduct, forced_percent=0)) for leg in legs)
    if steady:
        house = evolve(house, orders=tuple(each for each in house.orders if not each.last_resort))
    return evolve(
        world,
        rules=evolve(dice_off, morale=world.rules.morale and not steady),
        legs=legs,
        house=house,
        sky=evolve(world.sky, always_clear=True),
        max_days=min(max(2 * world.max_days, _DAYS_ALWAYS_SEEN), MOST_DAYS),
    )


def days_gone(state: State) -> float:
    return state.day - 1 + min(state.minute / DUSK, 1.0)


class FairJourney(Listener):
    """Settles each die as it usually falls, and reads the state as each thing happens.

    A `steady` one shows the plan itself: morale stays as it is, and no last resort is taken.
    """

    def __init__(self, departure: Departure, *, steady: bool = False, forcing: bool = True) -> None:
        self.world, self.start = departure.world, departure.state
        self.legs: list[FairLeg] = []
        self.losses: list[tuple[int, str, events.VehiclesLost | events.LoadDropped]] = []
        self.resorts: list[events.Bought | events.Butchered] = []
        self.standstills: Counter[str] = Counter()  # minutes, by what held it up, in words
        self.runs_short_on: int | None = None
        self.short_lb = 0.0  # from that day until food is next bought
        self._resupplied = False
        self._rolls: Counter[tuple[int, int]] = Counter()
        self.state = state = self.start.copy(self)
        if state.position.on_leg:
            state.train = evolve(mustered(self.world, state).train, mustered=state.train.mustered)
            self._start_leg(miles_to_leg_end(self.world, state))
        world = _fair(self.world, steady=steady, forcing=forcing)
        settle_conduct(world, state)
        travel(world, state)
        self.arrives_on = state.day if state.outcome == Outcome.ARRIVED else None

    def hear_die(self, purpose: int, sides: int, face: int) -> int:
        """Water is found wherever it may be, and an event comes only if it is likelier than not."""
        if purpose in (Purpose.WATER, Purpose.FURTHER_INJURY):
            return 1 if purpose == Purpose.WATER else sides
        rolls = self._rolls[purpose, sides]
        self._rolls[purpose, sides] += purpose != Purpose.EVENT
        return 1 + int((0.5 + rolls * _GOLDEN) % 1 * sides)

    def _note_ground(self) -> None:
        world, state, planned = self.world, self.state, self.legs[-1]
        leg, cost = world.legs[state.position.leg], state.ground.cost
        if (state.ground.terrain, cost) not in planned.paces:
            planned.paces[state.ground.terrain, cost] = Arithmetic(
                terrain=world.terrains[state.ground.terrain].name,
                boat=leg.boat.name,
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
        world, state = self.world, self.state
        leg = world.legs[state.position.leg]
        checked = world.rules.travel_check and (leg.starts_stretch or not self.legs)
        target = leg.difficulty + days_checked(world, state) if checked else None
        self.legs.append(FairLeg(state.position.leg + 1, leg.to, miles, days_gone(state), target))
        self._note_ground()

    def _note_meal(self, meal: events.Meal) -> None:
        if meal.ration != meal.ordered and not self._resupplied:
            self.runs_short_on = self.runs_short_on or self.state.day
            self.short_lb += meal_lb(self.world, self.state, meal.ordered) - meal.food_eaten_lb

    def hear(self, event: events.Event) -> None:
        state = self.state
        match event:
            case events.Meal():
                self._note_meal(event)
            case events.LegStarted():
                self._start_leg(event.miles)
            case events.LegEnded():
                self.legs[-1].days = days_gone(state) - self.legs[-1].began
                self.legs[-1].arrives_on = state.day
            case events.ScheduledEvent():
                self.standstills[f"{event.name} delays it"] += event.delay_minutes
            case events.Halted() if event.order:
                self.standstills[f"the order {event.order} keeps it halted"] += DUSK
            case events.HexEntered():
                self._note_ground()
            case events.VehiclesLost() | events.LoadDropped():
                terrain = self.world.terrains[state.ground.terrain].name
                self.losses.append((state.position.leg + 1, terrain, event))
            case events.Bought() | events.Butchered() if event.order.startswith(COMMON_SENSE):
                self.resorts.append(event)
            case events.Bought() | events.Restocked():
                self._resupplied = self.runs_short_on is not None
