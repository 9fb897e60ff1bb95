"""The geometry of a hex map: which way to step, and how far and how long the way is."""

from caravan.rules.pace import ground_cost, pace
from caravan.rules.state import State
from caravan.rules.world import FACES, NOWHERE, ROAD, Leg, World


def way(state: State, leg: Leg) -> int:
    return leg.way_on_wheels if state.train.vehicles > 0 else leg.way_afoot


def planned_edge(world: World, state: State, leg: Leg, hex: int) -> int:
    return hex * FACES + world.map.headings[way(state, leg) + hex]


def turned_edge(edge: int, faces: int) -> int:
    heading = edge % FACES
    return edge - heading + (heading + faces + FACES) % FACES


def can_enter(world: World, state: State, leg: Leg, hex: int) -> bool:
    """Not water on foot, nor land by boat: from those no way leads to the leg's goal."""
    return hex != NOWHERE and (hex == leg.goal or world.map.steps[way(state, leg) + hex] > 0)


def path_ahead(world: World, state: State) -> int:
    """The road or river under the step that the group is on, or means to take."""
    if state.position.next_hex != NOWHERE:
        return state.position.path
    return world.map.paths[
        planned_edge(world, state, world.legs[state.position.leg], state.position.hex)
    ]


def half_step_cost(world: World, leg: Leg, hex: int, path: int) -> float:
    return ground_cost(world, leg, world.map.terrain[hex], path & ROAD != 0)


def miles_by_way(world: World, state: State, leg: Leg) -> float:
    """To the leg's end, with the step under way finished first."""
    hex, miles = state.position.hex, 0.0
    if state.position.next_hex != NOWHERE:
        hex = state.position.next_hex
        miles = state.position.ground_miles + (
            world.map.hex_miles / 2 if hex != state.position.hex else 0.0
        )
    return miles + world.map.steps[way(state, leg) + hex] * world.map.hex_miles


def days_by_way(world: World, state: State, leg: Leg, enough: float) -> float:
    """To the leg's end at the present pace. Counting stops once there are `enough`."""
    half = world.map.hex_miles / 2
    hex, days = state.position.hex, 0.0
    if state.position.next_hex != NOWHERE:
        hex = state.position.next_hex
        days = state.position.ground_miles / pace(world, state, leg, state.ground.cost)
        if hex != state.position.hex:
            days += half / pace(
                world, state, leg, half_step_cost(world, leg, hex, state.position.path)
            )
    while hex != leg.goal and days < enough:
        edge = planned_edge(world, state, leg, hex)
        for side in (hex, world.map.neighbours[edge]):
            cost = half_step_cost(world, leg, side, world.map.paths[edge])
            days += half / pace(world, state, leg, cost)
        hex = world.map.neighbours[edge]
    return days
