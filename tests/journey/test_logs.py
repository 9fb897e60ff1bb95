import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import structlog

import caravan
from caravan.logbook.saving import save_new
from tests.helpers import scenario


@pytest.fixture
def lines(folder):
    caravan.run("settlers.toml", 7, log="a.jsonl")
    return Path("a.jsonl").read_text().splitlines(keepends=True)


def rewrite(lines, number, **fields):
    lines[number - 1] = json.dumps(json.loads(lines[number - 1]) | fields) + "\n"
    Path("a.jsonl").write_text("".join(lines))


def test_every_line_is_stamped_and_none_names_the_machine(lines):
    events = list(map(json.loads, lines))
    assert all(list(event)[:5] == ["event", "t", "day", "watch", "process"] for event in events)
    assert {event["process"] for event in events} == {"group", "watch", "supplies", "rest_debt"}
    caravan.run(Path("vale.toml").resolve(), 1, log="b.jsonl")
    assert Path.cwd().name not in Path("b.jsonl").read_text()


def test_replay_tells_what_run_told_without_the_scenario_or_its_map(cli):
    told = cli("run", "vale.toml", "--seed", 4, "--log", "a.jsonl").out
    Path("vale.toml").unlink()
    Path("vale.txt").unlink()
    assert cli("replay", "a.jsonl").out + "Log: a.jsonl\n" == told
    assert "Verified" in cli("replay", "a.jsonl", "--verify").out


def test_verify_names_the_first_line_that_differs_with_both_values(cli, lines):
    rewrite(lines, 2, food_eaten_lb=5)
    ran = cli("replay", "a.jsonl", "--verify")
    assert ran.status == 3
    assert "line 2 (day 1, meal): food_eaten_lb is 5 in the log, but 80.0 when run again" in ran.out


def test_verify_notices_a_missing_line(cli, lines):
    Path("a.jsonl").write_text("".join(lines[:9] + lines[10:]))
    assert "Differs at line 10" in cli("replay", "a.jsonl", "--verify").out


def test_another_rules_version_is_told_and_explained(cli, lines):
    rewrite(lines, 1, rules_version=99)
    assert "ARRIVED" in cli("replay", "a.jsonl").out
    ran = cli("replay", "a.jsonl", "--verify")
    assert (ran.status, "rules_version 99" in ran.out) == (4, True)
    assert not caravan.verify("a.jsonl")


def test_a_log_cut_short_is_told_checked_and_gone_on_from(cli, lines):
    whole = caravan.read_log("a.jsonl")
    Path("a.jsonl").write_text("".join(lines[:60]) + lines[60][:25])
    ran = cli("replay", "a.jsonl")
    assert (ran.status, "cut short" in ran.err, "CUT SHORT on day" in ran.out) == (0, True, True)
    assert json.loads(cli("replay", "a.jsonl", "--json").out)["outcome"] is None
    assert cli("replay", "a.jsonl", "--verify").status == 4
    assert caravan.run(caravan.resume("a.jsonl")) == whole


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda lines: [*lines[:6], "{oops\n", *lines[7:]], "line 7: is corrupt"),
        (
            lambda lines: [lines[0], lines[1].replace("80.0", '"x"')],
            "line 2: is corrupt: food_eaten_lb",
        ),
        (lambda lines: [lines[0], lines[1].replace("80.0", "NaN")], "line 2: is corrupt"),
        (lambda lines: [lines[0].replace('"format":2', '"format":7')], "log format 7"),
        (lambda lines: [lines[0][:200]], "line 1: is cut short"),
        (lambda lines: lines + lines, "a second one"),
        (lambda lines: ["name = 3\n"], "is not a caravan log"),
        (lambda lines: [], "is not a caravan log"),
    ],
)
def test_damage_is_named(cli, lines, damage, words):
    Path("a.jsonl").write_text("".join(damage(lines)))
    ran = cli("replay", "a.jsonl")
    assert (ran.status, ran.out) == (2, "")
    assert words in ran.err


def test_a_log_saved_by_a_windows_editor_verifies(lines):
    Path("a.jsonl").write_text("\ufeff" + "\n".join(lines), newline="\r\n", encoding="utf-8")
    assert caravan.verify("a.jsonl").true


def test_runs_at_once_never_share_a_log(tmp_path):
    logs = [caravan.run(scenario(), seed) for seed in range(16)]
    with ThreadPoolExecutor(8) as threads:
        paths = list(threads.map(lambda log: save_new(log, tmp_path, "same"), logs))
    assert [caravan.read_log(path) for path in paths] == logs


def test_a_log_that_cannot_be_written_is_a_clear_error(cli):
    Path("logs").write_text("a file in the way")
    for options in ([], ["--log", "logs/a.jsonl"], ["--log", "."]):
        ran = cli("run", "scenario.toml", *options)
        assert (ran.status, "cannot be written" in ran.err) == (2, True)


@pytest.mark.parametrize("lost", ["dice", "state"])
def test_verify_notices_a_field_that_was_taken_out(lines, lost):
    log = caravan.read_log("a.jsonl")
    del [event for event in log if lost in event][5][lost]
    assert f"{lost} is nothing in the log" in caravan.verify(log).words


def test_each_event_goes_through_a_users_processors_as_it_happens():
    seen = []

    def keep(logger, method, event):
        seen.append(dict(event))
        event.clear()
        raise structlog.DropEvent

    def look(env, journey):
        yield env.timeout(1500)
        journey.log("look", heard=seen[-1]["day"])

    logger = structlog.wrap_logger(None, [keep]).bind(campaign="west")
    log = caravan.run(scenario(), 1, logger=logger, processes=[look])
    assert seen == [event | {"campaign": "west"} for event in log]
    assert log.named("look")[0]["heard"] == 2
