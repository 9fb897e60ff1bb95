"""Every command and call on a small input and a large one, to see that cost follows the job."""

from functools import partial

import caravan
from tests.bench.measures import (
    WAGON_TRAIN,
    command,
    long_road,
    many_legs,
    many_tables,
    scratch,
    seconds,
    square_map,
)


def command_rows():
    roads = [long_road(365), long_road(3650)]
    logs = [road.with_suffix(".jsonl") for road in roads]
    legs, maps = [many_legs(1000), many_legs(10_000)], [square_map(158), square_map(500)]
    days, hexes = "365, 3,650 days", "25,000, 250,000 hexes"
    yield (
        "run",
        days,
        [["run", r, "--seed", 1, "--log", g] for r, g in zip(roads, logs, strict=True)],
    )
    yield "check", days, [["check", road] for road in roads]
    for option in ([], ["--verify"], ["--html", "a.html"], ["--markdown", "a.md"]):
        yield " ".join(["replay", *option[:1]]), days, [["replay", log, *option] for log in logs]
    yield "replay --players", days, [["replay", log, "--players"] for log in logs]
    ahead = zip(logs, (180, 1800), strict=True)
    yield "run --from", days, [["run", "--from", log, "--day", day] for log, day in ahead]
    yield "run", "1,000, 10,000 legs", [["run", each, "--seed", 1] for each in legs]
    yield "check", hexes, [["check", each] for each in maps]
    yield "run", hexes, [["run", each, "--seed", 1] for each in maps]
    yield "compare --runs 1000", hexes, [["compare", each, "--runs", 1000] for each in maps]
    yield "advise", days, [["advise", road] for road in roads]
    yield "advise", hexes, [["advise", each] for each in maps]
    tables = [many_tables(count) for count in (5, 50)]
    yield "check, a note", "100, 1,000 rows", [["check", each] for each in tables]
    train, sizes = ["compare", WAGON_TRAIN], (100_000, 1_000_000)
    yield "compare", "100,000, 1,000,000 journeys", [[*train, "--runs", n] for n in sizes]
    many = [[*train, "--runs", 1_000_000, "--vary", f"group.skill=1:{n}"] for n in (2, 10)]
    yield "compare --runs 1000000", "2, 10 plans", many
    sheets = [[*train, "--runs", n // 10, "--journeys-csv", "a.csv"] for n in sizes]
    yield "compare --journeys-csv", "10,000, 100,000 journeys", sheets
    grids = [
        ["--vary", "group.scale_to=1:100", "--vary", f"supplies.food_days=1:{n}"] for n in (10, 100)
    ]
    yield (
        "compare --runs 100",
        "1,000, 10,000 plans",
        [[*train, "--runs", 100, *grid] for grid in grids],
    )
    yield "provision", "1,000, 10,000 plans", [["provision", WAGON_TRAIN, *grid] for grid in grids]
    for option, path in (("--plot", "a.png"), ("--html", "a.html")):
        drawn = [
            [*train, "--runs", 100, "--vary", f"group.scale_to=1:{n}", option, path]
            for n in (20, 200)
        ]
        yield f"compare {option}", "20, 200 plans", drawn


def call_rows():
    roads = [caravan.load(long_road(days)) for days in (365, 3650)]
    logs = [caravan.run(road, 1, log=f"{number}.jsonl") for number, road in enumerate(roads)]
    yield (
        "load",
        "1,000, 10,000 legs",
        [partial(caravan.load, many_legs(n)) for n in (1000, 10_000)],
    )
    for call, inputs in (
        (caravan.run, roads),
        (caravan.check, roads),
        (caravan.read_log, [log.source for log in logs]),
        (caravan.verify, logs),
        (partial(caravan.resume, day=300), logs),
        (caravan.advise, roads),
    ):
        yield (
            getattr(call, "func", call).__name__,
            "365, 3,650 days",
            [partial(call, each) for each in inputs],
        )
    runs = [partial(caravan.compare, WAGON_TRAIN, runs=n) for n in (10_000, 100_000)]
    yield "compare", "10,000, 100,000 journeys", runs


def main():
    command("compare", WAGON_TRAIN, repeats=1)  # warms the cache
    print("| Job | Sizes | Seconds | Ratio | Peak MB |\n|---|---|---|---|---|")
    for name, sizes, pair in command_rows():
        (small, less), (large, more) = (command(*arguments, repeats=2) for arguments in pair)
        times = f"{small:.2f}, {large:.2f} | {large / small:.1f}x"
        print(f"| `{name}` | {sizes} | {times} | {less:.0f}, {more:.0f} |", flush=True)
    for name, sizes, pair in call_rows():
        small, large = (seconds(call, 3) for call in pair)
        print(
            f"| `caravan.{name}()` | {sizes} | {small:.3f}, {large:.3f} | {large / small:.1f}x | |"
        )


if __name__ == "__main__":
    with scratch():
        main()
