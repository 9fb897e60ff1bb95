"""How often intervals cover the truth at 200 runs, and how often ten equal plans all tie."""

import caravan
from tests.bench.measures import SCENARIOS, WAGON_TRAIN

SEEDS = 400
AMOUNTS = ("days", "deaths", "deserters", "people_lost", "animals_lost", "hungry_days", "cost")


def coverage(file, plan=None):
    scenario = caravan.load(file, plan=plan)
    truth = caravan.compare(scenario, runs=1_000_000, seed=10**9).plans[0].known
    found = [
        caravan.compare(scenario, runs=200, seed=n, workers=1).plans[0].known for n in range(SEEDS)
    ]
    cells = []
    for name in AMOUNTS:
        claimed = [each for known in found if (each := known.metric(name)).low is not None]
        covered = sum(each.low <= truth.mean(name) <= each.high for each in claimed)
        cells.append(f"{covered / len(claimed):.0%} of {len(claimed)}" if claimed else "-")
    print(f"| {file.stem} | {' | '.join(cells)} |")


def equal_plans(name, scenario, runs):
    """An event's dice go by its name, so ten names give ten plans with the same odds."""
    names = {"events.1.name": list("abcdefghij")}
    ties = (caravan.compare(scenario, vary=names, runs=runs, seed=n).leaders for n in range(SEEDS))
    print(
        f"{name}, {runs} runs: all ten tie in {sum(len(tied) == 10 for tied in ties) / SEEDS:.1%}"
    )


def main():
    print(f"| Route | {' | '.join(AMOUNTS)} |")
    coverage(WAGON_TRAIN)
    coverage(SCENARIOS / "settlers.toml", "as_planned")
    coverage(SCENARIOS / "scenario.toml")
    coverage(SCENARIOS / "merchant.toml")
    for add in ({"food_lb": "-40%"}, {"morale": -4}):
        scenario = caravan.load(WAGON_TRAIN, set={"events": [{"chance": 3, "add": add}]})
        for runs in (200, 2000):
            equal_plans(add, scenario, runs)


if __name__ == "__main__":
    main()
