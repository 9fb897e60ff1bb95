import tomllib
from pathlib import Path

import pytest

from tests.helpers import refusal, scenario, warnings_of

TEXT_MAPPER = """\
# a comment
include https://example.invalid/never-fetched.txt
forest attributes fill="#228b22"
<g id="x"><circle r="4"/></g>
0101 dark-green trees village "Oak End"
0102 light-green bushes
0103 light-green forest-hill cliff1
0104 light-grey mountain cliff0 cliff3 "Peak" 20
0201 dark-grey swamp  # wet
0202 water
0203 light-green firs thorp
00-01 sand
100.100 dense forest
0101-0104 trail
0201-0101-0100 river
0102-0203 canyon
"""


def with_map(name, text, to="0102", **table):
    Path(name).write_text(text, encoding="utf-8")
    return scenario({"to": to}, map={"file": name, "start": "0101"} | table)


def test_text_mapper(folder):
    land_map = with_map("a.txt", TEXT_MAPPER, to="peak", start="oak-end").settings.map
    assert {place: "/".join(mix) for place, mix in land_map.hexes.items()} == {
        (1, 1): "light_forest",
        (1, 2): "scrub",
        (1, 3): "hills/light_forest",
        (1, 4): "mountains",
        (2, 1): "marsh",
        (2, 2): "",
        (2, 3): "light_forest",
        (0, -1): "desert",
        (100, 100): "dense_forest",
    }
    assert (land_map.start, land_map.towns) == ((1, 1), {(1, 1)})
    assert (land_map.roads, land_map.rivers) == ([[(1, 1), (1, 4)]], [[(2, 1), (1, 1), (1, 0)]])


def test_text_mappers_options(folder):
    land_map = with_map(
        "a.txt", TEXT_MAPPER + "option swap-even-odd\noption horizontal\n"
    ).settings.map
    assert (land_map.low_columns.word, land_map.pointy_tops) == ("odd", True)


def test_a_sheet_of_hexes(folder):
    text = (
        "PLEASE DO NOT SORT,,,,\nx,y,,HEX #,Terrain,Feature\n1,1,,101,Town / Farmland,OGON\n"
        "1,2,,0102,Hills / Badlands,\n1,2,,0102,,Cave\n,,,,,\n"
        "1,3,,0103,Desert + Open Countryside,\n"
        "1,4,,0104,sea,\n2,1,,,Town with Farmland,\n"
    )
    built = with_map("a.csv", text, to="cave", start="Ogon")
    land_map = built.settings.map
    assert list(land_map.hexes.values()) == [
        ("plains",),
        ("hills", "rough"),
        ("desert", "plains"),
        (),
        ("plains",),
    ]
    assert (land_map.towns, warnings_of(built)) == ({(1, 1), (2, 1)}, {})


def test_a_hex_listed_twice_or_without_terrain_is_named(folder):
    built = with_map("a.csv", "hex,terrain\n0101,plain\n0102,woodland\n0102,swamp\n0103,\n")
    found = warnings_of(built)
    assert "hex 0102 (light_forest/marsh)" in found["hex_conflict"]
    assert "hex 0103" in found["hex_without_terrain"]
    assert "is water" in refusal(
        with_map("a.csv", "hex,terrain\n0101,plain\n0102,sea\n0102,hill\n")
    )


def test_unknown_words_are_refused_at_once_with_a_block_to_paste(folder):
    text = "hex,terrain\n0101,fin\n0102,fin\n0102,fin\n0103,Glass Flats\n0104,hills / fin\n"
    first, *block = refusal(with_map("a.csv", text)).splitlines()
    assert "a.csv: 2 unknown terrain words" in first
    assert [line.partition("# ")[2] for line in block] == ["", "3 hexes", "1 hex"]
    pasted = tomllib.loads("\n".join(block))["map"]
    assert "needs a terrain in place of the ?" in refusal(lambda: with_map("a.csv", text, **pasted))
    pasted["terrain"] = dict.fromkeys(pasted["terrain"], "desert")
    assert len(with_map("a.csv", text, **pasted).settings.map.hexes) == 4


@pytest.mark.parametrize(
    ("to", "words"),
    [
        ("Peek", 'is not on the map. Did you mean "Peak"?'),
        ("0909", "is not on the map"),
        ("0202", "is water"),
        ("100.100", "no way leads there"),
        ("0101", "already there"),
    ],
)
def test_a_bad_destination_is_a_clear_error(folder, to, words):
    message = refusal(with_map("a.txt", TEXT_MAPPER, to=to))
    assert "legs.1.to" in message
    assert words in message


def test_a_leg_on_a_map_has_no_miles(folder):
    assert "comes from the map" in refusal(
        with_map("a.txt", TEXT_MAPPER).changed({"legs.1.miles": 5})
    )


@pytest.mark.parametrize(
    ("names", "places"),
    [
        (["101.0", "102.0"], [(1, 1), (1, 2)]),
        (["101", "102", "101.0", "7"], [(1, 1), (1, 2), (101, 0), (0, 7)]),
    ],
)
def test_a_hex_that_a_spreadsheet_took_for_a_number(folder, names, places):
    text = "hex,terrain\n" + "".join(f"{name},hill\n" for name in names)
    assert list(with_map("a.csv", text).settings.map.hexes) == places
