"""What a group carries. The reader, the load, restocking, events and the log follow this list."""

from typing import Annotated

from attrs import frozen

from caravan.rules.amounts import Length, Quantity
from caravan.rules.words import Word


class Stock(Word):
    """The most needed first: restocking goes down the list, and an overload is dropped up it."""

    FOOD = 0
    WATER = 1
    FODDER = 2
    CARGO = 3

    @property
    def key(self) -> str:
        """Its name in scenarios and logs."""
        return f"{self.word}_{'gal' if self == Stock.WATER else 'lb'}"


FOOD, WATER, FODDER, CARGO = Stock.FOOD, Stock.WATER, Stock.FODDER, Stock.CARGO
STOCKS = len(Stock)
# All but the cargo are used up on the way, and are counted only with a `[supplies]` table.
SUPPLIES = tuple(stock for stock in Stock if stock != CARGO)

EachStock = Annotated[list[Quantity], Length(STOCKS)]


@frozen
class Spread:
    """Marks an event's amount of each stock, which a log spreads over one field for each."""

    food_key: str = FOOD.key
    stocks: tuple[Stock, ...] = tuple(Stock)

    def keys(self) -> dict[str, Stock]:
        return {self.food_key if stock == FOOD else stock.key: stock for stock in self.stocks}
