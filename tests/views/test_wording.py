"""A journal that can be read aloud."""

from pathlib import Path

import pytest

import caravan
from caravan.units import Units
from caravan.views.journey.changes import changes
from caravan.views.journey.journal import Selection
from caravan.views.journey.markdown import journal_markdown
from caravan.views.journey.meetings import meeting
from caravan.views.journey.phrases import phrase
from tests.helpers import scenario, travel

MET = {"name": "wolf", "number": 1, "reaction": "neutral", "comes_on": False, "distance": 8}
MET |= {"people": False, "sight": False, "harmless": False, "group_surprise": 0, "foe_surprise": 0}
ATTACK = {"reaction": "attack", "comes_on": True}


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"number": 3}, "3 wolves paid no heed."),
        ({"name": "ogre"}, "An ogre paid no heed."),
        ({"name": "bison", "number": 8, "reaction": "enthusiastic"}, "8 bison followed along"),
        ({"name": "war band", "number": 47, "people": True}, "A war band of 47 went by"),
        ({"name": "A pack of 2d6 dogs", "number": 7}, "A pack of 7 dogs"),
        (
            {"name": "standing stone", "reaction": "hostile", "harmless": True},
            "Saw a standing stone.",
        ),
        ({"reaction": "hostile"}, "kept off: the group was too strong."),
        (ATTACK, "A wolf attacked at 80 yards."),
        (ATTACK | {"group_surprise": 2}, "A wolf took the group by surprise"),
        (ATTACK | {"foe_surprise": 1}, "but the group took them by surprise."),
    ],
)
def test_a_meeting(fields, words):
    assert words in meeting(MET | fields, Units())


def test_a_distance_in_metres():
    assert "at 73 m" in meeting(MET | ATTACK, Units(metric=True))  # 80 yards are 73.2 m


def test_changes_are_told_in_words():
    line = {"set": {"group.members": 18, "legs.2.to": "Thornby", "legs.3": "none"}}
    assert changes(line, Units()) == (
        "From this dawn, the group is 18 people, leg 2 leads to Thornby and leg 3 is dropped."
    )


def test_quiet_days_run_together():
    text = journal_markdown(travel({"miles": 130}), Selection())
    assert "## Days 1-6" in text
    assert "- 6 quiet days.\n\n*120 miles, 10 miles to go;" in text


def test_a_labelled_hex_is_named_in_passing(folder):
    Path("a.txt").write_text('0101 grass\n0102 grass "Grey Tor"\n0103 grass "Port"\n')
    log = caravan.run(scenario({"to": "Port"}, map={"file": "a.txt", "start": "0101"}), 1)
    text = journal_markdown(log, Selection())
    assert "Passed Grey Tor." in text
    assert "Passed Port" not in text


def test_metric_amounts():
    units = Units(metric=True)
    assert (units.weight(1000), units.volume(100), units.distance(100)) == (
        "454 kg",
        "379 l",
        "160.9 km",
    )


@pytest.mark.parametrize(
    ("event", "words"),
    [
        ({"event": "mutiny", "quelled": True}, "A mutiny was put down."),
        ({"event": "mutiny", "quelled": False}, "Mutiny!"),
        ({"event": "got_lost", "faces": -2}, "Lost: strayed 120 degrees left."),
        ({"event": "got_lost", "faces": 1}, "Lost: strayed 60 degrees right."),
        ({"event": "got_lost", "faces": 5}, "Lost: strayed 60 degrees left."),
    ],
)
def test_a_line_says_what_happened(event, words):
    assert phrase(event, Units())[0] == words


@pytest.mark.parametrize(
    ("amount", "gp", "dollars"),
    [(1.2345, "1.23 gp", "$1.23"), (-1234.6, "-1,235 gp", "-$1,235"), (-0.001, "0 gp", "$0")],
)
def test_money(amount, gp, dollars):
    assert (Units().money(amount), Units(currency="$").money(amount)) == (gp, dollars)


@pytest.mark.parametrize(
    ("key", "value", "words"),
    [
        ("rules.getting_lost", False, "the rule for getting lost is off"),
        ("legs.2.halt_days", 3, "leg 2 ends in a halt of 3 days"),
        ("every_leg.follow", ["road", "guide"], "follow on every leg is road and guide"),
        ("orders.hunt", "none", "the order hunt is withdrawn"),
        ("group.animals.ox", 4, "the group has 4 oxen"),
    ],
)
def test_each_kind_of_change_has_its_words(key, value, words):
    assert changes({"set": {key: value}}, Units()) == f"From this dawn, {words}."
