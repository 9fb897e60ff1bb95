"""Getting lost, and where a day astray leaves the group."""

import math

from caravan.rules.dice import roll, roll_dice
from caravan.rules.events import GotLost, KeptCourse, WrongTurning
from caravan.rules.hexes import path_ahead
from caravan.rules.state import State, tell
from caravan.rules.words import Purpose, Strays
from caravan.rules.world import FACES, World

CIRCLES = 0
_COSINES = (1.0, 0.5, -0.5, -1.0, -0.5, 0.5)  # of 60 degrees times the faces


def is_on_a_path(world: World, state: State) -> bool:
    leg = world.legs[state.position.leg]
    return leg.road or leg.river or (world.on_map and path_ahead(world, state) != 0)


def take_wrong_turning(world: World, state: State) -> None:
    """Nobody strays across country from a road or a river."""
    dice = world.tables.mishaps.wrong_turning_minutes
    minutes = max(0, roll_dice(state, Purpose.STRAYING, dice))
    state.check.off_course = False
    state.debts.delay_minutes += minutes
    tell(state, WrongTurning(minutes))


def is_circling(state: State) -> bool:
    return state.today.lost and state.today.faces == CIRCLES


def roll_faces(state: State, strays: Strays) -> int:
    """How far a lost group is turned, in 60-degree faces, clockwise positive."""
    if strays == Strays.ONE_FACE:
        return 1 if roll(state, Purpose.STRAYING, 6) % 2 == 0 else -1
    if strays == Strays.TWO_FACES:
        return (1, -1, 2, -2)[roll(state, Purpose.STRAYING, 4) - 1]
    return roll(state, Purpose.STRAYING, 6) % FACES


def lost_in_10(world: World, state: State) -> int:
    return max(
        0, min(world.terrains[state.ground.terrain].lost_in_10 + state.overhead.lost_in_10, 10)
    )


def roll_for_lost(world: World, state: State) -> None:
    terrain = world.terrains[state.ground.terrain]
    if not state.check.off_course:
        if world.legs[state.position.leg].guided or is_on_a_path(world, state):
            return
        if roll(state, Purpose.GETTING_LOST, 10) > lost_in_10(world, state):
            tell(state, KeptCourse(lost_in_10(world, state)))
            return
    elif is_on_a_path(world, state):
        take_wrong_turning(world, state)
        return
    state.check.off_course = False
    state.today.lost = True
    state.today.faces = roll_faces(state, terrain.strays)
    state.today.aimed_miles = state.position.ground_miles
    state.tally.days_astray += 1
    tell(state, GotLost(state.today.faces))


def miles_after_straying(aimed: float, walked: float, faces: int) -> float:
    """The law of cosines: how far the end is, which was `aimed` miles off at dawn."""
    cosine = _COSINES[(faces + FACES) % FACES]
    return math.sqrt(max(0.0, aimed * aimed + walked * walked - 2 * aimed * walked * cosine))


def true_miles_left(state: State) -> float:
    """On a leg without a map, however far the group believes that it has come."""
    if not state.today.lost or state.today.faces == CIRCLES:
        return state.position.ground_miles
    walked = state.today.aimed_miles - state.position.ground_miles
    return miles_after_straying(state.today.aimed_miles, walked, state.today.faces)


def find_bearings(world: World, state: State) -> None:
    """By the next dawn a lost group knows where it really is."""
    if not world.on_map:
        state.position.ground_miles = true_miles_left(state)
    state.today.lost = False


def headway(in_10: int, strays: Strays) -> float:
    """The mean share of a day's march that brings a group with no guide nearer to a far goal."""
    turns = (1, -1) if strays == Strays.ONE_FACE else (1, -1, 2, -2)
    faces = range(FACES) if strays == Strays.ANY else turns
    nearer = sum(_COSINES[turn] for turn in faces if turn != CIRCLES) / len(faces)
    return 1 - in_10 / 10 * (1 - nearer)
