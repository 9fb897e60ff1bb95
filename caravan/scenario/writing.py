"""Settings as plain data, which reads back as the same settings and names no other file."""

from typing import Any

import attrs

from caravan.rules.amounts import Dice
from caravan.rules.words import Word
from caravan.scenario.maps.grid import place_name
from caravan.scenario.maps.words import OPEN_SEA, OPEN_WATER
from caravan.scenario.parsing.catalogue import bundled
from caravan.scenario.schema import Event, Leg, Map, Place, Settings, Terrain

_WATERS = {"lake": OPEN_WATER, "sea": OPEN_SEA, None: ""}
_POINTS_A_PATH = 500  # keeps a path's text within the limit on any text


def plain(value: Any) -> Any:
    if isinstance(value, Word):
        return value.word
    if isinstance(value, Dice):
        return str(value)
    if attrs.has(type(value)):
        value = attrs.asdict(value, recurse=False, filter=lambda field, _: field.name != "own")
    if isinstance(value, dict):
        return {key: plain(each) for key, each in value.items() if each is not None and each != ""}
    return [plain(each) for each in value] if isinstance(value, tuple | list) else value


def _own(row: Leg | Terrain, *also: str) -> dict[str, Any]:
    """Without what it inherits. A key that it unsets is "unset"."""
    values = {name: getattr(row, name) for name in attrs.fields_dict(type(row))}
    kept = {name: value for name, value in values.items() if name in row.own or name in also}
    return {name: "unset" if value is None else plain(value) for name, value in kept.items()}


def _event(event: Event) -> dict[str, Any]:
    add = {key: amount for key, amount in plain(event.add).items() if amount}
    return {"name": event.name, **plain(event), "add": add}


def _common_sense(settings: Settings) -> dict[str, Any]:
    """A bundled order that was dropped must stay dropped."""
    return {**dict.fromkeys(bundled()["common_sense"], "none"), **plain(settings.common_sense)}


def _paths(paths: list[list[Place]]) -> list[str]:
    return [
        "-".join(map(place_name, path[start : start + _POINTS_A_PATH + 1]))
        for path in paths
        for start in range(0, len(path) - 1, _POINTS_A_PATH)
    ]


def _map(land_map: Map) -> dict[str, Any]:
    return {
        "start": place_name(land_map.start),
        "hex_miles": land_map.hex_miles,
        "low_columns": land_map.low_columns.word,
        "pointy_tops": land_map.pointy_tops,
        "axial": land_map.axial,
        "hexes": {
            place_name(place): "/".join(mix) or _WATERS[land_map.waters.get(place)]
            for place, mix in land_map.hexes.items()
        },
        "regions": {place_name(place): region for place, region in land_map.regions.items()},
        "labels": {place_name(place): words for place, words in land_map.labels.items()},
        "towns": [place_name(place) for place in sorted(land_map.towns)],
        "roads": _paths(land_map.roads),
        "rivers": _paths(land_map.rivers),
    }


def rulebook_data(settings: Settings) -> dict[str, Any]:
    """The tables in force."""
    return {
        "rules": plain(settings.rules),
        **plain(settings.tables),
        "terrain": plain(settings.terrain),
        "animals": plain(settings.animals),
        "vehicles": plain(settings.vehicles),
        "boats": plain(settings.boats),
        "waters": plain(settings.waters),
        "weather": plain(settings.weather),
        "climate": {
            name: plain(each.climate) | each.seasons for name, each in settings.climates.items()
        },
        "calendar": [month._asdict() for month in settings.dates.calendar.months],
        "common_sense": _common_sense(settings),
        "encounters": [{"name": row.name} | plain(row) for row in settings.encounters],
    }


def scenario_data(settings: Settings) -> dict[str, Any]:
    return {
        "name": settings.heading.name,
        **plain(settings.heading),
        "group": plain(settings.group),
        **({"supplies": plain(settings.supplies)} if settings.supplies else {}),
        "every_leg": plain(settings.every_leg),
        "legs": [_own(leg) for leg in settings.legs],
        "numbers": settings.numbers,
        "events": [_event(event) for event in settings.events],
        "orders": plain(settings.orders),
        **rulebook_data(settings),
        "terrain": {
            name: _own(land, "like") if land.like else plain(land)
            for name, land in settings.terrain.items()
        },
        **({"map": _map(settings.map)} if settings.map else {}),
    }
