"""Nothing that a user saved is lost to an output."""

import os
import resource
import signal
import subprocess
import time
from pathlib import Path

import pytest

import caravan
from tests.helpers import CARAVAN, shell

SHEET = "miles,terrain\n10,plains\n"
FEW = ["--runs", 5]


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def refused(cli, *arguments):
    before = contents()
    ran = cli(*arguments)
    assert (ran.status, contents()) == (2, before)
    assert "--force" in ran.err
    return ran.err


def with_file_limit(size):
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


@pytest.mark.parametrize("target", ["north.csv", "link.csv", "hard.csv", "unread.csv"])
def test_results_never_replace_a_sheet(cli, target):
    for name in ("north.csv", "unread.csv"):
        Path(name).write_text(SHEET)
    Path("link.csv").symlink_to("north.csv")
    Path("hard.csv").hardlink_to("north.csv")
    Path("p.toml").write_text('[group]\nmembers = 1\n[plans.north]\nlegs = "north.csv"\n')
    refused(cli, "compare", "p.toml", *FEW, "--csv", target)
    assert cli("compare", "p.toml", *FEW, "--csv", target, "--force").status == 0
    assert Path(target).read_text().startswith("plan,")


OUTPUTS = [
    ["run", "scenario.toml", "--log", "out.jsonl"],
    ["replay", "a.jsonl", "--html", "out.html"],
    ["replay", "a.jsonl", "--markdown", "out.md"],
    ["compare", "scenario.toml", *FEW, "--csv", "out.csv"],
    ["compare", "scenario.toml", *FEW, "--journeys-csv", "out.csv"],
    *(
        ["compare", "scenario.toml", *FEW, "--plot", f"out.{kind}"]
        for kind in ("png", "pdf", "svg")
    ),
]


@pytest.mark.parametrize("command", OUTPUTS, ids=lambda command: command[-2] + command[-1])
def test_an_output_replaces_only_its_own_kind(cli, command):
    caravan.run("scenario.toml", 1, log="a.jsonl")
    assert cli(*command).status == cli(*command).status == 0
    Path(command[-1]).write_text("# My notes\n\nDay 1: we set out.\n")
    assert "that caravan wrote" in refused(cli, *command)


def test_going_on_in_place_works_unless_days_would_be_lost(cli):
    cli("run", "settlers.toml", "--seed", 7, "--until-day", 5, "--log", "x.jsonl")
    onward = ["run", "--from", "x.jsonl", "--log", "x.jsonl"]
    assert cli(*onward, "--until-day", 9, "--set", "group.guards=3").status == 0
    assert "would not keep" in refused(cli, *onward, "--day", 3, "--until-day", 3)
    assert "that were played" in refused(cli, "run", "settlers.toml", "--log", "x.jsonl")
    with pytest.raises(caravan.CaravanError, match=r"replace it with force\."):
        caravan.run("settlers.toml", log="x.jsonl")
    assert cli(*onward, "--day", 3, "--until-day", 3, "--force").status == 0
    assert len(caravan.read_log("x.jsonl").days) == 3


@pytest.mark.parametrize(("mode", "kept"), [("a", "before\n"), ("w", "")])
def test_standard_output_is_added_to_and_never_replaced(folder, mode, kept):
    Path("out.txt").write_text("before\n")
    with Path("out.txt").open(mode) as out:
        command = ["compare", "scenario.toml", "--runs", "5", "--csv", "/dev/stdout"]
        subprocess.run([*CARAVAN, *command], stdout=out, check=True)
    assert Path("out.txt").read_text().startswith(f"{kept}plan,")
    assert "My caravan: 1 plan" in Path("out.txt").read_text()


def test_new_on_a_full_disk_leaves_nothing_to_block_a_retry(tmp_path):
    env = os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}
    ran = shell("new", "vale", cwd=tmp_path, env=env, preexec_fn=with_file_limit(1500))
    assert (ran.returncode, list(tmp_path.iterdir())) == (2, [])
    assert "vale.txt: cannot be written" in ran.stderr


def test_a_hangup_leaves_no_draft(folder):
    command = [*CARAVAN, "compare", "salt-lake.toml", "--runs", "9000000", "--csv", "out/a.csv"]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None and not list(Path().glob("out/.*")):
            time.sleep(0.01)
        process.send_signal(signal.SIGHUP)
    assert (process.returncode, list(Path("out").iterdir())) == (130, [])


def test_with_nobody_reading_the_work_is_done_and_the_status_stands(folder):
    def unread(*arguments):
        with subprocess.Popen([*CARAVAN, *arguments], stdout=subprocess.PIPE) as process:
            process.stdout.close()
        return process.returncode

    assert unread("run", "scenario.toml", "settlers.toml", "group-rules.toml") == 0
    first, *others = Path("logs").iterdir()
    assert len(others) == 2
    first.write_text(first.read_text().replace('"marginal","food', '"ample","food', 1))
    assert unread("replay", first, "--verify") == 3
    closed = shell("replay", first, preexec_fn=lambda: os.close(1))
    assert (closed.returncode, closed.stderr) == (0, "")
