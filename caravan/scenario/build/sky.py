"""The calendar and the climates, as the rules read them."""

from itertools import accumulate

from caravan.rules.world import WEATHER_DIE, Climate, Season, Sky, Weather
from caravan.scenario import schema
from caravan.scenario.memo import Memo
from caravan.scenario.schema import Settings

_NO_SKY = Sky()


def _weather(name: str, kind: schema.Weather) -> Weather:
    return Weather(
        name=name,
        extra_time_percent=kind.extra_time_percent,
        lost_in_10=kind.lost_in_10,
        thirst=kind.thirst,
        own_water_chance=kind.water_chance is not None,
        water_chance=kind.water_chance or 0,
        own_grazing=kind.grazing is not None,
        grazing=bool(kind.grazing),
    )


def _climate(written: schema.Weights, settings: Settings) -> Climate:
    seasons, kinds = [], list(settings.weather)
    for name in settings.dates.calendar.seasons:
        weights = {kind: weight for kind, weight in written.seasons.get(name, {}).items() if weight}
        totals = list(accumulate(weights.values()))
        odds = tuple(round(total / totals[-1] * WEATHER_DIE) for total in totals)
        seasons.append(Season(name in written.climate.wet, tuple(map(kinds.index, weights)), odds))
    # Between 99.9 and 100, looking back for the last change would take too long.
    percent = written.climate.persistence
    stays = WEATHER_DIE if percent > 99.9 else round(percent / 100 * WEATHER_DIE)
    return Climate(stays, tuple(seasons))


def build_sky(settings: Settings, memo: Memo) -> Sky:
    if not settings.is_seasonal:
        return _NO_SKY
    dates, kinds, climates = settings.dates, settings.weather, settings.climates
    return Sky(
        dates.calendar,
        dates.first,
        memo.get("seasons", (dates,), lambda: dates.calendar.seasons_from(dates.first)),
        memo.get("weathers", (kinds,), lambda: tuple(map(_weather, kinds, kinds.values()))),
        memo.get(
            "odds",
            (climates,),
            lambda: tuple(_climate(each, settings) for each in climates.values()),
        ),
    )
