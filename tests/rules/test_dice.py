from collections import Counter

import icepool
import pytest
from scipy.stats import chisquare

from caravan.rules.amounts import Dice
from caravan.rules.dice import deal_luck, roll, roll_dice, roll_number, roll_whole, splitmix
from caravan.rules.words import Purpose
from tests.helpers import near, scenario

START = scenario().departure.state


def dealt(seed=1, journey=1):
    state = START.copy()
    deal_luck(state, seed, journey)
    return state


def test_the_hash_gives_the_published_outputs_of_splitmix64():
    published = [6457827717110365317, 3203168211198807973, 9817491932198370423]
    assert [splitmix(1234567, n) for n in (1, 2, 3)] == [output >> 1 for output in published]


@pytest.mark.parametrize(
    ("dice", "exact"),
    [
        (Dice(1, 20), icepool.d20),
        (Dice(1, 100), icepool.d100),
        (Dice(2, 6, bonus=1), 2 @ icepool.d6 + 1),
        (Dice(6, 4), 6 @ icepool.d4),
        (Dice(1, 6, times=120), icepool.d6 * 120),
    ],
)
def test_dice_fall_by_their_exact_odds(dice, exact):
    state, runs = dealt(), 30_000
    seen = Counter(roll_dice(state, Purpose.NUMBER, dice) for _ in range(runs))
    assert set(seen) <= set(exact.outcomes())
    expected = [float(exact.probability(total)) * runs for total in exact.outcomes()]
    assert chisquare([seen[total] for total in exact.outcomes()], expected).pvalue > 0.001


@pytest.mark.parametrize("vary", ["seed", "journey"])
def test_the_first_rolls_of_neighbouring_journeys_are_independent(vary):
    faces = [roll(dealt(**{vary: n}), Purpose.SURPRISE, 6) for n in range(1, 3601)]
    pairs = Counter(zip(faces[::2], faces[1::2], strict=True))
    assert len(pairs) == 36
    assert chisquare(list(pairs.values())).pvalue > 0.001


def test_a_roll_for_one_purpose_disturbs_no_other():
    plain, busy = dealt(), dealt()
    for _ in range(20):
        roll(busy, Purpose.WATER, 100)
        assert roll(busy, Purpose.REACTION, 100) == roll(plain, Purpose.REACTION, 100)


def test_a_fraction_is_rolled_as_a_chance():
    state = dealt()
    seen = Counter(roll_whole(state, Purpose.HITS, 2.3) for _ in range(5000))
    assert set(seen) == {2, 3}
    assert near(seen[3], 5000, 0.3)


def test_no_two_rolls_share_a_number_however_many_purposes_there_are():
    numbers = {roll_number(purpose, count) for purpose in range(100) for count in range(1, 101)}
    assert len(numbers) == 100 * 100
