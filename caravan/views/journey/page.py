"""A journey as one offline page: its track, its watches, its charts and its journal."""

from collections.abc import Callable, Iterator
from itertools import groupby
from operator import itemgetter

from caravan.logbook.log import Log
from caravan.logbook.records import Record
from caravan.rules.words import Watch
from caravan.views.journey import journal
from caravan.views.journey.phrases import GRAVE, place
from caravan.views.journey.track import draw_track
from caravan.views.pages import render
from caravan.wording import figure, printable


def _charts(log: Log) -> Iterator[Record]:
    units, days = journal.units_of(log), log.days
    measures: dict[str, Callable[[Record], float]] = {
        f"{units.length_name.capitalize()} a day": lambda day: units.length(day["miles"]),
        "Morale": itemgetter("morale"),
        "Members": itemgetter("members"),
        "Food (days)": lambda day: day.get("food_days") or 0,
        "Rest owed (days)": itemgetter("rest_owed_days"),
    }
    if all(day.get("food_days") is None for day in days):
        del measures["Food (days)"]
    for name, measure in measures.items():
        values = [measure(day) for day in days]
        top = 12 if name == "Morale" else max([*values, 1])
        steps = "".join(f"V{100 - 100 * v / top:.1f}H{n}" for n, v in enumerate(values, 1))
        shown = [figure(value) for value in values]
        yield {"name": name, "top": figure(top), "steps": steps, "values": shown}


def _watches(day: journal.Day, checked: set[str]) -> list[tuple[str, bool]]:
    """What each of the six saw, and whether that was grave."""
    watches = []
    for watch in (watch.word for watch in Watch):
        entries = [entry for entry in day.entries if entry.watch == watch]
        told = " ".join(entry.text.removeprefix(f"{watch.capitalize()}: ") for entry in entries)
        quiet = "Quiet." if watch in checked else "No check."
        watches.append((printable(told) or quiet, any(e.weight == GRAVE for e in entries)))
    return watches


def journey_page(log: Log, selection: journal.Selection) -> str:
    """The slider stops at the last day told, so that a page for players gives nothing away."""
    if selection.days and not selection.reaches_end_of(log):
        last = max(event["day"] for event in log.events if selection.has_day(event["day"]))
        log, verdict = (
            Log([e for e in log.events if e["day"] <= last]),
            (f"Told to day {last}.", ""),
        )
    else:
        verdict = journal.ending(log)
    units, days = (
        journal.units_of(log),
        [day for day in journal.days(log, journal.Selection()) if day.end],
    )
    checks = groupby(log.named("encounter_check"), itemgetter("day"))
    checked = {day: {event["watch"] for event in events} for day, events in checks}
    track, charts = draw_track(log), list(_charts(log))
    route = journal.route_of(log)
    return render(
        "journey.html",
        name=log.scenario["name"],
        opening=journal.subtitle(log),
        ending=verdict,
        track=track,
        legs=[
            f"{place(leg | {'leg': n})}, {units.distance(leg['miles'])}"
            for n, leg in enumerate(route, 1)
        ],
        watches=[watch.word.capitalize() for watch in Watch],
        charts=charts,
        days=len(days),
        journal=[(day, journal.standing([day], units)) for day in journal.days(log, selection)],
        grave=GRAVE,
        data={
            "track": track["track"],
            "camps": track["camps"],
            "charts": [chart["values"] for chart in charts],
            "days": [
                {
                    "number": day.number,
                    "standing": printable(journal.standing([day], units)),
                    "watches": _watches(day, checked.get(day.number, set()))
                    if selection.has_day(day.number)
                    else [("Not told.", False)] * len(Watch),
                }
                for day in days
            ],
        },
    )
