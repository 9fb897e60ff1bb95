"""`caravan play`, driven as a pipe drives it."""

import io
import os
import random
import signal
import subprocess
from pathlib import Path

import pytest

import caravan
from caravan.logbook.open_log import locked
from tests.helpers import CARAVAN, ROOT, each, from_data
from tests.strategies import random_data

ROAD = """\
[rules]
travel_check = false
getting_lost = false
[meetings]
wilderness_die = 1
[group]
members = 20
seasoned = true
[supplies]
food_days = 10
[every_leg]
terrain = "plains"
water_chance = 100
[[legs]]
to = "Ford"
miles = 60
town = true
restock = true
[[legs]]
to = "Mill"
miles = 40
[[legs]]
to = "Port"
miles = 40
[[encounters]]
name = "orc"
number = 5
reaction = "attack"
"""
PEACE = ("--set", "rules.encounters=false")


@pytest.fixture
def play(cli, monkeypatch):
    Path("road.toml").write_text(ROAD)

    def sit(lines, *arguments):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        return cli("play", *(arguments or ("a.jsonl",)))

    return sit


def start(*more):
    return ("road.toml", "--seed", 1, "--log", "a.jsonl", *more)


def saved():
    return caravan.read_log("a.jsonl")


@pytest.mark.parametrize("name", ["settlers.toml", "vale.toml"])
def test_with_no_changes_it_is_the_journey_that_run_gives(play, cli, name):
    asks = ("--ask", "fight,travel_check,getting_lost,encounter_check,reaction")
    play([""] * 400, name, "--seed", 3, "--log", "a.jsonl", *asks)
    cli("run", name, "--seed", 3, "--log", "b.jsonl")
    assert Path("a.jsonl").read_bytes() == Path("b.jsonl").read_bytes()


def test_the_tables_fights_count_and_are_marked(play):
    ran = play(["", "wno", "won killed=2 hurt=3", "fled", "lost", "quit"], *start())
    assert "5 orcs" in ran.out
    assert "Type won, lost or fled" in ran.err
    log = saved()
    assert [(e["result"], e["by"]) for e in log.named("ruling")] == [
        (result, "table") for result in ("won", "fled", "lost")
    ]
    assert (log.summary["deaths"], log.summary["fights"], log.days[0]["injured"] >= 3) == (
        2,
        2,
        True,
    )
    assert caravan.verify(log)


def test_a_die_is_answered_with_its_face(play):
    more = (*PEACE, "--set", "rules.travel_check=true", "--ask", "travel_check")
    ran = play(["", "21", "20"], *start(*more))
    (check,) = saved().named("travel_check")
    assert check["dice"] == [{"for": "travel_check", "die": 20, "roll": 20, "by": "table"}]
    assert f"passes on {check['target']} or more" in ran.out
    assert "from 1 to 20" in ran.err
    assert caravan.verify(saved())


def test_add_counts_deaths_and_finds_are_free_but_set_is_paid_for(play):
    play(["add members=-2 food_lb=100"], *start(*PEACE))
    found = saved().summary
    assert (found["members"], found["deaths"], found["food_left_lb"]) == (18, 2, 400 + 100)
    play(["set group.members-=2 supplies.food_lb += 100"])
    bought = saved().summary
    assert (bought["members"], bought["deaths"], bought["food_left_lb"]) == (16, 2, 600)
    assert bought["cost"] > found["cost"] == 400 * 0.25


def test_camping_eats_and_goes_nowhere(play):
    play(["", "camp 2", ""], *start(*PEACE))
    assert each(saved(), "day_ended", "miles") == [20, 0, 0, 20]
    assert len(saved().named("meal")) == 4


def test_a_campaign_goes_on_after_arriving_and_with_a_leg_dropped(play):
    play(["set legs.2=none legs.3=none", "go 9", "note home at last"], *start(*PEACE))
    assert (saved().summary["outcome"], saved().summary["days"]) == ("arrived", 3)
    assert caravan.verify(saved())
    ran = play(["go", "set legs.2.to=Far Haven legs.2.miles=30", "go 9"])
    assert "To go on: set legs.2" in ran.err
    assert "Rules that are off: encounters" in ran.out
    log = saved()
    assert each(log, "leg_ended", "to") == ["Ford", "Far Haven"]
    assert (log.summary["miles"], each(log, "restocked", "food_bought_lb")) == (90, [120])
    assert caravan.verify(log)


