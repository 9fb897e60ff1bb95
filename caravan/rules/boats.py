"""Taking to the water, and leaving it."""

from caravan.rules.amounts import round_up
from caravan.rules.events import BoatsHired
from caravan.rules.load import load_lb
from caravan.rules.market import pay
from caravan.rules.state import State, tell
from caravan.rules.words import DUSK
from caravan.rules.world import Boat, World


def boats_needed(world: World, state: State, boat: Boat) -> int:
    return max(1, round_up(load_lb(world, state) / boat.carries_lb))


def embark(world: World, state: State) -> None:
    """Boats are hired for each leg. A march that was to be forced ends at dusk after all."""
    boat = world.legs[state.position.leg].boat
    count = boats_needed(world, state, boat)
    pay(state, count * boat.fare)
    state.today.march_ends = min(state.today.march_ends, max(DUSK, state.minute))
    state.today.push_percent = 0
    tell(state, BoatsHired(boat.name, count, count * boat.fare))
