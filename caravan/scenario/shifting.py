"""`+=` and `-=`: the amount that a key comes to, when so much is added to what it is now."""

from collections.abc import Mapping
from typing import Any

from caravan.errors import ScenarioError
from caravan.rules.amounts import Between
from caravan.rules.food import ration_lb
from caravan.rules.stocks import FOOD, SUPPLIES, WATER
from caravan.scenario.build.departure import thirstiest
from caravan.scenario.parsing.keys import metric_twin
from caravan.scenario.parsing.names import find
from caravan.scenario.parsing.values import BadValue, Typed, real
from caravan.scenario.scenario import Scenario
from caravan.scenario.writing import plain
from caravan.wording import fold, printable


def _supplies(scenario: Scenario) -> dict[str, float]:
    """By weight and by days, whichever way they were given."""
    now = scenario.departure
    held, members = now.state.stocks.held, now.state.group.members
    daily = {
        "food_days": (held[FOOD], members * ration_lb(now.world, scenario.settings.ration)),
        "water_days": (held[WATER], members * thirstiest(now.route)),
    }
    in_days = {key: amount / need for key, (amount, need) in daily.items() if need}
    return in_days | {stock.key: held[stock] for stock in SUPPLIES}


def _present(scenario: Scenario, parts: list[str]) -> Any:
    data: Any = scenario.data | {"legs": plain(scenario.settings.legs)}
    if parts[0] == "supplies" and scenario.settings.supplies:
        data["supplies"] = data["supplies"] | _supplies(scenario)
    if parts[:2] in (["group", "animals"], ["group", "vehicles"]) and len(parts) == 3:
        return data["group"][parts[1]].get(find(parts[2], data[parts[1]]) or parts[2], 0)
    for part in parts:
        if isinstance(data, list):
            data = {str(number): row for number, row in enumerate(data, 1)}
        table = data if isinstance(data, Mapping) else {}
        amounts = ((metric_twin(key), value) for key, value in table.items())
        twins = {
            twin[0]: value / twin[1] for twin, value in amounts if twin and type(value) is float
        }
        data = (twins | dict(table)).get(part)
    return data


def shifted(scenario: Scenario, written: str, amount: str, origin: str) -> dict[str, Typed]:
    """`written` is the key with its sign, as in `group.members-`."""
    key, where = written[:-1].strip(), f"{origin} {printable(written)}="
    present = _present(scenario, [fold(part) for part in key.split(".")])
    if type(present) not in (int, float):
        raise ScenarioError(f"{where}: that is not an amount that is known. Set it with =.")
    try:
        step = real(Between(-1e15, 1e15), Typed(amount.strip()))
    except BadValue as problem:
        raise ScenarioError(f"{where}: {problem}") from None
    total = present + step if written.endswith("+") else present - step
    return {key: Typed(f"{total:.15g}")}
