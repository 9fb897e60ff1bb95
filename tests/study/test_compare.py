import csv
import json
import shlex
from pathlib import Path

import pandas as pd
import pytest

import caravan
from tests.helpers import scenario

QUICK = ["--runs", 300, "--seed", 7]


def plans(cli, *arguments):
    return json.loads(cli("compare", *arguments, *QUICK, "--json").out)["plans"]


def words(ran):
    return " ".join(ran.out.split())


def test_files_times_plans_times_grids(cli):
    options = ["--plan", "more_food", "--plan", "more guards", "--vary", "group.skill=0:5:2"]
    assert [plan["name"] for plan in plans(cli, "settlers.toml", *options)] == [
        f"{plan}, group.skill={skill}"
        for plan in ("more_food", "more_guards")
        for skill in (0, 2, 4, 5)
    ]
    found = plans(cli, "scenario.toml", "vale.toml", "--vary", 'legs.1.follow=map,["road","river"]')
    assert [plan["name"].partition(",")[0] for plan in found] == ["scenario"] * 2 + ["vale"] * 2
    assert found[1]["set"] == {"legs.1.follow": ["road", "river"]}


def test_the_json_has_its_fixed_names(cli):
    (plan,) = plans(cli, "thirteen-miles.toml", "--set", "deadline_days=9")
    assert plan["outcomes"] == {"arrived": 300, "disbanded": 0, "perished": 0, "unfinished": 0}
    assert (plan["arrived"]["mean"], plan["on_time"]["mean"]) == (1, 0)
    assert plan["metrics"]["days_to_arrive"] == dict.fromkeys(
        ["mean", "low", "high", "p10", "p50", "p90"], 10
    )
    assert plan["metrics"]["food_left_lb"] is None
    (plan,) = plans(cli, "thirteen-miles.toml", "--set", "max_days=9")
    assert (plan["metrics"]["days_to_arrive"], "on_time" in plan) == (None, False)


def test_a_plan_listed_twice_differs_from_itself_by_exactly_0_and_is_a_tie(cli):
    twice = ["scenario.toml", "--vary", "group.guards=2,2"]
    gaps = plans(cli, *twice)[1]["versus_first"]
    assert {value for gap in gaps.values() for value in gap.values()} == {0}
    assert "A tie" in cli("compare", *twice, *QUICK).out


def test_a_plan_that_cannot_set_out_is_refused_and_the_others_run(cli):
    grid = ["scenario.toml", "--vary", "group.cargo_lb=9000,800", "--vary", "group.guards=2,21"]
    found = plans(cli, *grid)
    assert ["refused" in plan for plan in found] == [True, True, False, True]
    assert found[0]["refused"].startswith("load is 365% of capacity")
    ran = cli("compare", *grid, *QUICK)
    assert (ran.status, "Refused: cargo_lb=9000, guards=2: load is" in ran.out) == (0, True)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (
            ["--vary", "group.membrs=1,2"],
            '--vary: group.membrs: unknown key. Did you mean "members"?',
        ),
        (["--vary", "supplies.ration=ample,sprase"], 'Did you mean "sparse"?'),
        (["--vary", "group.members=10:20:2.5"], "a whole number"),
        (["--vary", "group.members=20:10:5"], "never leads to its end"),
        (["--vary", "supplies.food_lb=1", "--vary", "supplies.food_days=1"], "is varied too"),
        (["--require", "arived>=95%"], 'Did you mean "arrived"?'),
        (["--require", "arrived>=95"], "Write it as 95% or 0.95"),
        (["--require", "on_time>=95%"], "there is no deadline"),
        (["--runs", "3.7"], "a whole number"),
        (["--vary", "supplies.food_days=1e9999999:1e9999999"], "enormous"),
        (["--plot", "a.jpg"], ".png, .svg or .pdf"),
        (["--journeys-csv", "scenario.toml"], "is being read"),
    ],
)
def test_a_mistake_is_refused_and_leaves_no_file(cli, options, message):
    before = set(Path().iterdir())
    ran = cli("compare", "scenario.toml", "--csv", "a.csv", *options)
    assert (ran.status, ran.out, set(Path().iterdir())) == (2, "", before)
    assert message in ran.err


