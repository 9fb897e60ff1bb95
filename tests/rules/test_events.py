"""Ten people make 20 miles a day, so the way of 200 miles takes 10 days."""

from collections import Counter
from pathlib import Path

import icepool
import pytest
from scipy.stats import chisquare

import caravan
from tests.helpers import daily, each, near, refusal, scenario, travel
from tests.rules.test_hexes import on_map

TRAIN = {"animals": {"ox": 10}, "vehicles": {"wagon": 2}, "base_speed": 20}
FORD = ({"miles": 50, "to": "Otter Ford"}, {"miles": 50, "to": "Home"})


def days_of(event, *legs, **tables):
    return each(travel(*legs, events=[event], **tables), "scheduled_event", "day")


@pytest.mark.parametrize(
    ("event", "days"),
    [
        ({"when": "day > 7"}, [8, 9, 10]),
        ({"when": "day > 7", "once": True}, [8]),
        ({"when": "miles_to_go < 100", "day": 7}, [7]),
        ({"when": "miles_to_go < 100", "day": 6}, []),
        ({"chance": 0}, []),
        ({"chance": "100%", "when": "days_to_go == 2"}, [9]),
    ],
)
def test_all_that_is_given_must_hold(event, days):
    assert days_of(event) == days


def test_a_place_is_tested_once_on_reaching_it_the_last_too():
    toll = {"at": "otter ford", "add": {"money": "-2 * vehicles"}}
    log = travel(*FORD, group=TRAIN | {"money": 3}, events=[toll, toll | {"at": "Home"}])
    assert each(log, "scheduled_event", "t") == [2 * 1440 + 360, 4 * 1440 + 720]
    assert (log.summary["money_left"], log.summary["cost"]) == (3 - 8, 150 + 70 + 8)
    assert days_of(toll | {"day": 2}, *FORD) == []
    assert days_of(toll | {"when": "to == 'Otter Ford'"}, *FORD) == [3]


def test_on_a_map_a_place_is_a_hex_or_a_label():
    events = [{"at": "Cairn", "name": "a"}, {"at": "0104", "name": "b"}]
    built = on_map(". . . .", "0101", "0104", table={"labels": {"0102": "Cairn"}}, events=events)
    assert each(caravan.run(built, 1), "scheduled_event", "t") == [360, 1440 + 360]


def test_events_of_one_dawn_come_in_the_files_order():
    events = [
        {"when": "day == 2", "name": "a"},
        {"day": 2, "name": "b"},
        {"when": "day == 2", "name": "c"},
    ]
    assert each(travel(events=events), "scheduled_event", "name") == ["a", "b", "c"]


def test_amounts_are_all_worked_out_before_any_is_applied():
    add = {
        "members": "-25%",
        "food_lb": "-10%",
        "cargo_kg": "members",
        "animals": {"oxen": "-150%"},
    }
    log = travel(
        group=TRAIN, supplies={"food_lb": 500}, events=[{"day": 1, "add": add}], max_days=1
    )
    (told,) = log.named("scheduled_event")
    assert (told["members"], told["food_lb"], told["animals"]) == (-3, -50, {"ox": -10})
    assert told["cargo_lb"] == pytest.approx(22.046226)
    assert (log.summary["animals_lost"], log.summary["vehicles_lost"]) == (10, 2)


def test_a_gift_of_a_team_and_a_wagon_sets_the_pace():
    gift = {"day": 2, "add": {"animals": {"ox": 2}, "vehicles": {"wagon": 1}}}
    assert daily(travel(events=[gift], max_days=2), "miles") == [20, 18]


@pytest.mark.parametrize(
    ("add", "miles"),
    [
        ({"delay_hours": 6}, [10, 20, 20]),
        ({"delay_hours": 24}, [0, 20, 20]),
        ({"delay_hours": 30}, [0, 10, 20]),
        ({"delay_days": 1.5}, [0, 10, 20]),
    ],
)
def test_a_delay_is_in_hours_of_the_clock(add, miles):
    assert daily(travel(events=[{"day": 1, "add": add}], max_days=3), "miles") == miles


@pytest.mark.parametrize(
    ("written", "chance"), [("1 in 20", 0.05), ("35%", 0.35), (0.5, 0.005), ("members * 2", 0.2)]
)
def test_a_chance_comes_as_often_as_it_says(written, chance):
    (plan,) = caravan.compare(scenario(events=[{"chance": written}]), runs=20_000, seed=1).plans
    assert near(plan.fired["Event"]["times"] * 20_000, 200_000, chance)
    assert near(plan.fired["Event"]["journeys"] * 20_000, 20_000, 1 - (1 - chance) ** 10)


@pytest.mark.parametrize(
    ("written", "exact"),
    [
        ("2d6 + 1", 2 @ icepool.d6 + 1),
        ("d4 * d4", icepool.d4 * icepool.d4),
        ("1d6x10 - 1d2", icepool.d6 * 10 - icepool.d2),
    ],
)
def test_an_amount_falls_by_its_exact_odds(written, exact):
    built = scenario(events=[{"day": 1, "add": {"cargo_lb": written}}])
    journeys = caravan.compare(built, runs=10_000, seed=1, journeys=True).journeys
    seen = Counter(journey["cargo_left_lb"] for journey in journeys)
    expected = [float(exact.probability(total)) * 10_000 for total in exact.outcomes()]
    assert chisquare([seen[total] for total in exact.outcomes()], expected).pvalue > 0.001


def test_each_event_has_dice_of_its_own():
    fever, other = {"name": "Fever", "chance": 30}, {"name": "Rain", "chance": 50}
    rules = {"encounters": True, "travel_check": True}
    alone, beside = (
        travel(events=events, rules=rules) for events in ([fever], [other, fever, fever])
    )
    days = [e["day"] for e in beside.named("scheduled_event") if e["name"] == "Fever"]
    first = each(alone, "scheduled_event", "day")
    assert Counter(first) < Counter(days) != Counter(2 * first)
    assert alone.summary["minutes"] == beside.summary["minutes"]


def test_endless_growth_stops_at_the_limits():
    add = {
        "members": "1000%",
        "cargo_lb": "cargo_lb * 1e300 + 1",
        "delay_days": "1e300",
        "money": "1e300",
    }
    built = scenario(events=[{"when": "true", "add": add}], max_days=30)
    (row,) = caravan.compare(built, runs=1, journeys=True).journeys
    assert (row["members"], row["cargo_left_lb"], row["cause"]) == (10**6, 10**10, "delays")


def test_a_condition_reads_the_region_of_the_leg():
    legs = {"miles": 40, "region": "The Downs"}, {"miles": 60, "region": "Grey March"}
    toll = {"name": "Toll", "when": 'region == "grey march"', "add": {"morale": 0}}
    assert each(travel(*legs, events=[toll]), "scheduled_event", "day") == [3, 4, 5]
    slip = toll | {"when": 'region == "grey marsh"'}
    assert 'Did you mean "Grey March"' in refusal(lambda: scenario(*legs, events=[slip]))


def test_on_a_map_a_condition_names_a_legs_end_by_hex_or_label(folder):
    Path("a.txt").write_text('0101 grass\n0102 grass "Tor"\n0103 grass\n')
    toll = {"name": "Toll", "when": 'to == "0102"', "add": {"morale": 0}}
    hexes = {"file": "a.txt", "start": "0101", "hex_miles": 40}
    log = travel({"to": "Tor"}, {"to": "0103"}, map=hexes, events=[toll])
    assert each(log, "scheduled_event", "day") == [1, 2]
