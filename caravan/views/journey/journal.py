"""A log as a story: its opening, its days and its ending. Reads nothing but the log's events."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from itertools import groupby, pairwise, takewhile
from operator import itemgetter

from attrs import Factory, define, frozen

from caravan.errors import CaravanError
from caravan.logbook.log import Log
from caravan.logbook.records import Record
from caravan.logbook.shapes import SHAPES
from caravan.rules.words import DAY
from caravan.units import Units
from caravan.views.journey.phrases import (
    GRAVE,
    HALTED,
    NOTABLE,
    ROUTINE,
    Weight,
    dice,
    phrase,
    weather_turning,
)
from caravan.wording import counted, fold, listed, quoted, spaced, suggestion


@frozen
class Selection:
    """What to tell. `only` names events, which are then told however routine they are."""

    days: tuple[range, ...] = ()
    only: Collection[str] = ()
    verbose: bool = False

    def has_day(self, day: int) -> bool:
        return not self.days or any(day in span for span in self.days)

    def reaches_end_of(self, log: Log) -> bool:
        """Telling only some days must not give away the end."""
        return self.has_day(log[-1]["day"])


@define
class Entry:
    """What one process told of one minute."""

    watch: str
    text: str
    weight: Weight
    heading: bool = False  # a leg's


@define
class Day:
    number: int
    end: Record | None = None  # its `day_ended`, unless the log was cut short
    entries: list[Entry] = Factory(list)


def units_of(log: Log) -> Units:
    return Units(log.scenario["units"] == "metric", log.scenario.get("currency") or "gp")


def company(outset: Record) -> list[str]:
    guards = f" ({counted(outset['guards'], 'guard')})" if outset["guards"] else ""
    others = (*outset["animals"].items(), *outset["vehicles"].items())
    return [counted(outset["members"], "person") + guards, *(counted(n, k) for k, n in others)]


def opening(outset: Record, miles: float, units: Units) -> str:
    due = outset.get("deadline") or (
        outset.get("deadline_days") and f"day {outset['deadline_days']}"
    )
    dates = [f"leaving on {outset['start']}"] if outset.get("start") else []
    dates += [f"due by {due}"] if due else []
    return "; ".join([", ".join(company(outset)), units.distance(miles), *dates])


def opening_of(log: Log) -> str:
    outset = log.header["outset"] | {
        key: log.scenario.get(key) for key in ("deadline", "deadline_days")
    }
    miles = outset.get("miles") or sum(leg["miles"] for leg in outset["route"])
    return opening(outset, miles, units_of(log))


def subtitle(log: Log) -> str:
    luck = f" ({luck_of(log)})" if luck_of(log) else ""
    return f"{opening_of(log)}{luck}. {rules_off(log)}".rstrip()


def route_of(log: Log) -> list[Record]:
    """As it was last changed."""
    routes = (line.get("route") for line in reversed(log.named("journey_amended")))
    route: list[Record] = next(filter(None, routes), log.header["outset"]["route"])
    return route


def rules_off(log: Log) -> str:
    """A reminder, since a rule that was switched off at one sitting stays off."""
    rules = log.scenario.get("rules")
    off = [spaced(name) for name, on in rules.items() if on is False] if type(rules) is dict else []
    return f"Rules that are off: {listed(off)}." if off else ""


def is_for_players(log: Log) -> bool:
    return "seed" not in log.header


def luck_of(log: Log) -> str:
    if is_for_players(log):
        return ""
    journey = log.header["journey"]
    plan = f"plan {log.header['plan']}, " if log.header.get("plan") else ""
    return f"{plan}seed {log.header['seed']}" + (f", journey {journey}" if journey != 1 else "")


def standing(spell: list[Day], units: Units) -> str:
    """How far some days took the group, and where they left it."""
    if not (end := spell[-1].end):
        return ""
    miles = sum(day.end["miles"] for day in spell if day.end)
    parts = [f"{units.distance(miles)}, {units.distance(end['miles_to_go'])} to go"]
    parts += [counted(end["members"], "person"), f"morale {end['morale']}"]
    if end.get("food_days") is not None:
        parts.append(f"food for {counted(end['food_days'], 'day')}")
    if end.get("hex"):
        parts.append(f"hex {end['hex']}")
    return "; ".join(parts)


def _wanted(log: Log, selection: Selection) -> set[str]:
    known = {fold(name): name for name in (*SHAPES, *(e["event"] for e in log.events))}
    for name in selection.only:
        if fold(name) not in known:
            raise CaravanError(f"--only: no event is {quoted(name)}. {suggestion(name, known)}")
    return {known[fold(name)] for name in selection.only}


def _day(number: int, told: list[tuple[Record, str, Weight]], selection: Selection) -> Day:
    day, moment = Day(number), None
    for event, text, weight in told:
        if event["event"] == "leg_started" and not selection.only:
            place = 0 if event["t"] % DAY == 0 else len(day.entries)
            day.entries.insert(place, Entry(event["watch"], text, weight, True))
            moment = None
        elif moment == (event["t"], event["process"]) and not selection.verbose:
            day.entries[-1].text += f" {text}"
            day.entries[-1].weight = max(day.entries[-1].weight, weight)
        else:
            if event["process"] == "watch":
                text = f"{event['watch'].capitalize()}: {text}"
            day.entries.append(Entry(event["watch"], text, weight))
            moment = (event["t"], event["process"])
    return day


def _with_the_map(log: Log) -> list[Record]:
    """Gives a `label` to each hex that is passed. A leg's goal is told when it is reached."""
    if not log.scenario.get("map"):
        return log.events
    labels = log.scenario["map"].get("labels") or {}
    marked = {id(event): event | {"on_map": True} for event in log.named("got_lost")}
    steps, goal = log.named("leg_started", "hex_entered", "leg_ended"), ""
    for step, after in pairwise([*steps, {}]):
        goal, words = step.get("to", goal), labels.get(step.get("hex"), [])
        is_named = fold(goal) in map(fold, [*words, step.get("hex") or ""])
        is_goal = after["event"] == "leg_ended" if after else is_named
        if step["event"] == "hex_entered" and words and not is_goal:
            marked[id(step)] = step | {"label": words[0]}
    return [marked.get(id(event), event) for event in log.events]


