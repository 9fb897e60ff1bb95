"""Miles, pounds and gallons, and their metric twins."""

import unicodedata

from attrs import frozen

from caravan.rules.stocks import WATER, Stock
from caravan.wording import counted, figure

KM_PER_MILE = 1.609344
KG_PER_LB = 0.45359237
LITRES_PER_GAL = 3.785411784


@frozen
class Units:
    """How figures are shown. Each method takes miles, pounds or gallons."""

    metric: bool = False
    currency: str = "gp"

    @property
    def length_name(self) -> str:
        return "km" if self.metric else "miles"

    def length(self, miles: float) -> float:
        return miles * KM_PER_MILE if self.metric else miles

    def distance(self, miles: float) -> str:
        return f"{figure(self.length(miles))} km" if self.metric else counted(miles, "mile")

    def weight(self, pounds: float) -> str:
        amount, name = (pounds * KG_PER_LB, "kg") if self.metric else (pounds, "lb")
        return f"{figure(amount, 0 if amount >= 100 else 1)} {name}"

    def volume(self, gallons: float) -> str:
        amount, name = (gallons * LITRES_PER_GAL, "l") if self.metric else (gallons, "gal")
        return f"{figure(amount, 0 if amount >= 100 else 1)} {name}"

    def stock(self, stock: Stock, amount: float) -> str:
        return f"{self.volume(amount) if stock == WATER else self.weight(amount)} of {stock.word}"

    def money(self, amount: float) -> str:
        number = figure(abs(amount), 0 if abs(amount) >= 10 else 2)
        sign = "-" if amount < 0 and number != "0" else ""
        before = len(self.currency) == 1 and unicodedata.category(self.currency) == "Sc"
        return f"{sign}{self.currency}{number}" if before else f"{sign}{number} {self.currency}"
