"""The table of plans, as cells for a terminal or a page."""

from collections.abc import Sequence

from caravan.study.results import PlanResult, Study
from caravan.views.study.labels import chance, percent, row_label, short_key
from caravan.wording import figure, plural


def columns(study: Study, results: Sequence[PlanResult]) -> tuple[list[str], list[list[str]]]:
    """The head, and a row for each plan that ran. Losses that no plan can have are left out."""
    named = ["Plan"] * (bool(study.plans[0].plan.base_label) or not study.axes)
    keys = ", ".join([*named, *(short_key(key, list(study.axes)) for key in study.axes)])
    timed = any(result.known.on_time for result in results)
    kinds = {kind for result in results for kind in result.outfit["vehicles"]}
    vehicles = plural(kinds.pop()) if len(kinds) == 1 else "vehicles"
    owned = {"animals": "animals", "vehicles": vehicles}
    owned = {key: noun for key, noun in owned.items() if any(r.outfit[key] for r in results)}
    head = [keys, *["On time"] * timed, "Arrive", "Days\n(8 in 10)", "Lose\npeople"]
    head += [*(f"Lose\n{noun}" for noun in owned.values()), "Cost\ngp"]

    def cells(result: PlanResult) -> list[str]:
        figures, days = result.known, result.known.metrics["days_to_arrive"]
        return [
            row_label(result),
            *[chance(figures.on_time) if figures.on_time else "-"] * timed,
            percent(figures.arrived.mean, 1)
            if timed and figures.on_time
            else chance(figures.arrived),
            f"{days.p50:g} ({days.p10:g}-{days.p90:g})" if days else "-",
            f"{figures.people_lost:,.1f}",
            *(
                f"{figures.mean(f'{key}_lost'):,.1f}" if result.outfit[key] else "-"
                for key in owned
            ),
            figure(figures.mean("cost"), 0),
        ]

    return head, [cells(result) for result in results]
