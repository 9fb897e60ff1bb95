"""What a group that breaks up broke up from: the cause of its last slide."""

from caravan.rules.state import State
from caravan.rules.words import Cause

_FADING = 0.7  # what is left of the blame after each day with no blow


def blame(state: State, cause: Cause, points: float) -> None:
    """A group that has gone on steadily since a trouble was not finished by that trouble."""
    hardship = state.hardship
    if points <= 0:
        return
    left = 1.0
    for _ in range(min(state.day - hardship.blamed_on - 1, 50)):
        left *= _FADING
    for each in range(len(hardship.blame)):
        hardship.blame[each] *= left
    hardship.blame[cause] += points
    hardship.blamed_on = state.day


def forgive(state: State) -> None:
    for cause in range(len(state.hardship.blame)):
        state.hardship.blame[cause] = 0.0


def worst_cause(state: State) -> Cause:
    """Desertion only ever follows from something else."""
    worst, most = Cause.DESERTION, 0.0
    for cause in (Cause.HUNGER, Cause.THIRST, Cause.FIGHTS, Cause.INJURIES, Cause.EVENTS):
        if state.hardship.blame[cause] > most:
            worst, most = cause, state.hardship.blame[cause]
    return worst
