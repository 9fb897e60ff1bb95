"""Getting away from those who come on, or fighting them."""

from caravan.rules.dice import roll, roll_dice, roll_fraction, roll_whole
from caravan.rules.events import Fight, Flight
from caravan.rules.listener import only_told
from caravan.rules.members import injure, lose_members
from caravan.rules.morale import change_morale
from caravan.rules.pace import morale_factor
from caravan.rules.state import State, tell
from caravan.rules.stocks import CARGO, FOOD
from caravan.rules.words import DUSK, WATCH_MINUTES, Cause, FightResult, Purpose, Reason
from caravan.rules.world import Foe, World

_EVENING = 2 * WATCH_MINUTES


def group_strength(world: World, state: State) -> float:
    """Injuries fall on guards and others alike."""
    table = world.tables.fights
    others = state.group.members - state.group.guards
    whole = others * table.member_strength + state.group.guards * table.guard_strength
    return (
        whole
        * (state.group.members - state.group.injured)
        / state.group.members
        * morale_factor(world, state)
    )


def flight_chance(world: World, state: State, foe: Foe) -> int:
    table = world.tables.flight
    chance = table.chance + world.terrains[state.ground.terrain].cover
    speed = 1 / state.ground.cost if state.ground.afloat else state.train.base_speed
    if speed != foe.speed:
        chance += table.faster if speed > foe.speed else table.slower
    creatures = state.group.members + state.train.animals
    if creatures < table.few_under:
        chance += table.few
    elif creatures > table.host_over:
        chance += table.host
    elif creatures >= table.many_from:
        chance += table.many
    if state.minute < _EVENING:
        return chance + table.daylight
    return chance + (table.twilight if state.minute < DUSK else table.darkness)


def end_flight(world: World, state: State, chance: int, escaped: bool) -> None:
    if escaped:
        state.debts.delay_minutes += world.tables.flight.delay_minutes
    tell(state, Flight(chance, escaped))


def flee(world: World, state: State, foe: Foe, lead: int, distance: int) -> bool:
    """`lead` is the segments by which the foe is more surprised than the group."""
    if lead > 0:
        chance, escaped = 100, True
    elif lead < 0 or distance <= world.tables.meetings.nearest:
        chance, escaped = 0, False
    else:
        chance = max(0, min(flight_chance(world, state, foe), 100))
        escaped = roll(state, Purpose.FLIGHT, 100) <= chance
    end_flight(world, state, chance, escaped)
    return escaped


def strengths(world: World, state: State, foe_strength: float, lead: int) -> tuple[float, float]:
    """The group's and the foe's, once the more surprised side is weakened."""
    kept = max(0.0, 1 - abs(lead) * world.tables.fights.surprise_percent / 100)
    if lead > 0:
        return group_strength(world, state), foe_strength * kept
    return group_strength(world, state) * kept, foe_strength


def winning_chance(ours: float, theirs: float) -> float:
    squares = ours * ours + theirs * theirs
    return ours * ours / squares if squares > 0 else 1.0


def end_fight(
    world: World, state: State, ours: float, theirs: float, won: bool, killed: int, hurt: int
) -> None:
    table = world.tables.fights
    plunder = 0.0 if won else table.plunder_percent / 100
    food, cargo = state.stocks.held[FOOD] * plunder, state.stocks.held[CARGO] * plunder
    state.stocks.held[FOOD] -= food
    state.stocks.held[CARGO] -= cargo
    state.tally.fights += 1
    state.debts.delay_minutes += table.delay_minutes
    tell(state, Fight(ours, theirs, winning_chance(ours, theirs), won, killed, hurt, food, cargo))
    lose_members(world, state, killed, Cause.FIGHTS)
    injure(world, state, hurt, Cause.FIGHTS)
    if not won:
        change_morale(world, state, table.defeat_morale, Reason.DEFEAT, Cause.FIGHTS)


def fight(world: World, state: State, foe_strength: float, lead: int) -> None:
    table = world.tables.fights
    ours, theirs = strengths(world, state, foe_strength, lead)
    chance = winning_chance(ours, theirs)
    won = roll_fraction(state, Purpose.FIGHT) < chance

    blows = max(0, roll_dice(state, Purpose.HITS, table.hits)) / table.hits_divisor
    enough = state.group.members * table.kills_one_in  # to kill everyone
    hits = roll_whole(state, Purpose.HITS, min(theirs * (1 - chance) * blows, enough + 1))
    killed = min(roll_whole(state, Purpose.HITS, hits / table.kills_one_in), state.group.members)
    hurt = min(hits - killed, state.group.members - killed)
    end_fight(world, state, ours, theirs, won, killed, hurt)


@only_told
def is_settled_at_the_table(world: World, state: State, foe_strength: float, lead: int) -> bool:
    """Asks, and follows the ruling if there is one."""
    ruling = state.listener.hear_fight()
    if ruling is None:
        return False
    tell(state, ruling)
    killed = min(ruling.killed, state.group.members)
    hurt = min(ruling.hurt, state.group.members - killed)
    if ruling.result == FightResult.FLED:
        end_flight(world, state, 100, True)
        lose_members(world, state, killed, Cause.FIGHTS)
        injure(world, state, hurt, Cause.FIGHTS)
    else:
        ours, theirs = strengths(world, state, foe_strength, lead)
        end_fight(world, state, ours, theirs, ruling.result == FightResult.WON, killed, hurt)
    return True
