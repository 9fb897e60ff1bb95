"""What a release promises: its logs open for ever, and its seeds hold until `rules_version` rises.

After raising `RULES_VERSION`, add its baseline with `python -m tests.journey.test_released`.
"""

import json
import os
import subprocess
import sys
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

import caravan
from caravan.rules import RULES_VERSION
from tests.helpers import ROOT, SCENARIOS, from_data
from tests.strategies import random_data, scenarios, seeds

FIXTURES = ROOT / "tests" / "fixtures"
LOGS = sorted(FIXTURES.glob("format-*/*.jsonl"))
BASELINE = FIXTURES / f"seeds-rules-{RULES_VERSION}.jsonl"


def stored(path):
    return list(map(json.loads, path.read_text().splitlines()))


def test_no_seed_changes_while_the_rules_version_does_not():
    for row in stored(BASELINE):
        summary = caravan.run(from_data(row["scenario"]), row["seed"]).summary
        assert row["summary"].items() <= summary.items(), row["seed"]


def test_without_common_sense_the_first_seeds_hold_but_for_the_faults_that_were_mended():
    kept = 0
    for row in stored(FIXTURES / "seeds-rules-1.jsonl"):
        data = row["scenario"]
        log = caravan.run(
            from_data(data | {"rules": data["rules"] | {"common_sense": False}}), row["seed"]
        )
        adds = [event["add"] for event in data["events"]]
        mended = (
            any(add.get("delay_hours", 0) > 12 or add.get("water_gal", 0) > 0 for add in adds)
            or log.named("wrong_turning", "animals_fed", "animals_lost")
            or ("map" in data and data["rules"].get("getting_lost", True))
        )
        if not mended:
            assert (
                row["summary"] | {"cause": log.summary["cause"]}
            ).items() <= log.summary.items(), row["seed"]
            kept += 1
    assert kept > 30


@pytest.mark.parametrize("path", LOGS, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_released_log_opens_whole(cli, path):
    log = caravan.read_log(path)
    assert len(log) == path.read_bytes().count(b"\n")
    assert log.summary["outcome"].upper() in cli("replay", path, "--verbose").out
    assert cli("replay", path, "--html", "a.html", "--markdown", "a.md").status == 0
    assert from_data(log.header["scenario"]).name == log.scenario["name"]
    if log.header["rules_version"] == RULES_VERSION and log.header["format"] > 1:
        assert caravan.verify(log)


ENDINGS = json.loads((FIXTURES / "format-1" / "endings.json").read_text())


@pytest.mark.parametrize("name", ENDINGS["from_each_dawn"])
def test_with_the_dice_off_a_format_1_log_goes_on_as_it_did_at_its_release(name):
    log = caravan.read_log(FIXTURES / "format-1" / f"{name}.jsonl")
    for day, ending in enumerate(ENDINGS["from_each_dawn"][name], 1):
        summary = caravan.run(
            caravan.resume(log, day, set=ENDINGS["set"] | {"rules.common_sense": False})
        ).summary
        expected = dict(zip(ENDINGS["figures"], ending, strict=True))
        assert {key: summary[key] for key in expected} == pytest.approx(expected, abs=1e-4), day


def edit(file, old, new):
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new))


def test_a_new_key_field_figure_and_rule_upset_no_released_log(install):
    """The edits are those that a maintainer would make, in a copy of the package."""
    package = install / "caravan"
    edit(
        package / "scenario/schema.py",
        "    well: bool = False\n",
        "    well: bool = False\n    toll: Amount = 0.0\n",
    )
    edit(
        package / "rules/state.py",
        "    deaths: Total = 0\n",
        "    deaths: Total = 0\n    songs: Total = 0\n",
    )
    edit(
        package / "rules/events.py",
        "    ordered: Ration\n",
        "    ordered: Ration\n    songs: int = 1\n",
    )
    caravan.run(SCENARIOS / "settlers.toml", 7, until_day=9, log=install / "paused.jsonl")
    later = [sys.executable, ROOT / "tests/journey/later_release.py"]
    env = os.environ | {"PYTHONPATH": str(install)}
    subprocess.run([*later, "verified", "paused.jsonl"], cwd=install, env=env, check=True)

    edit(
        package / "rules/pace.py",
        "return speed * 100 /",
        "state.tally.songs += 1\n    return speed * 90 /",
    )
    edit(package / "rules/__init__.py", f"RULES_VERSION = {RULES_VERSION}", "RULES_VERSION = 99")
    subprocess.run([*later, "told", "paused.jsonl", *LOGS], cwd=install, env=env, check=True)


@given(scenarios(house_rules=False), seeds, st.data())
def test_the_migration_finds_the_state_that_format_2_saves(built, seed, data):
    log = caravan.run(built, seed)
    stripped = caravan.Log([{k: v for k, v in e.items() if k != "state"} for e in log])
    day = data.draw(st.integers(1, log.summary["days"]))
    ours, true = (caravan.resume(each, day).departure.state for each in (stripped, log))
    assert (ours.group, ours.luck, ours.position.hex) == (true.group, true.luck, true.position.hex)
    assert ours.stocks.held == pytest.approx(true.stocks.held, abs=1e-4)
    assert ours.position.ground_miles == pytest.approx(true.position.ground_miles, abs=1e-4)
    assert ours.tally.cost == pytest.approx(true.tally.cost, abs=1e-4)
    for name in ("borrowed_percent", "days_forced", "rest_owed_minutes"):
        assert getattr(ours.debts, name) == getattr(true.debts, name)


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
    assert plans["more_food"]["fed_versus_first_low"] > 0.1
    assert plans["more_guards"]["people_arrived_versus_first_low"] > 0.1
    assert plans["twice_as_many"]["on_time_versus_first_high"] < -0.1


if __name__ == "__main__":
    with BASELINE.open("x") as file:  # never over an old one
        for seed in range(100):
            data = random_data(seed, on_map=seed % 4 == 0)
            with suppress(caravan.CannotSetOut):
                summary = caravan.run(from_data(data), seed).summary
                row = {"seed": seed, "scenario": data, "summary": summary}
                print(json.dumps(row, separators=(",", ":")), file=file)
