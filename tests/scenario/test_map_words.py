"""Maps as Text Mapper draws them, and as sheets describe them."""

import pytest

import caravan
from caravan.scenario.maps.grid import grid_of, parse_path, place_name
from tests.helpers import refusal
from tests.scenario.test_maps import with_map


def land(name, text, **table):
    return with_map(name, text, **table).settings.map


@pytest.mark.parametrize(
    ("written", "drawn"),
    [
        ("0101-0901", "0101 0201 0301 0401 0501 0601 0701 0801 0901"),
        ("0203-0807", "0203 0304 0404 0505 0605 0706 0806 0807"),
        ("0101-0305", "0101 0102 0103 0203 0304 0305"),
    ],
)
def test_a_path_takes_the_hexes_that_text_mapper_itself_draws(folder, written, drawn):
    grid = grid_of(land("a.txt", "0101 grass\n0102 grass\n"))
    assert " ".join(map(place_name, grid.trace(parse_path(written)))) == drawn


@pytest.mark.parametrize(
    ("line", "terrain", "labels"),
    [
        ('0102 "Grey Tor" hill', ("hills",), ["Grey Tor"]),
        ('0102 hill "Places/Tor|Grey Tor"', ("hills",), ["Grey Tor"]),
        ('0102 hill name="Grey Tor" link="elsewhere"', ("hills",), ["Grey Tor"]),
        ("010200 hill", ("hills",), None),
        ("0102 tower", ("plains",), None),
        ("0102 hill wibble", ("hills",), None),
    ],
)
def test_a_line_of_text_mapper(folder, line, terrain, labels):
    found = land("a.txt", f"0101 grass\n{line}\n")
    assert (found.hexes[1, 2], found.labels.get((1, 2))) == (terrain, labels)


def test_an_unknown_word_beside_water_is_listed_and_never_walked(folder):
    built = with_map("a.txt", "0101 grass\n0102 grass\n0103 ocean abyssal\n")
    assert not built.settings.map.hexes[1, 3]
    assert built.remarks == ['a.txt: not terrain words, so ignored: "abyssal".']
    assert 'abyssal = "?"' in refusal(lambda: land("a.txt", "0101 grass\n0102 abyssal\n"))


def test_a_map_in_a_note(folder):
    found = land("a.md", "# Vale\n```text-mapper\n0101 grass\n0102 swamp\n```\n")
    assert found.hexes == {(1, 1): ("plains",), (1, 2): ("marsh",)}


@pytest.mark.parametrize(
    "text",
    [
        'hex,terrain\n0101,"Forest, Road"\n0102,Forest/Road\n',
        "hex,terrain,Road\n0101,forest,yes\n0102,forest,The King's Way\n",
    ],
)
def test_a_sheets_road_is_a_road(folder, text):
    assert land("a.csv", text).roads == [[(1, 1), (1, 2)]]


@pytest.mark.parametrize(
    ("cell", "is_town"),
    [(cell, False) for cell in ("N/A", "?", "(none)", "No settlement", "Ruined keep")]
    + [("Oakham", True), ("No Man's Rest", True)],
)
def test_only_a_name_or_a_yes_makes_a_town(folder, cell, is_town):
    found = land("a.csv", f"hex,terrain,Settlement\n0101,hills,\n0102,hills,{cell}\n")
    assert bool(found.towns) == is_town


def test_axial_columns_have_their_own_neighbours(folder):
    text = "q,r,terrain\n" + "".join(
        f"{q},{r},plains\n" for q in range(-3, 4) for r in range(-3, 4)
    )
    for to, hexes in (("3.-3", 3), ("3.3", 6), ("-2.1", 2)):
        log = caravan.run(with_map("a.csv", text, to=to, start="0.0"), 1)
        assert log.summary["miles"] == 6 * hexes


def test_of_several_levels_only_the_first_is_read_and_that_is_said(folder):
    built = with_map("a.txt", "010100 grass\n010200 grass\n010101 swamp\n", start="0101")
    assert built.remarks == ["a.txt: only level 00 is read, and not 01."]
