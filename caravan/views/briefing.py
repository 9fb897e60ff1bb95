"""What `check` shows: each leg's pace with its arithmetic, then days, stocks, load and cost."""

from collections.abc import Iterator

from caravan.logbook.records import Record
from caravan.units import Units
from caravan.views.journey.journal import opening
from caravan.views.lines import BLANK, CAUTION, FAINT, PLACE, STRONG, Line, wrapped
from caravan.wording import counted, figure, listed, spaced


def _arithmetic(sums: Record, units: Units) -> str:
    def speed(miles: float) -> str:
        return figure(units.length(miles), 2)

    land = spaced(sums["terrain"])
    time = [f"{percent:+g}% time"] if (percent := round(sums["extra_time_percent"], 1)) else []
    result = f"{units.distance(sums['pace'])} a day"
    if sums["boat"]:
        own = f"{speed(sums['group_speed'])} by {sums['boat']}, with any current"
        return f"{land}: {', '.join([own, *time])} = {result}"
    if sums["eased"]:
        land += " (road or settled)"
    if sums["own_rate"]:
        steps = [f"{speed(sums['land_speed'])} given"]
    else:
        steps = [f"{speed(sums['base_speed'])} base"]
        if crowd := sums["base_speed"] - sums["open_speed"]:
            steps.append(f"- {speed(crowd)} crowd")
        if sums["cost"] != 1:
            steps.append(f"/ {figure(sums['cost'], 2)} land")
        if sums["land_speed"] < sums["open_speed"] / sums["cost"]:
            steps.append(f"only {speed(sums['land_speed'])} mounted")
    if sums["morale_factor"] != 1:
        steps.append(f"x {figure(sums['morale_factor'], 2)} morale")
    if straggling := sums["land_speed"] * sums["morale_factor"] - sums["group_speed"]:
        steps.append(f"- {speed(straggling)} unseasoned")
    return f"{land}: {', '.join([*steps, *time])} = {result}"


def _leg(leg: Record, units: Units, width: int) -> Iterator[Line]:
    name = f"{leg['leg']}. " + (f"To {leg['to']}: " if leg["to"] else "")
    parts = [units.distance(leg["miles"])]
    if leg["arrives_on"]:
        astray = leg["days_with_straying"]
        more = f" ({figure(astray)} with straying)" if astray and astray > leg["days"] + 0.1 else ""
        parts += [counted(leg["days"], "day") + more, f"ends on day {leg['arrives_on']}"]
    elif leg["days"]:
        parts += [counted(leg["days"], "day") + " as planned"]
    if leg["date"]:
        parts[-1] += f" ({leg['date']})"
    if leg["seasons"]:
        parts.append(f"in {listed(map(spaced, leg['seasons']))}")
    if leg["halt_days"]:
        parts.append(f"then a halt of {counted(leg['halt_days'], 'day')}")
    yield from wrapped(name + ", ".join(parts), width, PLACE, "", "   ")
    for sums in leg["arithmetic"]:
        yield from wrapped(_arithmetic(sums, units), width, "", "   ", "     ")
    if "way" in leg:
        yield from wrapped("way: " + " ".join(leg["way"]), width, FAINT, "   ", "        ")


def _totals(briefing: Record, units: Units) -> Iterator[tuple[str, str]]:
    day = briefing["days"]
    date = f" ({briefing['date']})" if briefing["date"] else ""
    words = f"arrives on day {day}{date} in fair weather" if day else "does not arrive"
    if briefing["has_weather"]:
        words += "; that is with a clear sky every day, and the dice below have the weather"
    yield "Days", words
    if (trials := briefing["trials"]) and trials["runs"] > 1:
        fed = "" if trials["fed"] is None else f", {trials['fed']:.0%} fed"
        days = (
            f"; days {trials['days_p10']} to {trials['days_p90']} hold 8 in 10"
            if trials["arrived"]
            else ""
        )
        yield "Dice", f"of {trials['runs']} journeys {trials['arrived']:.0%} arrive{fed}{days}"
    if briefing["food_lb"] is None:
        yield "Food", "not counted, nor water or load: there is no [supplies] table"
    else:
        yield (
            "Food",
            f"{units.weight(briefing['food_lb'])}: {counted(briefing['food_days'], 'day')}",
        )
        water = units.volume(briefing["water_gal"])
        if briefing["water_days"] is not None:
            water += f": {counted(briefing['water_days'], 'day')} for the members"
        if briefing["animals_water_gal"]:
            dry = counted(briefing["animals_endurance"], "dry day")
            need = units.volume(briefing["animals_water_gal"])
            water += f"; after {dry}, animals need up to {need} a day"
        yield "Water", water
        if briefing["fodder_lb"]:
            yield "Fodder", units.weight(briefing["fodder_lb"])
        load, capacity = briefing["load_lb"], briefing["capacity_lb"]
        ashore = f"{units.weight(capacity)}: {load / capacity:.0%}"
        yield (
            "Load",
            f"{units.weight(load)}, in boats"
            if briefing["afloat"]
            else f"{units.weight(load)} of {ashore}",
        )
    outfit, whole = units.money(briefing["outfit_cost"]), units.money(briefing["cost"])
    yield (
        "Cost",
        outfit
        + (f"; {whole} with wages and all that is paid on the way" if whole != outfit else ""),
    )
    if briefing["profit"] is not None:
        yield "Profit", f"{units.money(briefing['profit'])} in fair weather"


def show_briefing(briefing: Record, units: Units, width: int) -> Iterator[Line]:
    since = f", from day {briefing['day']}" if briefing["day"] > 1 else ""
    yield from wrapped(briefing["name"] + since, width, STRONG)
    yield from wrapped(opening(briefing, briefing["miles"], units), width)
    yield BLANK
    for leg in briefing["legs"]:
        yield from _leg(leg, units, width)
    yield BLANK
    for label, words in _totals(briefing, units):
        yield from wrapped(words, width, "", label.ljust(8), " " * 8)


def show_warnings(briefing: Record, width: int) -> Iterator[Line]:
    for remark in briefing["remarks"]:
        yield from wrapped(remark, width, "", "", "  ")
    for warning in briefing["warnings"]:
        yield from wrapped(f"{warning['message']} [{warning['code']}]", width, CAUTION, "! ", "  ")
