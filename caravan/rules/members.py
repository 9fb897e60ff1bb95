"""Members who are lost, hurt or healed."""

from caravan.rules.amounts import round_half_up
from caravan.rules.dice import roll_dice
from caravan.rules.events import MembersInjured, MembersLost, Recovered
from caravan.rules.load import repack
from caravan.rules.state import State, end_journey, tell
from caravan.rules.words import Cause, Outcome, Purpose
from caravan.rules.world import World


def lose_members(world: World, state: State, count: int, cause: Cause) -> None:
    """Losses take guards, the injured and mounts in proportion, and no supplies."""
    count = min(count, state.members)
    if count <= 0:
        return
    deserted = cause == Cause.DESERTION or cause == Cause.MUTINY
    if deserted:
        state.deserters += count
    else:
        state.deaths += count

    if world.rules.morale and (world.rules.deserters_lower_morale or not deserted):
        table = world.tables.morale
        large = state.members > table.large_group
        points = count / (table.large_losses_per_point if large else table.losses_per_point)
        state.loss_points += points
        state.blame[cause] += points

    share = count / state.members
    mounts = round_half_up(state.mounts * share)
    if mounts > 0:
        state.mounts -= mounts
        state.herds[world.mount] -= mounts
        state.animals_lost += mounts
    state.guards -= round_half_up(state.guards * share)
    state.injured -= round_half_up(state.injured * share)
    state.members -= count
    tell(state, MembersLost(count, cause, state.members))
    if state.members == 0:
        end_journey(state, Outcome.PERISHED, cause)
    else:
        repack(world, state)


def start_recovery(world: World, state: State, count: int, cause: Cause) -> None:
    """All recover together, some days after the latest injury."""
    days = roll_dice(state, Purpose.RECOVERY, world.tables.injuries.recovery_days)
    state.recovers_on = state.day + max(days, 0)
    tell(state, MembersInjured(count, cause, state.injured, state.recovers_on))


def injure(world: World, state: State, count: int, cause: Cause) -> None:
    if count > 0 and state.members > 0:
        count = min(count, state.members - state.injured)
        state.injured += count
        state.pace_holds = False
        start_recovery(world, state, count, cause)


def heal(state: State, count: int) -> None:
    count = min(count, state.injured)
    if count > 0:
        state.injured -= count
        state.pace_holds = False
        tell(state, Recovered(count))
