"""The injured at the end of a day."""

from caravan.rules.dice import roll
from caravan.rules.events import InjuryCheck
from caravan.rules.members import heal, injure
from caravan.rules.morale import change_morale
from caravan.rules.state import State, tell
from caravan.rules.words import Cause, InjuredPace, Purpose, Reason
from caravan.rules.world import World


def tend_injured(world: World, state: State) -> None:
    """Marching with the injured may hurt one more, unless the pace is careful."""
    table = world.tables.injuries
    injured_pace = state.conduct.injured_pace
    at_risk = state.today.marched and state.group.injured < state.group.members
    if at_risk and injured_pace != InjuredPace.CAREFUL:
        die = table.steady_die if injured_pace == InjuredPace.STEADY else table.reckless_die
        face = roll(state, Purpose.FURTHER_INJURY, die)
        tell(state, InjuryCheck(die, face))
        if face == 1:
            injure(world, state, 1, Cause.INJURIES)
            change_morale(world, state, table.morale, Reason.INJURY, Cause.INJURIES)
    if state.day >= state.group.recovers_on:
        heal(state, state.group.injured)
