"""What a user's process may read of its journey."""

from attrs import frozen

from caravan.rules.state import State
from caravan.rules.stocks import Stock


@frozen
class Moment:
    """The group at one minute. It is a copy, so it cannot be changed."""

    day: int
    minute: int
    members: int
    guards: int
    injured: int
    morale: int
    animals: int
    vehicles: int
    mounts: int
    miles: float
    lost: bool
    cost: float
    food_lb: float
    water_gal: float
    fodder_lb: float
    cargo_lb: float


def moment_of(state: State) -> Moment:
    group, train = state.group, state.train
    return Moment(
        state.day,
        state.minute,
        group.members,
        group.guards,
        group.injured,
        group.morale,
        train.animals,
        train.vehicles,
        group.mounts,
        state.tally.miles,
        state.today.lost,
        state.tally.cost,
        *state.stocks.held[: len(Stock)],
    )
