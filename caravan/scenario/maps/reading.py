"""From a `[map]` table and its file to an `Map`: each hex's terrain, its towns and its paths."""

import json
from collections import Counter
from collections.abc import Callable, Collection
from pathlib import Path

from caravan import limits
from caravan.errors import ScenarioError
from caravan.scenario import schema
from caravan.scenario.maps.files import MapFile, read_map_file
from caravan.scenario.maps.grid import PATH, Grid, find_place, parse_path, parse_place, place_name
from caravan.scenario.maps.words import OPEN_WATER, Legend, Meaning
from caravan.scenario.parsing import names
from caravan.scenario.parsing.reader import Reader
from caravan.scenario.parsing.values import BadValue
from caravan.scenario.schema import Map, Place
from caravan.wording import counted, fold, listed, nearest, quoted


def _written_out(reader: Reader, table: schema.MapTable) -> MapFile:
    """The hexes and paths that the table itself lists."""

    def place(key: str, name: str) -> Place:
        if not (found := parse_place(name)):
            reader.complain(("map", key), f'{quoted(name)} is not a hex. Write it as "0412".')
        return found or (0, 0)

    for key, paths in (("roads", table.roads), ("rivers", table.rivers)):
        for path in paths:
            if not PATH.fullmatch(path):
                remedy = 'Write it as "0101-0203".'
                reader.complain(("map", key), f"{quoted(path)} is not a path. {remedy}")
    return MapFile(
        hexes=[(place("hexes", name), words) for name, words in table.hexes.items()],
        labels={place("labels", name): list(words) for name, words in table.labels.items()},
        towns={place("towns", name) for name in table.towns},
        roads=[parse_path(path) for path in table.roads],
        rivers=[parse_path(path) for path in table.rivers],
    )


def _legend(reader: Reader, table: schema.MapTable, terrain: Collection[str]) -> Legend:
    own_words = {}
    for word, lands in table.terrain.items():
        try:
            ignored = set(map(fold, lands)) == {"ignore"}
            meant = () if ignored else names.mix(lands, [*terrain, OPEN_WATER])
        except BadValue as problem:
            reader.complain(("map", "terrain", word), str(problem))
            meant = ("plains",)
        own_words[fold(word)] = frozenset(meant)
    return Legend(terrain, own_words)


def _refuse_unknown(source: str, unknown: Counter[str], terrain: Collection[str]) -> None:
    lines = [
        f"{source}: {counted(len(unknown), 'unknown terrain word')}. Paste this into the scenario, "
        'and name a terrain for each ("water" cannot be entered; "ignore" is for an icon):',
        "[map.terrain]",
    ]
    for word, count in unknown.most_common(200):
        guess = names.find(nearest(word, [*terrain, *names.COMMON], 0.8) or "", terrain) or "plains"
        key = word if word.isascii() and word.isidentifier() else json.dumps(word[:100])
        lines.append(f'{key} = "{guess}"  # {counted(count, "hex")}')
    raise ScenarioError("\n".join(lines))


def _hexes(
    source: str, found: MapFile, legend: Legend
) -> tuple[dict[Place, tuple[str, ...]], list[tuple[str, str]]]:
    """Each hex's terrain, and remarks on those that have none, or two."""
    meanings = {words: legend.read(words) for words in {words for _, words in found.hexes}}
    if any(meaning.unknown for meaning in meanings.values()):
        seen = {(place, word) for place, words in found.hexes for word in meanings[words].unknown}
        _refuse_unknown(source, Counter(sorted(word for _, word in seen)), legend.terrain)

    lands: dict[Place, frozenset[str]] = {}
    torn: dict[Place, None] = {}
    flooded: set[Place] = set()
    for place, words in found.hexes:
        meaning: Meaning = meanings[words]
        if meaning.town:
            found.towns.add(place)
        if before := lands.get(place):
            if meaning.terrain and not meaning.terrain <= before:
                torn[place] = None
                if {OPEN_WATER} in (before, meaning.terrain):
                    flooded.add(place)
                lands[place] = before | meaning.terrain
        else:
            lands[place] = meaning.terrain
    for place in found.towns & lands.keys():
        lands[place] = lands[place] or frozenset({"plains"})

    remarks = []
    if torn:
        which = listed(f"{place_name(place)} ({'/'.join(sorted(lands[place]))})" for place in torn)
        words = f"Listed twice with different terrain, and taken as the worse of both: hex {which}."
        remarks.append(("hex_conflict", words))
    if bare := [place_name(place) for place, land in lands.items() if not land]:
        remarks.append(("hex_without_terrain", f"No terrain, so no way in: hex {listed(bare)}."))
    # A hex that is part water has a shore to walk along.
    mixes = {land: tuple(sorted(land - {OPEN_WATER})) for land in set(lands.values())}
    return {
        place: () if place in flooded else mixes[land] for place, land in lands.items()
    }, remarks


def read_map(
    reader: Reader, path_to: Callable[[str], Path], raw: object, terrain: Collection[str]
) -> Map | None:
    table = reader.table(schema.MapTable, raw, ("map",))
    if not table:
        return None
    legend, written = _legend(reader, table, terrain), _written_out(reader, table)
    if not table.file and not written.hexes:
        reader.complain(("map", "file"), "is missing. Name a Text Mapper file, or a .csv of hexes.")
        return None
    source = str(path_to(table.file)) if table.file else reader.locate(("map", "hexes"))
    found = read_map_file(path_to(table.file)) if table.file else MapFile()
    redrawn = {place for place, _ in written.hexes}
    found.hexes = [hex for hex in found.hexes if hex[0] not in redrawn] + written.hexes
    if len({place for place, _ in found.hexes}) > limits.HEXES:
        raise ScenarioError(f"{source}: is over the limit of {limits.HEXES:,} hexes.")
    hexes, remarks = _hexes(source, found, legend)
    labels = {place: words for place, words in (found.labels | written.labels).items() if words}
    try:
        start = find_place(table.start, hexes, labels)
    except BadValue as problem:
        reader.complain(("map", "start"), str(problem))
        return None
    grid = Grid(
        found.low_columns if table.low_columns is None else table.low_columns,
        found.pointy_tops if table.pointy_tops is None else table.pointy_tops,
    )
    return Map(
        start=start,
        hex_miles=table.hex_miles,
        low_columns=grid.low_columns,
        pointy_tops=grid.pointy_tops,
        hexes=hexes,
        labels=labels,
        towns=found.towns | written.towns,
        roads=found.roads + written.roads,
        rivers=found.rivers + written.rivers,
        remarks=remarks,
    )
