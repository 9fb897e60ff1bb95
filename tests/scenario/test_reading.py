import tomllib
from pathlib import Path

import pytest

import caravan
from tests.helpers import BUNDLED, from_data, refusal, scenario, travel

PLAIN = '[group]\nmembers = 10\n[[legs]]\nmiles = 20\nterrain = "plains"\n'


def read(text, **options):
    Path("a.toml").write_text(text, encoding="utf-8")
    return caravan.load("a.toml", **options)


def test_only_members_miles_and_terrain_are_needed(folder):
    loaded = read("\ufeff" + PLAIN.replace("\n", "\r").replace("plains", "\uff30lains."))
    assert (loaded.name, caravan.run(loaded).summary["outcome"]) == ("a", "arrived")


def test_every_error_comes_at_once_with_file_key_and_remedy(cli):
    Path("a.toml").write_text(
        "morale = 8\n[group]\nmembrs = 10\nanimals = { oxx = 2 }\n[suplies]\n"
        '[[legs]]\nmiles = -1\nterrain = "forrest"\nfollow = "raod"\n'
        "[plans.fast]\nlegs.1.forced_percent = 15\n"
    )
    ran = cli("run", "a.toml")
    assert (ran.status, ran.out, Path("logs").exists()) == (2, "", False)
    assert ran.err.removeprefix("error: ").splitlines() == [
        'a.toml: suplies: unknown key. Did you mean "supplies"?',
        "a.toml: morale: unknown key. It belongs under [group].",
        'a.toml: group.membrs: unknown key. Did you mean "members"?',
        'a.toml: group.animals.oxx: unknown animal "oxx". Did you mean "ox"?',
        "a.toml: group.members: is missing. Say how many travel, as in members = 20 under [group].",
        "a.toml: legs.1.miles: must be at least 0.0001, not -1.",
        'a.toml: legs.1.follow: cannot be "raod". Did you mean "road"?',
        'a.toml: legs.1.terrain: unknown terrain "forrest". Did you mean "forest"?',
        "a.toml, plan fast: legs.1.forced_percent: must be a multiple of 10, not 15.",
    ]


@pytest.mark.parametrize(
    ("key", "value", "words"),
    [
        ("group.members", 3.7, "a whole number, not 3.7"),
        ("group.members", True, "a whole number, not true"),
        ("group.members", "10", "Remove the quotes"),
        ("group.members", 1_000_001, "at most 1,000,000"),
        ("legs.1.miles", True, "a number, not true"),
        ("legs.1.miles", float("nan"), "a number, not nan"),
        ("legs.1.miles", float("inf"), "a number, not inf"),
        ("legs.1.rainy", "false", 'true or false, not "false". Remove the quotes'),
        ("legs.1.rainy", 0, "true or false, not 0"),
        ("group.guards", 11, "more than the 10 members"),
        ("supplies.ration", "ample", "has no food"),
        ("terrain.ashlands.cost", 3, 'like = "desert"'),
        ("terrain.plains.like", "plains", "a circle"),
        ("animals.yak.speed", 20, "A new kind needs every column"),
        ("mishaps.injured", "101d6", "from 1 to 100 dice"),
        ("legs.3.miles", 5, "legs has 1 row"),
    ],
)
def test_a_bad_value_is_never_taken_for_something_else(key, value, words):
    assert words in refusal(scenario().changed({key: value}))


def test_names_ignore_case_spaces_and_hyphens_and_common_words_work():
    words = {"Forest": "light_forest", "SWAMP": "marsh", "plain": "plains"}
    words |= {"Heavy Forest": "dense_forest", "light-forest": "light_forest"}
    words |= {"Hills / Badlands": "hills/rough"}
    legs = [{"Miles": 1, "TERRAIN": word, "Injured Pace": "Careful"} for word in words]
    built = from_data({"Group": {"Members": 2, "Animals": {"Oxen": 2, "ponies": 1}}, "Legs": legs})
    outset = caravan.run(built).header["outset"]
    assert [leg["terrain"] for leg in outset["route"]] == list(words.values())
    assert outset["animals"] == {"ox": 2, "pony": 1}


