"""How soon input past each limit is refused, with 2 GB of address space."""

import os
import resource
import subprocess
import time
from pathlib import Path

from tests.bench.measures import scratch
from tests.helpers import CARAVAN
from tests.scenario.test_limits import HEAD, LEG, PAST_LIMITS


def main():
    resource.setrlimit(resource.RLIMIT_AS, (2 * 10**9, 2 * 10**9))
    env = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
    for files, options, limit in PAST_LIMITS:
        for name, text in ({"a.toml": lambda: HEAD + LEG} | files).items():
            Path(name).write_text(text())
        began = time.perf_counter()
        command = [*CARAVAN, "compare", "a.toml", *options]
        ran = subprocess.run(command, capture_output=True, text=True, env=env, check=False)
        assert limit in " ".join((ran.stderr + ran.stdout).split()), ran.stderr
        print(f"{time.perf_counter() - began:.2f} s: {limit} ({', '.join([*files, *options])})")


if __name__ == "__main__":
    with scratch():
        main()
