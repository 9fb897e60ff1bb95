"""The table of plans, as cells for a terminal or a page."""

from collections.abc import Callable, Sequence
from functools import partial

from attrs import frozen

from caravan.study.results import PlanResult, Study
from caravan.views.study.findings import still_to_lose, units_of
from caravan.views.study.labels import bounds_of, chance, percent, row_label, short_key
from caravan.wording import figure, plural

Cells = dict[str, Callable[[PlanResult], str]]

_HEADS = {"fed": "Fed", "on_time": "On time", "arrived": "Arrive"}


@frozen
class PlanTable:
    head: list[str]
    rows: list[list[str]]
    odds: int  # the first so many columns are the plan, its chances and its days


def _days(result: PlanResult) -> str:
    days = result.known.metric("days_to_arrive")
    return f"{days.p50:g} ({days.p10:g}-{days.p90:g})" if days else "-"


def _odds(study: Study, results: Sequence[PlanResult]) -> Cells:
    bounds = bounds_of(study.question.conditions)
    names = [name for name in _HEADS if any(name in result.known.chances for result in results)]

    def cell(name: str, result: PlanResult) -> str:
        if not (known := result.known.chances.get(name)):
            return "-"
        return chance(known, bounds) if name == names[0] else percent(known.mean, 1, bounds)

    return {_HEADS[name]: partial(cell, name) for name in names} | {"Days\n(8 in 10)": _days}


def _losses(study: Study, results: Sequence[PlanResult]) -> Cells:
    """What no plan has is left out."""
    units = units_of(study)
    kinds = {kind for result in results for kind in result.outfit["vehicles"]}
    nouns = {
        "animals": "animals",
        "vehicles": plural(kinds.pop()) if len(kinds) == 1 else "vehicles",
    }

    def lost(key: str, result: PlanResult) -> str:
        has = result.outfit.get(key, True)
        return f"{still_to_lose(result, f'{key}_lost'):,.1f}" if has else "-"

    columns: Cells = {"Lose\npeople": partial(lost, "people")}
    for key, noun in nouns.items():
        if any(result.outfit[key] for result in results):
            columns[f"Lose\n{noun}"] = partial(lost, key)
    if any(result.outfit["cargo_lb"] for result in results):
        columns["Lose\ncargo"] = lambda result: units.weight(
            round(still_to_lose(result, "cargo_lost_lb"))
        )
    columns[f"Cost\n{units.currency}"] = lambda result: figure(result.known.mean("cost"), 0)
    if any("loss" in result.known.chances for result in results):
        columns[f"Profit\n{units.currency}"] = lambda r: (
            figure(r.known.mean("profit"), 0) if "loss" in r.known.chances else "-"
        )
        columns["Chance\nof loss"] = lambda r: (
            percent(r.known.chances["loss"].mean, 1) if "loss" in r.known.chances else "-"
        )
    return columns


def plan_table(study: Study, results: Sequence[PlanResult]) -> PlanTable:
    axes = list(study.question.axes)
    named = ["Plan"] * (bool(study.plans[0].plan.base_label) or not axes)
    columns: Cells = {", ".join([*named, *(short_key(key, axes) for key in axes)]): row_label}
    columns |= _odds(study, results)
    odds = len(columns)
    columns |= _losses(study, results)
    return PlanTable(
        list(columns), [[cell(each) for cell in columns.values()] for each in results], odds
    )
