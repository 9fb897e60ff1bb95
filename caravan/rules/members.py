"""Members who are lost, hurt or healed."""

from caravan.rules.amounts import round_half_up
from caravan.rules.blame import blame
from caravan.rules.dice import roll_dice
from caravan.rules.events import MembersInjured, MembersLost, Recovered
from caravan.rules.load import repack
from caravan.rules.state import State, end_journey, tell
from caravan.rules.words import Cause, Outcome, Purpose
from caravan.rules.world import World


def lose_members(world: World, state: State, count: int, cause: Cause) -> None:
    """Losses take guards, the injured and mounts in proportion, and no supplies."""
    count = min(count, state.group.members)
    if count <= 0:
        return
    deserted = cause == Cause.DESERTION or cause == Cause.MUTINY
    if deserted:
        state.tally.deserters += count
    else:
        state.tally.deaths += count

    if world.rules.morale and (world.rules.deserters_lower_morale or not deserted):
        table = world.tables.morale
        large = state.group.members > table.large_group
        points = count / (table.large_losses_per_point if large else table.losses_per_point)
        state.hardship.loss_points += points
        blame(state, cause, points)

    share = count / state.group.members
    mounts = round_half_up(state.group.mounts * share)
    if mounts > 0:
        state.group.mounts -= mounts
        state.group.herds[state.group.mount] -= mounts
        state.tally.animals_lost += mounts
    state.group.guards -= round_half_up(state.group.guards * share)
    state.group.injured -= round_half_up(state.group.injured * share)
    state.group.members -= count
    tell(state, MembersLost(count, cause, state.group.members))
    if state.group.members == 0:
        end_journey(state, Outcome.PERISHED, cause)
    else:
        repack(world, state)


def start_recovery(world: World, state: State, count: int, cause: Cause) -> None:
    """All recover together, some days after the latest injury."""
    days = roll_dice(state, Purpose.RECOVERY, world.tables.injuries.recovery_days)
    state.group.recovers_on = state.day + max(days, 0)
    tell(state, MembersInjured(count, cause, state.group.injured, state.group.recovers_on))


def injure(world: World, state: State, count: int, cause: Cause) -> None:
    if count > 0 and state.group.members > 0:
        count = min(count, state.group.members - state.group.injured)
        state.group.injured += count
        start_recovery(world, state, count, cause)


def heal(state: State, count: int) -> None:
    count = min(count, state.group.injured)
    if count > 0:
        state.group.injured -= count
        tell(state, Recovered(count))
