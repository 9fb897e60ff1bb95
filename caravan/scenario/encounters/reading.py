"""Reading `[[encounters]]`, whether they were written out or came from a file."""

import graphlib
import re
from collections.abc import Collection, Mapping
from typing import Any

import attrs

from caravan import limits
from caravan.scenario import schema
from caravan.scenario.encounters.placing import place_tables
from caravan.scenario.encounters.reach import Country
from caravan.scenario.encounters.row_words import is_quiet, says_roll_again, split_name
from caravan.scenario.parsing import names
from caravan.scenario.parsing.legs import WATERS
from caravan.scenario.parsing.names import MIX
from caravan.scenario.parsing.reader import Key, Reader
from caravan.scenario.sheets.die_ranges import Rows, weigh_ranges
from caravan.scenario.sheets.encounters import ORIGIN, Origin
from caravan.wording import counted, fold, listed, quoted, suggestion

_ANYWHERE = {"any", "anywhere", "all"}


def _read_row(
    reader: Reader, key: Key, row: dict[str, Any], terrain: Collection[str], *, from_file: bool
) -> schema.Encounter | None:
    values = reader.given(schema.Encounter, row, key)
    if isinstance(lands := values.get("terrain"), tuple):
        anywhere = set(map(fold, lands)) & _ANYWHERE
        mix = (
            None
            if anywhere
            else reader.attempt((*key, "terrain"), names.mix, lands, [*terrain, *WATERS])
        )
        values["terrain"] = mix or attrs.NOTHING
    if isinstance(table := values.get("table"), str):
        values.setdefault("name", table)
    elif isinstance(words := values.get("name"), str) and (from_file or "number" not in values):
        name, number, aside = split_name(re.sub(r" ?\[#.*?\]", "", words))
        values |= {"name": name} if from_file or number else {}
        values = ({"number": number} if number else {}) | values
        if from_file and aside:
            values["notes"] = " ".join(filter(None, [aside, str(row.get("notes", ""))]))
        if says_roll_again(words):
            values["weight"] = 0.0
    return reader.build(schema.Encounter, values, key)


def _settle_regions(
    rows: Rows, terrain: Collection[str], regions: Collection[str], remarks: list[str]
) -> None:
    """A column of regions that the route knows nothing of would switch every row off."""
    written = {str(row["region"]) for _, row in rows if "region" in row}
    if written and not any(
        fold(part) in map(fold, regions) for each in written for part in MIX.split(each)
    ):
        lands = all(names.find(each, terrain) for each in written)
        for _, row in rows:
            if (region := row.pop("region", None)) and lands:
                row.setdefault("terrain", region)
        remarks += (
            [] if lands else ['"Region" is ignored, since no leg or hex is in any of its regions.']
        )


def _refuse_loose_ends(reader: Reader, rows: list[tuple[Key, schema.Encounter]]) -> None:
    leads_to: dict[str, set[str]] = {fold(row.in_table): set() for _, row in rows if row.in_table}
    for key, row in rows:
        if row.table and fold(row.table) not in leads_to:
            remedy = (
                suggestion(row.table, leads_to) if leads_to else "Give some rows that in_table."
            )
            reader.complain((*key, "table"), f"no row is in a table {quoted(row.table)}. {remedy}")
        elif row.table and row.in_table:
            leads_to[fold(row.in_table)].add(fold(row.table))
    try:
        graphlib.TopologicalSorter(leads_to).prepare()
    except graphlib.CycleError as circle:
        members = list(dict.fromkeys(circle.args[1]))
        key = next(key for key, row in rows if fold(row.table or "") == members[0])
        shown = listed(quoted(re.sub(r"_\(\d+\)$", "", each)) for each in members)
        reader.complain(
            key, f"the tables {shown} roll on each other in a circle. End it with a creature."
        )


def _level(tables: list[Rows]) -> None:
    """Tables that apply together count alike, whatever their dice."""
    for rows in tables:
        weights = [row.get("weight", 1) for _, row in rows]
        if all(type(weight) is int for weight in weights):
            for (_, row), weight in zip(rows, weights, strict=True):
                row["weight"] = 100 * weight / (sum(weights) or 1)


def read_encounter_rows(
    reader: Reader, raw: object, terrain: Mapping[str, Any], regions: Collection[str]
) -> tuple[tuple[schema.Encounter, ...], list[str]]:
    """The rows, and remarks on what was left out of their file, or assumed."""
    written: Rows = []
    tables: dict[Origin, Rows] = {}
    remarks: list[str] = []
    for key, each in reader.rows(raw, "encounters", limits.ENCOUNTERS):
        row = dict(reader.entries(each, key))
        origin = row.pop(ORIGIN) if isinstance(row.get(ORIGIN), Origin) else None
        if isinstance(each, Mapping):
            (tables.setdefault(origin, []) if origin else written).append((key, row))
    for rows in tables.values():
        _settle_regions(rows, terrain, regions, remarks)
    placed = place_tables(reader, tables, Country(terrain, regions), remarks) if tables else []
    for origin, rows in placed:
        weigh_ranges(reader, rows, origin.die, " ".join([*origin.titles, origin.table.prose]))
    if len(roots := [rows for _, rows in placed if "in_table" not in rows[0][1]]) > 1:
        _level(roots)
    for name in dict.fromkeys(fold(str(row.get("in_table", ""))) for _, row in written):
        rows = [(key, row) for key, row in written if fold(str(row.get("in_table", ""))) == name]
        dice = [str(row.pop("die")) for _, row in rows if "die" in row]
        weigh_ranges(reader, rows, "".join(dice[:1]), "")
    from_file = [each for _, rows in placed for each in rows]
    read = [(key, _read_row(reader, key, row, terrain, from_file=True)) for key, row in from_file]
    guessed = {
        key
        for (key, row), (_, met) in zip(from_file, read, strict=True)
        if met
        and "might" not in row
        and met.weight
        and not (met.table or met.sight or is_quiet(met.name))
    }
    read += [(key, _read_row(reader, key, row, terrain, from_file=False)) for key, row in written]
    good = [(key, row) for key, row in read if row]
    _refuse_loose_ends(reader, good)
    if len(good) > limits.ENCOUNTERS:
        reader.complain(
            ("encounters",), f"comes to more than the limit of {limits.ENCOUNTERS:,} rows."
        )
    if guessed:
        remarks.append(
            f"no might in {counted(len(guessed), 'row')}, so the guess is 1: "
            f"each fights like one member."
        )
    return tuple(row for _, row in good), list(dict.fromkeys(remarks))
