"""`provision` against Optuna's TPE, with the same seconds for each. Needs the `bench` extra."""

import time
from functools import cache

import optuna

import caravan
from tests.bench.measures import WAGON_TRAIN

KEYS = {
    "supplies.food_days": range(16, 56),
    "group.guards": range(16),
    "group.animals.mule": range(8),
}
RUNS_A_TRIAL = 2000
SCENARIO = caravan.load(WAGON_TRAIN)


def measured(plan, **luck):
    (row,) = caravan.compare(SCENARIO.changed(dict(zip(KEYS, plan, strict=True))), **luck)
    return row.get("fed", 0), row.get("cost", 10**9)


@cache
def truth(plan):
    return measured(plan, runs=400_000, seed=10**9)


def by_tpe(seed, seconds):
    def trial(asked):
        plan = [asked.suggest_int(key, values[0], values[-1]) for key, values in KEYS.items()]
        fed, cost = measured(plan, runs=RUNS_A_TRIAL, seed=seed)
        asked.set_user_attr("short", 0.95 - fed)
        return cost

    sampler = optuna.samplers.TPESampler(
        seed=seed, constraints_func=lambda done: [done.user_attrs["short"]]
    )
    study = optuna.create_study(sampler=sampler)
    study.optimize(trial, timeout=seconds)
    return tuple(study.best_params[key] for key in KEYS)


def main():
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    picks, times = {"provision": [], "TPE": []}, []
    truth((30, 0, 0))  # loads the compiled rules
    for seed in range(20):
        began = time.perf_counter()
        ours = caravan.provision(SCENARIO, vary=KEYS, seed=seed).best.plan.varied
        times.append(time.perf_counter() - began)
        picks["provision"].append(tuple(ours[key] for key in KEYS))
        picks["TPE"].append(by_tpe(seed, times[-1]))
    rough = caravan.compare(SCENARIO, vary=KEYS, runs=4000, seed=10**9)
    hopeful = sorted((row for row in rough if row.get("fed", 0) > 0.94), key=lambda r: r["cost"])
    found = [truth(tuple(row[key] for key in KEYS)) for row in hopeful[:100]]
    cheapest = min(cost for fed, cost in found if fed >= 0.95)
    print(
        f"{len(rough):,} plans, {sum(times) / 20:.1f} s a search; the cheapest costs {cheapest:.0f}"
    )
    for name, plans in picks.items():
        passing = [cost for fed, cost in map(truth, plans) if fed >= 0.95]
        over = sum(passing) / len(passing) / cheapest - 1
        print(f"{name}: {20 - len(passing)} of 20 fail; the others overspend by {over:.2%}")


if __name__ == "__main__":
    main()
