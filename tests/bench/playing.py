"""One more day at the prompt, early and late in a journey: `python -m tests.bench.playing`."""

import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from tests.helpers import CARAVAN

LONG_WAY = """\
max_days = 400
[group]
members = 60
guards = 60
[[legs]]
miles = 9000
terrain = "plains"
"""


def main():
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "a.toml").write_text(LONG_WAY)
        command = [*CARAVAN, "play", "a.toml", "--seed", "1", "--ask", "none", "--log", "a.jsonl"]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        seconds = []
        with subprocess.Popen(command, cwd=folder, **pipes, bufsize=0) as prompt:
            for day in range(1, 321):
                began, shown = time.perf_counter(), b""
                prompt.stdin.write(b"\n")
                while not shown.endswith(f"day {day + 1}> ".encode()):
                    assert prompt.poll() is None
                    shown += prompt.stdout.read(65536)
                seconds.append(time.perf_counter() - began)
            prompt.communicate()
    early, late = (statistics.median(seconds[at : at + 15]) for at in (2, 299))
    print(f"day 3: {early * 1000:.1f} ms; day 300: {late / early:.2f}x that")


if __name__ == "__main__":
    main()
