"""Text Mapper files and sheets of hexes, read as far as each hex's own words."""

import re
from pathlib import Path

from attrs import Factory, define

from caravan import limits
from caravan.errors import ScenarioError
from caravan.files import read_text
from caravan.scenario.maps.grid import PATH, parse_path, parse_place
from caravan.scenario.maps.words import TOWNS
from caravan.scenario.parsing.values import TRUTHS
from caravan.scenario.schema import Parity, Place
from caravan.scenario.sheets.sheet import Layout, read_sheet
from caravan.wording import fold, quoted

_HEADINGS = {
    "hex": "hex hex_key hex_id hex_no hex_number hexes coordinates coordinate coords",
    "terrain": "terrain terrain_type",
    "label": "label",
    "name": "name place",
    "feature": "feature",
    "town": "town settlement",
    "x": "x column col",
    "y": "y row",
}
_HEXES = Layout(
    {heading: key for key, words in _HEADINGS.items() for heading in words.split()},
    numbers=frozenset(),
    needs=(frozenset({"hex", "x"}), frozenset({"hex", "y"}), frozenset({"terrain"})),
    needed='"hex" and "terrain"',
    most_rows=limits.HEXES,
    noun="hexes",
    bystanders=frozenset({"features", "names", "labels", "towns"}),
)
_HEX_LINE = re.compile(r"^[ \t]*+-?\d++[.,-]?-?\d*+(?![-.\d])", re.MULTILINE)
_LABEL = re.compile(r"[\"\u201c]([^\"\u201d]*)[\"\u201d]?")
_DRAWING = re.compile(
    r"#|<|(?:include|attributes|text|label|glow|url|license|other)\b|\S+\s+(?:attributes|path|lib|xml)\b"
)


@define
class MapFile:
    hexes: list[tuple[Place, str]] = Factory(list)  # a hex may come more than once
    labels: dict[Place, list[str]] = Factory(dict)
    towns: set[Place] = Factory(set)
    roads: list[list[Place]] = Factory(list)
    rivers: list[list[Place]] = Factory(list)
    low_columns: Parity = Parity.EVEN
    pointy_tops: bool = False

    def label(self, place: Place, label: str) -> None:
        if label and label not in self.labels.setdefault(place, []):
            self.labels[place].append(label[: limits.TEXT_CHARACTERS])


def _not_a_hex(where: str, name: str) -> ScenarioError:
    return ScenarioError(f'{where}: {quoted(name)} is not a hex. Write it as "0412" or "104.112".')


def _read_hex_sheet(path: Path) -> MapFile:
    found = MapFile()
    rows = read_sheet(path, _HEXES).rows
    # A data frame writes every 101 as 101.0; elsewhere 101.0 is row 0 of column 101.
    floats = all(row.cells.get("hex", ".0").endswith((".0", ",0")) for row in rows)
    for row in rows:
        cells = row.cells
        if "hex" not in cells and "terrain" not in cells:
            continue
        name: str = cells.get("hex") or f"{cells.get('x', '')}.{cells.get('y', '')}".strip(".")
        name = name[:-2] if floats and "hex" in cells else name.lstrip("'")
        place = parse_place(name.zfill(4) if name.isdecimal() else name)  # zeros that were lost
        if not place:
            raise _not_a_hex(f"{path}, row {row.number}, column hex", name)
        found.hexes.append((place, cells.get("terrain", "")))
        town = str(cells.get("town", "no"))
        if TRUTHS.get(fold(town), fold(town) != "none") or fold(cells.get("feature", "")) in TOWNS:
            found.towns.add(place)
            found.label(place, "" if fold(town) in TRUTHS else town)
        for key in ("label", "name", "feature"):
            if key in cells:
                found.label(place, str(cells[key]))
    return found


def _read_text_mapper(path: Path) -> MapFile:
    found = MapFile()
    text = read_text(path, limits.SHEET_BYTES, ScenarioError)
    if len(_HEX_LINE.findall(text)) > limits.HEXES:
        raise ScenarioError(f"{path}: is over the limit of {limits.HEXES:,} hexes.")
    for number, line in enumerate(text.splitlines()):
        first, *others = line.split(None, 1) or [""]
        rest = "".join(others)
        label = _LABEL.search(rest)
        words = (rest[: label.start()] if label else rest).partition("#")[0].strip()
        if place := parse_place(first):
            found.hexes.append((place, words))
            found.label(place, label[1].split("|")[0].strip() if label else "")
        elif PATH.fullmatch(first):
            kinds = set(words.lower().split())
            if kinds & {"road", "trail"}:
                found.roads.append(parse_path(first))
            if "river" in kinds:
                found.rivers.append(parse_path(first))
        elif first.lower() == "option":
            found.pointy_tops |= fold(words) == "horizontal"
            if fold(words) == "swap_even_odd":
                found.low_columns = Parity.ODD
        elif re.fullmatch(r"[-\d.]*\d[-\d.]*", first) and not _DRAWING.match(line):
            raise _not_a_hex(f"{path}, line {number + 1}", first)
    if not found.hexes:
        remedy = 'A Text Mapper line is like "0101 forest"; a sheet must end in .csv.'
        raise ScenarioError(f"{path}: has no hexes. {remedy}")
    return found


def read_map_file(path: Path) -> MapFile:
    is_sheet = path.suffix.lower() in (".csv", ".tsv")
    return _read_hex_sheet(path) if is_sheet else _read_text_mapper(path)
