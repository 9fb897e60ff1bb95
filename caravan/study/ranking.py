"""Which plan is best, and which cannot be told from it.

Plans meet the same luck, so they are compared by their means over the same blocks of journeys. That
needs a hundred numbers from each plan, and not all its journeys.
"""

from functools import lru_cache

import numpy as np
from attrs import frozen
from numpy.typing import NDArray

from caravan.study.conditions import Aim
from caravan.study.grid import Plan
from caravan.study.measures import CHANCES, Sample, split_measure
from caravan.study.statistics import Z95, Estimate, Floats, student, z_for_the_best_of

_BLOCKS = 100
# The chance of wrongly breaking a tie: by the first aim that differs, and by each later one.
_FIRST_RISK, _LATER_RISK = 0.045, 0.005

USUAL_AIMS = tuple(Aim(name, most=True) for name in ("fed", "on_time", "people_arrived"))


@frozen
class Ranking:
    tied: list[int]  # the best first
    decided_by: Aim | None  # the last aim that told some plan from the best
    lead: Estimate | None  # in that aim, over the next plan


@lru_cache
def _starts(blocks: int, runs: int) -> NDArray[np.intp]:
    return np.arange(blocks) * runs // blocks


def block_scores(aims: list[Aim], plan: Plan, sample: Sample) -> Floats:
    """A row for each aim, in which more is better, with a mean for each block."""
    blocks = min(_BLOCKS, sample.runs)
    starts = _starts(blocks, sample.runs)
    scores = np.empty((len(aims), blocks))
    for row, aim in enumerate(aims):
        if aim.varied or aim.measure == "days_to_arrive" or split_measure(aim.measure)[1]:
            scores[row] = -min(aim.score(plan, sample).mean, 1e300)  # not a mean of all journeys
        else:
            sums = np.add.reduceat(sample.values(aim.measure), starts)
            scores[row] = sums * ((1 if aim.most else -1) * blocks / sample.runs)
    return scores


def _gaps(aim: Aim, scores: Floats, runs: int) -> tuple[Floats, Floats]:
    """How far each plan is behind the first, and the standard error of that."""
    gaps = scores[0] - scores
    blocks = scores.shape[1]
    variance = gaps.var(axis=1) / max(blocks - 1, 1)
    # As in Bonett and Price: a handful of journeys that differ is no proof.
    return gaps.mean(axis=1), np.sqrt(variance + 2 * (aim.measure in CHANCES) / runs**2)


def rank(aims: list[Aim], scores: Floats, runs: int) -> Ranking:
    """`scores` is by plan, aim and block. Each aim ranks only what the earlier ones left tied."""
    tied, risk, decided_by, lead = np.arange(len(scores)), _FIRST_RISK, None, None
    freedom = max(scores.shape[2] - 1, 1)
    for row, aim in enumerate(aims):
        order = tied[np.argsort(-scores[tied, row].mean(axis=1), kind="stable")]
        gaps, errors = _gaps(aim, scores[order, row], runs)
        kept = np.ones(len(order), bool)
        while (count := int(kept.sum())) > 1:
            kept &= gaps <= student(z_for_the_best_of(count, risk), freedom) * errors + 1e-9
            if kept.sum() == count:
                break
        if not kept.all():
            reach = student(Z95, freedom) * errors[1]
            decided_by, lead = aim, Estimate(gaps[1], gaps[1] - reach, gaps[1] + reach)
        if not kept.all() or risk == _FIRST_RISK:
            tied = order[kept]
        if gaps.any():
            risk = _LATER_RISK
    return Ranking(tied.tolist(), decided_by, lead)
