"""Fed, losses, profit and what is ranked by them. Ten people walk 200 miles in 10 days."""

import pandas as pd
import pytest

import caravan
from caravan.views.study.findings import verdict
from caravan.views.study.labels import percent
from caravan.views.study.report import report
from tests.helpers import SCENARIOS, refusal, scenario, travel

CALM = {"morale": False}
TRADE = {
    "cargo_lb": 400,
    "cargo_cost": 100,
    "cargo_value": 300,
    "animals": {"mule": 2},
    "guards": 1,
}


@pytest.mark.parametrize(
    ("tables", "fed"),
    [
        ({"supplies": {"food_days": 10}}, True),
        ({"supplies": {"food_days": 9.5}}, False),
        ({"supplies": {"food_days": 10}, "deadline_days": 9}, False),
        ({"supplies": {"food_lb": 100, "ration": "sparse"}}, True),
        ({"supplies": {"food_lb": 100, "ration": "none"}}, False),
        ({"supplies": {"food_days": 5}, "rules": {"common_sense": True}}, False),
        (
            {
                "supplies": {"food_days": 5},
                "orders": {"a": {"when": "food_days < 1", "butcher": "any"}},
            },
            True,
        ),
        ({}, None),
    ],
)
def test_who_arrives_fed(tables, fed):
    built = scenario(
        group={"animals": {"mule": 1}}, **tables | {"rules": CALM | tables.get("rules", {})}
    )
    assert caravan.run(built).summary["fed"] is fed
    assert caravan.compare(built, runs=2)[0].get("fed") == fed


def test_from_a_log_fed_counts_from_that_dawn():
    pause = caravan.run(scenario(supplies={"food_lb": 0}, rules=CALM), 1, until_day=2)
    found = caravan.compare(caravan.resume(pause), vary={"supplies.food_days": [7, 8]}, runs=2)
    assert [row["fed"] for row in found] == [0, 1]


def test_profit_is_what_arrives_less_all_that_was_spent():
    events = [{"day": 2, "add": {"cargo_lb": "-25%", "money": 7, "animals": {"mule": -1}}}]
    summary = travel(group=TRADE, events=events).summary
    assert (summary["cost"], summary["cargo_lost_lb"]) == (100 + 16 + 20, 100)
    assert summary["profit"] == 225 + 8 + 7 - 136
    assert caravan.run(scenario(group=TRADE), until_day=2).summary["profit"] is None


def test_a_group_that_does_not_arrive_loses_everyone_and_everything():
    summary = travel(group=TRADE, events=[{"day": 1, "add": {"morale": -10}}]).summary
    keys = ("people_arrived", "people_lost", "cargo_lost_lb", "profit")
    assert [summary[key] for key in keys] == [0, 10, 400, -118]


@pytest.mark.parametrize(
    ("layers", "cost", "value"),
    [
        ([{"group.cargo_lb": 200}], 50, 150),
        ([{"group.scale_to": 20}], 200, 600),
        ([{"group.cargo_value": 999, "group.cargo_kg": 45.359237}], 25, 999),
        ([{"group.cargo_value": 1000}, {"group.cargo_lb": 100}], 25, 250),
        ([{"group.cargo_lb": 0}], 0, 0),
    ],
)
def test_a_change_of_weight_scales_the_cargos_cost_and_value(layers, cost, value):
    built = scenario(group=TRADE | {"animals": {}, "guards": 0})
    for number, layer in enumerate(layers):
        built = built.changed(layer, f"layer {number}")
    summary = caravan.run(built).summary
    assert (summary["cost"], summary["profit"]) == pytest.approx((cost, value - cost))


def test_cargo_keeps_its_price_through_a_pause():
    pause = caravan.run(scenario(group=TRADE), 1, until_day=2)
    summary = caravan.run(caravan.resume(pause, set={"group.cargo_lb": 600})).summary
    assert (summary["cost"], summary["profit"]) == (186, 450 + 16 - 186)
    assert "there is none" in refusal(scenario(group={"cargo_value": 5}))


def test_for_the_merchant_some_guards_pay_and_more_do_not():
    found = caravan.compare(SCENARIOS / "merchant.toml", vary={"group.guards": [7, 0, 14]}, seed=1)
    assert all(row["profit_versus_first_high"] < 0 for row in found[1:])
    assert verdict(found)[1].startswith("The most profitable is guards=7")
    assert found[0]["loss"] < found[1]["loss"]


def test_what_ties_on_fed_is_ranked_by_arriving_and_then_by_the_people_who_do():
    plans = {
        "stays": {"max_days": 5},
        "bleeds": {"events": [{"day": 1, "add": {"members": -2}}]},
        "walks": {},
        "walks_too": {"group.skill": 1},
    }
    found = caravan.compare(scenario(supplies={"food_lb": 0}, rules=CALM, plans=plans), runs=100)
    assert found.as_json()["tied"] == ["walks", "walks_too"]


def test_the_largest_group_that_arrives_fed():
    built, sizes = scenario(supplies={"food_lb": 500}), {"group.members": "10:40:5"}
    for study in (caravan.compare, caravan.provision):
        found = study(
            built,
            vary=sizes,
            maximize="members" if study is caravan.provision else "group.members",
            runs=100,
        )
        best = found.best if study is caravan.provision else found.leaders[0]
        assert best.plan.set == {"group.members": 25}


