"""The calendar and the weather, against dates from `datetime` and shares from the weights."""

import datetime
from itertools import pairwise

import pytest

import caravan
from tests.helpers import (
    SCENARIOS,
    daily,
    each,
    from_data,
    near,
    refusal,
    scenario,
    travel,
    warnings_of,
)

YEAR = [{"name": "Ever", "days": 360, "season": "always"}]


def under(weather, leg=None, **tables):
    """Every day has this weather."""
    climate = {"odd": {"always": {"it": 1}}}
    leg = {"miles": 200, "climate": "odd"} | (leg or {})
    return scenario(leg, calendar=YEAR, weather={"it": weather}, climate=climate, **tables)


def skies(built, days, journeys):
    built = built.changed({"max_days": days, "legs.1.miles": 10**5})
    return [daily(caravan.run(built, 1, journey=n + 1), "weather") for n in range(journeys)]


@pytest.mark.parametrize("start", ["May 1", "1 May", "may 1st", "1st of May", "May. 1"])
def test_a_date_as_people_write_it(start):
    assert daily(travel({"miles": 50}, start=start), "date")[:2] == ["May 1", "May 2"]


def test_a_real_year_has_its_leap_day():
    first = datetime.date(1848, 2, 20)
    days = (first + datetime.timedelta(n) for n in range(12))
    told = daily(travel({"miles": 400}, start=first), "date")[:12]
    assert told == [f"{day:%b} {day.day}, 1848" for day in days]


def test_a_campaigns_own_calendar_with_a_festival():
    months = [("Hammer", 2, "winter"), ("Midwinter", 1, ""), ("Ches", 2, "spring")]
    calendar = [{"name": n, "days": days, "season": season} for n, days, season in months]
    events = [{"when": "season == winter"}]
    log = travel(
        {"miles": 100, "climate": "none"}, start="Hammer 2", calendar=calendar, events=events
    )
    assert daily(log, "date") == ["Hammer 2", "Midwinter", "Ches 1", "Ches 2", "Hammer 1"]
    assert each(log, "scheduled_event", "day") == [1, 2, 5]


def test_dates_stay_put_when_the_start_is_varied():
    events = [{"when": 'date == "Jan 2"'}]
    built = scenario(
        {"miles": 900, "climate": "none"}, start="Dec 20", deadline="Jan 9", events=events
    )
    for start, days in (("Dec 20", 21), ("Dec 30", 11), ("Dec 1", 40)):
        changed = built.changed({"start": start})
        assert caravan.check(changed)["deadline_days"] == days
        log = caravan.run(changed, 1)
        assert each(log, "scheduled_event", "day") == [days - 7]
        assert caravan.verify(log)


@pytest.mark.parametrize("start", ["Jun 1", "Jan 10", "1851-12-01"])
@pytest.mark.parametrize(
    ("when", "first", "last"),
    [
        ('"Nov 1" <= date < "Apr 15"', (11, 1), (4, 14)),
        ('date > "Nov 1" or date <= "Apr 15"', (11, 2), (4, 15)),
        ('date <= "Jun 15" and members > 0 and "Apr 1" < date', (4, 2), (6, 15)),
        ('not (date < "Apr 1" or date > "Jun 15")', (4, 1), (6, 15)),
    ],
)
def test_a_span_of_dates_comes_round_each_year(start, when, first, last):
    events = [{"name": "x", "when": when, "add": {"morale": 0}}]
    log = travel({"miles": 99999}, start=start, max_days=500, events=events)
    real = "%Y-%m-%d" if start[0].isdigit() else "%b %d"  # 1900 and 1901 have no leap day
    day_1 = datetime.datetime.strptime(start, real)
    dates = {day: (day_1 + datetime.timedelta(day - 1)).timetuple()[1:3] for day in range(1, 501)}
    holds = any if first > last else all
    within = [day for day, date in dates.items() if holds([date >= first, date <= last])]
    assert each(log, "scheduled_event", "day") == within


def test_a_lone_date_just_before_the_start_is_warned_of():
    def warned(date, **keys):
        events = [{"name": "Mud", "when": f'date < "{date}"', "add": {"morale": 0}}]
        return warnings_of(scenario({"miles": 9}, start="May 1", events=events, **keys))

    assert "Mud: Apr 30 is next year's, on day 365" in warned("Apr 30")["date_next_year"]
    assert not warned("Oct 15")
    assert not warned("Apr 30", dates_from="Jan 1")
    assert not warned("Jan 15")  # next year's, as it must be meant


def test_the_start_varies_by_a_range_of_days_and_the_latest_safe_one_is_found():
    built = scenario({"miles": 200, "climate": "none"}, start="May 1", deadline="Jun 1")
    found = caravan.compare(built, vary={"start": "Mar 1:Jul 1:14"}, runs=10, seed=1)
    assert [plan.plan.varied["start"] for plan in found.plans][:3] == ["Mar 1", "Mar 15", "Mar 29"]
    latest = caravan.provision(built, vary={"start": "May 15:Jun 9:1"}, maximize="start", seed=1)
    assert latest.best.plan.varied == {"start": "May 23"}  # ten days, of which June 1 is the last


