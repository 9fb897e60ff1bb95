"""The weather. Its dice go by the date, so plans that leave on different days share one sky."""

from caravan.rules.dice import splitmix
from caravan.rules.listener import only_told
from caravan.rules.state import State
from caravan.rules.world import CLEAR, NOWHERE, WEATHER_DIE, Climate, World

_SKY = 0x2545F4914F6CDD1D  # keeps these dice apart from all others


def place_in_cycle(world: World, day: int) -> int:
    """Of the calendar. `day` may be before day 1."""
    days = len(world.sky.seasons)
    return day - 1 if 0 < day <= days else (day - 1) % days


def season_on(world: World, day: int) -> int:
    return world.sky.seasons[place_in_cycle(world, day)]


def weather_on(world: World, state: State, climate: Climate, yesterday: int) -> int:
    """Looks back to the last day on which it was drawn, or to `yesterday`'s if that is known."""
    day = state.day
    bits = splitmix(state.luck.journey ^ _SKY, world.sky.first_date + day)
    if climate.stays >= WEATHER_DIE:  # then it is drawn once and for all
        day, bits = 1, splitmix(state.luck.journey ^ _SKY, 0)
    else:
        while bits % WEATHER_DIE < climate.stays:
            if yesterday != NOWHERE:
                return yesterday
            day -= 1
            bits = splitmix(state.luck.journey ^ _SKY, world.sky.first_date + day)
    season, row = climate.seasons[season_on(world, day)], 0
    for each in range(len(season.odds) - 1):
        row += season.odds[each] <= (bits >> 30) % WEATHER_DIE
    return season.weathers[row]


def watch_the_sky(world: World, state: State) -> None:
    """At dawn. The climate is that of the leg ahead, or of the one at whose end the group halts."""
    position, sky = state.position, state.overhead
    ahead = min(position.legs_done, len(world.legs) - 1)
    number = world.legs[position.leg if position.halt_days > 0 else ahead].climate
    yesterday = sky.weather if sky.day == state.day - 1 and sky.climate == number else NOWHERE
    sky.day, sky.climate, sky.weather, sky.wet = state.day, number, CLEAR, False
    if number != NOWHERE:
        climate = world.sky.climates[number]
        sky.wet = climate.seasons[season_on(world, state.day)].wet
        if not world.sky.always_clear:
            sky.weather = weather_on(world, state, climate, yesterday)
    weather = world.sky.weathers[sky.weather]
    sky.extra_time_percent, sky.lost_in_10 = weather.extra_time_percent, weather.lost_in_10
    sky.thirst = weather.thirst


@only_told
def weather_name(world: World, state: State) -> str:
    sky = state.overhead
    return world.sky.weathers[sky.weather].name if sky.climate != NOWHERE else ""


@only_told
def date_of(world: World, day: int) -> str:
    return world.sky.calendar.name(world.sky.first_date + day - 1) if world.dated else ""


def keep_up_with_the_sky(world: World, state: State) -> None:
    """For whoever looks before the day has begun."""
    if world.seasonal and state.overhead.day != state.day:
        watch_the_sky(world, state)
