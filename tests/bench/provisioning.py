"""Whether recommended plans keep their promise on other luck, over 20 seeds for each aim."""

import caravan
from tests.bench.measures import SCENARIOS, WAGON_TRAIN

OTHER_LUCK = {"runs": 200_000, "seed": 10**9}
MERCHANT = SCENARIOS / "merchant.toml"
AIMS = [
    ("cheapest", WAGON_TRAIN, {"supplies.food_days": "26:40:0.5"}, {}, "cost", min),
    (
        "largest",
        caravan.load(WAGON_TRAIN, set={"supplies.food_days": 36}),
        {"group.scale_to": "20:140:4"},
        {"maximize": "group.scale_to"},
        "group.scale_to",
        max,
    ),
    (
        "most profitable",
        MERCHANT,
        {"group.guards": "0:14:1"},
        {"maximize": "profit"},
        "profit",
        max,
    ),
]


def main():
    for name, scenario, vary, aim, measure, best_of in AIMS:
        truth = {row["plan"]: row for row in caravan.compare(scenario, vary=vary, **OTHER_LUCK)}
        best = best_of(row[measure] for row in truth.values() if row.get("fed", 0) >= 0.95)
        picks = (caravan.provision(scenario, vary=vary, seed=n, **aim).best for n in range(20))
        chosen = [truth[each.name] for each in picks if each]
        kept = sum(row["fed"] >= 0.95 for row in chosen)
        worst = max(abs(row[measure] / best - 1) for row in chosen)
        print(f"The {name}: {kept} of 20 are fed 95%; the worst is {worst:.1%} from the best")


if __name__ == "__main__":
    main()
