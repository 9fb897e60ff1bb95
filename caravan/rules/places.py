"""Where the group stands."""

from caravan.rules.state import State
from caravan.rules.world import NOWHERE, World


def present_leg(world: World, state: State) -> int:
    """The one being walked or about to be, or the one at whose end the group is staying."""
    position = state.position
    return position.leg if position.staying else min(position.legs_done, len(world.legs) - 1)


def stands_at_leg_end(state: State) -> bool:
    return state.position.legs_done > state.position.leg


def stands_in_town(world: World, state: State) -> bool:
    position = state.position
    if stands_at_leg_end(state):
        return world.legs[position.leg].town
    return world.on_map and position.next_hex == NOWHERE and world.map.town[position.hex] != 0


def stands_at_water(world: World, state: State) -> bool:
    at_well = stands_at_leg_end(state) and world.legs[state.position.leg].well
    return at_well or stands_in_town(world, state)
