"""Timing a call or a command, and inputs of any size."""

import os
import random
import subprocess
import sys
import tempfile
import time
from contextlib import chdir, contextmanager
from pathlib import Path

import simpy

WAGON_TRAIN = Path(__file__).with_name("wagon-train.toml")
SCENARIOS = Path(__file__).parents[2] / "scenarios"


def seconds(work, repeats=5):
    """The best of several, since all noise is delay."""
    times = []
    for _ in range(repeats):
        began = time.perf_counter()
        work()
        times.append(time.perf_counter() - began)
    return min(times)


def python(*arguments, repeats=5, **env):
    """The seconds and the peak megabytes of a whole process, with its bytecode cached."""
    env = os.environ | {"PYTHONDONTWRITEBYTECODE": ""} | env
    peaks = []

    def run():
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        process = subprocess.Popen([sys.executable, *map(str, arguments)], env=env, **quiet)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        assert process.returncode in (0, 3), arguments
        peaks.append(usage.ru_maxrss / 1000)

    return seconds(run, repeats), min(peaks)


def command(*arguments, **options):
    return python("-m", "caravan", *arguments, **options)


def empty_simpy_days_a_second(days=20_000):
    def watches(env):
        for _ in range(6 * days):
            yield env.timeout(240)

    def run():
        env = simpy.Environment()
        env.process(watches(env))
        env.run()

    return days / seconds(run)


@contextmanager
def scratch():
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        yield


def long_road(days):
    """A journey that is still under way after so many days."""
    path = Path(f"road-{days}.toml")
    leg = '[[legs]]\nmiles = 300\nterrain = "{}"\nfollow = "guide"\nrestock = true\n'
    path.write_text(
        f"max_days = {days}\n[rules]\nmorale = false\n[fights]\nhits = 0\n"
        "[group]\nmembers = 30\nanimals = { camel = 20 }\n[supplies]\nfood_days = 50\n"
        + (leg.format("hills") + leg.format("plains"))
        * (days // 30 + 1)
    )
    return path


def many_legs(count):
    luck, path = random.Random(count), Path(f"legs-{count}.toml")
    lands = ["plains", "hills", "scrub", "rough"]
    rows = (f"Stage {n},{luck.randint(1, 9)},{luck.choice(lands)},guide" for n in range(count))
    path.with_suffix(".csv").write_text("to,miles,terrain,follow\n" + "\n".join(rows))
    path.write_text(
        f'legs = "{path.stem}.csv"\nmax_days = 36500\n[rules]\nmorale = false\n'
        "[fights]\nhits = 0\n[group]\nmembers = 30\n"
    )
    return path


def square_map(side):
    """Corner to corner, over land of every kind."""
    luck, path = random.Random(side), Path(f"map-{side}.toml")
    lands = ["plains"] * 4 + ["hills", "forest", "mountains", "scrub", "swamp"]
    hexes = (f"{x}.{y} {luck.choice(lands)}" for x in range(side) for y in range(side))
    path.with_suffix(".txt").write_text("\n".join(hexes))
    path.write_text(
        f'max_days = 3650\n[rules]\nmorale = false\n[map]\nfile = "{path.stem}.txt"\n'
        f'start = "0.0"\n[group]\nmembers = 30\n[[legs]]\nto = "{side - 1}.{side - 1}"\n'
    )
    return path


def many_tables(count):
    """A note with a table of 20 rows for each of so many regions."""
    path, head = Path(f"note-{count}.toml"), "| d20 | Encounter |\n|-|-|\n"
    rows = "".join(f"| {n} | **2d6** [[beast {n}]] |\n" for n in range(1, 21))
    path.with_suffix(".md").write_text(
        "".join(f"## Shire {n}x\n{head}{rows}\n" for n in range(count))
    )
    legs = (
        f'[[legs]]\nmiles = 9\nterrain = "hills"\nregion = "Shire {n}x"\n' for n in range(count)
    )
    path.write_text(f'encounters = "{path.stem}.md"\n[group]\nmembers = 30\n' + "".join(legs))
    return path
