import re
from pathlib import Path

import pytest
from hypothesis import given
from markdown_it import MarkdownIt

import caravan
from caravan.logbook.shapes import SHAPES
from caravan.views.journey import phrases, screen
from caravan.views.journey.journal import Selection
from tests.helpers import travel
from tests.strategies import scenarios, seeds

NAMES = ["<script>alert(1)</script>", "[/bold] *a* [b](c) `d` &amp;", "# 1. $x$"]


@pytest.fixture
def log(cli):
    cli("run", "settlers.toml", "--seed", 7, "--log", "a.jsonl")
    return caravan.read_log("a.jsonl")


def days_told(text):
    return [int(day) for day in re.findall(r"^ *(\d+)(?:-\d+)? +\d+\.\d ", text, re.MULTILINE)]


def test_every_event_has_its_words():
    assert phrases._PHRASES.keys() == {*SHAPES, "found_the_way"}


@given(scenarios(), seeds)
def test_any_journey_is_told_within_80_columns(built, seed):
    log = caravan.run(built, seed)
    lines = [line.text for line in (*screen.title(log, 80), *screen.tell(log, Selection(), 80))]
    assert max(map(len, lines)) <= 80
    assert any(line.startswith(log.summary["outcome"].upper()) for line in lines)


def test_day_and_only_filter_the_telling(cli, log):
    some = cli("replay", "a.jsonl", "--day", "6-8").out
    assert (days_told(some), "ARRIVED" in some) == ([6, 7, 8], False)
    lost = cli("replay", "a.jsonl", "--only", "got_lost,Forced March").out
    assert days_told(lost) == sorted({e["day"] for e in log.named("got_lost", "forced_march")})
    assert "Travel check" not in lost
    assert 'Did you mean "encounter"?' in cli("replay", "a.jsonl", "--only", "encounters").err
    assert "ends on day" in cli("replay", "a.jsonl", "--day", 99).err


def test_verbose_shows_every_die(cli, log):
    told = " ".join(cli("replay", "a.jsonl", "--verbose").out.split())
    shown = [face for faces in re.findall(r" d\d+: ([\d ]+)", told) for face in faces.split()]
    assert sorted(map(int, shown)) == sorted(d["roll"] for e in log for d in e.get("dice", []))


def test_an_ending_says_its_cause(cli):
    told = cli("run", "group-rules.toml", "--no-log").out
    assert re.search(r"DISBANDED on day 1\d: the food ran out on day 8\.", told)


def test_a_pause_spoils_nothing_and_going_on_tells_only_what_is_new(cli):
    told = cli("run", "settlers.toml", "--seed", 7, "--until-day", 8, "--log", "a.jsonl").out
    cli("replay", "a.jsonl", "--html", "a.html", "--markdown", "a.md")
    assert "PAUSED after day 8" in told
    assert all(
        "Midsummer" not in text for text in (told, *(p.read_text() for p in Path().glob("a.[hm]*")))
    )
    assert days_told(cli("run", "--from", "a.jsonl").out)[0] == 9


def test_metric_units_change_what_is_shown_and_not_the_json(cli):
    metric = ["thirteen-miles.toml", "--no-log", "--set", "units=metric"]
    assert "209.2 km over light forest, at 20.9 km a day" in cli("run", *metric).out
    assert '"miles": 130.0' in cli("run", *metric, "--json").out


@pytest.mark.parametrize("name", NAMES)
def test_a_name_stays_text_in_the_terminal_and_in_markdown(cli, name):
    caravan.run(
        caravan.load("scenario.toml", set={"name": name, "legs.1.to": name}), 1, log="a.jsonl"
    )
    assert cli("replay", "a.jsonl").out.startswith(name)
    cli("replay", "a.jsonl", "--markdown", "a.md")
    _, title, *_ = MarkdownIt().parse(Path("a.md").read_text())
    assert {part.type for part in title.children} == {"text"}
    assert "".join(part.content for part in title.children) == name


def test_control_characters_do_not_reach_the_terminal(cli):
    evil = "a\x1b[2J\x9b\x07\u202eb"
    sets = [
        word for key in ("name", "legs.1.to", "legs.1.notes") for word in ("--set", f"{key}={evil}")
    ]
    for command in (
        ["run"],
        ["check"],
        ["compare", "--runs", 2],
        ["run", "--set", f"{evil}={evil}"],
    ):
        ran = cli(*command, "scenario.toml", *sets)
        assert (ran.out + ran.err).replace("\n", "").isprintable()


def test_a_page_of_some_days_tells_no_others(cli, log):
    cli("replay", "a.jsonl", "--day", "1-3,14,200", "--html", "a.html")
    page = Path("a.html").read_text(encoding="utf-8")
    assert ("Told to day 14." in page, "Midsummer" in page, "ARRIVED" in page) == (
        True,
        False,
        False,
    )


def told_of(log):
    return "\n".join(line.text for line in screen.tell(log, Selection(), 200))


def test_like_days_are_told_together_only_while_the_group_stands():
    toll = {"name": "Toll", "when": "day <= 3", "add": {"money": -5}}
    assert told_of(travel(events=[toll])).count("Toll") == 3
    snow = {"name": "Snow", "when": "rest_owed_days < 1", "add": {"delay_days": 1}}
    told = told_of(travel(events=[snow], max_days=5))
    assert told.count("Snow") == 1
    assert re.search(r"1-5 .* Each day: Snow", told)


@pytest.mark.parametrize(("notes", "told"), [("in a cave", "(in a cave)"), ("A cave.", "A cave.")])
def test_a_note_does_not_run_into_the_next_sentence(notes, told):
    assert f"a day. {told}\n" in told_of(travel({"miles": 9, "notes": notes}))
