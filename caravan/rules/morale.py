"""Morale: the reckoning at dawn, desertion, mutiny, and changes that apply at once."""

from caravan.rules.amounts import HAIR, round_half_up
from caravan.rules.dice import roll
from caravan.rules.events import MoraleChanged, Mutiny
from caravan.rules.members import lose_members
from caravan.rules.state import State, end_journey, is_over, tell
from caravan.rules.words import Cause, Drink, Outcome, Purpose, Reason
from caravan.rules.world import World


def worst_cause(state: State) -> Cause:
    """What has cost the most morale. Desertion only ever follows from something else."""
    worst, most = Cause.DESERTION, 0.0
    for cause in (Cause.HUNGER, Cause.THIRST, Cause.FIGHTS, Cause.INJURIES, Cause.EVENTS):
        if state.blame[cause] > most:
            worst, most = cause, state.blame[cause]
    return worst


def move_morale(state: State, change: int, cap: int) -> int:
    """The cap stops a rise and never lowers morale. Gives the change that was really made."""
    before = state.morale
    state.morale = max(0, min(before + change, max(before, cap)))
    state.pace_holds = False
    state.lowest_morale = min(state.lowest_morale, state.morale)
    if state.morale == 0:
        end_journey(state, Outcome.DISBANDED, worst_cause(state))
    elif before < cap <= state.morale:
        # Troubles that the group has got over will not be what ends it.
        for cause in range(len(state.blame)):
            state.blame[cause] = 0.0
    return state.morale - before


def change_morale(world: World, state: State, change: int, reason: Reason, cause: Cause) -> None:
    if change == 0 or not world.rules.morale or is_over(state):
        return
    table = world.tables.morale
    state.blame[cause] += max(-change, 0)
    cap = table.special_cap if reason == Reason.EVENT else table.usual_cap
    made = move_morale(state, change, cap)
    if made != 0:
        tell(state, MoraleChanged(made, state.morale, reason, 0, 0, 0))


def desert(world: World, state: State, percent: float, cause: Cause) -> None:
    leaving = round_half_up(state.members * percent / 100)
    lose_members(world, state, min(leaving, state.members - 1), cause)


def face_unrest(world: World, state: State) -> None:
    """Fire each row that morale has sunk to since the last reckoning."""
    table = world.tables.morale
    if state.morale <= table.unrest_at < state.reckoned_morale:
        desert(world, state, table.unrest_percent, Cause.DESERTION)
    if state.morale <= table.despair_at < state.reckoned_morale:
        desert(world, state, table.despair_percent, Cause.DESERTION)
    if state.morale <= table.mutiny_at < state.reckoned_morale:
        face = roll(state, Purpose.MUTINY, table.mutiny_die)
        quelled = face + world.leadership >= table.mutiny_target
        tell(state, Mutiny(face, quelled))
        if not quelled:
            desert(world, state, table.mutiny_percent, Cause.MUTINY)


def reckon_morale(world: World, state: State, meal: int) -> None:
    """Breakfast, yesterday's water and members lost, as one sum."""
    if not world.rules.morale:
        return
    table = world.tables.morale
    water = 0
    if state.drink != Drink.ADEQUATE:
        water = table.limited_water if state.drink == Drink.LIMITED else table.no_water
    losses = -int(state.loss_points + HAIR)

    if meal != 0 or water != 0 or losses != 0:
        state.loss_points += losses
        state.blame[Cause.HUNGER] += max(-meal, 0)
        state.blame[Cause.THIRST] += max(-water, 0)
        made = move_morale(state, meal + water + losses, table.usual_cap)
        tell(state, MoraleChanged(made, state.morale, Reason.RECKONING, meal, water, losses))
    if 0 < state.morale < state.reckoned_morale:
        face_unrest(world, state)
    state.reckoned_morale = state.morale
