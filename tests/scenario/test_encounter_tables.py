"""Each kind of table against its exact chances, which are counted here from the dice."""

from collections import Counter
from itertools import pairwise, product
from pathlib import Path

import pytest

import caravan
from tests.helpers import near, refusal, scenario, warnings_of


def with_table(text, name="t.csv", *legs, **tables):
    Path(name.partition("#")[0]).write_text(text, encoding="utf-8")
    return scenario(*legs, encounters=name, rules={"encounters": True}, **tables)


def chances(built, leg=0, *, night=False):
    """Of each name, on a route that is neither known nor unknown."""
    land = built.departure.world.terrains[built.departure.world.legs[leg].terrain]
    odds, found = land.odds[len(land.odds) // 2 * night], Counter()
    for foe, (before, after) in zip(land.foes, pairwise([0, *odds]), strict=True):
        found[foe.name] += (after - before) / odds[-1]
    return pytest.approx(dict(+found))


def share(sides, is_hit):
    throws = list(product(*(range(1, each + 1) for each in sides)))
    return sum(is_hit(*throw) for throw in throws) / len(throws)


KINDS = {
    "d20": ("d20,Encounter\n1-3,wyrm\n4-20,elk\n", 3 / 20),
    "2d6": ("Roll (2d6),Result\n2,wyrm\n3-12,elk\n", 1 / 36),
    "2d6, named above": ("Roll 2d6 each day,\nRoll,Name\n2-6,elk\n7,wyrm\n8-12,elk\n", 6 / 36),
    "3d6": ("3d6,Name\n3-15,elk\n16+,wyrm\n", share([6] * 3, lambda *dice: sum(dice) >= 16)),
    "d66": ("d66,Name\n11-23,wyrm\n24-66,elk\n", share([6, 6], lambda a, b: 10 * a + b <= 23)),
    "d8+d12": (
        "d8+d12,Creature\n2-4,wyrm\n5-20,elk\n",
        share([8, 12], lambda a, b: a + b <= 4),
    ),
    "d%": ("d%,Monster\n01-93,elk\n94-00,wyrm\n", 0.07),
    "percent": ("Chance,Name\n12.5%,wyrm\n87.5%,elk\n", 0.125),
    "frequency": ("Name,Frequency\nwyrm,Very rare\nelk,Common\n", 4 / 69),
    "in two halves": ("d6,Name,d6,Name\n1,wyrm,4,elk\n2-3,elk,5-6,elk\n", 1 / 6),
    "roll again": ("d6,Name\n1,wyrm\n2-5,elk\n6,Roll again\n", 1 / 5),
    "nested": (
        "name,weight,table,in_table\nelk,3,,\n,1,big,\nwyrm,1,,big\nelk,4,,big\n",
        1 / 4 * 1 / 5,
    ),
}


@pytest.mark.parametrize(("text", "wyrm"), KINDS.values(), ids=KINDS)
def test_each_kind_of_table_has_its_exact_chances(folder, text, wyrm):
    assert chances(with_table(text)) == {"wyrm": wyrm, "elk": 1 - wyrm}


def test_the_dice_follow_those_chances_by_day_and_by_night(folder):
    text = "2d6,Day,Night\n2-4,wyrm,bat\n5-7,elk,bat\n8-12,elk,owl\n"
    built = with_table(text, "t.csv", {"miles": 1000}, group={"members": 1000, "guards": 1000})
    logs = [caravan.run(built, seed) for seed in range(40)]
    met = [
        (each["name"], each["t"] // 60 % 24 >= 12)
        for log in logs
        for each in log.named("encounter")
    ]
    day, night = (Counter(name for name, dark in met if dark == at) for at in (False, True))
    assert (day.keys(), night.keys()) == ({"wyrm", "elk"}, {"bat", "owl"})
    assert near(day["wyrm"], day.total(), 6 / 36)
    assert near(night["bat"], night.total(), 21 / 36)


def test_a_column_of_ranges_for_each_terrain(folder):
    text = "Creature,Plains,Hills,Swamp\nelk,01-80,01-25,-\nogre,81-00,26-00,01-10\nleech,,,11-00\n"
    legs = [{"miles": 9, "terrain": each} for each in ("plains", "hills", "marsh")]
    built = with_table(text, "t.csv", *legs)
    assert chances(built, 0) == {"elk": 0.8, "ogre": 0.2}
    assert chances(built, 1) == {"elk": 0.25, "ogre": 0.75}
    assert chances(built, 2) == {"ogre": 0.1, "leech": 0.9}


def test_a_region_has_its_own_rows(folder):
    text = "name,region\nelk,\nyeti,The North\n"
    built = with_table(text, "t.csv", {"miles": 9}, {"miles": 9, "region": "the north"})
    assert chances(built, 0) == {"elk": 1}
    assert chances(built, 1) == {"elk": 0.5, "yeti": 0.5}


@pytest.mark.parametrize(
    ("words", "name", "number"),
    [
        ("6d6 raiders", "raiders", "6d6"),
        ("Raiders (2-12)", "Raiders", "2d6"),
        ("1d4+1 wolves: hungry", "wolves", "1d4+1"),
        ("3 ogres", "ogres", "3"),
        ("1d6 goblins and 2d4 worgs", "goblins and 2d4 worgs", "1d6+5"),
        ("Goblins x 2d4", "Goblins", "2d4"),
        ("A pack of 2d6 dogs", "A pack of 2d6 dogs", "2d6"),
        ("Rockfall, for 2d6 damage", "Rockfall, for 2d6 damage", "1"),
        ("Patrol (roll d4)", "Patrol (roll d4)", "1"),
        ("100 gp in a sack", "100 gp in a sack", "1"),
    ],
)
def test_dice_in_a_name_are_the_number(folder, words, name, number):
    (row,) = with_table(f'name\n"{words}"\n').settings.encounters
    assert (row.name, row.number) == (
        name,
        scenario(encounters=[{"name": "a", "number": number}]).settings.encounters[0].number,
    )


@pytest.mark.parametrize(
    "name", ["No encounter", "nothing", "Nothing of note.", "No random encounter", "Clear"]
)
def test_a_quiet_row_is_no_encounter(folder, name):
    log = caravan.run(with_table(f"name\n{name}\n", "t.csv", {"miles": 2000}), 1)
    assert any(check["roll"] == 1 for check in log.named("encounter_check"))
    assert not log.named("encounter")


def test_a_sight_never_fights_and_a_fixed_reaction_is_not_rolled(folder):
    text = "name,sight,reaction,might\nruin,yes,,9\npedlar,,friendly,9\n"
    log = caravan.run(with_table(text, "t.csv", {"miles": 4000}), 1)
    met = {(each["name"], each["reaction"], each["comes_on"]) for each in log.named("encounter")}
    assert met == {("ruin", "neutral", False), ("pedlar", "friendly", False)}


def test_what_is_unread_or_guessed_is_said_once(folder):
    built = with_table("name,Source,Time\nelk,Book 1,1 hour\nboar,Book 2,2 hours\n")
    assert built.remarks == [
        't.csv: not keys, so ignored: "Source" and "Time".',
        "t.csv: no might in 2 rows, so the guess is 1: each fights like one member.",
    ]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("name,Spread\nelk,1-4\nboar,5-6\n", 'column "Spread" looks as if it changes the odds'),
        ("name,Pack\nelk,1d6\nboar,2d4\n", 'column "Pack" looks as if it changes the odds'),
        ("2d6,name\n2-6,elk\n8-12,boar\n", "a gap: no row has 7"),
        ("d6,name\n1-4,elk\n4-6,boar\n", "another row also has 4"),
        ("d6,name\n1-4,elk\n5-8,boar\n", "1d6 rolls only 1 to 6"),
        ("d6,name\n01-Mar,elk\n4-6,boar\n", "format the column as text"),
        ("name,table,in_table\n,a,\n,b,a\n,a,b\n", "roll on each other in a circle"),
        ("name,table\n,undead\n", 'no row is in a table "undead"'),
        ("name\nRoll on the undead table\n", "which this file does not have"),
    ],
)
def test_what_would_give_wrong_odds_is_refused(folder, text, words):
    assert words in refusal(lambda: with_table(text))


