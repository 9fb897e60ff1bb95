import json

import pytest

import caravan
from caravan.views.study.provisioning import answer
from tests.helpers import SCENARIOS, scenario


def test_without_dice_it_finds_the_answer_worked_by_hand():
    # Ten days at 20 miles need ten marginal meals for ten people: 200 lb, for 50 gp.
    fed = caravan.provision(scenario(), require=["arrived>=95%", "hungry_days<=0"], runs=100)
    assert [fed.best.outfit[key] for key in ("food_lb", "food_days", "food_cost")] == [200, 10, 50]
    # On time with no loss of pace, the last meal can be sparse (morale 9) but not missed (8).
    assert (
        caravan.provision(scenario(deadline_days=10), require="on_time>=95%", runs=100).best.outfit[
            "food_lb"
        ]
        == 190
    )
    assert caravan.provision(scenario(), runs=100).best.outfit["food_lb"] == 200


def test_more_is_not_always_better():
    # Over 600 lb the group is slowed, and misses the deadline.
    built = scenario(deadline_days=10, supplies={"food_lb": 0, "water_gal": 0})
    found = caravan.provision(built, vary={"supplies.food_lb": [900, 800, 600, 100, 0]}, runs=100)
    assert found.best.plan.varied == {"supplies.food_lb": 600}


def test_the_answer_is_near_the_cheapest_and_is_measured_on_fresh_journeys():
    file = SCENARIOS / "scenario.toml"
    grid = {"supplies.food_days": "12:24:0.5", "group.guards": [0, 4]}
    best = caravan.provision(file, vary=grid, seed=1).best
    assert best.known.misses[0].journey > 10**9
    everything = caravan.compare(file, vary=grid, seed=2, runs=30_000)
    (truth,) = (row for row in everything if row["plan"] == best.name)
    assert truth["fed"] >= 0.95
    assert truth["cost"] <= 1.03 * min(row["cost"] for row in everything if row["fed_low"] >= 0.95)


def test_when_nothing_will_do_it_names_the_nearest_plan_and_the_obstacle(cli):
    options = [
        "--set",
        "legs.3.terrain=mountains",
        "--set",
        "legs.3.follow=guide",
        "--seed",
        1,
        "--runs",
        500,
    ]
    ran = cli("provision", "settlers.toml", *options)
    said = " ".join(ran.out.split())
    assert ran.status == 3
    assert "Nothing meets fed>=95%. The nearest is" in said
    assert "The requirement fed>=95% binds" in said
    assert "are late" in said
    assert "Leg 3: 5 wagons will be abandoned" in said
    found = json.loads(cli("provision", "settlers.toml", *options, "--json").out)
    assert (found["best"], found["nearest"]["meets"]) == (None, False)


def test_it_answers_in_pounds_days_and_gp_and_from_a_log(cli):
    cli("run", "thirteen-miles.toml", "--until-day", 6, "--log", "a.jsonl")
    fed = ["--set", "supplies.ration=marginal", "--require", "hungry_days<=0", "--runs", 100]
    ran = cli("provision", "--from", "a.jsonl", *fed, "--set", "legs.1.water_chance=100")
    assert (ran.status, "Bring 400 lb of food (4 days, 100 gp)" in ran.out) == (0, True)


def test_on_the_way_it_buys_only_what_is_lacking():
    pause = caravan.run(scenario(supplies={"food_lb": 130, "water_gal": 0}), 1, until_day=4)
    found = caravan.provision(caravan.resume(pause), require="hungry_days<=0", runs=100)
    assert "120 lb of food (6 days, buy 70 lb more, for 18 gp)" in answer(found)[0]
    plenty = caravan.resume(pause, set={"supplies.food_lb": 301})
    assert (
        "301 lb of food (15.1 days, there already)"
        in answer(caravan.provision(plenty, runs=100))[0]
    )


@pytest.mark.parametrize("other", ["deaths<=2", "perished<=5%"])
def test_another_condition_does_not_excuse_arriving(other):
    found = caravan.provision(scenario(), require=other, runs=100)
    assert list(map(str, found.question.conditions)) == ["fed>=95%", other]
    assert found.best.known.chances["arrived"].mean == 1


def test_a_plan_without_a_deadline_is_on_time_if_it_arrives():
    found = caravan.provision(scenario(), vary={"deadline_days": [None, 9]}, runs=100)
    assert [result.meets for result in found.plans] == [True, False]


def test_when_the_budget_binds_it_says_so_and_what_would_do():
    found = caravan.provision(scenario(), require="cost<=40", runs=100)
    assert (found.best, found.as_json()["binds"], found.nearest.outfit["food_lb"]) == (
        None,
        "cost<=40",
        200,
    )
    assert "The budget, cost<=40, binds" in answer(found)[-1]


def test_when_success_binds_the_advice_is_what_advise_finds(cli):
    slow = ["--set", "deadline_days=9", "--set", "rules.morale=false", "--runs", 100]
    found = json.loads(cli("provision", "thirteen-miles.toml", *slow, "--json").out)
    assert (found["binds"], found["changes"][0]["gain"]["mean"]) == ("fed>=95%", 1)
    assert "\n  --set group.seasoned=true\n" in cli("provision", "thirteen-miles.toml", *slow).out


def test_a_plan_that_is_too_close_to_call_is_named_as_such():
    built = scenario(
        events=[{"day": 1, "chance": 0, "add": {"morale": -10}}], supplies={"food_days": 10}
    )
    rows = [{"plan": "risky", "events.1.chance": 4.9}, {"plan": "safe", "group.guards": 1}]
    found = caravan.provision(built, vary=rows, runs=200, seed=1)
    assert found.best.name.startswith("safe")
    assert "too close to call: (risky" in answer(found)[2]
