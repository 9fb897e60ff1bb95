"""Intervals for rates, for means, and for differences between plans that met the same luck."""

import math
from collections.abc import Sequence
from functools import cache, lru_cache
from statistics import NormalDist
from typing import Any

import numpy as np
from attrs import frozen
from numpy.typing import NDArray

from caravan.logbook.records import tidy

Z95 = 1.959963984540054
PERCENTILES = (10, 50, 90)

Floats = NDArray[np.float64]


@frozen
class Estimate:
    mean: float
    low: float
    high: float


NO_DIFFERENCE = Estimate(0.0, 0.0, 0.0)


def rate(hits: int, runs: int, z: float = Z95) -> Estimate:
    """Wilson's interval."""
    middle = (hits + z * z / 2) / (runs + z * z)
    reach = z * math.sqrt(hits * (runs - hits) / runs + z * z / 4) / (runs + z * z)
    return Estimate(
        hits / runs, middle - reach if hits else 0.0, middle + reach if hits < runs else 1.0
    )


def told_apart(this: NDArray[np.bool_], other: NDArray[np.bool_]) -> tuple[int, int]:
    """The journeys on which only this plan succeeds, and those on which only the other does."""
    return int(np.count_nonzero(this > other)), int(np.count_nonzero(other > this))


def paired_rates(only_this: int, only_other: int, runs: int, z: float = Z95) -> Estimate:
    """Bonett and Price's interval."""
    ours, theirs = (only_this + 1) / (runs + 2), (only_other + 1) / (runs + 2)
    reach = z * math.sqrt((ours + theirs - (ours - theirs) ** 2) / (runs + 2))
    low, high = max(ours - theirs - reach, -1.0), min(ours - theirs + reach, 1.0)
    return Estimate((only_this - only_other) / runs, low, high)


@lru_cache
def student(z: float, freedom: int) -> float:
    """Student's t for the confidence of a normal z, by Fisher's series."""
    terms = [z, (z**3 + z) / 4, (5 * z**5 + 16 * z**3 + 3 * z) / 96]
    terms.append((3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384)
    return math.fsum(term / freedom**power for power, term in enumerate(terms))


def moments(rows: Floats) -> Floats:
    """Of each row: its least, its most, the sum and the squares over the least, and `PERCENTILES`.

    Overwrites the rows. Counting from the least keeps a constant row exact.
    """
    rows.sort(axis=1)
    found = rows.take(_ranks(rows.shape[1]), axis=1)
    rows -= found[:, :1]
    found[:, 2] = rows.sum(axis=1)
    found[:, 3] = np.square(rows, out=rows).sum(axis=1)
    return found


@lru_cache
def _ranks(runs: int) -> NDArray[np.intp]:
    return np.array(
        [0, runs - 1, 0, 0, *(math.ceil(runs * each / 100) - 1 for each in PERCENTILES)]
    )


def mean_of(row: Sequence[float], runs: int, z: float = Z95, jump: float = 0) -> Estimate:
    """From a row of `moments`.

    Losses come seldom and large, so a few journeys understate them. Each end is therefore Student's
    for the journeys with one more at that extreme, or as far off as the signed `jump`. With many
    journeys that changes nothing.
    """
    least, most, total, squares = row[:4]
    if least == most:
        return Estimate(least, least, least)
    middle, t = least + total / runs, student(z, runs - 1)
    spread = max(squares - total * total / runs, 0)
    extremes = max(middle - least, -jump), max(most - middle, jump)
    down, up = ((each + t * math.sqrt(spread + each * each)) / runs for each in extremes)
    return Estimate(middle, middle - down if least < 0 else max(middle - down, 0.0), middle + up)


def mean(values: NDArray[Any], z: float = Z95, jump: float = 0) -> Estimate:
    return mean_of(moments(values[None, :].astype(np.float64))[0].tolist(), len(values), z, jump)


def percentile(values: Floats, percent: int, z: float = Z95) -> Estimate:
    """The value under which so many journeys in 100 fall, between two others by their ranks."""
    runs, share = len(values), percent / 100
    reach = z * math.sqrt(runs * share * (1 - share))
    ranks = (
        math.ceil(runs * percent / 100),
        math.floor(runs * share - reach),
        math.ceil(runs * share + reach) + 1,
    )
    return Estimate(*tidy(np.sort(values)[np.clip(ranks, 1, runs) - 1]).tolist())


def z_for_all(count: int) -> float:
    """With which so many intervals all hold 95 times in 100 (Bonferroni)."""
    return NormalDist().inv_cdf(1 - 0.025 / max(count, 1))


@cache
def z_for_the_best_of(count: int, risk: float) -> float:
    """The lead, in standard errors, that the best of so many equals has over the worst this seldom.

    That is Tukey's range test, by integrating over where the worst falls.
    """
    step = 0.05
    grid = np.arange(-8, 16, step)
    below = np.array([NormalDist().cdf(z) for z in grid])
    density = np.exp(-grid * grid / 2) / math.sqrt(2 * math.pi)
    shifts = np.arange(1, 240)
    within = [count * step * density[:-n] @ (below[n:] - below[:-n]) ** (count - 1) for n in shifts]
    return float(np.interp(1 - risk, within, shifts * step)) / math.sqrt(2)


@frozen(eq=False)
class Differences:
    """Of one plan from another, journey by journey. Few are ever read, so they are left as sums."""

    apart: dict[str, tuple[int, int] | None]  # for each chance; None if the plans are the same
    amounts: list[str]
    gaps: Floats  # their `moments`
    runs: int
    z: float

    def estimates(self) -> dict[str, Estimate]:
        chances = {
            name: paired_rates(*counts, self.runs, self.z) if counts else NO_DIFFERENCE
            for name, counts in self.apart.items()
        }
        rows = zip(self.amounts, self.gaps.tolist(), strict=True)
        return chances | {name: mean_of(row, self.runs, self.z) for name, row in rows}
