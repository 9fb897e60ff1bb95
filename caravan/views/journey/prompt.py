"""What `caravan play` shows between the days: its help, its questions, and how things stand."""

from caravan.logbook.answers import FIGHT, Question
from caravan.logbook.log import Log
from caravan.logbook.records import Record
from caravan.rules.distance import miles_to_leg_end
from caravan.rules.fights import group_strength
from caravan.rules.food import food_days
from caravan.rules.forced_march import rest_owed_days
from caravan.rules.house.readings import reading
from caravan.rules.lost import lost_in_10
from caravan.rules.stocks import Stock
from caravan.rules.travel_check import check_target, days_checked
from caravan.rules.weather import date_of, keep_up_with_the_sky, weather_name
from caravan.rules.words import WATCH_MINUTES, Watch
from caravan.scenario.build.departure import Departure, mustered
from caravan.scenario.build.outfit import roll_call
from caravan.views.journey import journal, screen
from caravan.views.journey.journal import Selection, company
from caravan.views.journey.phrases import phrase
from caravan.views.lines import BAD, FAINT, Line, wrapped
from caravan.wording import counted, figure, listed, spaced

_LEGS_SHOWN = 5
_LOOK_BACK = 200  # lines, for what is still so: the meals, and where the leg leads

HINT = "Enter marches a day. Or: go N, camp N, set, add, note, look, odds, undo, help."
HELP = """\
Enter          march for a day
go N           march for N days
camp N         stay here for N days
set KEY=VALUE  change the group or the plan: group.guards+=2 legs.3.to=Ashby
add WHAT=N     what befalls the group: members=-2 food_lb=300 animals.ox=1
note TEXT      write a note in the log, which the players are not shown
look           the group, its stocks and the way ahead
odds           the chances from here
undo           take back the last command
quit           stop; the log is always saved"""


def _die_question(question: Question, now: Departure) -> str:
    world, state = now.world, now.state
    if question.topic == "travel_check":
        target = check_target(world, state, days_checked(world, state))
        return f"The travel check passes on {target - world.skill} or more."
    if question.topic == "getting_lost":
        return f"The group gets lost on {lost_in_10(world, state)} or less."
    if question.topic == "reaction":
        foe = world.terrains[state.ground.terrain].foes[state.today.foe]
        return f"The group meets: {foe.name}. The higher the roll, the friendlier."
    return "There is an encounter on a 1."


def question_lines(question: Question, now: Departure, latest: Record, width: int) -> list[Line]:
    """`latest` is the log's latest line: for a fight, its encounter."""
    state = now.state
    when = f"Day {state.day}, {Watch(state.minute // WATCH_MINUTES).word}"
    if question.topic != FIGHT:
        return wrapped(f"{when}. {_die_question(question, now)}", width)
    foe = now.world.terrains[state.ground.terrain].foes[state.today.foe]
    odds = (
        f"Strength {figure(group_strength(now.world, state))} against "
        f"{figure(latest['number'] * foe.might)}. "
        "Type won, lost or fled, with any killed=N hurt=N. Enter leaves it to the rules."
    )
    told = f"{when}. {phrase(latest, now.settings.units)[0]}"
    return [*wrapped(told, width, BAD), *wrapped(odds, width, FAINT)]


def question_prompt(question: Question) -> str:
    return "fight> " if question.topic == FIGHT else f"d{question.sides} (Enter rolls it)> "


def look(now: Departure, width: int) -> list[Line]:
    world, units = now.world, now.settings.units
    state = mustered(world, now.state)
    group, position = state.group, state.position
    hurt = f"; {group.injured:,} hurt" if group.injured else ""
    rows = {"Group": f"{', '.join(company(roll_call(world, state)))}{hurt}; morale {group.morale}"}
    stocks = [
        units.stock(stock, held)
        for stock, held in zip(Stock, state.stocks.held, strict=True)
        if held
    ]
    stocks += [units.money(state.stocks.money)] if world.has_purse else []
    lasts = f"; food for {counted(food_days(world, state), 'day')}" if world.supplied else ""
    if stocks or lasts:
        rows["Stocks"] = (listed(stocks) or "none") + lasts
    where = f"hex {world.map.names[position.hex]}, " if world.on_map else ""
    land = spaced(world.terrains[state.ground.terrain].name)
    when = "day" if state.today.breakfasted else "dawn of day"
    rows["Where"] = f"{when} {state.day}, {where}{land}"
    if world.seasonal:
        keep_up_with_the_sky(world, state)
        sky = [
            date_of(world, state.day),
            reading(world, state, "season"),
            weather_name(world, state),
        ]
        rows["Today"] = spaced("; ".join(filter(None, sky)))
    if position.halt_days:
        rows["Where"] += f"; halted for {counted(position.halt_days, 'day')}"
    if owed := rest_owed_days(world, state):
        rows["Where"] += f"; {counted(owed, 'day')} of rest owed"
    for number, leg in list(enumerate(world.legs, 1))[position.legs_done :][:_LEGS_SHOWN]:
        begun = position.on_leg and number == position.leg + 1
        left = f"{units.distance(miles_to_leg_end(world, state))} left of " if begun else ""
        rows[f"Leg {number}"] = (
            f"{f'to {leg.to}, ' if leg.to else ''}{left}{units.distance(leg.miles)}"
        )
    return [
        line
        for name, words in rows.items()
        for line in wrapped(words, width, "", f"{name:8}", " " * 8)
    ]


def greeting(log: Log, width: int) -> list[Line]:
    lines = screen.title(log, width)
    if log.summary and log.summary["outcome"] != "paused":
        lines += screen.ending(log, width)
    if answers := log[-1].get("answers"):
        kept = f"This day was begun before, and its {counted(len(answers), 'answer')} will be used."
        lines += wrapped(kept, width)
    return [*lines, *wrapped(HINT, width, FAINT)]


def news(events: list[Record], told: int, fresh: list[Record], width: int) -> list[Line]:
    """The fresh events. Only a few earlier ones are read, so day 300 is told as fast as day 3."""
    before = events[max(told - _LOOK_BACK, 1) : told]
    first_day = next(
        (each for each in events[: min(told, _LOOK_BACK)] if each["event"] == "day_ended"), None
    )
    needed = ("leg_started", "meal", "day_ended")
    past = [each for each in (first_day, *before) if each and each["event"] in needed]
    log, days = Log([events[0], *past, *fresh]), range(fresh[0]["day"], fresh[-1]["day"] + 1)
    if any(each["event"] == "day_ended" for each in fresh):
        return list(screen.rows_of_days(log, Selection((days,)), width))
    entries = (
        entry
        for day in journal.days(Log([events[0], *fresh]), Selection())
        for entry in day.entries
    )
    return [line for entry in entries for line in wrapped(entry.text, width)]
