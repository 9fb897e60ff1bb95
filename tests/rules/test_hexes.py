"""Small maps, with answers worked by hand. Ten people make 20 miles a day, and a hex is 10."""

import heapq
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

import caravan
from tests.helpers import daily, each, many, refusal, scenario
from tests.strategies import scenarios

WAGON = {"animals": {"mule": 2}, "vehicles": {"wagon": 1}}
_WORDS = {".": "plains", "m": "mountains", "f": "forest", "j": "jungle", "w": "water", "h": "hills"}


def on_map(rows, start, *legs, table=None, **tables):
    hexes = {
        f"{x:02}{y:02}": _WORDS[sign]
        for y, row in enumerate(rows.split(), 1)
        for x, sign in enumerate(row, 1)
    }
    legs = [{"to": leg} if isinstance(leg, str) else leg for leg in legs]
    return scenario(
        *legs, map={"hexes": hexes, "start": start, "hex_miles": 10} | (table or {}), **tables
    )


def way(built):
    return " ".join(caravan.check(built)["legs"][0]["way"])


@pytest.mark.parametrize(
    ("table", "touching"),
    [
        ({"low_columns": "even"}, {"0301", "0303", "0201", "0202", "0401", "0402"}),
        ({"low_columns": "odd"}, {"0301", "0303", "0202", "0203", "0402", "0403"}),
        ({"pointy_tops": True}, {"0202", "0402", "0301", "0401", "0303", "0403"}),
    ],
)
def test_which_hexes_touch(table, touching):
    others = {f"{x:02}{y:02}" for x in range(1, 6) for y in range(1, 4)} - {"0302"}
    ways = {to: way(on_map("..... ..... .....", "0302", to, table=table)) for to in others}
    assert {to for to, hexes in ways.items() if len(hexes.split()) == 2} == touching


def test_half_of_each_step_is_in_each_hex():
    summary = caravan.run(on_map(". h", "0101", "0102"), 1).summary
    assert summary["minutes"] == 720 * (5 / 20 + 5 / 10)


@pytest.mark.parametrize(
    ("rows", "terrain"),
    [
        ("fff fff fff", "dense_forest"),
        ("fff fff .ff", "light_forest"),
        ("... .j. ...", "dense_forest"),
    ],
)
def test_forest_with_forest_on_all_six_sides_is_dense(rows, terrain):
    log = caravan.run(on_map(rows, "0201", "0202", "0203"), 1)
    assert each(log, "hex_entered", "terrain")[0] == terrain
    assert each(log, "hex_entered", "terrain")[1] != "dense_forest"  # the edge is not forest


def test_a_road_over_mountains_keeps_the_pace_the_wagons_and_the_way():
    road = {"roads": ["0101-0105"]}
    built = on_map(
        ". m m m .", "0101", "0105", table=road, group=WAGON, rules={"getting_lost": True}
    )
    log = caravan.run(built, 1)
    assert (daily(log, "miles"), daily(log, "hex")) == ([20, 20], ["0103", "0105"])
    assert not log.named("vehicles_lost", "got_lost", "kept_course")


def test_wagons_go_round_where_walkers_go_over():
    rows = ".... mmm. ...."
    assert way(on_map(rows, "0101", "0103")) == "0101 0102 0103"
    assert (
        way(on_map(rows, "0101", "0103", group=WAGON)) == "0101 0201 0301 0401 0402 0303 0203 0103"
    )


def test_with_no_way_round_wagons_are_left_at_the_border():
    log = caravan.run(on_map(". m .", "0101", "0103", group=WAGON), 1)
    assert each(log, "vehicles_lost", "t") == [180]


def test_water_is_crossed_only_along_a_road():
    assert "no way leads there from 0101" in refusal(on_map(". w .", "0101", "0103"))
    assert way(on_map(". w .", "0101", "0103", table={"roads": ["0101-0103"]})) == "0101 0102 0103"


def test_a_lost_group_blocked_by_water_wastes_the_day():
    always = {"terrain": {"plains": {"lost_in_10": 10}}, "rules": {"getting_lost": True}}
    log = caravan.run(on_map("w.w w.w w.w", "0201", "0203", max_days=3, **always), 1)
    assert each(log, "way_blocked", "day") == [1, 2, 3]
    assert (log.summary["miles"], log.summary["cause"]) == (0, "astray")


def test_each_step_of_a_lost_day_is_turned_clockwise_by_the_faces():
    always = {"terrain": {"plains": {"lost_in_10": 10}}, "rules": {"getting_lost": True}}
    built = on_map(" ".join(["....."] * 20), "0320", "0301", max_days=1, **always)
    ends = {
        each(log, "got_lost", "faces")[0]: each(log, "hex_entered", "hex")[0]
        for log in many(built, 9)
    }
    assert ends == {1: "0419", -1: "0219"}  # north-east and north-west of a way that runs north


def test_a_leg_is_one_stretch_with_its_ways_days_and_mean_difficulty():
    log = caravan.run(on_map(". m m .", "0101", "0104", rules={"travel_check": True}), 1)
    # 10 miles at difficulty 7 and 20 at 9 are 8.3; they take half a day and four days.
    assert each(log, "travel_check", "target")[0] == 8 + 5


def test_a_river_gives_water_and_a_way_to_follow():
    tables = {"supplies": {"food_days": 5}, "rules": {"getting_lost": True}}
    leg = {"to": "0105", "water_chance": 0}
    log = caravan.run(
        on_map(". . . . .", "0101", leg, table={"rivers": ["0101-0105"]}, **tables), 1
    )
    assert each(log, "water", "found") == [True]
    assert not log.named("kept_course", "got_lost")


@given(scenarios(on_map=st.just(True)))
def test_the_planned_way_costs_what_a_plain_search_finds(built):
    built = built.changed({"group.vehicles": {"cart": 0, "wagon": 0}, "load.member_lb": 10**6})
    built = built.changed({"legs.1.follow": "guide", "legs.1.population": "wilderness"})
    world, planned = built.departure.world, built.departure.route.ways[0]

    def steps(hex):
        for edge in range(hex * 6, hex * 6 + 6):
            if (to := world.map.neighbours[edge]) >= 0:
                land = sum(world.terrains[world.map.terrain[side]].cost for side in (hex, to))
                yield to, 2 if world.map.paths[edge] & 1 else land

    best, waiting = {}, [(0, planned[0])]
    while waiting:
        cost, hex = heapq.heappop(waiting)
        if hex not in best:
            best[hex] = cost
            for to, step in steps(hex):
                heapq.heappush(waiting, (cost + step, to))
    assert sum(dict(steps(a))[b] for a, b in pairwise(planned)) == best[planned[-1]]


def test_the_way_is_the_quickest_once_straying_is_counted():
    tables = {"table": {"rivers": ["0101-0201-0202-0203-0104"]}, "rules": {"getting_lost": True}}
    assert way(on_map("ff ff ff ff", "0101", "0104", **tables)) == "0101 0201 0202 0203 0104"
    guided = on_map("ff ff ff ff", "0101", {"to": "0104", "follow": "guide"}, **tables)
    assert way(guided) == "0101 0102 0103 0104"