def days(log: Log, selection: Selection) -> Iterator[Day]:
    units, ration, weather = units_of(log), "marginal", "clear"
    wanted = _wanted(log, selection) if selection.only else ()
    for number, events in groupby(_with_the_map(log), itemgetter("day")):
        told, end = [], None
        for event in events:
            name = event["event"]
            if name == "day_ended":
                end = event
            new_ration = name == "meal" and event["ration"] != ration
            if new_ration:
                ration = event["ration"]
            if wanted and name not in wanted:
                continue
            text, weight = phrase(event, units)
            if new_ration:
                weight = GRAVE if ration in ("sparse", "none") else NOTABLE
            if not text:
                continue
            if selection.verbose:
                told.append((event, f"{text} {dice(event)}".rstrip(), weight))
            elif weight > ROUTINE or wanted:
                told.append((event, text, weight))
        today = end.get("weather") or "clear" if end else weather
        turned, weather = weather_turning(today) if today != weather else "", today
        if selection.has_day(number) and (told or not wanted):
            day = _day(number, told, selection)
            day.end = end
            if turned and not wanted:
                headings = sum(1 for _ in takewhile(lambda entry: entry.heading, day.entries))
                day.entries.insert(headings, Entry("morning", turned, NOTABLE))
            yield day


def _told(day: Day) -> list[str]:
    return [entry.text for entry in day.entries if not entry.heading]


def _repeats(day: Day, last: Day) -> bool:
    if not (day.end and last.end and day.number == last.number + 1):
        return False
    stands = day.end["miles"] == last.end["miles"] == 0
    return [entry.text for entry in day.entries] == _told(last) and (stands or is_quiet(day))


def spells(told: Iterable[Day]) -> list[list[Day]]:
    """Quiet days running go together, and so do like days on which the group does not move."""
    found: list[list[Day]] = []
    for day in told:
        last = found[-1][-1] if found else None
        if last and _repeats(day, last):
            found[-1].append(day)
        else:
            found.append([day])
    for first in (spell[0] for spell in found if spell[1:] and _told(spell[0]) != [HALTED]):
        for entry in (each for each in first.entries if not each.heading):
            entry.text = f"Each day: {entry.text}"
    return found


def is_quiet(day: Day) -> bool:
    return not _told(day)


def numbers(spell: list[Day]) -> str:
    """Such as `4` or `4-7`."""
    return "-".join(map(str, dict.fromkeys([spell[0].number, spell[-1].number])))