def test_taking_back_a_new_leg_leaves_the_journey_arrived(play):
    play(["go 9"], *start(*PEACE))
    arrived = Path("a.jsonl").read_bytes()
    play(["set legs.4.miles=9"])
    play(["undo"])
    assert Path("a.jsonl").read_bytes() == arrived


def test_miles_already_walked_are_not_given_back(play):
    ran = play(["", "set legs.1.to=Thornby legs.1.miles=10"], *start(*PEACE))
    assert "For 10 miles from here, give 30.0" in ran.err


@pytest.mark.parametrize(
    "line",
    ["gp", "go -1", "3", "set", "set group.membrs=3", "add", "add fod_lb=1", "note", "camp 0"],
)
def test_a_mistyped_line_costs_nothing(play, line):
    play([""], *start(*PEACE))
    before = Path("a.jsonl").read_bytes()
    ran = play([line])
    assert (ran.status, ran.err.startswith("error: ")) == (0, True)
    assert Path("a.jsonl").read_bytes() == before


def test_undo_reaches_into_an_earlier_sitting(play):
    sizes = []
    play([], *start(*PEACE))
    for line in ("", "add morale=-1", "set group.guards=2", "note x", ""):
        sizes.append(Path("a.jsonl").read_bytes())
        play([line])
    for before in reversed(sizes):
        play(["undo"])
        assert Path("a.jsonl").read_bytes() == before
    assert "nothing to undo" in play(["undo"]).err


COMMANDS = [
    *("", "", "go 3", "camp 1", "note a spy", "look", "undo", "1", "2", "6", "fled hurt=1"),
    *("won killed=1", "lost", "add members=-1 food_lb=1d6x10", "add animals.mule=1 delay_hours=5"),
    *("set group.guards=0", "set group.members+=2", "set legs.2=none", "set max_days+=5"),
    *("set legs.3.to=0303", "set legs.2.miles=40 legs.2.terrain=hills", "add members=-100%"),
]


@pytest.mark.parametrize("number", range(24))
def test_any_sitting_verifies_and_can_be_undone(play, number):
    luck = random.Random(number)
    try:
        caravan.run(
            from_data(random_data(number, on_map=number % 2)), 1, until_day=1, log="a.jsonl"
        )
    except caravan.CannotSetOut:
        return
    for _ in range(4):
        asks = ("--ask", luck.choice(["none", "fight,reaction", "travel_check,getting_lost"]))
        play(luck.choices(COMMANDS, k=6), "a.jsonl", *asks)
        assert caravan.verify(saved()), caravan.verify(saved()).words
        before = Path("a.jsonl").read_bytes()
        play(["note marker", luck.choice(["go 2", "camp 1", "note b"])], "a.jsonl", "--ask", "none")
        after = Path("a.jsonl").read_bytes()
        play(["note marker", "undo"], "a.jsonl")
        assert Path("a.jsonl").read_bytes() == after
        Path("a.jsonl").write_bytes(before)
    if saved().summary["outcome"] == "paused":
        assert caravan.compare(caravan.resume("a.jsonl"), runs=10).plans


def test_a_second_prompt_on_one_log_is_refused(play):
    play([], *start())
    with locked(Path("a.jsonl")):
        assert "is being played at another prompt" in play([""]).err
    assert not saved().days


def test_a_log_that_was_played_is_not_started_over(play):
    play([""], *start(*PEACE))
    assert "holds days that were played" in play([], *start(*PEACE)).err
    assert "is being read" in play([], "a.jsonl", "--day", 1).err