def test_a_bad_file_does_not_stop_the_rest(cli):
    Path("bad.toml").write_text("[plans.a]\ngroup.members = 0\n")
    ran = cli("compare", "missing.toml", "bad.toml", "scenario.toml", *QUICK)
    assert (ran.status, "The chance of arriving" in ran.out) == (2, True)


def test_a_requirement_holds_only_if_its_whole_interval_does(cli):
    def status(runs, *conditions):
        required = [word for each in conditions for word in ("--require", each)]
        return cli("compare", "thirteen-miles.toml", "--runs", runs, *required).status

    # With every journey arriving, Wilson's lower end is runs / (runs + 3.84).
    assert (status(72, "arrived>=95%"), status(73, "arrived>=95%")) == (3, 0)
    assert (status(9, "days<=10", "deaths<=0"), status(9, "days<10", "deaths<=0")) == (0, 3)


def test_the_screen_fits_80_columns_and_its_command_reruns_a_failure(cli):
    options = ["--plan", "as_planned", "--set", "name=A b", "--vary", "supplies.food_days=20,24"]
    options += ["--set", "rules.common_sense=false"]
    *screen, command = cli("compare", "settlers.toml", *options, *QUICK).out.splitlines()
    assert screen[1].startswith("Best for arriving fed by day 32: food_days=24")
    assert max(map(len, screen)) <= 80
    summary = json.loads(cli(*shlex.split(command)[1:], "--json").out)
    assert (summary["outcome"], summary["cause"]) == ("disbanded", "hunger")


def test_varying_members_with_fixed_food_points_to_scale_to(cli):
    options = ["--set", "supplies.food_lb=700", "--vary", "group.members=10,30"]
    said = words(cli("compare", "scenario.toml", *options, *QUICK))
    assert "Held fixed: 2 guards, 8 mules, 700 lb of food." in said
    assert "measures starvation. Vary group.scale_to" in said


def test_an_arrival_does_not_hide_a_disaster(cli):
    options = [
        "--set",
        "group.vehicles.cart=2",
        "--set",
        "legs.3.terrain=marsh",
        "--set",
        "supplies.food_days=30",
    ]
    assert "It loses 2 of 2 vehicles" in words(cli("compare", "scenario.toml", *options, *QUICK))


def test_the_spreadsheets_hold_what_run_gives_and_names_stay_text(cli):
    names = ["=1+1", "+x", "-x", "@x"]
    options = [
        "--vary",
        "name=" + ",".join(names),
        "--vary",
        "group.skill=-1",
        "--runs",
        3,
        "--seed",
        7,
    ]
    cli("compare", "scenario.toml", *options, "--csv", "a.csv", "--journeys-csv", "b.csv")
    by_plan, by_journey = (
        list(csv.DictReader(Path(f).read_text().splitlines())) for f in ("a.csv", "b.csv")
    )
    assert (
        [row["name"] for row in by_plan]
        == [row["name"] for row in by_journey[::3]]
        == [f"'{n}" for n in names]
    )
    summary = caravan.run(
        caravan.load("scenario.toml", set={"group.skill": -1}), 7, journey=3
    ).summary
    cells = {key: "" if value is None else str(value) for key, value in summary.items()}
    assert (
        by_journey[2]
        == {"plan": "name==1+1, group.skill=-1", "name": "'=1+1", "group.skill": "-1"} | cells
    )


def test_pandas_takes_the_results_as_they_are():
    found = caravan.compare(
        scenario(), vary={"group.morale": range(6, 11, 4)}, runs=2, journeys=True
    )
    assert pd.DataFrame(found)["days"].tolist() == [14, 10]
    assert pd.DataFrame(found.journeys).groupby("group.morale")["days"].sum().tolist() == [28, 20]
    assert pd.DataFrame(caravan.run(scenario()))["food_eaten_lb"].count() == 10


def test_a_file_that_cannot_be_read_is_not_overwritten_either(cli):
    Path("bad.toml").write_text("x=")
    assert "is being read" in cli("compare", "scenario.toml", "bad.toml", "--csv", "bad.toml").err
    assert Path("bad.toml").read_text() == "x="


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_is_blamed_on_its_own_file_and_leaves_no_other(cli):
    ran = cli("compare", "scenario.toml", *QUICK, "--journeys-csv", "/dev/full", "--html", "a.html")
    assert (ran.status, ran.err.startswith("error: /dev/full: cannot be written")) == (2, True)
    assert not Path("a.html").exists()
