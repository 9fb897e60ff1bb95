import pytest

import caravan
from tests.helpers import daily, each, pace_of, refusal, rolls, scenario, travel

DRY = {"miles": 2000, "water_chance": 0}
UNFAZED = {"morale": False}


def test_without_supplies_meals_are_marginal_and_nothing_weighs():
    summary = travel({"miles": 200, "water_chance": 0}, group={"cargo_lb": 10**6}).summary
    assert (summary["days"], summary["food_left_lb"], summary["water_left_gal"]) == (10, None, None)


def test_a_short_stock_serves_the_best_ration_that_it_can():
    log = travel(supplies={"food_lb": 75, "ration": "ample"}, max_days=4)
    assert each(log, "meal", "ration") == ["ample", "marginal", "sparse", "none"]
    assert (log.summary["food_left_lb"], log.summary["hungry_days"]) == (5, 2)


@pytest.mark.parametrize(("pounds", "first"), [(120, "ample"), (119, "marginal")])
def test_auto_feasts_at_low_morale_only_if_marginal_meals_would_last(pounds, first):
    log = travel({"miles": 90}, group={"morale": 8}, supplies={"food_lb": pounds})
    assert each(log, "meal", "ration") == [first, *["marginal"] * 4]


def test_auto_looks_only_as_far_as_the_next_restock():
    legs = ({"miles": 18, "restock": True}, {"miles": 500})
    assert (
        each(travel(*legs, group={"morale": 8}, supplies={"food_lb": 40}), "meal", "ration")[0]
        == "ample"
    )


def test_up_to_20_uninjured_members_forage_on_grazing_land():
    tables = {"group": {"members": 30, "skill": 2}, "supplies": {"food_days": 9}, "max_days": 3}
    for found in travel({"miles": 200, "forage": True}, **tables).named("foraged"):
        dice = found["dice"]
        assert sum(die["die"] == 20 for die in dice) == 20
        assert sum(die["die"] == 20 and die["roll"] + 2 >= 12 for die in dice) == len(dice) - 20
        assert found["food_found_lb"] == sum(die["roll"] for die in dice if die["die"] == 6)
    assert not travel({"miles": 200, "forage": True, "terrain": "desert"}, **tables).named(
        "foraged"
    )


def test_water_days_are_of_the_thirstiest_land_and_a_well_refills_the_stock():
    legs = (DRY | {"miles": 40, "terrain": "desert"}, DRY | {"miles": 10, "well": True}, DRY)
    log = travel(*legs, supplies={"food_days": 5}, max_days=4)
    assert daily(log, "water_left_gal") == [40, 20, 60, 50]


@pytest.mark.parametrize("sure", [{"follow": "river"}, {"population": "settled"}])
def test_water_is_always_found_by_a_river_or_in_settled_country(sure):
    assert all(each(travel(DRY | sure, supplies={"food_days": 5}, max_days=5), "water", "found"))


def test_water_is_found_on_the_terrains_chance():
    log = travel({"miles": 2000, "water_chance": 35}, rules=UNFAZED, supplies={"food_lb": 0})
    assert all(e["found"] == (rolls(e, "water")[0] <= 35) for e in log.named("water"))


def test_animals_past_their_endurance_drink_what_the_people_can_spare_or_lose_a_tenth():
    # Five camps before the end need 50 gallons for the people.
    supplies = {"food_lb": 0, "water_gal": 5 * 10 + 11 * 8 + 20}
    log = travel(
        DRY | {"miles": 120}, group={"animals": {"ox": 11}}, rules=UNFAZED, supplies=supplies
    )
    assert daily(log, "water_left_gal") == [148, 138, 40, 10, 0, 0]
    assert [(e["day"], e["count"], e["cause"]) for e in log.named("animals_lost")] == [
        (4, 2, "thirst"),
        (5, 1, "thirst"),
    ]
    assert log.summary["thirsty_days"] == 0


