"""How good the search's answers are over 20 seeds, and how it compares with trying every plan."""

from functools import partial

import caravan
from tests.bench.measures import WAGON_TRAIN, seconds

GRID = {"supplies.food_days": "16:40:1", "group.guards": "0:14:2", "supplies.water_days": "1:5:1"}
OTHER_LUCK = {"runs": 200_000, "seed": 10**9}


def judge(name, vary, everything):
    truth = {
        row["plan"]: row for row in caravan.compare(WAGON_TRAIN, vary=everything, **OTHER_LUCK)
    }
    cheapest = min(row["cost"] for row in truth.values() if row.get("arrived", 0) >= 0.95)
    chosen = [truth[caravan.provision(WAGON_TRAIN, vary=vary, seed=n).best.name] for n in range(20)]
    safe = sum(row["arrived"] >= 0.95 for row in chosen)
    dearest = max(row["cost"] for row in chosen) / cheapest - 1
    print(f"{name}: {safe} of 20 really arrive 95%; the dearest is {dearest:.1%} over the cheapest")


def main():
    judge("Food alone", {}, {"supplies.food_days": "20:30:0.1"})
    small = {"supplies.food_days": "22:32:1", "group.guards": "0:8:2"}
    judge("Food and guards", small, small)
    every, search = (
        seconds(partial(call, WAGON_TRAIN, vary=GRID, seed=1), 2)
        for call in (caravan.compare, caravan.provision)
    )
    print(f"1,000 plans: provision {search:.2f} s, compare {every:.2f} s: {every / search:.1f}x")


if __name__ == "__main__":
    main()
