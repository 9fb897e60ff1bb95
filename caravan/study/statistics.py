"""Intervals for rates, for means, and for differences between plans that met the same luck."""

import math
from functools import lru_cache
from typing import Any

import numpy as np
from attrs import frozen
from numpy.typing import NDArray

from caravan.logbook.records import tidy

Z95 = 1.959963984540054
PERCENTILES = (10, 50, 90)


@frozen
class Estimate:
    mean: float
    low: float
    high: float


@frozen
class Distribution(Estimate):
    """With the values under which 10, 50 and 90 journeys in 100 fall."""

    p10: float
    p50: float
    p90: float


NO_DIFFERENCE = Estimate(0.0, 0.0, 0.0)


def rate(hits: int, runs: int, z: float = Z95) -> Estimate:
    """Wilson's interval."""
    middle = (hits + z * z / 2) / (runs + z * z)
    reach = z * math.sqrt(hits * (runs - hits) / runs + z * z / 4) / (runs + z * z)
    return Estimate(
        hits / runs, middle - reach if hits else 0.0, middle + reach if hits < runs else 1.0
    )


def rate_difference(only_this: int, only_other: int, runs: int) -> Estimate:
    """Bonett and Price's interval, from the journeys on which just one of two plans succeeds."""
    this, other = (only_this + 1) / (runs + 2), (only_other + 1) / (runs + 2)
    reach = Z95 * math.sqrt((this + other - (this - other) ** 2) / (runs + 2))
    low, high = max(this - other - reach, -1.0), min(this - other + reach, 1.0)
    return Estimate((only_this - only_other) / runs, low, high)


def paired_rates(this: NDArray[np.bool_], other: NDArray[np.bool_]) -> Estimate:
    only_this, only_other = np.count_nonzero(this & ~other), np.count_nonzero(other & ~this)
    return rate_difference(int(only_this), int(only_other), len(this))


@lru_cache
def _student(z: float, freedom: int) -> float:
    """Student's t for the confidence of a normal z, by Fisher's series."""
    terms = [z, (z**3 + z) / 4, (5 * z**5 + 16 * z**3 + 3 * z) / 96]
    terms.append((3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384)
    return math.fsum(term / freedom**power for power, term in enumerate(terms))


def _means(rows: NDArray[np.float64], z: float) -> list[tuple[float, float, float]]:
    """Overwrites the rows. Counting from each one's first value keeps a constant row exact."""
    runs = rows.shape[1]
    firsts = rows[:, 0].copy()
    rows -= firsts[:, None]
    shifts = rows.sum(axis=1) / runs
    squares = np.square(rows, out=rows).sum(axis=1) / runs
    errors = np.sqrt(np.maximum(squares - shifts * shifts, 0) / max(runs - 1, 1))
    means, reaches = firsts + shifts, errors * _student(z, max(runs - 1, 1))
    return list(
        zip(means.tolist(), (means - reaches).tolist(), (means + reaches).tolist(), strict=True)
    )


def mean(values: NDArray[Any], z: float = Z95) -> Estimate:
    return Estimate(*_means(values[None, :].astype(np.float64), z)[0])


def spreads(rows: NDArray[np.float64]) -> list[Distribution]:
    """One for each row of amounts, none of them negative. Overwrites the rows."""
    rows.sort(axis=1)
    marks = rows[:, [math.ceil(rows.shape[1] * each / 100) - 1 for each in PERCENTILES]]
    pairs = zip(tidy(marks).tolist(), _means(rows, Z95), strict=True)
    return [Distribution(middle, max(low, 0.0), high, *row) for row, (middle, low, high) in pairs]