def dates(spell: list[Day]) -> str:
    """Such as `May 4` or `May 4 to May 7`; empty without a calendar."""
    ends = (day.end.get("date") for day in (spell[0], spell[-1]) if day.end)
    return " to ".join(dict.fromkeys(filter(None, ends)))


def _since(log: Log, name: str, key: str, bad: Collection[str]) -> int | None:
    """The first day of the last spell of bad meals, or of bad water."""
    spells = groupby(log.named(name), lambda event: event[key] in bad)
    return max((next(events)["day"] for is_bad, events in spells if is_bad), default=None)


def _why(log: Log, summary: Record) -> str:
    cause = summary.get("cause") or ""
    if cause == "hunger" and (day := _since(log, "meal", "ration", ("sparse", "none"))):
        meals = (meal for meal in log.named("meal") if meal["day"] >= day)
        if short := next((m["day"] for m in meals if m["ration"] != m.get("ordered")), None):
            return (
                f"the food ran out on day {short}"
                if "ordered" in log.named("meal")[-1]
                else f"hunger, from day {day}"
            )
        return f"hunger, on the short rations ordered from day {day}"
    if cause == "hunger":
        return "there was too little food for the ample meals that mend morale"
    if cause == "thirst" and (day := _since(log, "water", "drink", ("limited", "none"))):
        return f"the water ran out on day {day}"
    if cause == "orders":
        halts = Counter(e["order"] for e in log.named("halted") if e.get("order"))
        name, days = max(halts.items(), key=itemgetter(1), default=("", 0))
        return f"the order {name} halted it for {counted(days, 'day')}" if name else "it was halted"
    reasons = {
        "fights": f"{counted(summary['fights'], 'fight')} cost too much",
        "injuries": "injuries wore morale down",
        "events": "events were too much for it",
        "astray": f"{counted(summary['days_astray'], 'day')} were spent astray",
        "rest": f"{counted(summary['rest_days'], 'day')} went on rest from forced marches",
        "delays": "delays took too long",
        "distance": "the way is too long for max_days",
    }
    return reasons.get(cause, spaced(cause))


def ending(log: Log) -> tuple[str, str]:
    """How it ended and why, and then what was left."""
    summary, units = log.summary, units_of(log)
    if not summary:
        if is_for_players(log):  # which stops at the last day asked for
            return f"Told to day {log[-1]['day']}.", ""
        return f"CUT SHORT on day {log[-1]['day']}: the log ends here.", ""
    verdict = f"{summary['outcome'].upper()} {'after' if summary['outcome'] == 'paused' else 'on'}"
    verdict += f" day {summary['days']}"
    if date := log.days and log.days[-1].get("date"):
        verdict += f" ({date})"
    if summary.get("cause"):
        verdict += f": {_why(log, summary)}"
    elif summary["outcome"] == "arrived" and summary.get("on_time") is not None:
        verdict += ", on time" if summary["on_time"] else ", late"

    if (
        summary["outcome"] == "arrived"
        and summary.get("fed") is not None
        and summary.get("on_time") is not False
    ):
        verdict += ", fed" if summary["fed"] else ", but ran short of food"

    left = [counted(summary["members"], "person"), f"morale {summary['morale']}"]
    if summary.get("food_left_lb") is not None:
        left.append(f"{units.weight(summary['food_left_lb'])} of food")
    losses = {"dead": summary["deaths"], "deserted": summary["deserters"]}
    lost = [f"{count:,} {what}" for what, count in losses.items() if count]
    lost += [
        counted(summary[f"{k}s_lost"], k) for k in ("animal", "vehicle") if summary[f"{k}s_lost"]
    ]
    if cargo := summary.get("cargo_lost_lb"):
        lost.append(f"{units.weight(cargo)} of cargo")
    tally = f"Travelled {units.distance(summary['miles'])}. Left: {', '.join(left)}."
    tally += f" Lost: {listed(lost)}." if lost else ""
    if summary["rest_owed_days"]:
        tally += f" Rest owed: {counted(summary['rest_owed_days'], 'day')}."
    tally += f" Cost {units.money(summary['cost'])}."
    if (profit := summary.get("profit")) is not None:
        tally += f" {'Profit' if profit >= 0 else 'Loss'} {units.money(abs(profit))}."
    return f"{verdict}.", tally
