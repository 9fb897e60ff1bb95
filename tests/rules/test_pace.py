import pytest

from tests.helpers import daily, each, pace_of, travel

UNSEASONED = {"seasoned": False}


def test_the_worked_example_is_13_miles_a_day():
    leg = {"miles": 130, "terrain": "light_forest", "miles_per_day": 20}
    log = travel(leg, group={"members": 50, "morale": 6} | UNSEASONED)
    assert daily(log, "miles") == [13] * 10
    assert log.summary["minutes"] == 9 * 1440 + 720


@pytest.mark.parametrize("cuts", [[65, 65], [0.1] * 10 + [129], [129.999, 0.001], [130 / 7] * 7])
def test_rounding_never_costs_a_day(cuts):
    log = travel(*({"miles": miles, "miles_per_day": 13} for miles in cuts))
    assert log.summary["minutes"] == 9 * 1440 + 720


@pytest.mark.parametrize(
    ("lands", "pace"),
    [
        (["plains", "scrub", "desert"], 20),
        (["rough", "hills", "light_forest"], 10),
        (["dense_forest", "mountains", "marsh"], 5),
    ],
)
def test_the_land_divides_the_pace_unless_there_is_a_road_or_it_is_settled(lands, pace):
    for terrain in lands:
        assert pace_of({"terrain": terrain}) == pace
        assert pace_of({"terrain": terrain, "follow": "road"}) == 20
        assert pace_of({"terrain": terrain, "population": "settled"}) == 20


@pytest.mark.parametrize(
    ("group", "pace"),
    [
        ({"members": 99}, 20),
        ({"members": 60, "animals": {"mule": 40}}, 19),
        ({"members": 299}, 18),
        ({"members": 5000}, 10),
        ({"members": 75, "animals": {"mule": 99}} | UNSEASONED, 20 - 3),
        ({"members": 75, "animals": {"mule": 100}} | UNSEASONED, 19 - 3),
        ({"members": 10} | UNSEASONED, 19.6),
        ({"members": 1000} | UNSEASONED, 3),
        ({"members": 1000, "base_speed": 2} | UNSEASONED, 2),
    ],
)
def test_a_crowd_is_slow_and_an_unseasoned_one_slower(group, pace):
    assert pace_of(group=group) == pace


@pytest.mark.parametrize(
    ("mount", "pace"), [("horse", 5), ("camel", 5), ("pony", 7.5), ("dog", 6.25), ("lizard", 6.25)]
)
def test_riders_make_only_5_in_very_rugged_land_but_the_sure_footed_go_like_people(mount, pace):
    assert pace_of({"terrain": "mountains"}, group={"mounts": mount}) == pace


def test_morale_sets_the_pace():
    paces = [pace_of(group={"morale": morale}) for morale in range(12, 0, -1)]
    assert paces == [22, 20, 20, 20, 18, 18, 15, 15, 13.4, 13.4, 10, 10]


@pytest.mark.parametrize(
    ("leg", "injured", "percent"),
    [
        ({"route": "unknown"}, 0, 50),
        ({"rainy": True}, 0, 25),
        ({"injured_pace": "careful"}, 1, 50),
        ({}, 1, 25),
        ({"injured_pace": "reckless"}, 1, 0),
        ({"forage": True}, 0, 50),
        ({"route": "unknown", "rainy": True, "extra_time_percent": 10}, 1, 110),
        ({"extra_time_percent": -95}, 0, -75),
    ],
)
def test_extra_times_add_up(leg, injured, percent):
    assert pace_of(leg, group={"injured": injured}) == pytest.approx(20 / (1 + percent / 100))


@pytest.mark.parametrize(
    ("group", "pace"),
    [
        ({"mounts": "horse"}, 40),
        ({"animals": {"ox": 4}}, 20),
        ({"animals": {"ox": 2, "horse": 2}, "vehicles": {"wagon": 1}}, 18),
        ({"mounts": "horse", "animals": {"horse": 2}, "vehicles": {"wagon": 1}}, 25),
    ],
)
def test_the_base_speed_is_that_of_the_slowest_member_or_vehicle(group, pace):
    assert pace_of(group=group) == pace


def test_wagons_are_abandoned_on_entering_very_rugged_land_without_a_road():
    group = {"animals": {"ox": 4}, "vehicles": {"wagon": 2}}
    road = {"miles": 18, "terrain": "mountains", "follow": "road"}
    log = travel(road, {"miles": 5, "terrain": "marsh"}, group=group)
    assert [(e["day"], e["count"]) for e in log.named("vehicles_lost")] == [(2, 2)]
    assert each(log, "leg_started", "pace") == [18, 5]


def test_a_length_in_days_is_at_the_first_four_steps():
    log = travel({"days": 4, "terrain": "hills", "rainy": True}, group={"morale": 8})
    assert (log.summary["miles"], log.summary["days"]) == (4 * 9, 5)


def test_time_left_at_a_legs_end_goes_into_the_next_leg():
    assert daily(travel({"miles": 10}, {"miles": 15, "terrain": "hills"}), "miles") == [15, 10]


def test_a_halt_spends_the_rest_of_the_day_and_whole_days_but_not_on_the_last_leg():
    log = travel({"miles": 10, "halt_days": 2}, {"miles": 20, "halt_days": 5})
    assert daily(log, "miles") == [10, 0, 0, 20]


def test_a_journey_is_unfinished_after_max_days_whole_days():
    summary = travel(max_days=3, deadline_days=9).summary
    assert (summary["outcome"], summary["cause"]) == ("unfinished", "distance")
    assert (summary["days"], summary["minutes"], summary["on_time"]) == (3, 3 * 1440, False)
