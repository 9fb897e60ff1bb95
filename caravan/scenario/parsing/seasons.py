"""The calendar, the kinds of weather, and climates."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from attrs import evolve

from caravan import limits
from caravan.rules.amounts import Amount
from caravan.rules.calendar import Calendar, Month
from caravan.scenario import schema
from caravan.scenario.parsing.catalogue import bundled
from caravan.scenario.parsing.dates import Dates
from caravan.scenario.parsing.keys import spellings
from caravan.scenario.parsing.reader import Key, Reader
from caravan.scenario.parsing.values import BadValue
from caravan.wording import fold, listed, quoted, suggestion


def season_named(word: str, seasons: Collection[str]) -> str:
    name = fold(word)
    return "autumn" if name == "fall" and name not in seasons else name


def require_season(word: str, seasons: Collection[str]) -> str:
    if (name := season_named(word, seasons)) not in seasons:
        raise BadValue(f"the calendar has no season {quoted(word)}. {suggestion(word, seasons)}")
    return name


def read_calendar(reader: Reader, raw: object) -> Calendar:
    months: list[Month] = []
    for key, row in reader.rows(raw, "calendar", limits.MONTHS):
        if month := reader.table(schema.CalendarRow, row, key):
            if not month.name or fold(month.name) in (fold(each.name) for each in months):
                reader.complain((*key, "name"), "must be unlike every other month's. Change it.")
            months.append(Month(month.name, month.days, season_named(month.season, ())))
    season = next((month.season for month in reversed(months) if month.season), "")
    if months and not season:
        reader.complain(
            ("calendar",), 'has no seasons. Give some rows one, as in season = "spring".'
        )
    for index, each in enumerate(months):
        season = each.season or season
        months[index] = each._replace(season=season)
    return Calendar(tuple(months)) if months else Calendar()


def read_dates(reader: Reader, calendar: Calendar, start: Any, since: Any, deadline: Any) -> Dates:
    if since and start:
        since = reader.attempt(("dates_from",), Dates.of, calendar, since, None) and since
    dates = reader.attempt(("start",), Dates.of, calendar, start, since)
    if deadline and not start:
        reader.complain(
            ("deadline",), "is a date, and there is no start. Give one, or deadline_days."
        )
    elif deadline and dates:
        return evolve(dates, deadline=reader.attempt(("deadline",), dates.read, deadline))
    return dates or Dates.of(calendar, None, None)


def _weights(reader: Reader, raw: object, key: Key, kinds: Collection[str]) -> dict[str, float]:
    weights: dict[str, float] = reader.value(dict[str, Amount], raw, key)
    for kind in weights.keys() - set(kinds):
        remedy = f"{suggestion(kind, kinds)} A new kind needs a [weather.NAME] table."
        reader.complain((*key, kind), f"unknown weather. {remedy}")
    if isinstance(raw, Mapping) and not any(weights.values()):
        reader.complain(key, "has no weather. Give some a weight, as in { clear = 1 }.")
    return weights


def read_climates(
    reader: Reader, raw: object, kinds: Collection[str], calendar: Calendar
) -> dict[str, schema.Weights]:
    """A season that a scenario gives replaces the bundled one whole."""
    written = dict(reader.entries(raw, ("climate",)))
    seasons = {*calendar.seasons, *Calendar().seasons}
    climates, settings = {}, spellings(schema.Climate)
    if len(written) > limits.KINDS:
        reader.complain(("climate",), f"is over the limit of {limits.KINDS} kinds.")
    for name in bundled()["climate"] | written:
        key = ("climate", name)
        own = reader.entries(written.get(name, {}), key)
        keys = bundled()["climate"].get(name, {}) | {season_named(k, seasons): v for k, v in own}
        for unknown in keys.keys() - settings.keys() - seasons:
            reader.unknown((*key, unknown), [*settings, *calendar.seasons])
        climate = reader.table(schema.Climate, {k: keys[k] for k in settings if k in keys}, key)
        assert climate
        wet = (reader.attempt((*key, "wet"), require_season, each, seasons) for each in climate.wet)
        weights = {
            k: _weights(reader, v, (*key, k), kinds) for k, v in keys.items() if k in seasons
        }
        climates[name] = schema.Weights(evolve(climate, wet=tuple(filter(None, wet))), weights)
    return climates


def refuse_missing_seasons(reader: Reader, settings: schema.Settings, used: Iterable[str]) -> None:
    for name in used:
        given = settings.climates[name].seasons
        if missing := [each for each in settings.dates.calendar.seasons if each not in given]:
            remedy = (
                f'Add {missing[0]} = {{ clear = 1 }} to [climate.{name}], or set climate = "none".'
            )
            reader.complain(("climate", name), f"has no weather for {listed(missing)}. {remedy}")
