import re

import pytest

import caravan
from tests.helpers import scenario, warnings_of

WAGONS = {"animals": {"ox": 4}, "vehicles": {"wagon": 2}}
DESERT = {"miles": 120, "terrain": "desert", "water_chance": 0}
FED = {"food_days": 10}


@pytest.mark.parametrize(
    ("built", "code", "words"),
    [
        (
            scenario(supplies={"food_days": 7}),
            "food_short",
            "on day 8, even in fair weather: 60 lb",
        ),
        (scenario(DESERT, supplies=FED | {"water_days": 2}), "water_short", "100% of journeys"),
        (
            scenario(
                DESERT,
                group={"animals": {"ox": 9}, "vehicles": {"wagon": 2}},
                supplies=FED | {"water_gal": 450},
            ),
            "fodder_short",
            "animals starve",
        ),
        (
            scenario({"miles": 9}, {"miles": 9, "terrain": "mountains"}, group=WAGONS),
            "wagons_abandoned",
            "Leg 2: 2 wagons will be abandoned (mountains, no road)",
        ),
        (scenario(group={"vehicles": {"cart": 1}}), "wagons_abandoned", "too few animals"),
        (scenario(supplies={"food_lb": 660, "water_gal": 0}), "overloaded", "10% over"),
        (scenario(group={"members": 500, "seasoned": False}), "pace_floor", "3 miles a day"),
        (scenario({"miles": 200, "forced_percent": 50}), "forced_march_loses", "loses"),
        (
            scenario(rules={"travel_check": True}, group={"skill": -7}),
            "check_impossible",
            "target 14",
        ),
        (scenario(deadline_days=9), "deadline_missed", "day 10"),
        (scenario(max_days=9), "never_arrives", "max_days is 9"),
        (scenario(events=[{"day": 1, "add": {"food_lb": 5}}]), "supplies_untracked", "[supplies]"),
    ],
)
def test_a_warning(built, code, words):
    found = warnings_of(built)
    assert list(found) == [code]
    assert words in found[code]


@pytest.mark.parametrize(
    "built",
    [
        scenario(supplies=FED),
        scenario({"miles": 100, "restock": True}, {"miles": 100}, supplies={"food_days": 5}),
        scenario({"miles": 200, "forced_percent": 10, "forced_days": 3}),
        scenario({"miles": 40, "forced_percent": 100}),
        scenario({"miles": 9, "terrain": "mountains", "follow": "road"}, group=WAGONS),
        scenario(rules={"travel_check": True}, group={"skill": -6}),
    ],
)
def test_no_false_alarm(built):
    assert warnings_of(built) == {}


@pytest.mark.parametrize(("terrain", "miles"), [("forest", 100), ("forest", 250), ("desert", 60)])
def test_the_days_astray_are_about_those_of_real_journeys(terrain, miles):
    group = {"members": 70, "seasoned": False}
    built = scenario(
        {"miles": miles, "terrain": terrain},
        group=group,
        rules={"getting_lost": True},
        max_days=3000,
    )
    (real,) = caravan.compare(built, runs=2000, seed=1)
    assert caravan.check(built)["legs"][0]["days_with_straying"] == pytest.approx(
        real["days"], rel=0.15
    )
    if miles == 100:
        guided, astray = map(int, re.findall(r"\d+", warnings_of(built)["unguided"])[1:])
        assert (guided, 80 <= astray <= 100) == (14, True)


def test_run_warns_too_and_strict_fails(cli):
    assert "[food_short]" in cli("run", "group-rules.toml", "--no-log").err
    assert cli("check", "group-rules.toml").status == 0
    assert cli("check", "group-rules.toml", "--strict").status == 3
    assert cli("check", "scenario.toml", "--strict").status == 0


def test_the_fair_journey_has_morale_as_it_would_be():
    # Ample meals lift morale from 6 to 9: 18 + 18 + 9 x 20 miles.
    feast = scenario(group={"morale": 6}, supplies={"food_days": 15}, deadline_days=11)
    assert (caravan.check(feast)["days"], warnings_of(feast)) == (11, {})
    sparse = feast.changed({"group.morale": 10, "supplies.ration": "sparse"})
    assert caravan.check(sparse)["days"] is None
    assert "disbanded by day 9, from hunger" in warnings_of(sparse)["never_arrives"]


def test_check_knows_orders_events_and_what_is_bought_on_the_way():
    legs = ({"miles": 90, "restock": True}, {"miles": 110})
    events = [
        {"day": 1, "add": {"delay_days": 1, "money": -3}},
        {"chance": 10, "add": {"morale": -9}},
    ]
    orders = {"rest": {"when": "day == 3", "halt": True}}
    report = caravan.check(scenario(*legs, events=events, orders=orders, supplies={"food_days": 8}))
    assert (report["days"], report["outfit_cost"], report["cost"]) == (12, 40, 40 + 3 + 35)


def test_from_a_log_the_warnings_go_by_present_amounts():
    pause = caravan.run(
        scenario(
            DESERT | {"water_chance": 10},
            supplies=FED | {"water_days": 6},
            group={"animals": {"camel": 4}},
        ),
        1,
        until_day=1,
    )
    assert warnings_of(caravan.resume(pause)) == {}
    assert "water_short" in warnings_of(caravan.resume(pause, set={"supplies.water_gal": 0}))


def test_the_floor_of_an_army_is_the_crowd_rule():
    words = warnings_of(scenario(group={"members": 13_000}))["pace_floor"]
    assert ("pace.crowd_floor_percent" in words, "seasoned" in words) == (True, False)


def test_a_load_that_will_be_dropped_is_weighed():
    built = scenario(
        {"miles": 5, "terrain": "marsh"},
        group=WAGONS | {"cargo_lb": 3000},
        supplies={"food_lb": 20, "water_gal": 0},
    )
    assert "600 lb will be too much" in warnings_of(built)["load_dropped"]


def test_a_way_that_never_opens_is_not_put_down_to_food():
    snow = {"name": "Snow", "when": "day > 2", "add": {"delay_days": 1}}
    found = warnings_of(scenario(supplies={"food_days": 12}, events=[snow]))
    assert list(found) == ["never_arrives"]
    assert found["never_arrives"].endswith("Snow delays it.")


def test_an_order_that_halts_for_ever_is_named():
    wait = {"wait": {"when": "day > 2", "halt": True}}
    keys = {"group": {"animals": {"ox": 9}}, "rules": {"common_sense": True}, "orders": wait}
    short, long = (scenario(supplies={"food_days": 12}, max_days=n, **keys) for n in (30, 3000))
    assert list(warnings_of(short)) == ["never_arrives"]
    for built in (short, long):
        assert "the order wait keeps it halted" in " ".join(warnings_of(built).values())