def test_the_best_odds_within_a_budget_and_a_percentile():
    spoil = [{"day": 1, "add": {"food_lb": "-1d10 * 10"}}]
    built, food = (
        scenario(events=spoil, supplies={"food_lb": 0}, rules=CALM),
        {"supplies.food_lb": "200:300:20"},
    )
    found = caravan.provision(
        built, vary=food, require="cost<=65", maximize="fed", runs=2000, seed=1
    )
    assert (found.best.outfit["food_lb"], list(map(str, found.question.conditions))) == (
        260,
        ["cost<=65"],
    )
    met = caravan.compare(built, vary=food, require="short_days_p50<=0", runs=2000, seed=1)
    assert [row["meets"] for row in met] == [False, False, False, True, True, True]


@pytest.mark.parametrize(
    ("share", "shown"),
    [(0.947, "94.7%"), (0.9496, "94.96%"), (0.995, ">99%"), (0.952, "95%"), (0.5, "50%")],
)
def test_a_chance_is_never_rounded_up_to_the_requirement_or_to_all(share, shown):
    assert percent(share) == shown


def test_in_a_notebook():
    rows = pd.DataFrame(
        {"plan": ["<b>few", "many"], "group.members": [5, 20], "group.morale": [6, None]}
    )
    built = caravan.load({"group": {"members": 1}, "legs": [{"miles": 9, "terrain": "plains"}]})
    found = caravan.compare(built, vary=rows, runs=20, seed=1)
    assert [plan.plan.set for plan in found.plans] == [
        {"group.members": 5, "group.morale": 6},
        {"group.members": 20},
    ]
    frame = pd.DataFrame(found)
    assert {"on_time", "arrived_low", "days_to_arrive", "cost", "causes"} <= set(frame) and len(
        frame.columns
    ) < 20
    assert found[0]["deaths_p90"] == found.records()[0]["deaths_p90"]
    assert "&lt;b&gt;few" in found._repr_html_()
    assert found.plot()._repr_png_().startswith(b"\x89PNG")
    assert "ARRIVED on day 10" in travel()._repr_html_()


def test_where_nobody_is_fed_the_real_failures_are_still_told():
    plague = {"name": "Plague", "day": 2, "chance": 3, "add": {"members": -10}}
    built = scenario(supplies={"food_days": 5}, rules=CALM, events=[plague])
    study = caravan.compare(built, vary={"group.guards": [0, 1]}, runs=300, seed=1)
    assert verdict(study)[0].startswith("No plan showed any chance of arriving fed.")
    told = report(caravan.compare(built, maximize="arrived", runs=300, seed=1))
    assert told.reasons[0].endswith("perish: events")
    journey = int(told.command.split()[-1])
    assert caravan.run(built, 1, journey=journey).summary["outcome"] == "perished"


def test_days_of_food_at_two_rations_are_not_called_the_same_load():
    built = scenario(supplies={"food_days": 10})
    varied = {"supplies.ration": ["sparse", "marginal"]}, {"group.scale_to": [10, 20]}
    notes = [" ".join(report(caravan.compare(built, vary=v, runs=2)).notes) for v in varied]
    assert ["some plans carry less" in each for each in notes] == [True, False]


def test_provision_names_the_plans_that_it_did_not_search():
    built = scenario(supplies={"food_days": 10}, plans={"river": {"group.guards": 1}})
    assert "not river" in report(caravan.provision(built, runs=200)).notes[0]
    notes = report(caravan.provision(built.with_plan("river"), runs=200)).notes
    assert "not river" not in " ".join(notes)


def test_from_a_log_the_losses_shown_are_those_still_to_come():
    events = [{"day": day, "name": "Plague", "add": {"members": -3}} for day in (1, 5)]
    paused = caravan.run(scenario(rules=CALM, events=events), 1, until_day=2)
    told = report(caravan.compare(caravan.resume(paused), runs=2))
    assert "It loses 3 of 7 people" in told.verdict[0]
    assert told.table.rows[0][told.table.head.index("Lose\npeople")] == "3.0"


def test_cargo_that_replaces_what_was_lost_has_its_price():
    theft = [{"day": 1, "name": "Theft", "add": {"cargo_lb": -400}}]
    paused = caravan.run(scenario(group=TRADE, rules=CALM, events=theft), 1, until_day=2)
    empty, laden = (
        caravan.run(caravan.resume(paused, set={"group.cargo_lb": lb})).summary for lb in (0, 200)
    )
    assert (laden["cost"] - empty["cost"], laden["profit"] - empty["profit"]) == (50, 100)


@pytest.mark.parametrize(
    ("asked", "words"),
    [
        ({"require": "fed 95"}, 'write it as "fed>=95%"'),
        ({"require": "deaths<=5%"}, "Remove the % sign"),
        ({"require": "fed>=95"}, "at most 100%"),
        ({"require": "fed>=100%"}, "can show certainty"),
        ({"maximize": "fed", "minimize": "cost"}, "not both"),
        ({"maximize": "group.guards"}, "that key is not varied"),
        ({"maximize": "stance", "vary": {"every_leg.stance": ["fight"]}}, "not all numbers"),
        ({"vary": {"group.guards": []}}, "has no values"),
        ({"vary": {"group.guards": 3}}, "needs a list"),
    ],
)
def test_a_question_that_cannot_be_answered_is_refused(asked, words):
    with pytest.raises(caravan.CaravanError, match=words):
        caravan.compare(scenario(supplies={"food_days": 10}), runs=2, **asked)
