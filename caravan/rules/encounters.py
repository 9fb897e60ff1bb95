"""The watches' checks, and who is met, how near, and in what mood."""

from caravan.rules.dice import roll, roll_dice, roll_fraction
from caravan.rules.events import Encounter, EncounterCheck
from caravan.rules.fights import fight, flee, group_strength
from caravan.rules.morale import change_morale
from caravan.rules.state import State, tell
from caravan.rules.words import (
    WATCH_MINUTES,
    Cause,
    FoeKind,
    Population,
    Purpose,
    Reaction,
    Reason,
    Route,
    Spend,
    Stance,
)
from caravan.rules.world import Foe, World

NOBODY = -1


def encounter_die(world: World, population: Population) -> int:
    table = world.tables.meetings
    if population == Population.WILDERNESS:
        return table.wilderness_die
    return table.borderland_die if population == Population.BORDERLAND else table.settled_die


def keep_watch(world: World, state: State) -> bool:
    """At the start of a watch. Gives whether there is an encounter."""
    leg = world.legs[state.leg]
    if not world.rules.encounters or (leg.town and not state.on_leg):
        return False
    if state.noticed:
        state.noticed = False
        return True
    watch = state.minute // WATCH_MINUTES
    crowded = state.members + state.animals > world.tables.meetings.crowd
    if not (crowded or world.terrains[state.terrain].checks[watch]):
        return False
    die = encounter_die(world, leg.population)
    face = roll(state, Purpose.MORNING_WATCH + watch, die)
    tell(state, EncounterCheck(die, face))
    return face == 1


def foe_weight(world: World, foe: Foe, route: Route) -> float:
    """A known route has no wilderness encounters and more people; an unknown one is the reverse."""
    if route == Route.UNSET:
        return foe.weight
    known = route == Route.KNOWN
    if known == (foe.kind == FoeKind.WILDERNESS):
        return 0.0
    if not foe.people:
        return foe.weight
    table = world.tables.meetings
    return foe.weight * (table.known_route_people if known else table.unknown_route_people)


def roll_who(world: World, state: State) -> int:
    """A row among the terrain's foes."""
    foes, route = world.terrains[state.terrain].foes, world.legs[state.leg].route
    total = 0.0
    for row in range(len(foes)):
        total += foe_weight(world, foes[row], route)
    if total > 0:
        left = roll_fraction(state, Purpose.WHO) * total
        for row in range(len(foes)):
            left -= foe_weight(world, foes[row], route)
            if left < 0:
                return row
    return NOBODY


def roll_surprise(world: World, state: State) -> int:
    """The segments for which one side is surprised."""
    face = roll(state, Purpose.SURPRISE, world.tables.meetings.surprise_die)
    return face if face <= world.tables.meetings.surprised_up_to else 0


def roll_reaction(world: World, state: State) -> Reaction:
    table = world.tables.reactions
    total = roll(state, Purpose.REACTION, 100)
    if state.spent_on == Spend.REACTIONS:
        total += state.successes * world.tables.travel_check.reactions_bonus
    if total <= table.attack:
        return Reaction.ATTACK
    if total <= table.hostile:
        return Reaction.HOSTILE
    if total <= table.wary:
        return Reaction.WARY
    if total <= table.neutral:
        return Reaction.NEUTRAL
    if total <= table.curious:
        return Reaction.CURIOUS
    return Reaction.FRIENDLY if total <= table.friendly else Reaction.ENTHUSIASTIC


def comes_on(world: World, state: State, reaction: Reaction, foe_strength: float) -> bool:
    if foe_strength <= 0:
        return False
    if reaction == Reaction.HOSTILE:
        return foe_strength * world.tables.reactions.hostile_odds >= group_strength(world, state)
    return reaction == Reaction.ATTACK


def meet(world: World, state: State) -> None:
    row = roll_who(world, state)
    if row == NOBODY:
        return
    table, terrain = world.tables.meetings, world.terrains[state.terrain]
    foe = terrain.foes[row]
    number = max(1, roll_dice(state, Purpose.NUMBER, foe.number))
    ours = roll_surprise(world, state)
    theirs = roll_surprise(world, state)
    sighted = roll_dice(state, Purpose.DISTANCE, table.distance)
    distance = max(table.nearest, sighted - ours - theirs + terrain.distance)
    reaction = roll_reaction(world, state)
    threat = comes_on(world, state, reaction, number * foe.might)
    state.encounters += 1
    tell(
        state,
        Encounter(
            name=foe.name,
            kind=foe.kind,
            number=number,
            surprise=ours + theirs,
            group_surprise=ours,
            foe_surprise=theirs,
            distance=distance,
            reaction=reaction,
            comes_on=threat,
            notes=foe.notes,
        ),
    )
    if threat:
        avoiding = world.legs[state.leg].stance == Stance.AVOID
        if not (avoiding and flee(world, state, foe, theirs - ours, distance)):
            fight(world, state, number * foe.might, theirs - ours)
    elif reaction == Reaction.ENTHUSIASTIC and foe.people:
        cheer = world.tables.reactions.enthusiastic_morale
        change_morale(world, state, cheer, Reason.WELCOME, Cause.EVENTS)
