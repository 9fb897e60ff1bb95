"""A sheet with a row for each hex."""

import re

from caravan import limits
from caravan.scenario.maps.grid import parse_place
from caravan.scenario.maps.map_file import MapFile, not_a_hex
from caravan.scenario.maps.words import TOWNS
from caravan.scenario.parsing.values import TRUTHS
from caravan.scenario.sheets.sheet import Layout, by_heading, read_only_sheet, rows_of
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
_NOTHING = re.compile(r"n/?a|none|nil|null|nan|unknown|tbd|#n/a|[?.\s]*", re.IGNORECASE)


def _is_enough(keys: set[str]) -> bool:
    return "terrain" in keys and any(each <= keys for each in ({"hex"}, {"x", "y"}, {"q", "r"}))


def _says_yes(cell: str) -> bool:
    """A name is a yes."""
    return TRUTHS.get(fold(cell), not _NOTHING.fullmatch(cell))


def read_hex_sheet(source: Source) -> MapFile:
    sheet, columns, unread = read_only_sheet(source, _LAYOUT, _is_enough)
    keys, rows = set(columns.values()), rows_of(sheet, columns, _LAYOUT)
    found = MapFile(unread=unread, axial="hex" not in keys and not {"x", "y"} <= keys)
    pair = ("q", "r") if found.axial else ("x", "y")
    # A data frame writes every 101 as 101.0; elsewhere 101.0 is row 0 of column 101.
    floats = all(row.cells.get("hex", ".0").endswith((".0", ",0")) for row in rows)
    for row in rows:
        cells = row.cells
        if "hex" not in cells and "terrain" not in cells:
            continue
        name: str = cells.get("hex") or ".".join(
            cells.get(key, "").removesuffix(".0") for key in pair
        ).strip(".")
        name = name[:-2] if floats and "hex" in cells else name.lstrip("'")
        place = parse_place(name.zfill(4) if name.isdecimal() else name)  # zeros that were lost
        if not place:
            raise not_a_hex(f"{sheet.table.where(row.number)}, column hex", name)
        ways = [way for way in ("road", "river") if way in cells and _says_yes(cells[way])]
        found.hexes.append((place, ", ".join([cells.get("terrain", ""), *ways])))
        town = str(cells.get("town", ""))
        if (town and _says_yes(town)) or fold(cells.get("feature", "")) in TOWNS:
            found.towns.add(place)
            found.label(place, town if _says_yes(town) and fold(town) not in TRUTHS else "")
        for key in ("label", "name", "feature"):
            if key in cells and not _NOTHING.fullmatch(cells[key]):
                found.label(place, str(cells[key]))
        if "region" in cells and _says_yes(cells["region"]):
            found.regions[place] = str(cells["region"])
    return found
