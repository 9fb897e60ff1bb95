"""Reading a whole draft: every table, and the checks that one key makes of another."""

from collections.abc import Callable, Collection, Iterable, Mapping
from pathlib import Path
from typing import Any

import attrs
from attrs import evolve

from caravan.errors import ScenarioError
from caravan.rules.tables import Switches, Tables
from caravan.scenario import schema
from caravan.scenario.build.house import build_house, house_inputs
from caravan.scenario.draft import PRICES, Draft
from caravan.scenario.encounters.reading import read_encounter_rows
from caravan.scenario.maps.reading import read_map
from caravan.scenario.memo import Memo
from caravan.scenario.parsing import catalogue, names, seasons
from caravan.scenario.parsing.house_rules import read_events, read_numbers, read_orders
from caravan.scenario.parsing.keys import spellings
from caravan.scenario.parsing.legs import WATERS, Known, read_legs
from caravan.scenario.parsing.reader import Reader
from caravan.scenario.sheets.table import Unread

_NUMBER_TABLES = tuple(attrs.fields_dict(Tables))
_SECTIONS = (
    *("rules", "group", "supplies", "every_leg", "legs", "events", "encounters", "map", "plans"),
    *("terrain", "animals", "vehicles", "boats", "waters", "weather", "climate", "calendar"),
    *("numbers", "orders", "common_sense", *_NUMBER_TABLES),
)
_EMPTY: Mapping[str, Any] = {}
_NO_ROWS: list[Any] = []


def _heading(reader: Reader, raw: dict[str, Any], source: str) -> schema.Heading | None:
    keys = spellings(schema.Heading)
    for name in raw:
        if name not in keys and name not in _SECTIONS:
            reader.unknown((name,), [*keys, *_SECTIONS])
    given = {"name": Path(source).stem} | {name: raw[name] for name in raw if name in keys}
    return reader.table(schema.Heading, given, ())


def _tables(reader: Reader, *raws: Any) -> Tables | None:
    given = {name: raw for name, raw in zip(_NUMBER_TABLES, raws, strict=True) if raw is not _EMPTY}
    for name, raw in list(given.items()):
        if not isinstance(raw, Mapping) and name in spellings(Switches):
            reader.unknown((name,), ())  # as in `morale = 8` above the first table
            del given[name]
    return reader.table(Tables, given, ())


def _group(
    reader: Reader, raw: object, animals: Collection[str], vehicles: Collection[str]
) -> schema.Group | None:
    values = reader.given(schema.Group, raw, ("group",))
    values |= names.counts_by_kind(reader, values, ("group",), animals, vehicles)
    if isinstance(mounts := values.get("mounts"), str):
        where = ("group", "mounts")
        values["mounts"] = reader.attempt(where, names.require, mounts, animals, "animal")
    hint = "Say how many travel, as in members = 20 under [group]."
    return reader.build(schema.Group, values, ("group",), hint)


def _priced(reader: Reader, group: schema.Group, draft: Draft) -> schema.Group:
    """An override of the cargo's weight scales its cost and its value, unless it sets them too."""
    for price in PRICES:
        pounds = group.cargo_lb
        if price in draft.priced and getattr(group, price):
            written = Reader(draft.locate).given(schema.Group, draft.priced[price][1], ("group",))
            pounds = written["cargo_lb"] if isinstance(written.get("cargo_lb"), float) else 0.0
        if getattr(group, price) and not (pounds or group.cargo_lb):
            reader.complain(("group", price), "is for the cargo, and there is none. Give cargo_lb.")
        elif pounds and pounds != group.cargo_lb:
            scaled: dict[str, Any] = {
                price: min(getattr(group, price) * group.cargo_lb / pounds, 1e15)
            }
            group = evolve(group, **scaled)
    return group


def _supplies(reader: Reader, raw: object) -> schema.Supplies | None:
    if raw is None:
        return None
    values = reader.given(schema.Supplies, raw, ("supplies",))
    if values.get("food_lb") is None and values.get("food_days") is None:
        reader.complain(("supplies",), "has no food. Give food_days, food_lb or food_kg.")
    if values.get("water_gal") is None and values.get("water_days") is None:
        values["water_days"] = 3.0
    return reader.build(schema.Supplies, values, ("supplies",))


def _waters(reader: Reader, raw: object) -> dict[str, schema.Terrain | None]:
    waters = catalogue.read_kinds(reader, schema.Terrain, "waters", raw)
    for name in waters.keys() - set(WATERS):
        reader.unknown(("waters", name), WATERS)
    return waters


