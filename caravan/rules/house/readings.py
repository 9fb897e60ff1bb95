"""What a condition, an amount or a user's process can read of the journey."""

from typing import Any

from attrs import frozen

from caravan.rules.distance import breakfasts_before, miles_to_go
from caravan.rules.food import food_days, meal_lb
from caravan.rules.forced_march import rest_owed_days
from caravan.rules.house.data import Formula, Source
from caravan.rules.listener import only_told
from caravan.rules.load import load_lb
from caravan.rules.places import present_leg, stands_in_town
from caravan.rules.state import State
from caravan.rules.stocks import CARGO, FOOD, WATER, Stock
from caravan.rules.weather import place_in_cycle, season_on
from caravan.rules.words import DUSK, Goal
from caravan.rules.world import World

HUGE = 1e15  # no reading or result goes beyond this


@frozen
class Reading:
    source: Source
    meaning: str
    needs: str = ""  # the field of `World` without which the scenario lacks it
    kind: type = float  # or bool, or str for one that is a word
    index: int = 0


READINGS = {
    "day": Reading(Source.DAY, "from 1", kind=int),
    "date": Reading(Source.DATE, 'as in date >= "Oct 15"', "dated", int),
    "season": Reading(Source.SEASON, "of the calendar", "seasonal", str),
    "weather": Reading(Source.WEATHER, "today's", "seasonal", str),
    "leg": Reading(Source.LEG, "from 1; in a halt at a leg's end, that leg", kind=int),
    "to": Reading(Source.LEG, "where that leg ends", kind=str),
    "terrain": Reading(Source.TERRAIN, "a mix, or land `like` it, counts too", kind=str),
    "region": Reading(Source.TERRAIN, "of the hex, or else of the leg", kind=str),
    "in_town": Reading(Source.IN_TOWN, "on reaching a town, and while halted there", kind=bool),
    "marching": Reading(Source.MARCHING, "no halt, rest or delay takes all today", kind=bool),
    "members": Reading(Source.MEMBERS, "", kind=int),
    "guards": Reading(Source.GUARDS, "", kind=int),
    "injured": Reading(Source.INJURED, "", kind=int),
    "morale": Reading(Source.MORALE, "", kind=int),
    "animals": Reading(Source.ANIMALS, "of all kinds, with the mounts", kind=int),
    "vehicles": Reading(Source.VEHICLES, "of all kinds", kind=int),
    **{
        stock.key: Reading(Source.STOCK, "", "" if stock == CARGO else "supplied", index=stock)
        for stock in Stock
    },
    "food_days": Reading(Source.FOOD_DAYS, "at the file's ration", "supplied"),
    "meals": Reading(Source.MEALS, "days of food at the ration now ordered", "supplied"),
    "water_days": Reading(Source.WATER_DAYS, "for the members, on this land", "supplied"),
    "money": Reading(Source.MONEY, "in the purse", "has_purse"),
    "load_percent": Reading(Source.LOAD_PERCENT, "of capacity", "supplied"),
    "miles_to_go": Reading(Source.MILES_TO_GO, "to the journey's end"),
    "days_to_go": Reading(Source.DAYS_TO_GO, "breakfasts to serve before the end", kind=int),
    "days_to_supply": Reading(Source.DAYS_TO_SUPPLY, "before food can next be bought", kind=int),
    "days_left": Reading(Source.DAYS_LEFT, "breakfasts up to the deadline", "deadline_days", int),
    "rest_owed_days": Reading(Source.REST_OWED_DAYS, "for forced marches"),
    "hungry_days": Reading(Source.HUNGRY_DAYS, "of sparse or no food so far", kind=int),
}


def terrain_now(world: World, state: State) -> int:
    """At a dawn between two legs, that of the one ahead."""
    return state.ground.terrain if world.on_map else world.legs[present_leg(world, state)].terrain


def is_in_town(world: World, state: State) -> bool:
    return (state.position.staying or state.position.held) and stands_in_town(world, state)


