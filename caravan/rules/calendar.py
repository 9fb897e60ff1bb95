"""Dates as numbers of days, in our calendar or a campaign's own."""

import datetime
from bisect import bisect_right
from itertools import accumulate
from typing import NamedTuple

_LEAP_CYCLE = 4 * 365 + 1
_SEASONS = ("winter", "spring", "summer", "autumn")  # three months each, from December
_MONTHS = "January February March April May June July August September October November December"


class Month(NamedTuple):
    name: str
    days: int
    season: str


OUR_MONTHS = tuple(
    Month(name, days, _SEASONS[(number // 3) % 4])
    for number, name, days in zip(
        range(1, 13), _MONTHS.split(), (31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31), strict=True
    )
)


class Calendar(NamedTuple):
    """Ours has leap days only if its years are numbered."""

    months: tuple[Month, ...] = OUR_MONTHS
    has_years: bool = False

    @property
    def is_real(self) -> bool:
        return self.has_years and self.months == OUR_MONTHS

    @property
    def seasons(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(month.season for month in self.months))

    def _firsts(self) -> list[int]:
        """The day of the year on which each month starts, and then the year's length."""
        return [0, *accumulate(month.days for month in self.months)]

    def number(self, year: int, month: int, day: int) -> int:
        """`month` counts from 0. Raises a `ValueError` if there is no such day."""
        if self.is_real:
            return datetime.date(year, month + 1, day).toordinal()
        if not 1 <= day <= self.months[month].days:
            raise ValueError(day)
        firsts = self._firsts()
        return year * firsts[-1] + firsts[month] + day - 1

    def parts(self, number: int) -> tuple[int, int, int]:
        """Its year, its month from 0, and its day."""
        if self.is_real:
            date = datetime.date.fromordinal(min(number, datetime.date.max.toordinal()))
            return date.year, date.month - 1, date.day
        firsts = self._firsts()
        year, day = divmod(number, firsts[-1])
        month = bisect_right(firsts, day) - 1
        return year, month, day - firsts[month] + 1

    def name(self, number: int, *, with_year: bool = True) -> str:
        """Such as `May 1`, `May 1, 1850`, or a festival's name alone."""
        year, index, day = self.parts(number)
        month = self.months[index]
        words = month.name[:3] if self.months == OUR_MONTHS else month.name
        words += f" {day}" if month.days > 1 else ""
        return f"{words}, {year}" if self.has_years and with_year else words

    def cycle(self, first: int) -> list[tuple[int, int]]:
        """The month and the day of each date from that one, until they repeat."""
        if self.is_real:
            return [self.parts(first + day)[1:] for day in range(_LEAP_CYCLE)]
        year = [(n, day + 1) for n, month in enumerate(self.months) for day in range(month.days)]
        return year[first % len(year) :] + year[: first % len(year)]

    def seasons_from(self, first: int) -> list[int]:
        """For each day of the cycle: its place in `seasons`."""
        numbers = {season: number for number, season in enumerate(self.seasons)}
        of_month = [numbers[month.season] for month in self.months]
        return [of_month[month] for month, _ in self.cycle(first)]
