"""Dates as people write them, in the scenario's calendar."""

import re
from contextlib import suppress

from attrs import frozen

from caravan.rules.calendar import OUR_MONTHS, Calendar
from caravan.scenario.parsing.values import BadValue
from caravan.wording import fold, quoted, suggestion

_ISO = re.compile(r"(\d{4})-(\d\d)-(\d\d)", re.ASCII)
_DAY, _YEAR = r"(?P<day>\d{1,4})(?:st|nd|rd|th)?", r"(?:,? +(?P<year>\d{1,6}))?"
_FORMS = [
    re.compile(form, re.IGNORECASE | re.ASCII)
    for form in (
        rf"(?P<month>\D.*?)\.?[ -]+{_DAY}{_YEAR}",
        rf"{_DAY}[ .-]+(?:of )?(?P<month>\D.*?)\.?{_YEAR}",
        r"(?P<month>\D.*?)(?P<day>)(?:, +(?P<year>\d{1,6}))?",  # a festival
    )
]
_NO_YEAR = 1
_LEAP_YEARS_APART = 8  # at the most


@frozen
class Written:
    month: int
    day: int
    year: int | None


def _month(calendar: Calendar, word: str) -> int | None:
    names, name = [fold(month.name) for month in calendar.months], fold(word)
    begun = [n for n, each in enumerate(names) if each.startswith(name) and len(name) >= 3]
    return names.index(name) if name in names else begun[0] if len(begun) == 1 else None


def parse_date(calendar: Calendar, text: str) -> Written:
    text = " ".join(text.split())
    if (iso := _ISO.fullmatch(text)) and calendar.months == OUR_MONTHS and 1 <= int(iso[2]) <= 12:
        return Written(int(iso[2]) - 1, int(iso[3]), int(iso[1]))
    found = [parts for form in _FORMS if (parts := form.fullmatch(text[:200]))]
    for parts in found:
        month = _month(calendar, parts["month"])
        if month is not None and (parts["day"] or calendar.months[month].days == 1):
            return Written(
                month, int(parts["day"] or 1), int(parts["year"]) if parts["year"] else None
            )
    names = [month.name for month in calendar.months]
    if found and found[0]["day"]:
        raise BadValue(
            f"no month is called {quoted(found[0]['month'])}. "
            f"{suggestion(found[0]['month'], names)}"
        )
    example = max(calendar.months, key=lambda month: month.days).name
    raise BadValue(f'{quoted(text)} is not a date. Name the month, as in "{example} 3".')


def _number(calendar: Calendar, date: Written, year: int) -> int:
    try:
        return calendar.number(year, date.month, date.day)
    except ValueError:
        month = calendar.months[date.month]
        raise BadValue(
            f"there is no {month.name} {date.day} in that year. Choose another day."
        ) from None


def _first_from(calendar: Calendar, date: Written, anchor: int) -> int:
    year = calendar.parts(anchor)[0]
    if date.year is not None and calendar.has_years:
        return _number(calendar, date, date.year)
    if date.year is not None:
        raise BadValue("has a year, and `start` has none. Give both a year, or neither.")
    for later in range(year, year + _LEAP_YEARS_APART + 1):
        with suppress(ValueError):
            if (number := calendar.number(later, date.month, date.day)) >= anchor:
                return number
    return _number(calendar, date, year)


@frozen
class Dates:
    calendar: Calendar = Calendar()
    first: int = 0  # day 1
    anchor: int = 0  # a date with no year is the first such on or after this
    deadline: int | None = None

    @classmethod
    def of(cls, calendar: Calendar, start: str | None, anchor: str | None) -> "Dates":
        """A start with no year is in the anchor's. With no start, it is the first day of spring."""
        if start is None:
            seasons = [month.season for month in calendar.months]
            first = calendar.number(
                _NO_YEAR, seasons.index("spring") if "spring" in seasons else 0, 1
            )
            return cls(calendar, first, first)
        own, usual = parse_date(calendar, start), parse_date(calendar, anchor or start)
        year = usual.year if own.year is None else own.year
        calendar = calendar._replace(has_years=year is not None)
        first, since = (
            _number(calendar, each, _NO_YEAR if year is None else year) for each in (own, usual)
        )
        return cls(calendar, first, since)

    def read(self, text: str) -> int:
        return _first_from(self.calendar, parse_date(self.calendar, text), self.anchor)

    def as_start(self, text: str) -> int:
        """The day that it would be, as another start."""
        return Dates.of(self.calendar, text, self.calendar.name(self.anchor)).first
