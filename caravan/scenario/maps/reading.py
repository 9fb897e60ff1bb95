"""From a `[map]` table and its file to an `Map`: each hex's terrain, its towns and its paths."""

import json
from collections import Counter
from collections.abc import Callable, Collection
from itertools import islice
from pathlib import Path

from caravan import limits
from caravan.errors import ScenarioError
from caravan.scenario import schema
from caravan.scenario.maps.grid import PATH, Grid, find_place, parse_path, parse_place, place_name
from caravan.scenario.maps.hex_sheet import read_hex_sheet
from caravan.scenario.maps.map_file import MapFile
from caravan.scenario.maps.text_mapper import BLOCK, read_text_mapper
from caravan.scenario.maps.words import OPEN_SEA, WET, Legend, Meaning
from caravan.scenario.parsing import names
from caravan.scenario.parsing.reader import Reader
from caravan.scenario.parsing.values import BadValue
from caravan.scenario.schema import Map, Place
from caravan.scenario.sheets.sources import NOTES, WORKBOOKS, Source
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
        regions={place("regions", name): region for name, region in table.regions.items()},
        towns={place("towns", name) for name in table.towns},
        roads=[parse_path(path) for path in table.roads],
        rivers=[parse_path(path) for path in table.rivers],
    )


def _read_file(named: Path) -> MapFile:
    source = Source.of(named)
    kind = source.path.suffix.lower()
    if kind in (".csv", ".tsv", *WORKBOOKS):
        return read_hex_sheet(source)
    text = source.text()
    if kind not in NOTES:
        return read_text_mapper(source.path, text)
    blocks = [block for _, block in BLOCK.findall(text)]
    if len(blocks) > 1:
        raise ScenarioError(
            f"{source.path}: has {len(blocks)} maps. "
            f"Put the one that is meant in a file of its own."
        )
    return read_text_mapper(source.path, blocks[0]) if blocks else read_hex_sheet(source)


def _own_words(
    reader: Reader, table: schema.MapTable, terrain: Collection[str]
) -> dict[str, frozenset[str]]:
    own_words = {}
    for word, lands in table.terrain.items():
        said = set(map(fold, lands))
        try:
            if said == {"?"}:
                raise BadValue(
                    f"needs a terrain in place of the ?. "
                    f"Use {listed([*terrain, 'water', 'ignore'], 'or')}."
                )
            wet = (
                {OPEN_SEA if each == "sea" else each for each in said}
                if said.isdisjoint(terrain)
                else said
            )
            meant = (
                ()
                if said == {"ignore"}
                else names.mix(wet if wet <= WET else lands, [*terrain, *sorted(WET)])
            )
        except BadValue as problem:
            reader.complain(("map", "terrain", word), str(problem))
            meant = ("plains",)
        own_words[fold(word)] = frozenset(meant)
    return own_words


def _slip_for(word: str, terrain: Collection[str]) -> str | None:
    return names.find(nearest(word, [*terrain, *names.COMMON], 0.85) or "", terrain)


def _refuse_unknown(source: str, unknown: Counter[str], terrain: Collection[str]) -> None:
    lines = [
        f"{source}: {counted(len(unknown), 'unknown terrain word')}. Paste this into the scenario, "
        'and put a terrain for each ? ("water" cannot be entered; "ignore" is for an icon):',
        "[map.terrain]",
    ]
    for word, count in unknown.most_common(200):
        key = word if word.isascii() and word.isidentifier() else json.dumps(word[:100])
        slip = _slip_for(word, terrain)
        lines.append(
            f'{key} = "?"  # {counted(count, "hex")}' + (f"; is it {slip}?" if slip else "")
        )
    raise ScenarioError("\n".join(lines))


def _meanings(source: str, found: MapFile, legend: Legend) -> dict[str, Meaning]:
    """A word beside known land or water is only listed, unless it looks like a slip."""
    meanings = {words: legend.read(words) for words in {words for _, words in found.hexes}}
    every = {word for meaning in meanings.values() for word in meaning.unknown}
    needed = {
        word for meaning in meanings.values() if not meaning.terrain for word in meaning.unknown
    }
    needed |= {word for word in islice(sorted(every), 1000) if _slip_for(word, legend.terrain)}
    if needed:
        seen = {(place, word) for place, words in found.hexes for word in meanings[words].unknown}
        _refuse_unknown(
            source, Counter(sorted(word for _, word in seen if word in needed)), legend.terrain
        )
    if every and found.unread:
        found.unread.remarks.append(
            f"not terrain words, so ignored: {listed(map(quoted, sorted(every)))}."
        )
    return meanings


