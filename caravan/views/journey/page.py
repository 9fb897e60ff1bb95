"""A journey as one offline page: its track, its watches, its charts and its journal."""

from collections.abc import Callable, Iterator
from itertools import groupby
from operator import itemgetter

from caravan.logbook.log import Log
from caravan.logbook.records import Record
from caravan.rules.words import Watch
from caravan.units import Units
from caravan.views.journey import journal
from caravan.views.journey.phrases import GRAVE, ROUTINE, phrase, place
from caravan.views.journey.track import draw_track
from caravan.views.pages import render
from caravan.wording import figure, printable, spaced

# The lines that the timeline marks, each with its row.
_MARKED = {
    "fight": "fights",
    "got_lost": "astray",
    "wrong_turning": "astray",
    "scheduled_event": "events",
}
_MARKED |= dict.fromkeys(("order_started", "order_ended", "bought", "butchered"), "orders")
_NOT_TOLD = [("Not told.", False)] * len(Watch)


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
    if not any(day["rest_owed_days"] for day in days):
        del measures["Rest owed (days)"]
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


def _marks(log: Log, selection: journal.Selection) -> dict[str, dict[int, str]]:
    """For each row of the timeline that has any: its days, with what happened."""
    units = journal.units_of(log)
    marks: dict[str, dict[int, str]] = {row: {} for row in (*_MARKED.values(), "weather")}
    last = len(log.days)
    for event in log.named(*_MARKED, "day_ended"):
        if not selection.has_day(event["day"]) or event["day"] > last:
            continue
        if event["event"] == "day_ended":
            if (weather := event.get("weather") or "clear") != "clear":
                marks["weather"][event["day"]] = spaced(weather)
        elif words := phrase(event, units)[0]:
            row = marks[_MARKED[event["event"]]]
            row[event["day"]] = f"{row.get(event['day'], '')} {words}".lstrip()
    return {row: days for row, days in marks.items() if days}


def _slides(log: Log, selection: journal.Selection) -> Iterator[Record]:
    """What the page shows beside the map, for each day."""
    checks = groupby(log.named("encounter_check"), itemgetter("day"))
    checked = {day: {event["watch"] for event in events} for day, events in checks}
    everything = {watch.word for watch in Watch} if journal.is_for_players(log) else set()
    for day in journal.days(log, journal.Selection()):
        if day.end:
            title = [f"Day {day.number}", day.end.get("date"), spaced(day.end.get("weather") or "")]
            watches = _watches(day, checked.get(day.number, everything))
            yield {
                "title": printable(", ".join(filter(None, title))),
                "standing": printable(journal.standing([day], journal.units_of(log))),
                "watches": watches if selection.has_day(day.number) else _NOT_TOLD,
            }


def _spell(spell: list[journal.Day], units: Units) -> Record:
    quiet = [journal.Entry("", "Quiet.", ROUTINE)] if journal.is_quiet(spell[0]) else []
    return {
        "first": spell[0].number,
        "last": spell[-1].number,
        "heading": f"{'Days' if spell[1:] else 'Day'} {journal.numbers(spell)}",
        "dates": journal.dates(spell[:1]),
        "entries": spell[0].entries + quiet,
        "standing": journal.standing(spell, units),
    }


def journey_page(log: Log, selection: journal.Selection) -> str:
    """The page holds nothing of the days after the last that is told."""
    verdict = journal.ending(log)
    if not selection.reaches_end_of(log):
        last = max(event["day"] for event in log.events if selection.has_day(event["day"]))
        log, verdict = (
            Log([e for e in log.events if e["day"] <= last]),
            (f"Told to day {last}.", ""),
        )
    units, track, charts = journal.units_of(log), draw_track(log), list(_charts(log))
    slides, legs = list(_slides(log, selection)), enumerate(journal.route_of(log), 1)
    return render(
        "journey.html",
        name=log.scenario["name"],
        opening=journal.subtitle(log),
        ending=verdict,
        track=track,
        legs=[f"{place(leg | {'leg': n})}, {units.distance(leg['miles'])}" for n, leg in legs],
        watches=[watch.word.capitalize() for watch in Watch],
        marks=_marks(log, selection),
        charts=charts,
        days=len(slides),
        journal=[_spell(spell, units) for spell in journal.spells(journal.days(log, selection))],
        grave=GRAVE,
        data={
            "track": track["track"],
            "camps": track["camps"],
            "charts": [chart["values"] for chart in charts],
            "days": slides,
        },
    )
