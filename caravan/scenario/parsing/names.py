"""The common words for terrain, animals and vehicles."""

import re
from collections.abc import Collection, Iterable
from typing import Any

from caravan.scenario.parsing.reader import Key, Reader
from caravan.scenario.parsing.values import BadValue
from caravan.wording import fold, plural, quoted, suggestion

_COMMON_WORDS = {
    "plains": "plain grass grassland prairie steppe savanna savannah meadow field clear open "
    "open_country open_countryside countryside farm farmland pasture",
    "scrub": "scrubland brush brushland bush bushes shrubland heath heathland",
    "desert": "sand dune sandy_desert",
    "rough": "badland barren broken broken_land waste wasteland moor moorland tundra",
    "hills": "hill hilly foothill highland",
    "light_forest": "forest wood woodland light_wood tree fir pine forested wooded",
    "dense_forest": "heavy_forest thick_forest deep_forest dense_wood heavy_wood jungle rainforest",
    "mountains": "mountain mountainous peak",
    "marsh": "marshes marshland swamp swampland bog fen wetland mire",
    "sea": "ocean",
    "wagon": "waggon",
    "donkey": "ass burro",
}
COMMON = {word: name for name, words in _COMMON_WORDS.items() for word in words.split()}

MIX = re.compile(r"[/+&,;|]|\s(?:with|and)\s", re.IGNORECASE)


def find(name: str, known: Collection[str]) -> str | None:
    """The known name that a word means, in the singular or the plural."""
    name = fold(name)
    if name in known:
        return name
    for each in known:
        if name in (plural(each), each.replace("_", "")):
            return each
    meant = COMMON.get(name) or COMMON.get(name.removesuffix("s"))
    return meant if meant in known else None


def require(name: str, known: Collection[str], what: str) -> str:
    if found := find(name, known):
        return found
    words = [*known, *(word for word, meant in COMMON.items() if meant in known)]
    raise BadValue(f"unknown {what} {quoted(name)}. {suggestion(name, words, known)}")


def mix(names: Iterable[str], known: Collection[str]) -> tuple[str, ...]:
    """The terrains of a list, each of which may be a mix such as `Hills / Badlands`."""
    parts = (part for name in names for part in ([name] if name in known else MIX.split(name)))
    found = tuple(sorted({require(part.strip(), known, "terrain") for part in parts}))
    if not found:
        raise BadValue("names no terrain. Give at least one.")
    return found


def counts_by_kind(
    reader: Reader,
    values: dict[str, Any],
    key: Key,
    animals: Collection[str],
    vehicles: Collection[str],
) -> dict[str, Any]:
    """A table's `animals` and `vehicles`, under the names that are meant."""
    tables: dict[str, dict[str, Any]] = {"animals": {}, "vehicles": {}}
    for (field, counts), known in zip(tables.items(), (animals, vehicles), strict=True):
        for written, count in values.get(field, {}).items():
            name = reader.attempt((*key, field, written), require, written, known, field[:-1])
            if name in counts:
                reader.complain((*key, field, written), f"is a second count of {name}. Keep one.")
            elif name:
                counts[name] = count
    return tables
