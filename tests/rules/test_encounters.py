from collections import Counter
from itertools import pairwise

import pytest

from tests.helpers import each, many, near, rolls, scenario, travel

ON = {"encounters": True, "morale": False}
FAR = {"miles": 100_000}
ALWAYS = {"wilderness_die": 1}
DEER = [{"name": "deer", "might": 0}]


@pytest.mark.parametrize(
    ("population", "die"), [("wilderness", 10), ("borderland", 12), ("settled", 20)]
)
def test_the_chance_of_an_encounter_follows_the_population(population, die):
    log = travel(FAR | {"population": population}, rules=ON, encounters=DEER, max_days=700)
    assert set(each(log, "encounter_check", "die")) == {die}
    assert log.summary["encounters"] == each(log, "encounter_check", "roll").count(1)
    assert near(log.summary["encounters"], 2100, 1 / die)


@pytest.mark.parametrize(("mules", "checks"), [(90, 3), (91, 6)])
def test_more_than_100_creatures_are_checked_at_all_six_watches(mules, checks):
    log = travel(rules=ON, group={"animals": {"mule": mules}}, encounters=DEER, max_days=1)
    assert len(log.named("encounter_check")) == checks


@pytest.mark.parametrize(("town", "checks"), [(True, 0), (False, 3)])
def test_a_halt_is_watched_unless_it_is_in_a_town(town, checks):
    log = travel(
        {"miles": 10, "halt_days": 1, "town": town}, {"miles": 10}, rules=ON, encounters=DEER
    )
    assert each(log, "encounter_check", "day").count(2) == checks


@pytest.mark.parametrize(
    ("route", "chances"),
    [
        ("unset", {"wolf": 1 / 4, "hunter": 1 / 4, "cow": 1 / 4, "monk": 1 / 4}),
        ("known", {"cow": 1 / 3, "monk": 2 / 3}),
        ("unknown", {"wolf": 2 / 3, "hunter": 1 / 3}),
    ],
)
def test_route_and_land_decide_who_is_met(route, chances):
    rows = [
        {"name": "wolf"},
        {"name": "hunter", "people": True},
        {"name": "cow", "kind": "road"},
        {"name": "monk", "kind": "road", "people": True},
        {"name": "yeti", "terrain": "mountains", "weight": 99},
    ]
    rows = [row | {"might": 0} for row in rows]
    log = travel(FAR | {"route": route}, rules=ON, meetings=ALWAYS, encounters=rows, max_days=300)
    met = Counter(each(log, "encounter", "name"))
    assert met.keys() == chances.keys()
    assert all(near(met[name], 900, chance) for name, chance in chances.items())


def test_with_no_row_that_fits_nobody_is_met():
    log = travel({"miles": 50, "route": "known"}, rules=ON, meetings=ALWAYS, encounters=DEER)
    assert log.summary["encounters"] == 0


def expected_reaction(d100):
    rows = {5: "attack", 25: "hostile", 45: "wary", 55: "neutral", 75: "curious", 95: "friendly"}
    return next((name for top, name in rows.items() if d100 <= top), "enthusiastic")


@pytest.fixture(scope="module")
def meetings():
    """First encounters of ten members with two guards (strength 14), and what followed."""
    rows = [{"name": "bandits", "number": "2d6", "might": 1.5, "speed": 30}]
    built = scenario(
        rules=ON, group={"guards": 2, "cargo_lb": 400}, meetings=ALWAYS, encounters=rows, max_days=1
    )
    return [
        [e for e in log if e["t"] == 0 and e["process"] == "watch"][1:] for log in many(built, 600)
    ]


def test_surprise_reaction_and_who_comes_on(meetings):
    for met, *after in meetings:
        sides = [face if face <= 2 else 0 for face in rolls(met, "surprise")]
        assert [met["group_surprise"], met["foe_surprise"], met["surprise"]] == [*sides, sum(sides)]
        assert met["reaction"] == expected_reaction(rolls(met, "reaction")[0])
        bold = met["reaction"] == "hostile" and met["number"] * 1.5 >= 14 / 3
        assert bool(after) == (met["reaction"] == "attack" or bold)


def test_flight(meetings):
    seen = Counter()
    for met, flight, *after in (events for events in meetings if len(events) > 1):
        lead = met["foe_surprise"] - met["group_surprise"]
        # 80, plains -50, slower -20, morning -30: never, unless the foe is the more surprised.
        assert flight["escaped"] == (lead > 0)
        assert bool(after) != flight["escaped"]
        seen[flight["escaped"]] += 1
    assert seen[True] and seen[False]


@pytest.mark.parametrize(
    ("members", "crowd"), [(5, 10), (6, 0), (11, 0), (12, -20), (50, -20), (51, -50)]
)
def test_the_chance_of_flight(members, crowd):
    log = travel(
        FAR | {"terrain": "rough"},
        rules=ON,
        group={"members": members},
        meetings=ALWAYS | {"surprised_up_to": 0},
        reactions={"attack": 100},
        encounters=[{"name": "rat", "might": 0.001, "speed": 30}],
        max_days=1,
    )
    assert (
        each(log, "flight", "chance") == [max(70 + crowd - 30, 0)] + [min(70 + crowd + 20, 100)] * 2
    )


def test_a_fight(meetings):
    fights = [(each[0], each[2]) for each in meetings if len(each) > 2]
    assert len(fights) > 50
    for met, fight in fights:
        ours = 14 * (1 - (met["group_surprise"] - met["foe_surprise"]) / 4)
        theirs = met["number"] * 1.5
        chance = ours**2 / (ours**2 + theirs**2)
        assert fight["chance"] == pytest.approx(chance, abs=1e-6)
        hits = theirs * (1 - chance) * rolls(fight, "hits")[0] / 10
        assert fight["killed"] + fight["injured"] in (int(hits), int(hits) + 1)
        assert abs(fight["killed"] - (fight["killed"] + fight["injured"]) / 3) < 1
        assert fight["cargo_lost_lb"] == (0 if fight["won"] else 100)
    wins, expected = (sum(fight[key] for _, fight in fights) for key in ("won", "chance"))
    assert near(wins, len(fights), expected / len(fights))


def test_a_defeat_costs_morale_and_two_hours():
    log = travel(
        {"miles": 100, "stance": "fight", "terrain": "mountains", "follow": "road"},
        rules={"encounters": True},
        meetings=ALWAYS,
        reactions={"attack": 100},
        fights={"hits": 0},
        encounters=[{"name": "dragon", "might": 100_000}],
        max_days=1,
    )
    assert each(log, "morale_changed", "morale") == [8, 6]
    assert log.summary["miles"] == 20 * 0.9 * 600 / 720


def test_successes_improve_reactions_and_enthusiastic_people_lift_morale():
    log = travel(
        {"miles": 130, "spend_successes": "reactions"},
        rules={"encounters": True, "travel_check": True},
        group={"skill": 100, "morale": 7},
        meetings=ALWAYS,
        encounters=[{"name": "monk", "people": True}],
    )
    for met, after in pairwise(log):
        if met["event"] == "encounter":
            assert met["reaction"] == expected_reaction(rolls(met, "reaction")[0] + 50)
            assert after["event"] != "morale_changed" or met["reaction"] == "enthusiastic"
    assert each(log, "morale_changed", "morale") == [8, 9, 10]