def test_metric_twins():
    leg = {"km": 160.9344, "km_per_day": 16.09344}
    report = caravan.check(scenario(leg, supplies={"food_kg": 90.718474, "water_l": 37.85411784}))
    figures = [report[key] for key in ("miles", "days", "food_lb", "water_gal")]
    assert figures == pytest.approx([100, 10, 200, 10])
    assert "cannot stand beside miles" in refusal(scenario({"miles": 1, "km": 1}))


def test_overrides_go_file_plan_set_vary_and_drop_their_rivals(folder):
    text = (
        PLAIN
        + "[supplies]\nfood_lb = 50\n[plans.fed]\nsupplies.food_days = 3\ngroup.members = 20\n"
    )
    loaded = read(text, set={"group.members": 30})
    assert caravan.check(loaded)["food_lb"] == 50
    assert caravan.check(loaded.with_plan("FED"))["food_lb"] == 30 * 3 * 2
    (result,) = caravan.compare(loaded, vary={"supplies.food_kg": [0]}, runs=1).plans
    assert (result.outfit["members"], result.outfit["food_lb"]) == (30, 0)
    assert result.plan.set == {"group.members": 30, "supplies.food_kg": 0}


def test_an_override_merges_into_a_table_and_reaches_one_leg_or_all():
    built = scenario({"miles": 1}, {"days": 1}, group={"animals": {"Oxen": 2, "dog": 1}})
    changes = {"group.animals": {"ox": 0, "mule": 4}, "legs.all.km": 3, "legs.2.rainy": True}
    settings = built.changed(changes).settings
    assert settings.group.animals == {"dog": 1, "ox": 0, "mule": 4}
    assert [(leg.days, leg.rainy) for leg in settings.legs] == [(None, False), (None, True)]


def test_a_legs_own_key_beats_every_leg():
    log = travel({"miles": 5}, {}, every_leg={"days": 1, "terrain": "hills"})
    assert [leg["miles"] for leg in log.header["outset"]["route"]] == [5, 10]


def test_scale_to_resizes_everything_and_leaves_no_wagon_without_a_team():
    group = {"members": 50, "guards": 5, "animals": {"ox": 12}, "vehicles": {"wagon": 6}}
    built = scenario(group=group | {"cargo_lb": 1000, "scale_to": 30}, supplies={"food_lb": 500})
    report = caravan.check(built)
    assert [report[key] for key in ("members", "guards", "food_lb", "water_gal")] == [
        30,
        3,
        300,
        90,
    ]
    assert (report["animals"], report["vehicles"]) == ({"ox": 8}, {"wagon": 4})


def test_the_printed_rules_can_be_pasted_into_a_scenario(cli):
    printed = cli("rules").out
    assert read(PLAIN + printed).settings == read(PLAIN).settings
    changed = tomllib.loads(cli("rules", "settlers.toml", "--set", "animals.oxen.speed=12").out)
    assert (changed["reactions"]["attack"], changed["animals"]["ox"]["speed"]) == (12, 12)


@pytest.mark.parametrize("name", BUNDLED)
def test_a_bundled_scenario_has_no_warning_that_it_does_not_mean(folder, name):
    meant = {"group-rules": ["food_short"], "vale": ["unguided"]}
    meant |= {name: ["food_short"] for name in ("settlers", "oregon-trail")}  # their plans mend it
    codes = [each["code"] for each in caravan.check(caravan.load(f"{name}.toml"))["warnings"]]
    assert codes == meant.get(name, [])


def test_two_words_for_one_terrain_are_one_table():
    built = scenario(terrain={"light_forest": {"cost": 3}})
    changed = built.changed({"terrain.forest.cost": 4}).changed({"terrain.light_forest.cost": 1})
    assert changed.settings.terrain["light_forest"].cost == 1
    assert "a second table for rough" in refusal(scenario(terrain={"moor": {}, "tundra": {}}))
