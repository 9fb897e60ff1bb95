from collections import Counter

import pytest

from tests.helpers import daily, each, many, near, rolls, scenario, travel

CHECKS = {"travel_check": True}
SURE = {"skill": 100}
NO_GAIN = {"most_successes": 0}


def checks(*legs):
    log = travel(*legs, rules=CHECKS, group=SURE, travel_check=NO_GAIN)
    return [(event["day"], event["target"]) for event in log.named("travel_check")]


@pytest.mark.parametrize(("miles", "target"), [(19, 7), (20, 8), (21, 9), (140, 14)])
def test_the_target_is_difficulty_plus_days_and_under_one_day_adds_nothing(miles, target):
    assert checks({"miles": miles}) == [(1, target)]


def test_a_long_stretch_is_split_into_several_rolls():
    assert checks({"miles": 330}) == [(1, 14), (8, 14), (15, 10)]


def test_waypoints_change_no_odds_but_a_halt_or_new_terrain_starts_a_stretch():
    assert checks({"miles": 30}, {"miles": 50}) == checks({"miles": 80}) == [(1, 11)]
    assert checks({"miles": 30, "halt_days": 1}, {"miles": 50}) == [(1, 9), (4, 10)]
    assert checks({"miles": 30}, {"miles": 20, "terrain": "hills"}) == [(1, 9), (2, 10)]


def test_equal_succeeds_and_each_full_three_over_is_an_extra_success():
    logs = many(scenario({"miles": 60}, rules=CHECKS, group={"skill": 2}))
    for log in logs:
        check = log.named("travel_check")[0]
        over = check["roll"] + 2 - 10
        assert (check["success"], check["extra_successes"]) == (over >= 0, max(over, 0) // 3)
        assert bool(log.named("mishap")) == (over < 0)
    assert near(sum(not log.named("mishap") for log in logs), 200, 13 / 20)


def test_at_most_five_successes_buy_time_or_rations():
    assert daily(travel({"miles": 80}, rules=CHECKS, group=SURE), "miles") == [40, 40]
    leg = {"miles": 60, "spend_successes": "rations"}
    log = travel(leg, rules=CHECKS, group=SURE, supplies={"food_lb": 100})
    assert each(log, "meal", "food_eaten_lb") == [20, 10, 10]
    assert daily(log, "morale") == [10, 10, 10]


@pytest.fixture(scope="module")
def mishaps():
    rules = {"travel_check": True, "getting_lost": True, "encounters": True}
    built = scenario(
        {"miles": 100, "follow": "guide", "injured_pace": "careful"},
        rules=rules,
        group={"skill": -100},
        supplies={"food_lb": 220},
        encounters=[{"name": "deer", "might": 0}],
    )
    found = {}
    for log in many(built, 180):
        mishap = log.named("mishap")[0]
        found.setdefault(mishap["kind"], []).append((log, mishap, *rolls(mishap, "mishap_effect")))
    return found


def test_a_d6_chooses_among_the_six_mishaps(mishaps):
    faces = Counter(
        (rolls(each[1], "mishap")[0], kind) for kind in mishaps for each in mishaps[kind]
    )
    assert [kind for _, kind in sorted(faces)] == [
        *("off_course", "spoiled_supplies", "temporary_injury"),
        *("attract_attention", "weather_event", "obstacle_blocking"),
    ]
    assert all(near(count, 180, 1 / 6) for count in faces.values())


def test_what_each_mishap_does(mishaps):
    for log, _ in mishaps["off_course"]:
        assert each(log, "got_lost", "day") == [1]
    for log, _, d4 in mishaps["spoiled_supplies"]:
        assert daily(log, "food_left_lb")[0] == 200 - 200 * d4 * 5 / 100
    for log, _, d4 in mishaps["temporary_injury"]:
        assert daily(log, "injured")[0] == d4
    for log, _ in mishaps["attract_attention"]:
        assert each(log, "encounter", "t")[0] == 0
    for log, _, d3 in mishaps["weather_event"]:
        assert daily(log, "miles")[: d3 + 1] == pytest.approx([20 / 1.5] * d3 + [20])
    for log, _, d6 in mishaps["obstacle_blocking"]:
        assert daily(log, "miles")[0] == pytest.approx(20 - 20 * d6 / 6, abs=1e-6)


def test_two_mishaps_do_nothing_when_their_rules_are_off():
    for log in many(scenario({"miles": 60}, rules=CHECKS, group={"skill": -100}), 30):
        assert not log.named("got_lost", "encounter")


@pytest.mark.parametrize(
    ("pace", "dice"), [("careful", set()), ("steady", {12}), ("reckless", {6})]
)
def test_marching_with_the_injured_may_hurt_more(pace, dice):
    logs = many(
        scenario(
            {"miles": 900, "injured_pace": pace},
            group={"injured": 1},
            morale={"unrest_at": 0, "despair_at": 0, "mutiny_at": 0},
            max_days=99,
        ),
        40,
    )
    assert {die for log in logs for die in each(log, "injury_check", "die")} == dice
    for log in logs:
        assert log.summary["morale"] == 10 - each(log, "injury_check", "roll").count(1)
        latest = log.named("members_injured")[-1]
        assert each(log, "recovered", "day") == [latest["day"] + rolls(latest, "recovery")[0]]


@pytest.mark.parametrize("follow", ["road", "river"])
def test_off_course_on_a_road_or_a_river_is_a_wrong_turning(follow):
    rules = {"travel_check": True, "getting_lost": True}
    logs = many(scenario({"miles": 60, "follow": follow}, rules=rules, group={"skill": -100}), 30)
    turned = [log for log in logs if each(log, "mishap", "kind")[0] == "off_course"]
    assert turned
    for log in turned:
        (hours,) = rolls(log.named("wrong_turning")[0], "straying")
        assert daily(log, "miles")[0] == pytest.approx(20 - 20 * hours / 12)
        assert not log.named("got_lost")
