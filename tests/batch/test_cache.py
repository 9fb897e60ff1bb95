"""Each of these compiles, in a copy of the package."""

import json
import os
import resource
import signal
import subprocess
import time

import pytest

from tests.helpers import CARAVAN, SCENARIOS

JOB = ["compare", str(SCENARIOS / "scenario.toml"), "--seed", "1", "--json"]
# Stands in for the whole game where only the cache matters, and compiles in a moment.
SHORT_GAME = (
    "\ndef travel(world, state):\n    state.outcome = Outcome.ARRIVED\n    state.tally.cost = {}\n"
)


def shorten(install, cost):
    day = install / "caravan/rules/day.py"
    day.write_text("from caravan.rules.words import Outcome\n" + SHORT_GAME.format(cost))


def start(install, *options, cache="cache", limit=None, **env):
    env |= {"CARAVAN_CACHE_DIR": str(install / cache), "PYTHONDONTWRITEBYTECODE": "1"}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    if limit:
        pipes["preexec_fn"] = lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))
    return subprocess.Popen([*CARAVAN, *JOB, *options], cwd=install, env=os.environ | env, **pipes)


def finish(process):
    """The mean cost, and what was said of compiling."""
    out, err = process.communicate()
    assert process.returncode == 0, err
    said = "compiled" if "Compiling" in err else ""
    cost = json.loads(out)["plans"][0]["metrics"]["cost"]["mean"]
    return cost, "slow" if "will be slow" in err else said


def test_a_cache_that_is_cold_warm_damaged_stale_or_for_another_cpu(install):
    shorten(install, 7)
    assert finish(start(install, "--runs", "200")) == (7, "")
    assert sorted(map(finish, [start(install), start(install)]))[1] == (7, "compiled")
    assert finish(start(install)) == (7, "")
    assert finish(start(install, "--runs", "1000", NUMBA_CPU_NAME="generic")) == (7, "")
    assert len(list(install.glob("cache/*"))) == 1  # so that small job did not wait for a compile

    (stored,) = install.glob("cache/*/*/*.nbc")
    code = stored.read_bytes()
    stored.write_bytes(code[:2000] + bytes(4000) + code[6000:])
    assert finish(start(install)) == (7, "compiled")
    assert finish(start(install)) == (7, "")
    shorten(install, 8)
    assert finish(start(install)) == (8, "compiled")


def test_a_cache_that_cannot_be_written_is_done_without(install):
    shorten(install, 7)
    (install / "a file").touch()
    files = set(install.glob("caravan/**/*"))
    assert finish(start(install, cache="a file/cache")) == (7, "compiled")
    assert finish(start(install, limit=4000)) == (7, "compiled")
    assert set(install.glob("caravan/**/*")) == files  # so a read-only install will do
    assert not list(install.glob("cache/*"))


@pytest.mark.parametrize("missing", ["numba", "numba.core.typing.templates.AttributeTemplate"])
def test_without_numba_or_one_of_its_internals_the_answer_comes_slowly(install, missing):
    shorten(install, 7)
    module, _, name = missing.rpartition(".")
    code = (
        f"import {module}; del {missing}" if module else f"import sys; sys.modules[{name!r}] = None"
    )
    (install / "sitecustomize.py").write_text(code)
    assert finish(start(install, PYTHONPATH=str(install))) == (7, "slow")


def test_ctrl_c_in_a_compile_leaves_no_file(install):
    process = start(install, "--csv", "out/a.csv", "--journeys-csv", "out/b.csv")
    assert "Compiling" in process.stderr.readline()
    time.sleep(0.5)
    process.send_signal(signal.SIGINT)
    assert process.communicate() == ("", "\nStopped.\n")
    assert (process.returncode, list(install.glob("out/*"))) == (130, [])
