"""Who can be met on one kind of land, with tables within tables multiplied out."""

import graphlib
from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import accumulate

from caravan.rules.encounters import route_share
from caravan.rules.tables import MeetingTable
from caravan.rules.words import Reaction, Route
from caravan.rules.world import Foe
from caravan.scenario.encounters.row_words import is_quiet
from caravan.scenario.schema import Encounter, TimeOfDay
from caravan.wording import fold

_QUIET = -1  # in place of a row, for a table that has none which applies


def _weights(rows: Sequence[Encounter], applies: Callable[[Encounter], bool]) -> dict[int, float]:
    """Of each row that is a creature, a sight or a quiet watch."""
    tables: dict[str, list[int]] = defaultdict(list)
    for number, row in enumerate(rows):
        tables[fold(row.in_table or "")] += [number] * applies(row)
    needs = {
        name: {fold(rows[n].table or "") for n in each if rows[n].table}
        for name, each in tables.items()
    }
    weights: dict[str, dict[int, float]] = {}
    for name in graphlib.TopologicalSorter(needs).static_order():
        weights[name] = defaultdict(float)
        for number in tables[name]:
            inner = weights[fold(table)] if (table := rows[number].table) else {number: 1.0}
            total = sum(inner.values())
            for each, weight in inner.items() if total else [(_QUIET, 0.0)]:
                weights[name][each] += rows[number].weight * (weight / total if total else 1.0)
    return weights.get("", {})


def _foe(row: Encounter) -> Foe:
    return Foe(
        name=row.name,
        notes=row.notes,
        kind=row.kind,
        number=row.number,
        might=0.0 if row.sight else row.might,
        speed=row.speed,
        people=row.people and not row.sight,
        sight=row.sight,
        quiet=is_quiet(row.name),
        has_reaction=row.sight or row.reaction is not None,
        reaction=Reaction.NEUTRAL if row.sight or row.reaction is None else row.reaction,
    )


def foes_and_odds(
    rows: Sequence[Encounter], lives_here: Callable[[Encounter], bool], table: MeetingTable
) -> tuple[tuple[Foe, ...], tuple[tuple[float, ...], ...]]:
    """The odds are running totals of weights, for each `Route` by day, and then by night."""
    times = [
        _weights(rows, lambda row, other=other: lives_here(row) and row.time != other)  # type: ignore[misc]
        for other in (TimeOfDay.NIGHT, TimeOfDay.DAY)
    ]
    numbers = sorted({number for weights in times for number in weights})
    foes = tuple(
        _foe(Encounter("nothing") if number == _QUIET else rows[number]) for number in numbers
    )
    return foes, tuple(
        tuple(
            accumulate(
                weights.get(n, 0.0) * route_share(table, foe, route)
                for n, foe in zip(numbers, foes, strict=True)
            )
        )
        for weights in times
        for route in Route
    )
