"""Terrain, animals and vehicles: the bundled rows, with a scenario's changes and additions."""

import graphlib
import tomllib
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import attrs

from caravan import limits
from caravan.scenario.parsing import names
from caravan.scenario.parsing.keys import needed
from caravan.scenario.parsing.reader import Reader, dotted
from caravan.scenario.parsing.values import BadValue
from caravan.scenario.schema import Terrain
from caravan.wording import listed, nearest

T = TypeVar("T")


@cache
def bundled() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("rulebook.toml").read_text(encoding="utf-8"))


@cache
def _bundled_rows(table: type, section: str) -> dict[str, dict[str, Any]]:
    reader = Reader(dotted)
    return {name: reader.given(table, row, (name,)) for name, row in bundled()[section].items()}


def worst_of(lands: Iterable[Terrain]) -> Terrain:
    """A mix takes the worse of each column."""
    lands = list(lands)
    return Terrain(
        cost=max(land.cost for land in lands),
        checks=tuple(sorted({watch for land in lands for watch in land.checks})),
        lost_in_10=max(land.lost_in_10 for land in lands),
        strays=max(land.strays for land in lands),
        distance=min(land.distance for land in lands),
        difficulty=max(land.difficulty for land in lands),
        water_chance=min(land.water_chance for land in lands),
        thirst=max(land.thirst for land in lands),
        grazing=all(land.grazing for land in lands),
        cover=min(land.cover for land in lands),
    )


def kin(mix: Iterable[str], terrain: Mapping[str, Terrain | None]) -> set[str]:
    """These terrains, and all that they are made from."""
    found, waiting = set(), list(mix)
    while waiting:
        name = waiting.pop()
        if name not in found:
            found.add(name)
            waiting += (land.like or ()) if (land := terrain[name]) else ()
    return found


def _changes(reader: Reader, table: type, section: str, raw: object) -> dict[str, dict[str, Any]]:
    """A scenario's rows, each under the bundled name that it means unless it stands by itself."""
    known = _bundled_rows(table, section)
    changes: dict[str, dict[str, Any]] = {}
    for written, row in reader.entries(raw, (section,)):
        values = reader.given(table, row, (section, written))
        its_own = values.get("like") or values.keys() >= set(needed(table))
        name = written if its_own else names.find(written, known) or written
        if name in changes:
            remedy = (
                f"Merge them, or make this a kind of its own{' with `like`' * (table is Terrain)}."
            )
            reader.complain((section, written), f"is a second table for {name}. {remedy}")
        changes[name] = values
        if len(changes.keys() | known.keys()) > limits.KINDS:
            reader.complain((section,), f"is over the limit of {limits.KINDS} kinds.")
            return {}
    return changes


def _hint(name: str, known: Iterable[str], remedy: str) -> str:
    near = nearest(name, known)
    return f'Did you mean "{near}"? If not: {remedy}' if near else remedy


def read_kinds(reader: Reader, table: type[T], section: str, raw: object) -> dict[str, T | None]:
    """Animals, vehicles, boats or weather.

    A row that could not be read is None, so that its name is known.
    """
    kind: type = table
    known, changes = _bundled_rows(kind, section), _changes(reader, table, section, raw)
    rows = {}
    for name in known | changes:
        hint = "" if name in known else _hint(name, known, "A new kind needs every column.")
        values = known.get(name, {}) | changes.get(name, {})
        rows[name] = reader.build(table, values, (section, name), hint)
    return rows


def read_terrain(reader: Reader, raw: object) -> dict[str, Terrain | None]:
    known, changes = _bundled_rows(Terrain, "terrain"), _changes(reader, Terrain, "terrain", raw)
    lands: dict[str, Terrain | None] = dict.fromkeys(known | changes)
    likes: dict[str, tuple[str, ...]] = dict.fromkeys(lands, ())
    for name, values in changes.items():
        like = values.pop("like", None)
        try:
            if isinstance(like, tuple):
                likes[name] = names.mix(like, lands)
        except BadValue as problem:
            reader.complain(("terrain", name, "like"), str(problem))
            like = attrs.NOTHING
        if like is attrs.NOTHING:
            likes[name] = () if name == "plains" else ("plains",)  # lest every column be missed
    try:
        order = list(graphlib.TopologicalSorter(likes).static_order())
    except graphlib.CycleError as circle:
        members = list(dict.fromkeys(circle.args[1]))
        remedy = "Make one of them like another land, or remove `like`."
        reader.complain(("terrain", members[0], "like"), f"{listed(members)}: a circle. {remedy}")
        return lands

    for name in order:
        parents = [land for parent in likes[name] if (land := lands[parent])]
        if len(parents) < len(likes[name]):
            continue
        base = attrs.asdict(worst_of(parents), recurse=False) if parents else known.get(name, {})
        own = changes.get(name, {})
        values = base | own | {"like": likes[name] or None, "own": frozenset(own)}
        remedy = 'Say what it is made from, as in like = "desert".'
        hint = "" if base else _hint(name, known, remedy)
        lands[name] = reader.build(Terrain, values, ("terrain", name), hint)
    return lands