def _join_up(found: MapFile, meanings: dict[str, Meaning], grid: Grid) -> None:
    """Hexes that each have a road, or a river, are joined by it wherever they touch."""
    for way, paths in (("road", found.roads), ("river", found.rivers)):
        if any(way in meaning.ways for meaning in meanings.values()):
            places = {place for place, words in found.hexes if way in meanings[words].ways}
            paths += [
                [place, other]
                for place in sorted(places)
                for other in grid.around(place)
                if other in places and other > place
            ]


def _lands(
    found: MapFile, meanings: dict[str, Meaning]
) -> tuple[dict[Place, frozenset[str]], list[tuple[str, str]]]:
    """Each hex's terrain, and warnings of those that have none, or two."""
    lands: dict[Place, frozenset[str]] = {}
    torn: dict[Place, frozenset[str]] = {}  # each with the water that floods it
    dry = set(found.towns)
    for place, words in found.hexes:
        meaning = meanings[words]
        if meaning.dry:
            dry.add(place)
            if meaning.town:
                found.towns.add(place)
        if not (before := lands.get(place)):
            lands[place] = meaning.terrain
        elif meaning.terrain and not meaning.terrain <= before:
            torn[place] = next(
                (each for each in (before, meaning.terrain) if each <= WET),
                torn.get(place, frozenset()),
            )
            lands[place] = before | meaning.terrain
    for place in dry & lands.keys():
        lands[place] = lands[place] or frozenset({"plains"})

    remarks = []
    if torn:
        which = listed(f"{place_name(place)} ({'/'.join(sorted(lands[place]))})" for place in torn)
        words = f"Listed twice with different terrain, and taken as the worse of both: hex {which}."
        remarks.append(("hex_conflict", words))
    if bare := [place_name(place) for place, land in lands.items() if not land]:
        remarks.append(("hex_without_terrain", f"No terrain, so no way in: hex {listed(bare)}."))
    return lands | {place: water for place, water in torn.items() if water}, remarks


def read_map(
    reader: Reader, path_to: Callable[[str], Path], raw: object, terrain: Collection[str]
) -> Map | None:
    table = reader.table(schema.MapTable, raw, ("map",))
    if not table:
        return None
    own_words, written = _own_words(reader, table, terrain), _written_out(reader, table)
    if not table.file and not written.hexes:
        reader.complain(("map", "file"), "is missing. Name a Text Mapper file, or a .csv of hexes.")
        return None
    source = str(path_to(table.file)) if table.file else reader.locate(("map", "hexes"))
    found = _read_file(path_to(table.file)) if table.file else MapFile()
    redrawn = {place for place, _ in written.hexes}
    found.hexes = [hex for hex in found.hexes if hex[0] not in redrawn] + written.hexes
    if len({place for place, _ in found.hexes}) > limits.HEXES:
        raise ScenarioError(f"{source}: is over the limit of {limits.HEXES:,} hexes.")
    meanings = _meanings(source, found, Legend(terrain, own_words, found.has_tiles))
    lands, remarks = _lands(found, meanings)
    # A hex that is part water has a shore to walk along.
    mixes = {land: tuple(sorted(land - WET)) for land in set(lands.values())}
    hexes = {place: mixes[land] for place, land in lands.items()}
    wet = {
        land: "sea" if OPEN_SEA in land else "lake"
        for land, mix in mixes.items()
        if land and not mix
    }
    labels = {place: words for place, words in (found.labels | written.labels).items() if words}
    try:
        start = find_place(table.start, hexes, labels)
    except BadValue as problem:
        reader.complain(("map", "start"), str(problem))
        return None
    grid = Grid(
        found.low_columns if table.low_columns is None else table.low_columns,
        found.pointy_tops if table.pointy_tops is None else table.pointy_tops,
        found.axial if table.axial is None else table.axial,
    )
    _join_up(found, meanings, grid)
    return Map(
        start=start,
        hex_miles=table.hex_miles,
        low_columns=grid.low_columns,
        pointy_tops=grid.pointy_tops,
        axial=grid.is_axial,
        hexes=hexes,
        waters={place: wet[land] for place, land in lands.items() if land in wet} if wet else {},
        regions=found.regions | written.regions,
        labels=labels,
        towns=found.towns | written.towns,
        roads=found.roads + written.roads,
        rivers=found.rivers + written.rivers,
        remarks=remarks,
        unread=found.unread,
    )
