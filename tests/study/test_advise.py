import json
import re
import shlex
from pathlib import Path

import pytest

import caravan
from caravan.study.changes import changes_for
from caravan.views.study.advice import show_advice
from tests.helpers import BUNDLED, SCENARIOS, scenario


def test_without_dice_the_gain_and_the_price_are_those_worked_by_hand():
    best = caravan.advise(
        scenario({"miles": 200, "grazing": False}, supplies={"food_days": 8}), runs=100
    ).changes[0]
    # It lacks 2 days, and is given a fifth of the way more: 80 lb at a quarter.
    assert (best.set, best.gain.mean, best.cost) == ({"supplies.food_lb": 240}, 1, 20)


def test_each_change_is_printed_as_options_that_give_what_it_promised(cli):
    few = ["settlers.toml", "--runs", 500, "--seed", 1]
    advice = json.loads(cli("advise", *few, "--json").out)
    gains = [change["gain"]["mean"] for change in advice["changes"]]
    assert gains == sorted(gains, reverse=True)
    options = [line for line in cli("advise", *few).out.splitlines() if line.startswith("  --set")]
    assert len(options) >= 4
    for line, gain in zip(options, gains, strict=False):
        ran = cli("compare", *few, "--plan", "as_planned", *shlex.split(line), "--json")
        fed = json.loads(ran.out)["plans"][0]["fed"]["mean"]
        assert fed == pytest.approx(advice["present"]["fed"]["mean"] + gain)


@pytest.mark.parametrize("name", BUNDLED)
def test_the_top_advice_comes_true_on_other_luck(name):
    built = caravan.load(SCENARIOS / f"{name}.toml")
    built = built.with_plan(next(iter(built.plans))) if built.plans else built
    advice = caravan.advise(built, seed=1, runs=1000)
    found = caravan.compare(built, vary=[{}, advice.changes[0].set], runs=10_000, seed=2)
    truth = found.plans[1].versus_first[advice.measure].mean
    assert advice.changes[0].gain.low <= truth <= advice.changes[0].gain.high


def test_from_a_log_it_changes_only_what_lies_ahead(cli):
    cli("run", "settlers.toml", "--seed", 7, "--until-day", 12, "--log", "a.jsonl")
    changes = json.loads(cli("advise", "--from", "a.jsonl", "--runs", 100, "--json").out)["changes"]
    assert {"legs.3.follow": "guide"} in [change["set"] for change in changes]


def test_a_desperate_group_is_advised_by_arriving():
    built = scenario(
        {"miles": 400},
        supplies={"food_lb": 0},
        group={"cargo_lb": 640},
        load={"time_per_percent": 0},
    )
    assert (
        caravan.advise(
            built.changed({"rules.morale": False, "terrain.plains.grazing": False}), runs=50
        ).measure
        == "arrived"
    )


def test_a_change_that_brings_the_group_there_hungry_is_told_apart(cli):
    Path("a.toml").write_text(
        "[rules]\nencounters = false\ngetting_lost = false\ntravel_check = false\n"
        "[group]\nmembers = 220\nanimals = { ox = 1 }\n[supplies]\nfood_days = 12\n"
        '[[legs]]\nmiles = 240\nterrain = "plains"\nwater_chance = 100\n'
    )
    told = cli("advise", "a.toml", "--runs", 100, "--seed", 1).out
    assert re.search(r"For arriving at all.*\n(.*\n)*Go with a seasoned group +\+100.0", told)
    assert "seasoned" not in told.partition("No sure gain")[2]


def test_a_change_that_harms_is_told_from_one_that_does_nothing():
    built = scenario(supplies={"food_days": 11}, deadline_days=10, rules={"morale": False})
    told = " ".join(line.text for line in show_advice(caravan.advise(built, runs=100), 500))
    idle, _, worse = told.partition("No sure gain")[2].partition("Worse")
    assert "take 2 more mules" in idle
    assert "carry 30 gal more water" in worse  # which overloads the group, and so makes it late


@pytest.mark.parametrize(
    ("leg", "tried"),
    [
        ({}, False),
        ({"grazing": True}, False),
        ({"grazing": False}, True),
        ({"terrain": "desert"}, True),
    ],
)
def test_fodder_is_tried_only_where_there_is_no_grazing(leg, tried):
    built = scenario({"miles": 60} | leg, group={"animals": {"mule": 4}}, supplies={"food_days": 9})
    assert any("fodder" in words for words, _ in changes_for(built)) == tried


def test_advice_is_rows_and_json_and_shows_itself_in_a_notebook():
    advice = caravan.advise(scenario(supplies={"food_days": 8}), runs=100)
    assert len(advice) == len(advice.as_json()["changes"]) == len(advice.changes)
    assert advice[0]["gain"] == advice.changes[0].gain.mean == 1
    assert advice.changes[0].words in advice._repr_html_()