def _regions(legs: Iterable[schema.Leg | None], land_map: Any) -> frozenset[str]:
    on_map = land_map.regions.values() if land_map else ()
    return frozenset(filter(None, [*(leg.region for leg in legs if leg), *on_map]))


def _unread(draft: Draft, remarks: list[str], land_map: Any) -> list[Unread]:
    files = dict(draft.sheets)
    if "encounters" in files:
        files["encounters"] = evolve(
            files["encounters"], remarks=files["encounters"].remarks + remarks
        )
    return [*files.values(), *filter(None, [land_map and land_map.unread])]


def read_settings(draft: Draft, memo: Memo) -> schema.Settings:
    """Raises one error that lists every problem."""
    reader = Reader(draft.locate)
    raw = dict(reader.entries(draft.data, ()))

    def part(name: str, read: Callable[..., Any], *inputs: Any) -> Any:
        problems = len(reader.problems)
        result = memo.get(name, inputs, lambda: read(reader, *inputs))
        if len(reader.problems) > problems:
            memo.forget(name)
        return result

    def table(name: str) -> Any:
        return raw.get(name, _EMPTY)

    def map_table(reader: Reader, *inputs: Any) -> Any:
        try:
            return read_map(reader, draft.path_to, *inputs) or False
        except ScenarioError as problem:
            reader.problems += str(problem).split("\n")
            return False

    for name in ("common_sense", "climate"):  # each is also a key of another table
        if isinstance(raw.get(name), bool | str):
            reader.unknown((name,), ())
            del raw[name]
    heading = _heading(reader, raw, draft.source)
    calendar = part("calendar", seasons.read_calendar, raw.get("calendar", _NO_ROWS))
    written = (heading.start, heading.dates_from, heading.deadline) if heading else (None,) * 3
    dates = part("dates", seasons.read_dates, calendar, *written)
    weather = part("weather", catalogue.read_kinds, schema.Weather, "weather", table("weather"))
    climates = part("climates", seasons.read_climates, table("climate"), weather, calendar)
    boats = part("boats", catalogue.read_kinds, schema.Boat, "boats", table("boats"))
    waters = part("waters", _waters, table("waters"))
    terrain = part("terrain", catalogue.read_terrain, table("terrain"))
    animals = part("animals", catalogue.read_kinds, schema.Animal, "animals", table("animals"))
    vehicles = part("vehicles", catalogue.read_kinds, schema.Vehicle, "vehicles", table("vehicles"))
    land_map = None
    if "map" in raw:
        words = memo.same("map", raw["map"]), memo.same("terrain", tuple(terrain))
        land_map = part("map", map_table, *words)
    rules = part("rules", Reader.table, Switches, table("rules"), ("rules",))
    tables = part("tables", _tables, *map(table, _NUMBER_TABLES))
    group = part("group", _group, table("group"), animals, vehicles)
    supplies = part("supplies", _supplies, raw.get("supplies"))
    rows = raw.get("legs", _NO_ROWS)
    known = memo.get("known", (terrain, boats, climates), lambda: Known(terrain, boats, climates))
    every_leg, legs = part("legs", read_legs, rows, table("every_leg"), known, land_map)
    regions = memo.same(
        "regions", memo.get("named", (legs, land_map), lambda: _regions(legs, land_map))
    )
    rows = raw.get("encounters", catalogue.bundled()["encounters"])
    encounters, remarks = part("encounters", read_encounter_rows, rows, terrain, regions)
    settings = schema.Settings(
        heading=heading,  # type: ignore[arg-type]  # nothing is None if there were no problems
        rules=rules,
        tables=tables,
        group=group and _priced(reader, group, draft),
        supplies=supplies,
        every_leg=every_leg,
        legs=legs,
        numbers=part("numbers", read_numbers, table("numbers")),
        events=part("events", read_events, raw.get("events", _NO_ROWS), animals, vehicles),
        orders=part("orders", read_orders, table("orders"), "orders", animals),
        common_sense=part("sense", read_orders, table("common_sense"), "common_sense", animals),
        terrain=terrain,
        animals=animals,
        vehicles=vehicles,
        boats=boats,
        waters=waters,
        weather=weather,
        climates=climates,
        dates=dates,
        encounters=encounters,
        map=land_map,
        regions=regions,
        unread=_unread(draft, remarks, land_map),
    )
    reader.finish()
    used = (
        dict.fromkeys(filter(None, map(settings.climate_of, legs))) if settings.is_seasonal else ()
    )
    seasons.refuse_missing_seasons(reader, settings, used)
    reader.finish()
    memo.get("formulas", house_inputs(settings, memo), lambda: build_house(reader, settings))
    return settings
