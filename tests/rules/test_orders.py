"""Ten people eat 20 lb, and make 20 miles, a day."""

import re

import pytest

import caravan
from tests.helpers import BUNDLED, SCENARIOS, daily, each, scenario, travel
from tests.rules.test_hexes import on_map

CALM = {"morale": False}
SENSE = {"common_sense": True}
MULES = {"animals": {"mule": 6}}
TOWN = ({"miles": 40, "town": True, "to": "Market"}, {"miles": 160})


def under(order, *legs, **tables):
    return travel(*legs, orders={"it": order}, **tables)


@pytest.mark.parametrize(
    ("setting", "miles"),
    [
        ({"forage": True}, [20, 20 / 1.5, 20]),
        ({"extra_time_percent": 100}, [20, 10, 20]),
        ({"forced_percent": 20}, [20, 24, 16]),
        ({"halt": True}, [20, 0, 20]),
    ],
)
def test_a_setting_holds_while_its_condition_does(setting, miles):
    log = under({"when": "day == 2"} | setting, max_days=3)
    assert daily(log, "miles") == pytest.approx(miles)
    assert [each(log, told, "day") for told in ("order_started", "order_ended")] == [[2], [3]]
    assert log.summary["fired"] == {"it": 1}


def test_the_other_settings():
    hurt = {"group": {"injured": 1}, "injuries": {"recovery_days": 9}, "max_days": 1}
    assert daily(under({"injured_pace": "careful"}, **hurt), "miles") == pytest.approx([20 / 1.5])
    sure = {"group": {"skill": 99}, "rules": {"travel_check": True}, "supplies": {"food_days": 9}}
    assert each(under({"spend_successes": "rations"}, **sure), "meal", "food_eaten_lb")[:2] == [
        20,
        10,
    ]
    raid = {
        "rules": {"encounters": True},
        "meetings": {"wilderness_die": 1},
        "reactions": {"attack": 100},
    }
    log = under({"stance": "fight"}, max_days=1, **raid)
    assert (bool(log.named("fight")), log.named("flight")) == (True, [])


def test_the_first_order_has_a_setting_then_the_leg_then_the_file():
    orders = {
        "a": {"when": "day == 1", "ration": "none"},
        "b": {"when": "day <= 2", "ration": "ample"},
    }
    legs = ({"miles": 60, "ration": "sparse"}, {"miles": 20})
    log = travel(*legs, orders=orders, rules=CALM, supplies={"food_days": 9})
    assert each(log, "meal", "ration") == ["none", "ample", "sparse", "marginal"]


def test_extra_time_adds_to_the_legs():
    log = under({"extra_time_percent": 60}, {"miles": 20, "extra_time_percent": 40})
    assert daily(log, "miles") == [10, 10]


def test_until_keeps_an_order_after_when_has_passed():
    order = {"when": "morale <= 6", "until": "morale >= 9", "halt": True, "ration": "ample"}
    log = under(order, group={"morale": 6}, supplies={"food_lb": 300}, max_days=4)
    assert (daily(log, "miles"), daily(log, "morale")) == ([0, 0, 0, 20], [7, 8, 9, 9])
    assert log.named("order_ended")[0]["why"] == {"morale": 9}


def test_a_halt_pays_rest_debt():
    log = under({"when": "day == 2", "halt": True}, {"miles": 50, "forced_percent": 50})
    assert daily(log, "miles") == [30, 0, 20]


@pytest.mark.parametrize(
    "short", [{"food_lb": 50, "water_gal": 30}, {"food_lb": 200, "water_gal": 25}]
)
def test_a_halt_is_suspended_while_food_or_water_will_not_cover_the_day(short):
    log = under({"halt": True}, {"miles": 20, "water_chance": 0}, rules=CALM, supplies=short)
    assert daily(log, "miles") == [0, 0, 20]


def test_a_halt_for_ever_is_unfinished_and_named(cli):
    forever = ["thirteen-miles.toml", "--set", "orders.dawdle.halt=true", "--set", "max_days=9"]
    assert "UNFINISHED on day 9: the order dawdle halted it for 9 days" in cli("run", *forever).out
    assert "do not finish: halted by dawdle" in cli("compare", *forever, "--runs", 2).out


def test_a_halt_is_tested_on_reaching_a_town_and_goes_on_there():
    order = {"when": "in_town and to == 'Market' and day < 4", "halt": True}
    log = under(
        order, TOWN[0] | {"miles": 30}, {"miles": 20}, rules={"encounters": True}, encounters=[]
    )
    assert daily(log, "miles") == [20, 10, 0, 20]
    assert 3 not in each(log, "encounter_check", "day")


def test_butchering_goes_head_after_head_if_it_reads_food_and_else_one_a_dawn():
    tables = {"group": {"animals": {"ox": 9}}, "supplies": {"food_lb": 0}, "max_days": 2}
    assert each(
        under({"when": "food_lb < 600", "butcher": "oxen"}, **tables), "butchered", "day"
    ) == [1, 1]
    log = under({"when": "day >= 1", "butcher": "ox"}, **tables)
    assert (daily(log, "food_left_lb"), log.summary["animals_lost"]) == ([330, 660], 2)


