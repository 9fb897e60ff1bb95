"""Dice as a hash of seed, journey, leg, purpose and the count of such rolls on that leg.

So journey K is the same wherever it runs, a new roll disturbs no other, and plans share their luck.
"""

from caravan.rules.amounts import Dice
from caravan.rules.state import State, tell_die

FINE_DIE = 1_000_000  # for chances that no table die can give

_GOLDEN = 0x9E3779B97F4A7C15
_MIX_1 = 0xBF58476D1CE4E5B9
_MIX_2 = 0x94D049BB133111EB
_64_BITS = 0xFFFFFFFFFFFFFFFF


def splitmix(seed: int, index: int) -> int:
    """The top 63 bits of output number `index` of SplitMix64, so that it fits a signed integer."""
    z = (seed + index * _GOLDEN) & _64_BITS
    z = ((z ^ (z >> 30)) * _MIX_1) & _64_BITS
    z = ((z ^ (z >> 27)) * _MIX_2) & _64_BITS
    return (z ^ (z >> 31)) >> 1


def deal_luck(state: State, seed: int, journey: int) -> None:
    state.luck.journey = splitmix(splitmix(seed, 1), journey)
    state.luck.leg = splitmix(state.luck.journey, state.position.leg + 1)


def deal_leg_luck(state: State) -> None:
    state.luck.leg = splitmix(state.luck.journey, state.position.leg + 1)
    for purpose in range(len(state.luck.rolls)):
        state.luck.rolls[purpose] = 0


def roll_number(purpose: int, count: int) -> int:
    """Purposes take turns in banks of 32, and each bank lies far beyond the reach of the last."""
    return (purpose >> 5 << 48) + count * 32 + (purpose & 31)


def show_face(state: State, purpose: int, sides: int, bits: int) -> int:
    return tell_die(state, purpose, sides, 1 + ((bits >> 23) * sides >> 40))


def roll(state: State, purpose: int, sides: int) -> int:
    count = state.luck.rolls[purpose] + 1
    state.luck.rolls[purpose] = count
    return show_face(state, purpose, sides, splitmix(state.luck.leg, roll_number(purpose, count)))


def roll_dice(state: State, purpose: int, dice: Dice) -> int:
    total = 0
    for _ in range(dice.count):
        total += roll(state, purpose, dice.sides)
    return total * dice.times + dice.bonus


def roll_fraction(state: State, purpose: int) -> float:
    """A number between 0 and 1."""
    return (roll(state, purpose, FINE_DIE) - 0.5) / FINE_DIE


def roll_whole(state: State, purpose: int, amount: float) -> int:
    """The whole part of an amount, and one more with the chance of its fraction."""
    whole = int(amount)
    if amount > whole and roll_fraction(state, purpose) < amount - whole:
        whole += 1
    return whole


def deal_own_luck(state: State, key: int, occasion: int) -> None:
    """An event, an order or a user's process has dice of its own, by the key of its name."""
    state.luck.own = state.luck.journey ^ key
    state.luck.own_rolls = occasion << 24


def roll_own(state: State, purpose: int, sides: int) -> int:
    state.luck.own_rolls += 1
    return show_face(state, purpose, sides, splitmix(state.luck.own, state.luck.own_rolls))
