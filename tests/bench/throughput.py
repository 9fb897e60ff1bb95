"""Journey-days a second, against an empty SimPy model. Takes scenario files, or uses its own."""

import sys
import time
from functools import partial
from pathlib import Path

import caravan
from tests.bench.measures import SCENARIOS, WAGON_TRAIN, empty_simpy_days_a_second

ROUNDS = 10
VARIANTS = [WAGON_TRAIN.with_stem(f"wagon-train-{each}") for each in ("rules", "weather")]
ROUTES = [
    WAGON_TRAIN,
    *VARIANTS,
    *(SCENARIOS / f"{n}.toml" for n in ("salt-lake", "forty-days-road", "vale")),
]


def on_simpy(scenario):
    return sum(caravan.run(scenario, seed).summary["days"] for seed in range(30))


def on_workers(scenario, workers):
    found = caravan.compare(scenario, runs=200_000, seed=1, workers=workers)
    return sum(row["days"] * row["runs"] for row in found)


def days_a_second(work):
    began = time.perf_counter()
    return work() / (time.perf_counter() - began)


def main(files):
    """Each job has its turn in every round, so that a slow spell of the machine favours none."""
    drivers = (on_simpy, partial(on_workers, workers=1), partial(on_workers, workers=2))
    scenarios = {Path(file).stem: caravan.load(file) for file in files}
    empty, best = 0, {name: [0] * len(drivers) for name in scenarios}
    for _ in range(ROUNDS):
        empty = max(empty, empty_simpy_days_a_second())
        for name, scenario in scenarios.items():
            speeds = (days_a_second(partial(driver, scenario)) for driver in drivers)
            best[name] = list(map(max, best[name], speeds))
    print(f"Empty SimPy: {empty:,.0f} days a second\n")
    print("| Route | On SimPy, logged | One worker | Two workers |\n|---|---|---|---|")
    for name, (logged, one, two) in best.items():
        print(f"| {name} | {logged / empty:.3f}x | {one / empty:.1f}x | {two / empty:.1f}x |")


if __name__ == "__main__":
    main(sys.argv[1:] or ROUTES)
