import numpy as np
import pytest
from scipy import stats

import caravan
from caravan.study.statistics import (
    mean,
    moments,
    paired_rates,
    percentile,
    rate,
    told_apart,
    z_for_the_best_of,
)
from tests.helpers import scenario


@pytest.mark.parametrize(("hits", "runs"), [(0, 20), (7, 20), (20, 20), (9310, 10_000)])
def test_rates_have_wilsons_interval(hits, runs):
    exact = stats.binomtest(hits, runs).proportion_ci(method="wilson")
    assert (rate(hits, runs).low, rate(hits, runs).high) == pytest.approx(tuple(exact))


def test_with_many_journeys_a_mean_has_students_interval():
    values = np.random.default_rng(1).integers(10, 50, 20_000).astype(float)
    exact = stats.t.interval(0.95, len(values) - 1, values.mean(), stats.sem(values))
    assert (mean(values).low, mean(values).high) == pytest.approx(exact, rel=1e-4)


@pytest.mark.parametrize("runs", [12, 30, 1000])
def test_percentiles_are_values_that_occurred(runs):
    values = np.random.default_rng(1).integers(10, 50, runs).astype(float)
    marks = np.percentile(values, [10, 50, 90], method="inverted_cdf")
    assert moments(values[None, :].copy())[0, 4:].tolist() == list(marks)
    assert percentile(values, 90).mean == marks[2]


def test_a_percentiles_interval_covers_the_true_one():
    luck = np.random.default_rng(1)
    found = [percentile(luck.random(300), 90) for _ in range(1000)]
    assert 940 <= sum(each.low <= 0.9 <= each.high for each in found) <= 985


@pytest.mark.parametrize("count", [2, 10, 300])
def test_the_lead_that_the_best_of_equals_has_is_tukeys(count):
    exact = stats.studentized_range.ppf(0.95, count, np.inf) / 2**0.5
    assert z_for_the_best_of(count, 0.05) == pytest.approx(exact, abs=0.005)


def test_at_200_runs_a_rare_loss_is_covered_or_no_interval_is_claimed():
    built = scenario(
        events=[
            {"day": 1, "chance": 1, "add": {"members": "-1d6"}},
            {"day": 2, "chance": 50, "add": {"money": -1}},
        ]
    )
    caravan.compare(built, runs=50_000, seed=0)  # big enough to bring in the compiled driver
    found = [caravan.compare(built, runs=200, seed=seed, workers=1)[0] for seed in range(300)]
    claimed = [row for row in found if row["deaths_low"] is not None]
    assert all(row["deaths"] == 0 for row in found if row not in claimed)
    assert (
        sum(row["deaths_low"] <= 0.035 <= row["deaths_high"] for row in claimed)
        >= 0.94 * len(claimed)
        > 200
    )


def test_ten_equal_plans_all_tie_about_95_times_in_100():
    built = scenario(events=[{"day": 1, "chance": 30, "add": {"delay_days": 1}}], deadline_days=10)
    caravan.compare(built, runs=50_000, seed=0)
    names = {"events.1.name": list("abcdefghij")}  # each name has dice of its own
    ties = [
        caravan.compare(built, vary=names, runs=300, seed=seed, workers=1).leaders
        for seed in range(150)
    ]
    assert 136 <= sum(len(tied) == 10 for tied in ties) <= 149


def test_a_paired_interval_covers_the_true_difference():
    luck, covered = np.random.default_rng(1), 0
    for _ in range(1000):
        draws = luck.random(300)
        gap = paired_rates(*told_apart(draws < 0.8, (draws > 0.02) & (draws < 0.75)), 300)
        covered += gap.low <= 0.07 <= gap.high
    assert 930 <= covered <= 975


def test_intervals_cover_an_exact_chance_about_95_times_in_100():
    built = scenario(
        {"miles": 60, "terrain": "desert"}, rules={"getting_lost": True}, deadline_days=3
    )
    caravan.compare(built, runs=50_000, seed=0)  # big enough to bring in the compiled driver
    found = [caravan.compare(built, runs=1000, seed=seed, workers=1)[0] for seed in range(400)]
    assert 368 <= sum(row["on_time_low"] <= 0.6**3 <= row["on_time_high"] for row in found) <= 392
