"""The kinds of number in the game, each with the range in which the rules are safe."""

import math
from typing import Annotated

from attrs import frozen

MOST_CREATURES = 1_000_000
MOST_DAYS = 36_500
MOST_MILES = 100_000
MOST_STOCK = 10_000_000_000

# Sums of floats miss whole numbers by a hair; no rule may turn on that hair.
HAIR = 1e-9


@frozen
class Between:
    low: float
    high: float
    step: int = 1  # for whole numbers


@frozen
class Length:
    items: int


@frozen
class Dice:
    """`count` dice of so many `sides`, their sum multiplied by `times`, plus `bonus`."""

    count: int
    sides: int
    times: int = 1
    bonus: int = 0

    def __str__(self) -> str:
        if not self.count:
            return str(self.bonus)
        times = f"x{self.times}" if self.times != 1 else ""
        bonus = f"{self.bonus:+}" if self.bonus else ""
        return f"{self.count}d{self.sides}{times}{bonus}"


Count = Annotated[int, Between(0, MOST_CREATURES)]
Several = Annotated[int, Between(1, MOST_CREATURES)]
Days = Annotated[int, Between(0, MOST_DAYS)]
Day = Annotated[int, Between(1, MOST_DAYS)]
Minutes = Annotated[int, Between(0, 1_000_000)]
Modifier = Annotated[int, Between(-1000, 1000)]
Sides = Annotated[int, Between(1, 1000)]
Morale = Annotated[int, Between(0, 12)]
Chance = Annotated[int, Between(0, 100)]
Percent = Annotated[float, Between(0, 100)]
ExtraTime = Annotated[float, Between(-100, 10_000)]
Speed = Annotated[float, Between(0.1, 1000)]
Cost = Annotated[float, Between(0.1, 100)]
Amount = Annotated[float, Between(0, 1_000_000)]
Positive = Annotated[float, Between(0.01, 1_000_000)]
Quantity = Annotated[float, Between(0, MOST_STOCK)]
Total = Annotated[int, Between(0, 10**15)]
Money = Annotated[float, Between(-1e15, 1e15)]
Sum = Annotated[float, Between(0, 1e30)]


def round_half_up(amount: float) -> int:
    return math.floor(amount + 0.5 + HAIR)


def round_up(amount: float) -> int:
    return math.ceil(amount - 1000 * HAIR)
