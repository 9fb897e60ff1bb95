"""Journey-days a second, against an empty SimPy model. Takes scenario files, or uses its own."""

import sys
from functools import partial
from pathlib import Path

import caravan
from tests.bench.measures import SCENARIOS, WAGON_TRAIN, empty_simpy_days_a_second, seconds

VARIANTS = [WAGON_TRAIN.with_stem(f"wagon-train-{each}") for each in ("rules", "weather")]
ROUTES = [
    WAGON_TRAIN,
    *VARIANTS,
    *(SCENARIOS / f"{n}.toml" for n in ("salt-lake", "forty-days-road", "vale")),
]


def on_simpy(scenario):
    return sum(caravan.run(scenario, seed).summary["days"] for seed in range(30))


def main(files):
    empty = empty_simpy_days_a_second()
    print(f"Empty SimPy: {empty:,.0f} days a second\n")
    print("| Route | On SimPy, logged | One worker | Two workers | Two against one |")
    print("|---|---|---|---|---|")
    for file in files:
        scenario = caravan.load(file)
        logged = on_simpy(scenario) / seconds(partial(on_simpy, scenario), 3)
        compare = partial(caravan.compare, scenario, runs=200_000, seed=1)
        days = sum(row["days"] * row["runs"] for row in compare())
        one, two = (days / seconds(partial(compare, workers=count)) for count in (1, 2))
        ratios = (
            f"{logged / empty:.3f}x | {one / empty:.1f}x | {two / empty:.1f}x | {two / one:.2f}x"
        )
        print(f"| {Path(file).stem} | {ratios} |")


if __name__ == "__main__":
    main(sys.argv[1:] or ROUTES)
