"""Small scenarios for tests. Every die is off, and so is common sense, unless a test says so."""

import subprocess
import sys
from pathlib import Path

import pytest

import caravan
from caravan.scenario.draft import Draft

ROOT = Path(__file__).parent.parent
SCENARIOS = ROOT / "scenarios"
BUNDLED = sorted(path.stem for path in SCENARIOS.glob("*.toml"))
NO_DICE = {"encounters": False, "getting_lost": False, "travel_check": False}
AS_WRITTEN = NO_DICE | {"common_sense": False}
CARAVAN = [sys.executable, "-m", "caravan"]


def from_data(data):
    return caravan.Scenario(Draft(data, "test.toml", Path()).with_sheets())


def scenario(*legs, group=None, rules=None, **tables):
    """Ten seasoned people, who make 20 miles a day on plains where water is always found."""
    every_leg = {"water_chance": 100} | ({} if "map" in tables else {"terrain": "plains"})
    data = {
        "rules": AS_WRITTEN | (rules or {}),
        "group": {"members": 10, "seasoned": True} | (group or {}),
        "every_leg": every_leg,
        "legs": list(legs) or [{"miles": 200}],
    }
    return from_data(data | tables)


def travel(*legs, seed=1, **tables):
    return caravan.run(scenario(*legs, **tables), seed)


def many(built, count=200):
    return [caravan.run(built, 1, journey=number) for number in range(1, count + 1)]


def pace_of(leg=None, **tables):
    return travel({"miles": 1} | (leg or {}), **tables).named("leg_started")[0]["pace"]


def each(log, event, key):
    return [record[key] for record in log.named(event)]


def daily(log, key):
    return each(log, "day_ended", key)


def rolls(event, purpose):
    return [die["roll"] for die in event.get("dice", []) if die["for"] == purpose]


def refusal(built):
    with pytest.raises(caravan.CaravanError) as raised:
        caravan.run(built() if callable(built) else built, 1)
    return str(raised.value)


def warnings_of(built):
    return {each["code"]: each["message"] for each in caravan.check(built)["warnings"]}


def shell(*arguments, **options):
    command = [*CARAVAN, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=False, **options)


def near(count, runs, chance):
    """Whether a count is within four standard errors of an exact chance."""
    return abs(count - runs * chance) <= 4 * (runs * chance * (1 - chance)) ** 0.5