def is_marching(state: State) -> bool:
    owed = state.debts.rest_owed_minutes + state.debts.delay_minutes
    return state.position.halt_days == 0 and not state.position.held and owed < DUSK


def days_of(stock: float, daily: float) -> float:
    return min(stock / daily, HUGE) if daily > 0 else HUGE


def read_slowly(world: World, state: State, source: Source, index: int) -> float:
    """Those that take some working out, or are seldom asked for."""
    if source == Source.DAYS_TO_SUPPLY or source == Source.DAYS_TO_GO:
        goal = Goal.SUPPLY if source == Source.DAYS_TO_SUPPLY else Goal.END
        return float(breakfasts_before(world, state, goal))
    if source == Source.WEATHER:
        return float(state.overhead.weather)
    if source == Source.SEASON:
        return float(season_on(world, state.day))
    if source == Source.DATE:
        return float(world.sky.first_date + state.day - 1)
    if source == Source.PLACE_IN_CYCLE:
        return float(place_in_cycle(world, state.day))
    if source == Source.WATER_DAYS:
        daily = state.group.members * world.terrains[terrain_now(world, state)].thirst
        return days_of(state.stocks.held[WATER], daily)
    if source == Source.LOAD_PERCENT:
        return 100 * load_lb(world, state) / state.train.capacity_lb
    if source == Source.MILES_TO_GO:
        return miles_to_go(world, state)
    if source == Source.DAYS_LEFT:
        return float(world.deadline_days - state.day + int(not state.today.breakfasted))
    if source == Source.REST_OWED_DAYS:
        return rest_owed_days(world, state)
    if source == Source.HERD:
        return float(state.group.herds[index])
    return float(state.group.fleet[index])


def read(world: World, state: State, source: Source, index: int) -> float:
    if source == Source.NUMBER:
        return 1.0
    if source == Source.IN_TOWN:
        return 1.0 if is_in_town(world, state) else 0.0
    if source == Source.MEALS:
        return days_of(state.stocks.held[FOOD], meal_lb(world, state, state.conduct.ration))
    if source == Source.RESULT:
        return state.today.results[index]
    if source == Source.DAY:
        return float(state.day)
    if source == Source.MARCHING:
        return 1.0 if is_marching(state) else 0.0
    if source == Source.MEMBERS:
        return float(state.group.members)
    if source == Source.GUARDS:
        return float(state.group.guards)
    if source == Source.INJURED:
        return float(state.group.injured)
    if source == Source.MORALE:
        return float(state.group.morale)
    if source == Source.ANIMALS:
        return float(state.train.animals)
    if source == Source.VEHICLES:
        return float(state.train.vehicles)
    if source == Source.STOCK:
        return state.stocks.held[index]
    if source == Source.FOOD_DAYS:
        return food_days(world, state)
    if source == Source.MONEY:
        return state.stocks.money
    if source == Source.HUNGRY_DAYS:
        return float(state.tally.hungry_days)
    if source == Source.LEG:
        return float(present_leg(world, state) + 1)
    if source == Source.TERRAIN:
        return float(terrain_now(world, state))
    return read_slowly(world, state, source, index)


def word_for(world: World, name: str, number: int) -> str:
    if name == "to":
        return world.legs[number - 1].to
    if name == "date":
        return world.sky.calendar.name(number)
    if name == "season":
        return world.sky.calendar.seasons[number]
    if name == "weather":
        return world.sky.weathers[number].name
    return world.terrains[number].region if name == "region" else world.terrains[number].name


def reading(world: World, state: State, name: str) -> Any:
    """As a log or a user's process has it."""
    about = READINGS[name]
    value = read(world, state, about.source, about.index)
    return (
        word_for(world, name, int(value))
        if about.kind is str or name == "date"
        else about.kind(value)
    )


@only_told
def why(world: World, state: State, formula: Formula) -> dict[str, Any]:
    return {name: reading(world, state, name) for name in formula.reads}
