"""Markdown notes, as they are kept."""

import pytest

from tests.helpers import refusal
from tests.scenario.test_encounter_tables import chances, with_table

NOTE = """\
---
tags: [travel]
---
# Random encounters

Roll each watch. See [[Travel|the travel rules]]. %% | not | a table | %%

## Forest

| d6 | Encounter |
|:--:|-----------|
| 1-3 | **2d4** [[Monsters/Wolf|wolves]] |
| 4-5 | [Boar](https://example.invalid/boar) |
| 6 | Roll on [[#Undead]] |

### At night

| d4 | Encounter |
|---|---|
| 1 | Undead |
| 2-4 | *Owl* |

## The Grey Hills

> | 2d6 | Encounter |
> |---|---|
> | 2 | Wyrm |
> | 3-12 | Goat |

## Undead

| d4 | Encounter |
|---|---|
| 1-3 | `dice: 1d6` skeletons |
| 4 | Wight |

## Weather

| d6 | Result |
|---|---|
| 1-5 | Fair |
| 6 | Rain |
"""
LEGS = [{"miles": 9, "terrain": each} for each in ("dense_forest", "hills")]


def test_each_table_applies_where_its_heading_says_and_rows_roll_on_others(folder):
    built = with_table(NOTE, "t.md", *LEGS)
    assert chances(built) == {"wolves": 1 / 2, "Boar": 1 / 3, "skeletons": 1 / 8, "Wight": 1 / 24}
    assert chances(built, night=True) == {"Owl": 3 / 4, "skeletons": 3 / 16, "Wight": 1 / 16}
    assert chances(built, 1, night=True) == {"Wyrm": 1 / 36, "Goat": 35 / 36}
    assert any('"Weather"' in each for each in built.remarks)


def test_a_heading_may_be_a_region(folder):
    legs = [{"miles": 9, "terrain": "hills"}, {"miles": 9, "region": "Grey Hills"}]
    built = with_table(NOTE, "t.md", *legs)
    assert chances(built, 1) == {"Wyrm": 1 / 36, "Goat": 35 / 36}
    assert not built.departure.world.terrains[built.departure.world.legs[0].terrain].foes


def test_a_heading_after_the_file_chooses_a_table_for_everywhere(folder):
    assert chances(with_table(NOTE, "t.md#undead")) == {"skeletons": 0.75, "Wight": 0.25}
    assert 'It has them under "Forest"' in refusal(lambda: with_table(NOTE, "t.md#Sea"))


def table(heading, name):
    return f"## {heading}\n| d2 | Encounter |\n|-|-|\n| 1 | {name} |\n| 2 | elk |\n\n"


def test_a_general_table_serves_where_no_other_does(folder):
    built = with_table(table("Hills", "goat") + table("Anywhere else", "dog"), "t.md", *LEGS)
    assert chances(built, 0) == {"dog": 0.5, "elk": 0.5}
    assert chances(built, 1) == {"goat": 0.5, "elk": 0.5}


def test_a_numbered_list_is_a_table(folder):
    built = with_table("# Road (d4)\n1. elk\n2. elk\n3. 2d6 bandits\n4. elk\n", "t.md")
    assert chances(built) == {"elk": 0.75, "bandits": 0.25}


def test_beside_tables_a_list_is_read_if_its_heading_says_where(folder):
    lists = "## Hills\n1. ==goat==\n2. ram\n\n## Encounter procedure\n1. Roll\n2. Talk\n"
    built = with_table(table("Anywhere", "dog") + "1. a footnote\n\n" + lists, "t.md", *LEGS)
    assert chances(built, 0) == {"dog": 0.5, "elk": 0.5}
    assert chances(built, 1) == {"goat": 0.5, "ram": 0.5}
    assert any("not used" in each and "Encounter procedure" in each for each in built.remarks)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (table("Levels 1-4", "rat") + table("Levels 5-10", "ogre"), 'as in "t.md#Levels 1-4"'),
        (table("Imps", "Roll on Orcs") + table("Orcs", "Roll on Imps"), "in a circle"),
        ("# Only prose\n", "has no table with a header row"),
    ],
)
def test_a_note_that_is_unclear_is_refused(folder, text, words):
    assert words in refusal(lambda: with_table(text, "t.md"))


def test_the_header_may_stand_under_a_blank_one(folder):
    built = with_table(
        "| | |\n|-|-|\n| **d4** | **Encounter** |\n| 1-3 | elk |\n| 4 | imp |\n", "t.md"
    )
    assert chances(built) == {"elk": 0.75, "imp": 0.25}
