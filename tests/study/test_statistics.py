import numpy as np
import pytest
from scipy import stats

import caravan
from caravan.study.statistics import mean, paired_rates, rate, spreads
from tests.helpers import scenario


@pytest.mark.parametrize(("hits", "runs"), [(0, 20), (7, 20), (20, 20), (9310, 10_000)])
def test_rates_have_wilsons_interval(hits, runs):
    exact = stats.binomtest(hits, runs).proportion_ci(method="wilson")
    assert (rate(hits, runs).low, rate(hits, runs).high) == pytest.approx(tuple(exact))


@pytest.mark.parametrize("runs", [12, 30, 1000])
def test_means_have_students_interval_and_percentiles_are_values_that_occurred(runs):
    values = np.random.default_rng(1).integers(10, 50, runs).astype(float)
    exact = stats.t.interval(0.95, runs - 1, values.mean(), stats.sem(values))
    (spread,) = spreads(values[None, :].copy())
    assert (mean(values).low, spread.high) == pytest.approx(exact, rel=1e-4)
    marks = np.percentile(values, [10, 50, 90], method="inverted_cdf")
    assert [spread.p10, spread.p50, spread.p90] == list(marks)


def test_a_paired_interval_covers_the_true_difference():
    luck, covered = np.random.default_rng(1), 0
    for _ in range(1000):
        draws = luck.random(300)
        gap = paired_rates(draws < 0.8, (draws > 0.02) & (draws < 0.75))
        covered += gap.low <= 0.07 <= gap.high
    assert 930 <= covered <= 975


def test_intervals_cover_an_exact_chance_about_95_times_in_100():
    built = scenario(
        {"miles": 60, "terrain": "desert"}, rules={"getting_lost": True}, deadline_days=3
    )
    caravan.compare(built, runs=50_000, seed=0)  # big enough to bring in the compiled driver
    found = [caravan.compare(built, runs=1000, seed=seed, workers=1)[0] for seed in range(400)]
    assert 368 <= sum(row["on_time_low"] <= 0.6**3 <= row["on_time_high"] for row in found) <= 392
