import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.helpers import BUNDLED, CARAVAN, shell


@pytest.mark.parametrize("name", BUNDLED)
def test_new_writes_an_example_that_runs_and_never_over_a_file(cli, monkeypatch, name):
    Path("empty").mkdir()
    monkeypatch.chdir("empty")
    assert name in cli("new", "--list").out
    assert cli("new", name).status == cli("run", f"{name}.toml").status == 0
    assert "exists already" in cli("new", name).err


def test_json_is_one_line_a_file_and_a_bad_file_does_not_stop_the_rest(cli):
    for command in ("run", "check"):
        ran = cli(command, "scenario.toml", "missing.toml", "group-rules.toml", "--json")
        assert (ran.status, len(list(map(json.loads, ran.out.splitlines())))) == (2, 2)
        assert "missing.toml: cannot be read" in ran.err


def test_a_fresh_seed_is_printed_and_logged_and_no_log_is_overwritten(cli):
    first = json.loads(cli("run", "scenario.toml", "--json").out)
    assert first["seed"] < 2**32
    assert json.loads(cli("run", "scenario.toml", "--seed", first["seed"], "--json").out) == first
    logs = list(Path("logs").iterdir())
    assert [json.loads(line) for line in cli("replay", *logs, "--json").out.splitlines()] == [
        first
    ] * 2


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["run"], "Name a scenario file"),
        (["rum"], "run"),
        (["run", "scenario.toml", "--sed", "1"], "--seed"),
        (["run", "scenario.toml", "--seed", "-1"], "at least 0"),
        (["run", "scenario.toml", "--journey", "1.5"], "a whole number"),
        (["run", "scenario.toml", "--set", "group.members"], "KEY=VALUE"),
        (["run", "settlers.toml", "--plan", "mor_food"], 'Did you mean "more_food"?'),
        (["run", "scenario.toml", "--day", "3"], "--day needs --from"),
        (["run", "scenario.toml", "--log", "scenario.toml"], "is being read"),
        (["run", "vale.toml", "--log", "vale.txt"], "is being read"),
        (["run", "scenario.toml", "vale.toml", "--log", "a.jsonl"], "one input at a time"),
        (["replay", "a.jsonl", "--day", "5-3"], "write days from 1"),
        (["new", "setlers"], 'Did you mean "settlers"?'),
        (["run", "scenario.toml", "--set", "supplies.food_lb=+500"], "write += in place"),
        (["run", "scenario.toml", "--set", "legs.1.road=true"], 'follow = "road"'),
        (["check", "route.csv"], 'legs = "route.csv"'),
    ],
)
def test_a_mistake_on_the_command_line(cli, arguments, words):
    ran = cli(*arguments)
    assert (ran.status, ran.out, Path("logs").exists()) == (2, "", False)
    assert words in ran.err


def test_run_loads_neither_numpy_nor_numba(folder):
    code = "import sys, caravan.cli as c; c.execute(['run', 'settlers.toml']); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "simpy" in loaded
    assert not {"numpy", "numba", "matplotlib", "jinja2"} & set(loaded)


def test_a_closed_pipe_is_no_error_and_the_log_is_kept(folder):
    command = [*CARAVAN, "run", "salt-lake.toml", "--verbose", "--log", "a.jsonl"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait(), Path("a.jsonl").exists()) == (b"", 0, True)


def test_spaces_and_accents_in_paths_and_redirected_output_that_is_always_utf8(folder):
    Path("mes régions").mkdir()
    shutil.copy("vale.txt", "mes régions")
    shutil.copy("vale.toml", "mes régions/été 1.toml")
    ascii_only = os.environ | {"PYTHONIOENCODING": "ascii"}
    ran = shell("run", "mes régions/été 1.toml", "--set", "name=Çà 旅", "--seed", 1, env=ascii_only)
    assert (ran.returncode, ran.stdout[:4]) == (0, "Çà 旅")
    assert "Çà 旅" in Path("logs/été-1-1.jsonl").read_text(encoding="utf-8")


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize("plain", [False, True])
def test_a_terminal_gets_a_progress_bar_and_colour_unless_no_color_is_set(folder, plain):
    ours, theirs = os.openpty()
    env = os.environ | {"TERM": "xterm", "NO_COLOR": "1" if plain else ""}
    command = [*CARAVAN, "compare", "scenario.toml", "--runs", "20"]
    subprocess.run(command, stdout=theirs, stderr=theirs, env=env, check=True)
    shown = os.read(ours, 100_000).decode()
    os.close(ours), os.close(theirs)
    assert "Journeys" in shown
    assert ("32m" in shown) != plain
