"""A Text Mapper file, as that program and its Obsidian port read one."""

import re
from pathlib import Path

from caravan import limits
from caravan.errors import ScenarioError
from caravan.scenario.maps.grid import PATH, parse_path, parse_place
from caravan.scenario.maps.map_file import MapFile, not_a_hex
from caravan.scenario.schema import Parity, Place
from caravan.scenario.sheets.table import Unread
from caravan.wording import fold, listed, quoted

BLOCK = re.compile(r"^(```+|~~~+) ?text-mapper.*\n((?:.*\n)*?)\1", re.MULTILINE)  # in a note

_LEVELLED = re.compile(r"(-?\d\d-?\d\d)(\d\d)|(-?\d+\.-?\d+)\.(\d\d+)", re.ASCII)
_LEVEL_IN_PATH = re.compile(r"(?<![\d.])(\d\d-?\d\d|\d+\.-?\d+(?=\.))\.?(\d\d)(?![\d.])", re.ASCII)
# With its tag, and any size or turn that follows it.
_LABEL = re.compile(
    r"(?:\b([a-z]+)=)?[\"\u201c]([^\"\u201d]*)[\"\u201d]?\s*\d*(?:\s*[a-z]+\([^)]+\))*"
)
_DRAWING = re.compile(
    r"#|<|(?:include|attributes|text|label|glow|url|license|other)\b|\S+\s+(?:attributes|path|lib|xml)\b"
)
_ROADS = {"road", "trail", "trail-down", "trail-right", "highway", "path", "track"}
_RIVERS = {"river", "stream"}
_SCENERY = {"canyon", "border", "left", "right"}


def _words(found: MapFile, place: Place, rest: str) -> str:
    """What is left of a hex's line, once its labels are taken."""
    if '"' in rest or "\u201c" in rest:
        for tag, label in sorted(_LABEL.findall(rest), key=lambda each: each[0] != "name"):
            if tag in ("", "name"):
                link, _, shown = label.partition("|")
                found.label(place, (shown or link).strip())
        rest = _LABEL.sub(" ", rest)
    return rest.partition("#")[0] if "#" in rest else rest


def _path(found: MapFile, points: str, rest: str) -> set[str]:
    """Gives the kinds that mean nothing here."""
    kinds = set(_LABEL.sub(" ", rest).partition("#")[0].lower().split())
    if kinds & _ROADS:
        found.roads.append(parse_path(points))
    if kinds & _RIVERS:
        found.rivers.append(parse_path(points))
    return set() if kinds & (_ROADS | _RIVERS | _SCENERY) else kinds


def read_text_mapper(path: Path, text: str) -> MapFile:
    """Of a map with several levels, the lowest."""
    text = text.replace("\t", " ").replace("\N{NO-BREAK SPACE}", " ")
    levels = {0: MapFile()}
    options, odd_paths = set(), set()
    for number, line in enumerate(text.splitlines(), 1):
        first, _, rest = line.strip().partition(" ")
        found = levels[0]
        if len(first) > 5 and first.count(".") != 1 and (parts := _LEVELLED.fullmatch(first)):
            first, found = (
                parts[1] or parts[3],
                levels.setdefault(int(parts[2] or parts[4]), MapFile()),
            )
        if place := parse_place(first):
            found.hexes.append((place, _words(found, place, rest)))
            if len(found.hexes) > limits.HEXES:
                raise ScenarioError(f"{path}: is over the limit of {limits.HEXES:,} hexes.")
        elif PATH.fullmatch(points := _LEVEL_IN_PATH.sub(r"\1", first)):
            level = int(parts[2]) if (parts := _LEVEL_IN_PATH.search(first)) else 0
            odd_paths |= _path(levels.setdefault(level, MapFile()), points, rest)
        elif first.lower() == "option":
            options.add(fold(rest))
        elif re.fullmatch(r"[-\d.]*\d[-\d.]*", first) and not _DRAWING.match(line):
            raise not_a_hex(f"{path}, line {number}", first)
    drawn = [level for level in sorted(levels) if levels[level].hexes]
    if not drawn:
        remedy = 'A Text Mapper line is like "0101 forest"; a sheet must end in .csv.'
        raise ScenarioError(f"{path}: has no hexes. {remedy}")
    found, remarks = levels[drawn[0]], []
    if drawn[1:]:
        remarks.append(
            f"only level {drawn[0]:02} is read, "
            f"and not {listed(f'{each:02}' for each in drawn[1:])}."
        )
    if odd_paths:
        remarks.append(
            f"neither road nor river, so ignored: "
            f"paths of {listed(map(quoted, sorted(odd_paths)))}."
        )
    found.pointy_tops, found.has_tiles = "horizontal" in options, True
    found.low_columns = Parity.ODD if "swap_even_odd" in options else Parity.EVEN
    found.unread = Unread(path, remarks=remarks)
    return found
