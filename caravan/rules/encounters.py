"""The watches' checks, and who is met, how near, and in what mood."""

from caravan.rules.dice import roll, roll_dice, roll_fraction
from caravan.rules.events import Encounter, EncounterCheck
from caravan.rules.fights import fight, flee, group_strength, is_settled_at_the_table
from caravan.rules.march import end_stint
from caravan.rules.morale import change_morale
from caravan.rules.places import stands_in_town
from caravan.rules.state import State, is_heard, tell
from caravan.rules.tables import MeetingTable
from caravan.rules.words import (
    DUSK,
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

_REACTIONS = tuple(Reaction)
_FIRST_WATCH = int(Purpose.MORNING_WATCH)
_ROUTES = len(Route)


def encounter_die(world: World, population: Population) -> int:
    table = world.tables.meetings
    if population == Population.WILDERNESS:
        return table.wilderness_die
    return table.borderland_die if population == Population.BORDERLAND else table.settled_die


def is_sheltered(world: World, state: State) -> bool:
    position = state.position
    stopped = not position.on_leg or position.held or position.halt_days > 0
    return stopped and stands_in_town(world, state)


def keep_watch(world: World, state: State, watch: int) -> bool:
    """At the start of a watch. Gives whether there is an encounter."""
    leg = world.legs[state.position.leg]
    if not world.rules.encounters or is_sheltered(world, state):
        return False
    if state.check.noticed:
        state.check.noticed = False
        return True
    crowded = state.group.members + state.train.animals > world.tables.meetings.crowd
    if not (crowded or world.terrains[state.ground.terrain].checks[watch]):
        return False
    die = world.tables.meetings.water_die if leg.afloat else encounter_die(world, leg.population)
    face = roll(state, _FIRST_WATCH + watch, die)
    tell(state, EncounterCheck(die, face))
    return face == 1


def route_share(table: MeetingTable, foe: Foe, route: Route) -> float:
    """A known route has no wilderness encounters and more people; an unknown one is the reverse."""
    if route == Route.UNSET or foe.quiet:
        return 1.0
    known = route == Route.KNOWN
    if known == (foe.kind == FoeKind.WILDERNESS):
        return 0.0
    if not foe.people:
        return 1.0
    return table.known_route_people if known else table.unknown_route_people


def roll_who(state: State, odds: tuple[float, ...]) -> int:
    """A row, given the running total of the rows' weights."""
    drawn = roll_fraction(state, Purpose.WHO) * odds[len(odds) - 1]
    passed = 0
    for row in range(len(odds)):
        passed += odds[row] <= drawn
    return passed


def roll_surprise(world: World, state: State) -> int:
    """The segments for which one side is surprised."""
    face = roll(state, Purpose.SURPRISE, world.tables.meetings.surprise_die)
    return face if face <= world.tables.meetings.surprised_up_to else 0


def roll_reaction(world: World, state: State) -> Reaction:
    table = world.tables.reactions
    total = roll(state, Purpose.REACTION, 100)
    if state.check.spent_on == Spend.REACTIONS:
        total += state.check.successes * world.tables.travel_check.reactions_bonus
    # A row that is raised past the next swallows it. Counting, not branching, is for speed.
    top, rows_passed = table.attack, int(total > table.attack)
    for row in (table.hostile, table.wary, table.neutral, table.curious, table.friendly):
        top = max(top, row)
        rows_passed += total > top
    return _REACTIONS[rows_passed]


def comes_on(world: World, state: State, reaction: Reaction, foe_strength: float) -> bool:
    if foe_strength <= 0:
        return False
    if reaction == Reaction.HOSTILE:
        return foe_strength * world.tables.reactions.hostile_odds >= group_strength(world, state)
    return reaction == Reaction.ATTACK


def pass_by(world: World, state: State, foe: Foe) -> None:
    """Counts the dice that `size_up` would roll, so that later ones fall the same."""
    state.luck.rolls[Purpose.NUMBER] += foe.number.count
    state.luck.rolls[Purpose.SURPRISE] += 2
    state.luck.rolls[Purpose.DISTANCE] += world.tables.meetings.distance.count


def size_up(world: World, state: State, foe: Foe, reaction: Reaction) -> None:
    """How many they are and how near; and then flight or a fight, if they come on."""
    table, terrain = world.tables.meetings, world.terrains[state.ground.terrain]
    number = max(1, roll_dice(state, Purpose.NUMBER, foe.number))
    ours = roll_surprise(world, state)
    theirs = roll_surprise(world, state)
    sighted = roll_dice(state, Purpose.DISTANCE, table.distance)
    distance = max(table.nearest, sighted - ours - theirs + terrain.distance)
    threat = comes_on(world, state, reaction, number * foe.might)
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
            people=foe.people,
            sight=foe.sight,
            harmless=foe.might <= 0,
        ),
    )
    if threat:
        end_stint(world, state)
        if is_settled_at_the_table(world, state, number * foe.might, theirs - ours):
            return
        avoiding = state.conduct.stance == Stance.AVOID
        if not (avoiding and flee(world, state, foe, theirs - ours, distance)):
            fight(world, state, number * foe.might, theirs - ours)


def meet(world: World, state: State) -> None:
    """Only those who come on, or who lift morale and so the pace, cut a stint short."""
    terrain = world.terrains[state.ground.terrain]
    odds = terrain.odds[world.legs[state.position.leg].route + _ROUTES * (state.minute >= DUSK)]
    if len(odds) == 0 or odds[len(odds) - 1] == 0:
        return
    state.today.foe = roll_who(state, odds)
    foe = terrain.foes[state.today.foe]
    if foe.quiet:
        return
    reaction = foe.reaction if foe.has_reaction else roll_reaction(world, state)
    state.tally.encounters += 1
    if reaction <= Reaction.HOSTILE or is_heard(state):
        size_up(world, state, foe, reaction)
    else:
        pass_by(world, state, foe)  # the harmless need no more work if nobody is told of them
    if reaction == Reaction.ENTHUSIASTIC and foe.people:
        end_stint(world, state)
        cheer = world.tables.reactions.enthusiastic_morale
        change_morale(world, state, cheer, Reason.WELCOME, Cause.EVENTS)
