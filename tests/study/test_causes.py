"""A cause is true if removing it saves more of the journeys blamed on it than removing another."""

import pytest

import caravan
from tests.helpers import SCENARIOS, travel

ROUTES = {"settlers": 28, "forty-days-road": 46, "salt-lake": 46}  # with so many days of food


@pytest.mark.parametrize("name", ROUTES)
def test_removing_the_cause_saves_the_most(name):
    built = caravan.load(
        SCENARIOS / f"{name}.toml", plan="as_planned" if name == "settlers" else None
    )
    built = built.changed({"supplies.food_days": ROUTES[name], "rules.common_sense": False})
    removed = {
        "hunger": {"supplies.food_days": 1.6 * ROUTES[name]},
        "thirst": {"legs.all.water_chance": 100},
        "fights": {"rules.encounters": False},
    }

    def ends(changes):
        columns = []
        caravan.compare(built.changed(changes), runs=10_000, seed=1, journeys=columns.append)
        return list(zip(columns[0]["outcome"], columns[0]["cause"], strict=True))

    blamed, without = ends({}), {cause: ends(changes) for cause, changes in removed.items()}
    common = [cause for cause in removed if blamed.count(("disbanded", cause)) >= 40]
    assert len(common) >= 2
    for cause in common:
        rows = [row for row, end in enumerate(blamed) if end == ("disbanded", cause)]
        saved = {
            other: sum(without[other][row][0] == "arrived" for row in rows) for other in removed
        }
        assert max(saved, key=saved.get) == cause


def test_an_old_trouble_is_not_blamed_for_the_last_slide():
    events = [{"day": 1, "add": {"morale": -6}}]
    supplies = {"food_days": 12, "ration": "marginal"}
    rules = {"deserters_lower_morale": False}
    summary = travel({"miles": 900}, events=events, supplies=supplies, rules=rules).summary
    assert (summary["outcome"], summary["cause"]) == ("disbanded", "hunger")


def test_a_feast_that_could_not_be_afforded_counts_against_hunger():
    events = [{"day": 1, "add": {"morale": -3}}, {"day": 12, "add": {"morale": -7}}]
    summary = travel({"miles": 400}, events=events, supplies={"food_days": 13}).summary
    assert (summary["days"], summary["cause"], summary["hungry_days"]) == (12, "hunger", 0)