def test_spare_animals_go_first_then_teams_then_mounts_and_never_a_dog():
    group = {"members": 1, "mounts": "horse", "animals": {"ox": 2, "mule": 1, "dog": 1}}
    log = under(
        {"butcher": "any"},
        {"miles": 900},
        group=group | {"vehicles": {"wagon": 1}},
        supplies={"food_lb": 0},
        max_days=6,
    )
    assert each(log, "butchered", "kind") == ["mule", "ox", "ox", "horse"]
    assert each(log, "butchered", "meat_lb") == [250, 350, 350, 300]


@pytest.mark.parametrize(
    ("leg", "group", "pounds", "cost"),
    [
        ({}, MULES, 180, 45),
        ({"food_price": 1}, MULES, 180, 180),
        ({"food_price": 1}, MULES | {"money": 50}, 50, 50),
        ({}, {"cargo_lb": 800}, 900 - 800 - 20, 20),
    ],
)
def test_buying_tops_up_as_money_and_load_allow(leg, group, pounds, cost):
    order = {"when": "in_town", "buy_food_days": "days_to_supply + reserve"}
    tables = {"supplies": {"food_lb": 60, "water_gal": 0}, "load": {"time_per_percent": 0}}
    log = under(order, TOWN[0] | leg, TOWN[1], group=group, numbers={"reserve": 2}, **tables)
    (bought,) = log.named("bought")
    assert (bought["food_bought_lb"], bought["cost"]) == (pounds, cost)


def test_a_leg_with_no_market_sells_nothing():
    legs = (TOWN[0] | {"market": False, "restock": True}, TOWN[1])
    log = under({"buy_food_days": 20}, *legs, supplies={"food_lb": 60}, rules=CALM)
    assert log.summary["cost"] == 15


def test_days_to_supply_counts_breakfasts_and_halts():
    legs = ({"miles": 30, "halt_days": 2}, {"miles": 30, "town": True}, {"miles": 25})
    log = travel(
        *legs, events=[{"when": "days_to_supply + days_to_go + days_left > 0"}], deadline_days=7
    )
    assert [tuple(why.values()) for why in each(log, "scheduled_event", "why")] == [
        (left, left + 1, left + 1) for left in range(6, 0, -1)
    ] + [(1, 1, 1)]


def test_common_sense_buys_enough_and_a_quarter_more():
    log = travel(*TOWN, rules=SENSE, supplies={"food_lb": 60})
    assert each(log, "bought", "food_bought_lb") == [8 * 20 * 1.25 - 20]
    assert (log.summary["last_resorts"], log.summary["hungry_days"]) == (1, 0)
    assert not travel(*TOWN, rules=SENSE, supplies={"food_lb": 200}).named("bought")


def test_common_sense_buys_in_a_town_that_is_passed_on_a_map():
    tables = {"table": {"towns": ["0103"]}, "rules": SENSE, "supplies": {"food_lb": 20}}
    log = caravan.run(on_map(". . . . . . . . . . .", "0101", "0111", **tables), 1)
    assert each(log, "bought", "food_bought_lb") == [4 * 20 * 1.25]


def test_common_sense_eats_an_animal_rather_than_go_hungry_but_not_sooner():
    tables = {"rules": SENSE | CALM, "group": MULES, "supplies": {"food_lb": 50}}
    assert each(travel(**tables), "butchered", "day") == [3]
    assert each(under({"ration": "sparse"}, **tables), "butchered", "day") == [6]


@pytest.mark.parametrize("name", BUNDLED)
def test_with_common_sense_no_group_breaks_up_from_hunger_beside_its_animals(name):
    built = caravan.load(SCENARIOS / f"{name}.toml")
    starved = []

    def keep(columns):
        ends = zip(columns["cause"], columns["animals_left"], strict=True)
        starved.extend(left for cause, left in ends if cause == "hunger" and left)

    caravan.compare(built, runs=10_000, seed=1, journeys=keep)
    assert not (built.settings.rules.common_sense and starved)


def test_an_order_can_be_dropped_and_its_numbers_varied():
    built = scenario(
        orders={"Slow Going": {"when": "day <= n", "extra_time_percent": 100}}, numbers={"n": 2}
    )
    found = caravan.compare(built, vary={"numbers.n": [0, 4]}, runs=1)
    assert [row["days"] for row in found] == [10, 12]
    assert found.plans[1].fired == {"Slow Going": {"journeys": 1, "times": 4}}
    assert caravan.run(built.changed({"orders.slow_going": "none"})).summary["fired"] == {}


def test_the_journal_gives_the_reason_and_a_comparison_names_what_never_acted(cli):
    hunt = ["--set", "orders.hunt={when='food_days < days_to_go + 9', forage=true}"]
    told = " ".join(cli("run", "scenario.toml", *hunt, "--seed", 1).out.split())
    assert "Hunting from today (hunt): food for 18 days, 13 days to go." in told
    never = ["--set", "orders.panic={when='day > 999', halt=true}", "--runs", 50]
    compared = cli("compare", "scenario.toml", *hunt, *never).out
    assert "Never acted: panic." in compared
    assert re.search(r"\nhunt +100% ", compared)