def test_weather_has_the_share_of_its_weight_and_persists_by_the_formula():
    climate = {"odd": {"persistence": 30, "always": {"fog": 3, "clear": 1}}}
    logs = skies(scenario({"miles": 1, "climate": "odd"}, calendar=YEAR, climate=climate), 100, 60)
    apart = [day for days in logs for day in days[::6]]  # so far that they hardly depend
    assert near(apart.count("fog"), len(apart), 0.75)
    after = [today for days in logs for before, today in pairwise(days) if before == "clear"]
    assert near(after.count("clear"), len(after), 0.3 + 0.7 * 0.25)


def test_temperate_rain_lies_between_that_of_new_york_and_seattle():
    logs = skies(scenario(start="Jan 1"), 365, 20)
    wet = [[day in ("rain", "storm", "snow", "blizzard") for day in days] for days in logs]
    after = [today for days in wet for before, today in pairwise(days) if before]
    assert 0.32 < sum(map(sum, wet)) / sum(map(len, wet)) < 0.43
    assert 0.43 < sum(after) / len(after) < 0.67


def test_plans_that_leave_on_different_days_see_one_sky():
    def sky(start):
        return {day["date"]: day["weather"] for day in travel({"miles": 1500}, start=start).days}

    early, late = sky("May 1"), sky("May 20")
    shared = early.keys() & late.keys()
    assert len({early[date] for date in shared}) > 2
    assert all(early[date] == late[date] for date in shared)


def test_weather_bears_on_pace_getting_lost_water_and_grazing():
    assert daily(caravan.run(under({"extra_time_percent": 100}), 1), "miles")[0] == 10
    log = caravan.run(under({"lost_in_10": 9}, rules={"getting_lost": True}, max_days=9), 1)
    assert len(log.named("got_lost")) == 9
    stocks = {"food_days": 10, "water_gal": 30}
    log = caravan.run(under({"thirst": 2, "water_chance": 0}, supplies=stocks), 1)
    assert daily(log, "water_left_gal")[0] == 30 - 10 * 2
    herd = {"animals": {"ox": 10}}
    log = caravan.run(under({"grazing": False}, supplies={"food_days": 20}, group=herd), 1)
    first = log.named("animals_lost")[0]
    assert (first["day"], first["cause"]) == (3, "hunger")


@pytest.mark.parametrize("rainy", [False, True])
def test_the_wet_season_counts_once(rainy):
    built = under({}, {"rainy": rainy}).changed({"climate.odd.wet": ["always"]})
    assert daily(caravan.run(built, 1), "miles")[0] == 20 / 1.25


@pytest.mark.parametrize(("own", "miles"), [(25, 20 / 1.5), (100, 20 / 2)])
def test_of_bad_going_and_the_weather_only_the_greater_slows(own, miles):
    built = under({"extra_time_percent": own}, rules={"travel_check": True}, group={"skill": -20})
    logs = (caravan.run(built, seed, until_day=1) for seed in range(99))
    log = next(log for log in logs if log.named("mishap")[0]["kind"] == "weather_event")
    assert daily(log, "miles") == [pytest.approx(miles)]


def test_an_order_can_sit_out_a_storm():
    orders = {"shelter": {"when": "weather == storm", "halt": True}}
    days = travel({"miles": 2000}, start="May 1", orders=orders).days
    assert {day["miles"] > 0 for day in days if day["weather"] == "storm"} == {False}
    assert all(day["miles"] for day in days if day["weather"] != "storm")


def test_check_gives_the_seasons_and_a_fair_weather_day():
    briefing = caravan.check(scenario({"miles": 100}, {"miles": 100}, start="May 25"))
    assert [leg["seasons"] for leg in briefing["legs"]] == [["spring"], ["spring", "summer"]]
    assert (briefing["days"], briefing["date"]) == (10, "Jun 3")


def test_advise_tries_another_day():
    advice = caravan.advise(scenario(start="Feb 20", deadline_days=11), runs=200, seed=1)
    assert {"start": "Mar 6"} in [change.set for change in advice.changes]


def test_the_best_time_to_leave_for_oregon_is_in_april_or_may():
    vary = {"start": "Mar 1:Jul 1:14"}
    found = caravan.compare(
        SCENARIOS / "oregon-trail.toml", plans="shop", vary=vary, runs=1000, seed=1
    )
    best = max(found.plans, key=lambda result: result.known.success.mean)
    assert best.plan.varied["start"][:3] in ("Apr", "May")


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"start": "5/1"}, "is not a date. Name the month"),
        ({"start": "Mai 1"}, 'no month is called "Mai"'),
        ({"start": "Feb 30"}, "there is no February 30"),
        ({"deadline": "May 1"}, "there is no start"),
        ({"start": "May 1", "deadline": "Jun 1", "deadline_days": 3}, "cannot stand beside"),
        ({"start": "Ever 1", "calendar": YEAR}, "has no weather for always"),
        ({"climate": {"arid": {"summer": {"hail": 1}}}}, "unknown weather"),
        ({"climate": "arid"}, "It belongs in a [[legs]] table"),
        ({"events": [{"when": 'date > "May 1"'}]}, "there are no dates"),
        ({"start": "May 1", "events": [{"when": "date > 5"}]}, "compares date with a number"),
    ],
)
def test_a_mistake_is_named(keys, words):
    data = {"group": {"members": 1}, "legs": [{"miles": 1, "terrain": "plains"}]}
    assert words in refusal(lambda: from_data(data | keys))
