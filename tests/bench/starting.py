"""Whole commands, against the imports that they cannot avoid."""

from tests.bench.measures import SCENARIOS, WAGON_TRAIN, command, python, scratch

FIVE_PLANS = ["compare", WAGON_TRAIN, "--vary", "supplies.food_days=20:40:5"]
GRID = ["--vary", "supplies.food_days=11:50", "--vary", "group.scale_to=11:60"]
MANY_OR_LONG = [
    ("2,000 plans of 100 journeys", ["compare", WAGON_TRAIN, *GRID, "--runs", 100]),
    ("one plan of 200,000", ["compare", WAGON_TRAIN, "--runs", 200_000]),
]


def main():
    libraries = python("-c", "import simpy, attrs, structlog, rich.console", repeats=15)[0]
    numba = python("-c", "import numba", repeats=15)[0]
    print(f"Importing the libraries: {libraries:.3f} s; numba: {numba:.3f} s")
    print(f"run: {command('run', WAGON_TRAIN, repeats=15)[0] / libraries:.2f}x the libraries")
    fresh = {"CARAVAN_CACHE_DIR": "cache"}
    small = command("compare", WAGON_TRAIN, "--runs", 500, repeats=1, **fresh)[0]
    print(f"500 journeys, with a cold cache: {small / numba:.1f}x numba")
    for how, repeats in (("the compile", 1), ("a warm cache", 9)):
        taken = command(*FIVE_PLANS, repeats=repeats, **fresh)[0]
        print(f"5 plans, with {how}: {taken / numba:.2f}x numba")
    for name, arguments in (("advise", ["advise", SCENARIOS / "settlers.toml"]), *MANY_OR_LONG):
        print(f"{name}: {command(*arguments, **fresh)[0] / numba:.2f}x numba")


if __name__ == "__main__":
    with scratch():
        main()