@pytest.mark.parametrize(
    ("words", "name", "number"),
    [
        ("Forty bandits", "bandits", 40),
        ("twenty-five elk", "elk", 25),
        ("A pair of owlbears", "owlbears", 2),
        ("half a dozen orcs", "orcs", 6),
        ("Two hundred and ten pilgrims", "pilgrims", 210),
        ("Two headed troll", "Two headed troll", 1),
        ("Three days of rain", "Three days of rain", 1),
        ("Tentacled horror", "Tentacled horror", 1),
    ],
)
def test_a_count_may_be_spelled_out(folder, words, name, number):
    (row,) = with_table(f"name\n{words}\n").settings.encounters
    assert (row.name, str(row.number)) == (name, str(number))


def test_odds_may_be_one_in_so_many(folder):
    built = with_table("Encounter,Odds\nelk,1 in 2\nwyrm,1 in 8\n")
    assert chances(built) == {"elk": 0.8, "wyrm": 0.2}
    unknown = "Encounter,Seen\nelk,1-2 in 6\nwyrm,1 in 6\n"
    assert "changes the odds" in refusal(lambda: with_table(unknown))


def test_land_to_which_no_row_applies_is_warned_of(folder):
    legs = {"miles": 9, "terrain": "hills"}, {"miles": 9, "terrain": "swamp"}
    words = warnings_of(with_table("name,terrain\ngoat,hills\n", "t.csv", *legs))["no_encounters"]
    assert words.startswith("Leg 2: no row of the table applies to marsh")


def test_a_column_of_regions_that_are_terrains_is_read_as_terrain(folder):
    legs = {"miles": 9, "terrain": "hills"}, {"miles": 9, "terrain": "swamp"}
    built = with_table("name,region\ngoat,Hills\nleech,Swamp\n", "t.csv", *legs)
    assert (chances(built, 0), chances(built, 1)) == ({"goat": 1}, {"leech": 1})
