"""Why an event or an order acted, and what an order says, in the game's words."""

from collections.abc import Callable
from typing import Any

from caravan.logbook.records import Record
from caravan.rules.stocks import Stock
from caravan.units import Units
from caravan.wording import counted, figure, listed, spaced

_READINGS: dict[str, Callable[[Any, Units], str]] = {
    "food_days": lambda days, _: f"food for {counted(days, 'day')}",
    "meals": lambda meals, _: f"food for {counted(meals, 'meal')}",
    "water_days": lambda days, _: f"water for {counted(days, 'day')}",
    "days_to_go": lambda days, _: f"{counted(days, 'day')} to go",
    "days_to_supply": lambda days, _: f"{counted(days, 'day')} to the next supply",
    "days_left": lambda days, _: f"{counted(days, 'day')} to the deadline",
    "miles_to_go": lambda miles, units: f"{units.distance(miles)} to go",
    "members": lambda count, _: counted(count, "person"),
    "guards": lambda count, _: counted(count, "guard"),
    "injured": lambda count, _: f"{figure(count)} hurt",
    "animals": lambda count, _: counted(count, "animal"),
    "vehicles": lambda count, _: counted(count, "vehicle"),
    "money": lambda amount, units: f"{units.money(amount)} in the purse",
    "load_percent": lambda percent, _: f"{percent:.0f}% of a full load",
    "rest_owed_days": lambda days, _: f"{counted(days, 'day')} of rest owed",
    "hungry_days": lambda days, _: counted(days, "hungry day"),
}
_STOCKS = {stock.key: stock for stock in Stock}
_TRUTHS = {"in_town": ("out of town", "in town"), "marching": ("halted", "on the march")}
_SETTINGS: dict[str, dict[Any, str]] = {
    "ration": {
        "auto": "the usual meals",
        "marginal": "plain meals",
        "sparse": "short rations",
        "ample": "ample meals",
        "none": "fasting",
    },
    "forage": {True: "hunting", False: "no hunting"},
    "halt": {True: "halting", False: "pressing on"},
    "stance": {"fight": "standing to fight", "avoid": "avoiding fights"},
}


def _reading(name: str, value: Any, units: Units) -> str:
    if name in _TRUTHS:
        return _TRUTHS[name][bool(value)]
    if not isinstance(value, int | float):
        return f"bound for {value}" if name == "to" else spaced(str(value))
    if name in _STOCKS:
        return units.stock(_STOCKS[name], value)
    return _READINGS[name](value, units) if name in _READINGS else f"{spaced(name)} {figure(value)}"


def because(event: Record, units: Units) -> str:
    """The readings that its condition named, as they stood."""
    why = event.get("why") or {}
    plain = {"meals"} if "food_days" in why else set()  # what goes without saying
    plain |= {"marching"} if why.get("marching") and len(why) > 1 else set()
    told = (name for name in why if name not in plain)
    return ", ".join(_reading(name, why[name], units) for name in told)


def _setting(name: str, value: Any) -> str:
    if name == "forced_percent":
        return f"forcing the march by {value}%" if value else "no forced marches"
    if name == "extra_time_percent" and isinstance(value, int | float):
        return f"taking {figure(abs(value))}% {'more' if value > 0 else 'less'} time"
    usual = {
        "injured_pace": f"a {value} pace with the injured",
        "spend_successes": f"successes spent on {value}",
    }
    return _SETTINGS.get(name, {}).get(
        value if isinstance(value, str | bool) else "", usual.get(name, f"{spaced(name)} {value}")
    )


def conduct(event: Record) -> str:
    """Such as `hunting and short rations`."""
    return listed(_setting(name, value) for name, value in event["settings"].items())
