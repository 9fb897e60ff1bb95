"""How often each event and order acted, and which never did."""

from collections.abc import Sequence

from caravan.study.results import PlanResult
from caravan.views.study.labels import percent
from caravan.wording import figure, listed

_MOST_ROWS = 20


def acted_rows(result: PlanResult) -> list[list[str]]:
    """The commonest first: its name, in how many journeys, and how often in one of those."""
    acted = sorted(result.fired.items(), key=lambda each: -each[1]["journeys"])
    return [
        [name, percent(how["journeys"]), figure(how["times"] / how["journeys"])]
        for name, how in acted[:_MOST_ROWS]
        if how["times"]
    ]


def never_acted(results: Sequence[PlanResult]) -> list[str]:
    times: dict[str, float] = {}
    for result in results:
        for name, how in result.fired.items():
            times[name] = times.get(name, 0) + how["times"]
    never = [name for name, total in times.items() if not total]
    where = " in any plan" if len(results) > 1 else ""
    return [f"Never acted{where}: {listed(never)}."] if never else []
