"""A sheet with a row for each hex."""

import re

from caravan import limits
from caravan.scenario.maps.grid import parse_place
from caravan.scenario.maps.map_file import MapFile, not_a_hex
from caravan.scenario.maps.words import TOWNS
from caravan.scenario.parsing.values import TRUTHS
from caravan.scenario.schema import Place
from caravan.scenario.sheets.sheet import Layout, by_heading, read_only_sheet
from caravan.scenario.sheets.sources import Source
from caravan.wording import fold

_LAYOUT = Layout(
    by_heading(
        hex="hex hex_key hex_id hex_no hex_number hexes coordinates coordinate coords",
        terrain="terrain terrain_type",
        label="label",
        name="name place",
        feature="feature",
        town="town settlement",
        x="x column col",
        y="y row",
    ),
    by_heading(
        q="q",
        r="r",
        road="road roads trail",
        river="river rivers",
        region="region",
        terrain="biome type",
    ),
    needed='"hex" and "terrain"',
    most_rows=limits.HEXES,
    noun="hexes",
    bystanders=frozenset({"features", "names", "labels", "towns"}),
)
_MARKS = ("town", "label", "name", "feature", "road", "river", "region")
_NOTHING = re.compile(
    r"[(\[]?(?:#?n/?a|none|nil|null|nan|unknown|tbd|empty|uninhabited|[?.\s]*"
    r"|no (?:settlement|town|village|city|road|trail|river|feature)s?)[)\].]?",
    re.IGNORECASE,
)
_RUINS = re.compile(r"\b(?:ruin(?:s|ed)?|abandoned|deserted)\b", re.IGNORECASE)


def _is_enough(keys: set[str]) -> bool:
    return "terrain" in keys and any(each <= keys for each in ({"hex"}, {"x", "y"}, {"q", "r"}))


def _says_yes(cell: str) -> bool:
    """A name is a yes."""
    return TRUTHS.get(fold(cell), not _NOTHING.fullmatch(cell))


def _names(cells: dict[str, list[str]], *, axial: bool) -> list[str]:
    """Each row's hex: as it is written, or else from its two coordinates."""
    blank = [""] * len(cells["terrain"])
    written, xs, ys = (cells.get(key, blank) for key in ("hex", *("qr" if axial else "xy")))
    # A data frame writes every 101 as 101.0; elsewhere 101.0 is row 0 of column 101.
    floats = all(name.endswith((".0", ",0")) for name in written if name)
    return [
        (name[:-2] if floats else name.lstrip("'"))
        or f"{x.removesuffix('.0')}.{y.removesuffix('.0')}".strip(".")
        for name, x, y in zip(written, xs, ys, strict=True)
    ]


def _mark(found: MapFile, place: Place, key: str, cell: str) -> None:
    """What one cell beside the terrain says of its hex."""
    if key in ("road", "river", "region", "town") and not _says_yes(cell):
        return
    if (key == "town" and not _RUINS.search(cell)) or (key == "feature" and fold(cell) in TOWNS):
        found.towns.add(place)
    if key in ("road", "river"):
        found.hexes.append((place, key))
    elif key == "region":
        found.regions[place] = cell
    elif not _NOTHING.fullmatch(cell) and not (key == "town" and fold(cell) in TRUTHS):
        found.label(place, cell)


def read_hex_sheet(source: Source) -> MapFile:
    sheet, columns, unread = read_only_sheet(source, _LAYOUT, _is_enough)
    cells = {key: [line[index] for _, line in sheet.lines] for index, key in columns.items()}
    found = MapFile(unread=unread, axial="hex" not in cells and not {"x", "y"} <= cells.keys())
    marks = [key for key in _MARKS if key in cells]
    for row, name in enumerate(_names(cells, axial=found.axial)):
        if name or cells["terrain"][row]:
            place = parse_place(name.zfill(4) if name.isdecimal() else name)  # zeros get lost
            if not place:
                raise not_a_hex(f"{sheet.table.where(sheet.lines[row][0])}, column hex", name)
            found.hexes.append((place, cells["terrain"][row]))
            for key in marks:
                if cell := cells[key][row]:
                    _mark(found, place, key, cell)
    return found
