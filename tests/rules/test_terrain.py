import math
from collections import Counter

import pytest

from tests.helpers import daily, each, many, near, rolls, scenario, travel

ALL = "morning noon evening night midnight pre-dawn"
# checks, lost in 10, faces, distance, difficulty
RULEBOOK = {
    "plains": ("morning evening midnight", 1, {1, -1}, 0, 7),
    "scrub": ("morning evening night pre-dawn", 3, {1, -1}, -3, 8),
    "desert": ("morning night pre-dawn", 4, {1, -1}, 0, 9),
    "rough": ("noon night pre-dawn", 3, {1, -1}, 0, 8),
    "hills": ("noon night pre-dawn", 2, {1, -1}, 0, 8),
    "light_forest": (ALL, 7, {0, 1, 2, 3, 4, 5}, -6, 8),
    "dense_forest": (ALL, 7, {0, 1, 2, 3, 4, 5}, -6, 9),
    "mountains": ("morning night", 5, {1, 2, -1, -2}, 0, 9),
    "marsh": (ALL, 6, {0, 1, 2, 3, 4, 5}, -4, 9),
}
LOST = {"getting_lost": True}
HARMLESS = [{"name": "deer", "might": 0}]


@pytest.mark.parametrize("terrain", RULEBOOK)
def test_each_terrain_plays_by_its_row(terrain):
    checks, lost_in_10, faces, distance, difficulty = RULEBOOK[terrain]
    leg = {"miles": 100_000, "terrain": terrain}
    log = travel(leg, rules=LOST | {"encounters": True}, encounters=HARMLESS, max_days=400)
    assert each(log, "encounter_check", "watch") == checks.split() * 400
    assert {rolls(e, "getting_lost")[0] for e in log.named("got_lost")} == {
        *range(1, lost_in_10 + 1)
    }
    assert min(rolls(e, "getting_lost")[0] for e in log.named("kept_course")) == lost_in_10 + 1
    assert set(each(log, "got_lost", "faces")) == faces
    for met in log.named("encounter"):
        assert met["distance"] == max(1, sum(rolls(met, "distance")) - met["surprise"] + distance)
    short = travel(leg | {"miles": 1}, rules={"travel_check": True})
    assert each(short, "travel_check", "target") == [difficulty]


@pytest.mark.parametrize(
    ("terrain", "turns"),
    [
        ("desert", {1: -1, 2: 1, 3: -1, 4: 1, 5: -1, 6: 1}),
        ("mountains", {1: 1, 2: -1, 3: 2, 4: -2}),
        ("marsh", {1: 1, 2: 2, 3: 3, 4: 4, 5: 5, 6: 0}),
    ],
)
def test_the_straying_die_turns_the_group(terrain, turns):
    log = travel({"miles": 100_000, "terrain": terrain}, rules=LOST, max_days=150)
    assert {rolls(e, "straying")[0]: e["faces"] for e in log.named("got_lost")} == turns


@pytest.mark.parametrize("follow", ["road", "river", "guide", "map"])
def test_nobody_rolls_for_getting_lost_while_following_something(follow):
    log = travel({"miles": 200, "terrain": "light_forest", "follow": follow}, rules=LOST)
    assert not log.named("got_lost", "kept_course")


def test_a_day_astray_ends_where_plane_geometry_says():
    for log in many(scenario({"miles": 25, "terrain": "light_forest"}, rules=LOST), 10):
        lost, left = {e["day"]: e["faces"] for e in log.named("got_lost")}, 25
        for day in log.days:
            walked = 0 if lost.get(day["day"]) == 0 else min(10, left)
            turn = math.radians(60 * lost.get(day["day"], 0))
            left = math.hypot(left - walked * math.cos(turn), walked * math.sin(turn))
            assert (day["miles"], day["miles_to_go"]) == pytest.approx((walked, left), abs=1e-5)
        assert log.summary["miles"] == pytest.approx(sum(daily(log, "miles")))


def test_three_days_of_unguided_desert_go_straight_as_often_as_the_dice_say():
    days = Counter(
        log.summary["days"]
        for log in many(scenario({"miles": 60, "terrain": "desert"}, rules=LOST), 500)
    )
    assert near(days[3], 500, 0.6**3)


def test_a_mix_takes_the_worse_of_each_column():
    built = scenario(terrain={"ashlands": {"like": ["desert", "marsh"], "difficulty": 11}})
    land = built.settings.terrain["ashlands"]
    assert (land.cost, len(land.checks), land.lost_in_10, land.strays.word) == (4, 6, 6, "any")
    assert (land.distance, land.difficulty, land.water_chance, land.thirst) == (-4, 11, 10, 2)
    assert (land.grazing, land.cover) == (False, -50)
