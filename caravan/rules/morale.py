"""Morale: the reckoning at dawn, desertion, mutiny, and changes that apply at once."""

from caravan.rules.amounts import HAIR, round_half_up
from caravan.rules.blame import blame, forgive, worst_cause
from caravan.rules.dice import roll
from caravan.rules.events import MoraleChanged, Mutiny
from caravan.rules.members import lose_members
from caravan.rules.state import State, end_journey, is_over, tell
from caravan.rules.words import Cause, Drink, Outcome, Purpose, Reason
from caravan.rules.world import World


def move_morale(state: State, change: int, cap: int) -> int:
    """The cap stops a rise and never lowers morale. Gives the change that was really made."""
    before = state.group.morale
    state.group.morale = max(0, min(before + change, max(before, cap)))
    state.tally.lowest_morale = min(state.tally.lowest_morale, state.group.morale)
    if state.group.morale == 0:
        end_journey(state, Outcome.DISBANDED, worst_cause(state))
    elif before < cap <= state.group.morale:
        forgive(state)  # troubles that the group has got over will not be what ends it
    return state.group.morale - before


def change_morale(world: World, state: State, change: int, reason: Reason, cause: Cause) -> None:
    if change == 0 or not world.rules.morale or is_over(state):
        return
    table = world.tables.morale
    blame(state, cause, float(-change))
    cap = table.special_cap if reason == Reason.EVENT else table.usual_cap
    made = move_morale(state, change, cap)
    if made != 0:
        tell(state, MoraleChanged(made, state.group.morale, reason, 0, 0, 0))


def desert(world: World, state: State, percent: float, cause: Cause) -> None:
    leaving = round_half_up(state.group.members * percent / 100)
    lose_members(world, state, min(leaving, state.group.members - 1), cause)


def face_unrest(world: World, state: State) -> None:
    """Fire each row that morale has sunk to since the last reckoning."""
    table = world.tables.morale
    if state.group.morale <= table.unrest_at < state.hardship.reckoned_morale:
        desert(world, state, table.unrest_percent, Cause.DESERTION)
    if state.group.morale <= table.despair_at < state.hardship.reckoned_morale:
        desert(world, state, table.despair_percent, Cause.DESERTION)
    if state.group.morale <= table.mutiny_at < state.hardship.reckoned_morale:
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
    if state.hardship.drink != Drink.ADEQUATE:
        water = table.limited_water if state.hardship.drink == Drink.LIMITED else table.no_water
    losses = -int(state.hardship.loss_points + HAIR)

    if meal != 0 or water != 0 or losses != 0:
        state.hardship.loss_points += losses
        blame(state, Cause.HUNGER, float(-meal))
        blame(state, Cause.THIRST, float(-water))
        made = move_morale(state, meal + water + losses, table.usual_cap)
        tell(state, MoraleChanged(made, state.group.morale, Reason.RECKONING, meal, water, losses))
    if 0 < state.group.morale < state.hardship.reckoned_morale:
        face_unrest(world, state)
    state.hardship.reckoned_morale = state.group.morale