def test_barren_terrain_has_grazing_at_water_but_a_legs_own_word_holds():
    tables = {"group": {"animals": {"ox": 10}}, "supplies": {"food_days": 10}, "max_days": 3}
    river = {"miles": 200, "follow": "river"}
    assert travel(river | {"terrain": "desert"}, **tables).summary["animals_lost"] == 0
    assert each(travel(river | {"grazing": False}, **tables), "animals_lost", "cause") == ["hunger"]


def test_animals_without_grazing_eat_fodder():
    supplies = {"food_lb": 0, "water_gal": 110, "fodder_lb": 30}
    leg = DRY | {"grazing": False, "miles": 120}
    log = travel(leg, group={"animals": {"mule": 3}}, rules=UNFAZED, supplies=supplies, max_days=5)
    assert [(e["day"], e["cause"]) for e in log.named("animals_lost")] == [(5, "hunger")]


def test_mounts_are_lost_last_and_a_group_short_of_mounts_walks():
    group = {"mounts": "horse", "animals": {"horse": 2}}
    log = travel(
        DRY, group=group, rules=UNFAZED, supplies={"food_lb": 0, "water_gal": 0}, max_days=5
    )
    assert daily(log, "miles") == [40, 40, 40, 40, 20]


def test_the_best_packers_are_harnessed_and_the_rest_carry_packs():
    group = {
        "animals": {"ox": 2, "donkey": 4},
        "vehicles": {"wagon": 1, "cart": 1},
        "mounts": "pony",
    }
    report = caravan.check(scenario(group=group, supplies={"food_lb": 100, "water_gal": 50}))
    # The ponies are ridden, the oxen draw the wagon, and one donkey the cart.
    assert report["capacity_lb"] == 10 * 60 + 2000 + 800 + 3 * 100
    assert report["load_lb"] == 100 + 50 * 8.34


def test_a_vehicle_without_a_team_is_left():
    log = travel(group={"animals": {"ox": 3}, "vehicles": {"wagon": 2, "cart": 2}})
    assert [(e["kind"], e["count"]) for e in log.named("vehicles_lost")] == [
        ("wagon", 1),
        ("cart", 1),
    ]


def test_each_percent_over_capacity_is_a_percent_of_time_and_over_150_cannot_set_out():
    tables = {"supplies": {"food_lb": 0, "water_gal": 0}, "rules": UNFAZED}
    assert pace_of(group={"cargo_lb": 750}, **tables) == 20 / 1.25
    assert pace_of(group={"cargo_lb": 900}, **tables) == pytest.approx(20 / 1.5)
    assert "load is 151% of capacity" in refusal(scenario(group={"cargo_lb": 906}, **tables))


def test_the_pace_picks_up_as_food_is_eaten():
    log = travel(supplies={"food_lb": 660, "water_gal": 0}, max_days=4)
    assert daily(log, "miles") == pytest.approx([20 * 600 / 640, 20 * 600 / 620, 20, 20])


def test_on_the_road_it_drops_cargo_then_fodder_water_and_food():
    group = {"animals": {"mule": 2}, "vehicles": {"wagon": 1}, "cargo_lb": 300}
    supplies = {"food_lb": 1620, "fodder_lb": 50, "water_gal": 10}
    log = travel({"miles": 5, "terrain": "marsh"}, group=group, supplies=supplies)
    (dropped,) = log.named("load_dropped")
    assert [dropped[key] for key in ("cargo_lb", "fodder_lb", "water_gal")] == [300, 50, 10]
    assert dropped["food_dropped_lb"] == 1600 - 1.5 * (600 + 400)


def test_cost_is_all_that_was_bought_and_the_guards_wages():
    group = {"guards": 2, "mounts": "pony", "animals": {"mule": 2}, "vehicles": {"cart": 1}}
    legs = ({"miles": 75, "restock": True}, {"miles": 50, "restock": True})
    summary = travel(*legs, group=group, supplies={"food_lb": 200, "fodder_lb": 400}).summary
    assert summary["cost"] == 10 * 30 + 2 * 8 + 15 + 200 / 4 + 2 + 60 / 4 + 2 * 2 * 5
