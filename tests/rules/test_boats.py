"""Legs by boat, against the table of speeds."""

from pathlib import Path

import pytest

import caravan
from tests.helpers import daily, each, many, refusal, scenario, travel

# Oared and sailed: on a lake, on a river, and at sea.
SPEEDS = {
    "raft": [(15, 30), (15, 30)],
    "boat": [(30, 80), (35, 60)],
    "barge": [(20, 50), (20, 40)],
    "galley": [(40, 70), (40, 60), (30, 50)],
    "ship": [(10, 50), (15, 50), (20, 50)],
}
CASES = [
    (boat, water, sail, pair[sail])
    for boat, pairs in SPEEDS.items()
    for water, pair in zip(("lake", "river", "sea"), pairs, strict=False)
    for sail in (False, True)
]
RIVER = {"by": "barge", "terrain": "river", "miles": 200}
SEA = {"by": "ship", "terrain": "sea", "miles": 200}
VALLEY = """\
0101 grass "Weir"
0201 mountain
0301 grass "Mouth"
0102 grass
0202 grass
0302 grass
0401 ocean
0501 ocean
0601 grass "Isle"
0101-0102-0202-0302-0301 river
"""


@pytest.mark.parametrize(("boat", "water", "sail", "speed"), CASES)
def test_each_boat_on_each_water_with_and_against_a_current(boat, water, sail, speed):
    crowd = {"members": 900, "seasoned": False, "morale": 6}
    for mph in (0, 2, -1):
        leg = {"by": boat, "terrain": water, "sail": sail, "current_mph": mph, "miles": 200}
        assert daily(travel(leg, group=crowd, max_days=1), "miles") == [speed + 8 * mph]


@pytest.mark.parametrize(
    ("leg", "words"),
    [
        (RIVER | {"current_mph": -2.5}, "takes back 20 miles a day, and a barge makes only 20"),
        (SEA | {"by": "raft"}, "a raft cannot go on the sea. Use galley or ship"),
        (RIVER | {"terrain": "hills"}, "is no water for a boat"),
        ({"terrain": "river", "miles": 9}, 'Add by = "barge"'),
        ({"miles": 9, "fare": 3}, "is for a boat"),
        ({"miles": 9, "by": "barge"}, "has no terrain"),
    ],
)
def test_what_cannot_be_is_refused_with_the_reason(leg, words):
    assert words in refusal(lambda: scenario(leg))


def test_boats_are_hired_for_the_load_and_what_cannot_be_carried_stays_on_the_bank():
    stocks = {"food_lb": 500, "water_gal": 0}
    log = travel(RIVER | {"fare": 7}, {"miles": 1}, group={"cargo_lb": 40_000}, supplies=stocks)
    assert (each(log, "boats_hired", "count"), each(log, "boats_hired", "cost")) == ([3], [21])
    assert each(log, "load_dropped", "day") == [11]


def test_afloat_there_is_no_foraging_forcing_or_straying_and_wagons_ride():
    leg = RIVER | {"forage": True, "forced_percent": 50, "current_mph": -2.49}
    group = {"animals": {"ox": 2}, "vehicles": {"wagon": 1}}
    log = travel(
        leg, rules={"getting_lost": True}, supplies={"food_days": 20}, group=group, max_days=15
    )
    assert not log.named("foraged", "forced_march", "got_lost", "vehicles_lost", "animals_lost")


def test_at_sea_there_is_neither_water_nor_grazing_even_in_the_rain():
    stocks = {"food_days": 20, "water_gal": 400}
    log = travel(SEA, group={"animals": {"ox": 1}}, supplies=stocks, start="May 1")
    assert not any(each(log, "water", "found"))
    assert each(log, "animals_lost", "cause") == ["hunger"]


def test_encounters_are_1_in_20_from_the_rows_for_water():
    logs = many(scenario(SEA, rules={"encounters": True}), 60)
    assert {die for log in logs for die in each(log, "encounter_check", "die")} == {20}
    met = {name for log in logs for name in each(log, "encounter", "name")}
    assert (
        {"dolphins", "corsairs"} <= met <= {"dolphins", "corsairs", "fisherfolk", "water serpent"}
    )


def test_a_scenarios_own_terrain_called_river_stays_land():
    built = scenario({"terrain": "river", "miles": 200}, terrain={"river": {"like": "hills"}})
    assert daily(caravan.run(built, 1), "miles")[0] == 10
    assert "bargemen" not in [foe.name for foe in built.departure.world.terrains[0].foes]


def on_the_map(*legs):
    Path("a.txt").write_text(VALLEY)
    return scenario(*legs, map={"file": "a.txt", "start": "Weir"})


def test_on_a_map_a_boat_keeps_to_rivers_and_water(folder):
    log = caravan.run(on_the_map({"to": "Mouth", "by": "raft"}, {"to": "Isle", "by": "ship"}), 1)
    assert each(log, "hex_entered", "hex") == [
        "0102",
        "0202",
        "0302",
        "0301",
        "0401",
        "0501",
        "0601",
    ]
    assert each(log, "hex_entered", "terrain")[3:6] == ["river", "sea", "sea"]
    assert daily(log, "miles")[0] == 15
    assert "no river or water on which a raft" in refusal(on_the_map({"to": "Isle", "by": "raft"}))
    assert "no way leads there" in refusal(
        on_the_map({"to": "Mouth", "by": "raft"}, {"to": "Isle"})
    )


def test_a_boat_can_be_taken_at_the_table_on_a_map_that_had_none(folder):
    arrived = caravan.run(on_the_map({"to": "Mouth"}), 1)
    log = caravan.run(caravan.resume(arrived, set={"legs.2.to": "Isle", "legs.2.by": "ship"}))
    assert each(log, "hex_entered", "hex")[-3:] == ["0401", "0501", "0601"]
    assert caravan.verify(log)


def test_one_leg_may_run_down_a_river_and_out_to_sea(folder):
    rows = "0101,grass,yes\n0201,grass,yes\n0301,grass,yes\n0401,ocean,\n0501,grass,\n"
    Path("coast.csv").write_text(f"Hex,Terrain,River\n{rows}")
    log = travel({"to": "0501", "by": "galley"}, map={"file": "coast.csv", "start": "0101"})
    assert each(log, "hex_entered", "hex") == ["0201", "0301", "0401", "0501"]
