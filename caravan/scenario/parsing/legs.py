"""`[every_leg]` and `[[legs]]`, and the checks that one of their keys makes of another."""

from collections.abc import Collection
from typing import Any

import attrs

from caravan import limits
from caravan.rules.words import Waters
from caravan.scenario import schema
from caravan.scenario.maps.grid import find_place
from caravan.scenario.parsing import names
from caravan.scenario.parsing.keys import alternatives
from caravan.scenario.parsing.reader import Key, Reader, is_dropped
from caravan.scenario.parsing.values import ClimateName
from caravan.wording import listed

WATERS = tuple(each.word for each in Waters)
BOAT_KEYS = ("sail", "current_mph", "fare")
# What [every_leg] says of the land does not hold on the water.
_LAND_KEYS = ("terrain", "population", "follow", "miles_per_day", "water_chance", "grazing")


@attrs.frozen
class Known:
    """The names that a leg may use."""

    terrain: Collection[str]
    boats: Collection[str]
    climates: Collection[str]


def _leg_keys(reader: Reader, raw: object, key: Key, known: Known) -> dict[str, Any]:
    values = reader.given(schema.Leg, raw, key)
    meant: dict[str, tuple[Any, ...]] = {
        "terrain": (names.mix, [*known.terrain, *(w for w in WATERS if w not in known.terrain)]),
        "by": (names.require, known.boats, "boat"),
        "climate": (names.require, [*known.climates, ClimateName.NONE], "climate"),
    }
    for name, (find, *among) in meant.items():
        if isinstance(values.get(name), tuple | str):
            values[name] = reader.attempt((*key, name), find, values[name], *among) or attrs.NOTHING
    return values


def _check_waters(reader: Reader, key: Key, values: dict[str, Any], known: Known) -> None:
    lands = values.get("terrain")
    if not isinstance(lands, tuple):
        return
    if values.get("by") and (len(lands) > 1 or lands[0] not in WATERS):
        reader.complain((*key, "terrain"), f"is no water for a boat. Use {listed(WATERS, 'or')}.")
    elif not values.get("by") and not set(lands) <= set(known.terrain):
        remedy = 'Add by = "barge" to go on it, or follow = "river" with a land to go beside it.'
        reader.complain((*key, "terrain"), f"is water. {remedy}")


def _check_leg(reader: Reader, key: Key, values: dict[str, Any], land_map: Any) -> None:
    """`land_map` is None without a map, and False if the map could not be read."""
    lengths = [name for name in ("miles", "days") if values.get(name) is not None]
    if land_map is None:
        if not lengths:
            reader.complain(key, "has no length. Give miles, km or days.")
        if values.get("terrain") is None:
            example = "river" if values.get("by") else "plains"
            remedy = f'Add one, such as terrain = "{example}", here or under [every_leg].'
            reader.complain(key, f"has no terrain. {remedy}")
        return
    for name in (*lengths, "terrain"):
        if values.get(name) is not None:
            reader.complain((*key, name), "comes from the map. Remove it, and give only `to`.")
    if not values.get("to"):
        reader.complain((*key, "to"), 'is missing. On a map, name a hex ("0412") or a label.')
    elif land_map and isinstance(values["to"], str):
        reader.attempt((*key, "to"), find_place, values["to"], land_map.hexes, land_map.labels)


def read_legs(
    reader: Reader, raw: object, every: object, known: Known, land_map: Any
) -> tuple[schema.Leg | None, tuple[schema.Leg | None, ...]]:
    """`[every_leg]`, and the legs."""
    shared = _leg_keys(reader, every, ("every_leg",), known)
    afloat = {k: v for k, v in shared.items() if shared.get("by") or k not in _LAND_KEYS}
    if shared.get("terrain") in [(each,) for each in WATERS]:
        afloat["terrain"] = shared["terrain"]
    if isinstance(raw, list) and all(map(is_dropped, raw)):
        reader.complain(("legs",), "is missing. Add a [[legs]] table with miles and terrain.")
    legs = []
    for key, row in reader.rows(raw, "legs", limits.LEGS):
        own = _leg_keys(reader, row, key, known)
        taken = {rival for name in own if own[name] is not None for rival in alternatives(name)}
        usual = afloat if own.get("by") else shared
        values = {name: value for name, value in usual.items() if name not in taken} | own
        _check_leg(reader, key, values, land_map)
        _check_waters(reader, key, values, known)
        for name in (each for each in BOAT_KEYS if own.get(each) and "by" not in values):
            reader.complain((*key, name), 'is for a boat. Add by = "barge", or remove it.')
        legs.append(reader.build(schema.Leg, values | {"own": frozenset(own)}, key))
    return reader.build(schema.Leg, shared, ("every_leg",)), tuple(legs)
