"""Each of these compiles, in a copy of the package."""

import json
import os
import signal
import subprocess
import time

import pytest

from tests.helpers import CARAVAN, SCENARIOS

JOB = ["compare", str(SCENARIOS / "scenario.toml"), "--seed", "1", "--json"]


def start(install, *options, cache="cache"):
    env = os.environ | {"CARAVAN_CACHE_DIR": str(install / cache), "PYTHONDONTWRITEBYTECODE": "1"}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen([*CARAVAN, *JOB, *options], cwd=install, env=env, **pipes)


def finish(process):
    out, err = process.communicate()
    assert process.returncode == 0, err
    return json.loads(out), "Compiling" in err


def test_cold_starts_a_warm_one_and_a_truncated_cache_agree(install):
    small, waited = finish(start(install, "--runs", "200"))
    assert not waited
    (one, said), (other, _) = map(finish, [start(install), start(install)])
    assert said
    assert one == other
    assert finish(start(install)) == (one, False)
    assert finish(start(install, "--runs", "200")) == (small, False)

    for stored in install.glob("cache/*/*/*.nbc"):
        stored.write_bytes(stored.read_bytes()[:5000])
    assert finish(start(install)) == (one, True)
    assert finish(start(install)) == (one, False)


def test_an_edited_rule_is_compiled_afresh_and_an_unwritable_cache_is_done_without(install):
    (install / "a file").touch()
    files = set(install.glob("caravan/**/*"))
    uncached, cached = map(finish, [start(install, cache="a file/cache"), start(install)])
    assert uncached == cached
    assert set(install.glob("caravan/**/*")) == files  # so a read-only install will do

    rule = install / "caravan/rules/camp.py"
    rule.write_text(rule.read_text().replace("state.tally.cost +=", "state.tally.cost += 1000 +"))
    edited, said = finish(start(install))
    before, after = (each["plans"][0]["metrics"] for each in (cached[0], edited))
    assert said
    assert after["cost"]["mean"] == pytest.approx(
        before["cost"]["mean"] + 1000 * before["days"]["mean"]
    )


def test_ctrl_c_in_a_compile_leaves_no_file(install):
    process = start(install, "--csv", "out/a.csv", "--journeys-csv", "out/b.csv")
    assert "Compiling" in process.stderr.readline()
    time.sleep(0.5)
    process.send_signal(signal.SIGINT)
    assert process.communicate() == ("", "\nStopped.\n")
    assert (process.returncode, list(install.glob("out/*"))) == (130, [])
