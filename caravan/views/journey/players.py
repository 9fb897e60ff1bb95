"""A log with only what the group knows, which every view can then tell as it is.

Lines and fields are let in by name, so that a new one is a secret until it is listed here.
"""

from collections.abc import Iterator
from itertools import groupby, pairwise
from operator import itemgetter

from caravan.logbook.log import Log
from caravan.logbook.records import Record
from caravan.logbook.shapes import SHAPES, STAMP
from caravan.scenario.maps.grid import parse_path, parse_place, place_name
from caravan.scenario.maps.logged import logged_grid, logged_map
from caravan.views.journey.journal import Selection

_SEEN = """
    leg_started leg_ended hex_entered way_blocked halted wrong_turning mishap forced_march rest_due
    rested encounter flight fight morale_changed mutiny members_lost members_injured recovered
    scheduled_event order_started order_ended meal water foraged restocked bought butchered
    animals_fed animals_lost vehicles_lost load_dropped boats_hired day_ended
"""
_SEEN_KEYS = ("name", "units", "currency", "deadline", "deadline_days")
_UNSEEN_FIELDS = ("roll", "chance", "strength", "foe_strength", "why")
_UNSEEN_MISHAPS = ("off_course", "attract_attention")
_UNSEEN_FIGURES = ("seed", "journey", "fired", "hex", "miles_to_go")


def _seen(event: Record) -> Record | None:
    name = event["event"]
    if name not in _SEEN.split() or (name == "mishap" and event["kind"] in _UNSEEN_MISHAPS):
        return None
    keys = (key for key in (*STAMP, *SHAPES[name]) if key in event and key not in _UNSEEN_FIELDS)
    return {key: "" if key == "notes" else event[key] for key in keys}


def _stamped(name: str, at: Record, **fields: object) -> Record:
    return {key: at[key] for key in STAMP} | {"event": name, "process": "group", **fields}


def _as_believed(line: Record, to_go: float) -> Record:
    if line["event"] != "day_ended":
        return line | {"hex": None} if "hex" in line else line
    return line | {"hex": None, "miles_to_go": max(to_go - line["miles"], 0.0)}


def _days(log: Log) -> Iterator[Record]:
    """A group learns that it was lost on the first day that it is not, or where it gets to."""
    days = [list(lines) for _, lines in groupby(log.events[1:], itemgetter("day"))]
    names = [{line["event"] for line in day} for day in days]
    knows = [
        "leg_ended" in each or ("day_ended" in each and "got_lost" not in each) for each in names
    ]
    last_known = max((index for index, knew in enumerate(knows) if knew), default=-1)
    astray, to_go = 0, sum(leg["miles"] for leg in log.header["outset"]["route"])
    for index, day in enumerate(days):
        if astray and knows[index]:
            yield _stamped("found_the_way", day[0], days=astray)
        astray = 0 if knows[index] else astray + 1
        for event in day:
            if event["event"] == "got_lost" and index <= last_known:
                yield _stamped("got_lost", event, faces=event["faces"], unawares=True)
            line = _seen(event)
            if not line or (line["event"] == "hex_entered" and index > last_known):
                continue
            line = _as_believed(line, to_go) if astray else line
            to_go = line.get("miles_to_go", to_go)
            yield line


def _seen_map(whole: Record, lines: list[Record]) -> Record:
    """The hexes that were entered, with their labels, and the land round them."""
    grid = logged_grid(whole)
    entered = {whole["start"], *(line["hex"] for line in lines if line.get("hex"))}
    places = [place for name in entered if (place := parse_place(name))]
    seen = entered | {place_name(other) for place in places for other in grid.around(place)}
    paths = {}
    for kind in ("roads", "rivers"):
        traced = (map(place_name, grid.trace(parse_path(path))) for path in whole[kind])
        steps = (step for path in traced for step in pairwise(path))
        paths[kind] = ["-".join(step) for step in steps if not entered.isdisjoint(step)]
    return {key: whole.get(key) for key in ("start", "low_columns", "pointy_tops", "axial")} | {
        "hexes": {name: land for name, land in whole["hexes"].items() if name in seen},
        "labels": {name: words[:1] for name, words in whole["labels"].items() if name in entered},
        **paths,
    }


def for_players(log: Log, selection: Selection) -> Log:
    """As the group knew it on the last of the selected days."""
    last = max((e["day"] for e in log.events if selection.has_day(e["day"])), default=1)
    known = Log([event for event in log.events if event["day"] <= last])
    header, lines = log.header, list(_days(known))
    scenario = {key: header["scenario"].get(key) for key in _SEEN_KEYS}
    if header["scenario"].get("map"):
        scenario["map"] = _seen_map(logged_map(header["scenario"]["map"]), lines)
    begun = (line for line in lines if line["event"] == "leg_started")
    route = [{key: leg[key] for key in ("to", "terrain", "miles")} for leg in begun]
    miles = sum(leg["miles"] for leg in header["outset"]["route"])
    outset = header["outset"] | {"route": route, "miles": miles}
    events = [_stamped("journey_started", header, scenario=scenario, outset=outset), *lines]
    if known.summary:
        summary = {k: v for k, v in known.summary.items() if k not in _UNSEEN_FIGURES}
        events.append(_stamped("journey_ended", known[-1], summary=summary))
    return Log(events)
