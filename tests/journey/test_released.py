"""What a release promises: its logs open for ever, and its seeds hold until `rules_version` rises.

After raising `RULES_VERSION`, add its baseline with `python -m tests.journey.test_released`.
"""

import json
from contextlib import suppress

import pytest

import caravan
from caravan.rules import RULES_VERSION
from tests.helpers import BUNDLED, ROOT, SCENARIOS, from_data
from tests.strategies import random_data

FIXTURES = ROOT / "tests" / "fixtures"
LOGS = sorted(FIXTURES.glob("format-*/*.jsonl"))
BASELINE = FIXTURES / f"seeds-rules-{RULES_VERSION}.jsonl"


def stored(path):
    return list(map(json.loads, path.read_text().splitlines()))


def test_no_seed_changes_while_the_rules_version_does_not():
    for row in stored(BASELINE):
        summary = caravan.run(from_data(row["scenario"]), row["seed"]).summary
        assert row["summary"].items() <= summary.items(), row["seed"]


@pytest.mark.parametrize("path", LOGS, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_released_log_opens_whole(cli, path):
    log = caravan.read_log(path)
    assert len(log) == path.read_bytes().count(b"\n")
    assert log.summary["outcome"].upper() in cli("replay", path, "--verbose").out
    assert cli("replay", path, "--html", "a.html", "--markdown", "a.md").status == 0
    assert from_data(log.header["scenario"]).name == log.scenario["name"]
    if log.header["rules_version"] == RULES_VERSION:
        assert caravan.verify(log).true


def test_every_bundled_scenario_has_a_stored_log():
    assert {path.stem for path in LOGS} >= set(BUNDLED)


def _journeys(name):
    found = caravan.compare(SCENARIOS / f"{name}.toml", runs=1000, seed=1, journeys=True)
    return [journey for journey in found.journeys if journey["outcome"] == "arrived"]


def test_the_ox_train_mostly_arrives_in_70_to_85_marching_days():
    marching_days = [journey["days"] - 4 for journey in _journeys("salt-lake")]  # four days' halts
    assert sum(70 <= days <= 85 for days in marching_days) > 800


def test_the_camel_caravan_mostly_arrives_in_36_to_46_days():
    assert sum(36 <= journey["days"] <= 46 for journey in _journeys("forty-days-road")) > 800


def test_food_group_size_and_guards_each_make_a_visible_difference_to_the_settlers():
    plans = {
        row["plan"]: row for row in caravan.compare(SCENARIOS / "settlers.toml", runs=1000, seed=1)
    }
    assert plans["more_food"]["on_time_versus_first_low"] > 0.1
    assert plans["more_guards"]["on_time_versus_first_low"] > 0.02
    assert plans["twice_as_many"]["on_time_versus_first_high"] < -0.1


if __name__ == "__main__":
    with BASELINE.open("x") as file:  # never over an old one
        for seed in range(100):
            data = random_data(seed, on_map=seed % 4 == 0)
            with suppress(caravan.CannotSetOut):
                summary = caravan.run(from_data(data), seed).summary
                row = {"seed": seed, "scenario": data, "summary": summary}
                print(json.dumps(row, separators=(",", ":")), file=file)