def test_a_full_disk_takes_the_command_back_and_keeps_the_log(play, monkeypatch):
    play([], *start(*PEACE))
    real, calls = os.fsync, []

    def fsync(file):
        calls.append(file)
        if len(calls) == 2:
            raise OSError(28, "No space left on device")
        real(file)

    monkeypatch.setattr(os, "fsync", fsync)
    assert "No space left" in play(["", "", ""]).err
    assert len(saved().days) == 2
    assert caravan.verify(saved())


def test_a_log_that_something_else_changed_is_left_alone(play, monkeypatch):
    play([], *start(*PEACE))
    typed = iter(["", "", "quit"])

    def meddle(_):
        if saved().days:
            Path("a.jsonl").write_text(other)
        return next(typed)

    other = Path("a.jsonl").read_text()
    monkeypatch.setattr("builtins.input", meddle)
    assert "Play goes on in a-played.jsonl" in play([]).err
    assert (len(saved().days), len(caravan.read_log("a-played.jsonl").days)) == (0, 2)


@pytest.mark.skipif(os.name == "nt", reason="signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGHUP", "SIGKILL"])
def test_an_answer_outlives_a_prompt_that_is_stopped_at_the_next_question(play, name):
    command = [*CARAVAN, "play", *map(str, start())]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, text=True, **pipes) as prompt:
        prompt.stdin.write("\nwon killed=4\n")
        prompt.stdin.flush()
        questions = (line for line in prompt.stdout if line.startswith("Day 1, "))
        next(questions), next(questions)
        prompt.send_signal(getattr(signal, name))
        assert "Traceback" not in prompt.stderr.read()
    assert caravan.verify(saved())
    assert "its 1 answer will be used" in play(["", "fled", "fled"]).out
    assert saved().summary["deaths"] == 4


def test_the_same_without_a_prompt(play, cli):
    play(["go 2", "set group.members-=2", "add food_lb=50", "go 2"], *start(*PEACE))
    cli("run", "road.toml", "--seed", 1, *PEACE, "--days", 2, "--log", "b.jsonl")
    more = ("--set", "group.members-=2", "--add", "food_lb=50", "--days", 2)
    cli("run", "--from", "b.jsonl", *more, "--log", "b.jsonl")
    assert Path("a.jsonl").read_bytes() == Path("b.jsonl").read_bytes()


def test_the_group_can_be_looked_at_before_a_fight_and_what_is_asked_is_offered_again(play):
    start = ("road.toml", "--seed", 1, "--ask", "fight,travel_check", "--log")
    told = play(["", "look", *["fled"] * 6], *start, "a.jsonl").out
    assert "fight> look\nGroup   20 people" in told
    assert told.endswith("caravan play a.jsonl --ask fight,travel_check\n")
    play(["", *["fled"] * 6], *start, "b.jsonl")
    assert Path("a.jsonl").read_bytes() == Path("b.jsonl").read_bytes()


def test_undo_in_a_log_of_older_rules_goes_on_as_run_does(play, cli):
    old = ROOT / "tests/fixtures/format-1/vale.jsonl"
    Path("a.jsonl").write_bytes(old.read_bytes())
    play(["undo"] * 5, "a.jsonl")
    day = saved().summary["days"] + 1
    play(["go 99"], "a.jsonl", "--ask", "none")
    cli("run", "--from", old, "--day", day, "--log", "b.jsonl")
    assert saved().events == caravan.read_log("b.jsonl").events
    assert caravan.verify(saved()).words.startswith(f"Checked from day {day}")


def test_a_date_given_at_the_table_verifies(play):
    play(["go", "set start=July 4", "go", "set start=Aug 1", "go"], *start(*PEACE))
    assert caravan.verify(saved())


def test_after_a_fatal_day_the_command_that_is_offered_works(play):
    told = play(["go", "add members=-20"], *start(*PEACE)).out
    again = play(["look"], *told.rpartition("caravan play ")[2].split())
    assert "day 2> look\nGroup   20 people" in again.out


def test_a_herd_is_shifted_from_what_it_is_now(play):
    lines = ["add animals.ox=3", "set group.animals.oxen+=2", "set name+=1", "look"]
    ran = play(lines, *start(*PEACE))
    assert "20 people, 5 oxen" in ran.out
    assert "not an amount that is known" in ran.err
