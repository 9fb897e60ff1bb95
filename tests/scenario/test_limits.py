from pathlib import Path

import pytest

import caravan
from tests.helpers import scenario

HEAD = '[group]\nmembers = 1\n[every_leg]\nterrain = "plains"\n'
LEG = "[[legs]]\nmiles = 1\n"
HEXES = '[map]\nfile = "a.txt"\nstart = "0.0"\n[group]\nmembers = 1\n[[legs]]\nto = "0.1"\n'
PAST_LIMITS = [
    ({"a.toml": lambda: HEAD + LEG * 10_001}, [], "limit of 10,000"),
    ({"a.toml": lambda: "# " + "x" * 2_000_000}, [], "limit of 2 MB"),
    ({"a.toml": lambda: "a = " + "[" * 50_000 + "]" * 50_000}, [], "limit of 16 levels"),
    ({"a.toml": lambda: "a." * 100_000 + "a = 1"}, [], "limit of 16 levels"),
    (
        {
            "a.toml": lambda: 'legs = "a.csv"\n' + HEAD,
            "a.csv": lambda: "miles\n" + "1\n" * 10_001,
        },
        [],
        "limit of 10,000 rows",
    ),
    (
        {
            "a.toml": lambda: HEXES,
            "a.txt": lambda: "".join(f"{n // 500}.{n % 500} hill\n" for n in range(250_001)),
        },
        [],
        "limit of 250,000 hexes",
    ),
    (
        {
            "a.toml": lambda: HEXES.replace("a.txt", "a.csv"),
            "a.csv": lambda: (
                "hex,terrain\n" + "".join(f"{n // 500}.{n % 500},hill\n" for n in range(250_001))
            ),
        },
        [],
        "limit of 250,000 hexes",
    ),
    (
        {
            "a.toml": lambda: HEXES,
            "a.txt": lambda: "0.0 hill\n0.1 hill\n" + "0.0-9999.9999 road\n" * 99,
        },
        [],
        "limit of 250,000 steps",
    ),
    ({"a.toml": lambda: HEXES, "a.txt": lambda: "#" * 20_000_001}, [], "limit of 20 MB"),
    ({}, ["--set", "mishaps.injured=101d6"], "to 100 dice"),
    ({}, ["--set", "group.members=1000001"], "at most 1,000,000"),
    ({}, ["--set", "max_days=36501"], "at most 36,500"),
    ({}, ["--set", "legs.1.miles=100001"], "at most 100,000"),
    ({}, ["--set", "group.animals={ox=600000,mule=600000}"], "1,000,000 animals"),
    ({}, ["--vary", "group.members=1:1e18:1"], "limit of 10,000 plans"),
    (
        {},
        ["--vary", "group.members=1:101", "--vary", "group.skill=1:100"],
        "limit of 10,000 plans",
    ),
    ({}, ["--runs", "10000001"], "at most 10,000,000"),
]


@pytest.mark.parametrize(("files", "options", "limit"), PAST_LIMITS)
def test_past_a_limit_the_refusal_names_it(cli, files, options, limit):
    for name, text in ({"a.toml": lambda: HEAD + LEG} | files).items():
        Path(name).write_text(text())
    ran = cli("compare", "a.toml", *options)
    assert ran.status == 2
    assert limit in " ".join((ran.err + ran.out).split())


def test_at_the_limits_nothing_overflows_in_the_compiled_driver():
    huge = "100d1000x1000+1000000"
    built = scenario(
        *[{"miles": 100_000, "forced_percent": 100, "restock": True, "stance": "fight"}] * 3,
        group={"members": 10**6, "guards": 10**6, "mounts": "camel", "cargo_lb": 10**10},
        rules={"encounters": True, "travel_check": True, "getting_lost": True, "morale": False},
        supplies={"food_lb": 10**10},
        load={"member_lb": 10**6},
        prices={"food": 10**6, "guard": 10**6},
        mishaps={"obstacle_minutes": huge, "weather_days": huge},
        fights={"hits": huge, "guard_strength": 10**6},
        encounters=[
            {"name": "gnats", "weight": 3000},
            {"name": "all", "number": huge, "might": 10**6},
        ],
        max_days=36_500,
    )
    compiled = caravan.compare(built, runs=6, seed=2**63 - 1, journeys=True).journeys
    for row in compiled[:2]:
        assert caravan.run(built, 2**63 - 1, journey=row["journey"]).summary.items() <= row.items()
    assert min(row["cost"] for row in compiled) > 10**16
