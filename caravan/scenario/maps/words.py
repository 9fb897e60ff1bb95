"""What a map's words mean: terrain, water, a town, a road, or only a colour or an icon."""

import re
from collections.abc import Collection, Mapping

from attrs import frozen

from caravan.scenario.parsing import names
from caravan.wording import fold

OPEN_WATER, OPEN_SEA = "water", "open_sea"
WET = frozenset({OPEN_WATER, OPEN_SEA})
TOWNS = {"town", "village", "city", "large_town", "small_town", "metropolis", "capital"}

_WATERS = dict.fromkeys((OPEN_WATER, "lake", "shallow_water", "pond", "loch"), OPEN_WATER)
_WATERS |= dict.fromkeys((OPEN_SEA, "sea", "ocean", "deep_water", "bay", "reef"), OPEN_SEA)
_LANDS = {
    **dict.fromkeys(
        ("island", "isle", "coast", "coastal", "beach", "shore", "oasis", "gras", "grazing_land"),
        "plains",
    ),
    **dict.fromkeys(
        ("ice", "snow", "snow_field", "glacier", "dead_land", "dead_soil", "barren_land"), "rough"
    ),
    **dict.fromkeys(("volcano", "volcanoe", "named_peak", "mountain_ridge"), "mountains"),
    **dict.fromkeys(("swamp2", "mud_flat"), "marsh"),
    **dict.fromkeys(("heavy_deciduous_forest", "heavy_evergreen_forest"), "dense_forest"),
    **{
        f"height{n}": "plains" if n < 5 else "hills" if n < 8 else "mountains" for n in range(1, 11)
    },
}
_TILES = {"coast": OPEN_SEA, "coastal": OPEN_SEA, "fin": "rough"}  # as Text Mapper draws them
_WAYS = {"road": "road", "trail": "road", "highway": "road", "river": "river", "stream": "river"}
_COLOUR = re.compile(
    r"(?:(?:light|dark|pale)_?)?(?:(?:green|gr[ae]y|white|black|blue|red|yellow|brown|orange|purple"
    r"|pink|soil|dust|rock)_?)+"
)
_MARK = re.compile(
    r"(?:cliff|arrow|port)\d*|dry|empty|default|shadow|poisoned|bubble|light|deciduous|evergreen"
)
_BUILDING = re.compile(
    r"(?:ruined_)?(?:thorp|hamlet|keep|castle|tower|fort|shrine|temple|ruin|cave|mine|mining|law|chaos"
    r"|house|hut|inn|camp|bridge|pyramid|needle|stone|gate|lighthouse|battle)s?"
)
_LONGEST_PHRASE = 4  # words


@frozen
class Meaning:
    terrain: frozenset[str] = frozenset()  # some of WET may be among them
    town: bool = False
    dry: bool = False  # whether it shows that there is land, if not what kind
    ways: frozenset[str] = frozenset()  # road, river
    unknown: tuple[str, ...] = ()

    def __or__(self, other: "Meaning") -> "Meaning":
        flags = self.town or other.town, self.dry or other.dry
        return Meaning(
            self.terrain | other.terrain,
            *flags,
            self.ways | other.ways,
            self.unknown + other.unknown,
        )


@frozen
class Legend:
    terrain: Collection[str]
    own_words: Mapping[str, frozenset[str]]
    has_tiles: bool = False

    def _phrase(self, phrase: str) -> Meaning | None:
        one = phrase.removesuffix("s")
        if phrase in self.own_words:
            return Meaning(self.own_words[phrase], town=phrase in TOWNS)
        if land := names.find(phrase, self.terrain):
            return Meaning(frozenset({land}))
        if self.has_tiles and phrase in _TILES:
            return Meaning(frozenset({_TILES[phrase]}))
        if land := _WATERS.get(phrase) or _WATERS.get(one) or _LANDS.get(phrase) or _LANDS.get(one):
            return Meaning(frozenset({land}))
        if phrase in TOWNS or _BUILDING.fullmatch(phrase):
            return Meaning(town=phrase in TOWNS, dry=True)
        if one in _WAYS:
            return Meaning(dry=True, ways=frozenset({_WAYS[one]}))
        if _COLOUR.fullmatch(phrase[:60]):
            return Meaning(dry=self.has_tiles and phrase.rpartition("_")[2] != "blue")
        return Meaning() if _MARK.fullmatch(phrase) else None

    def _run(self, words: list[str]) -> Meaning:
        """The longest phrase first, so that `dense forest` is not `forest`."""
        meaning, start = Meaning(), 0
        while start < len(words):
            for end in range(min(len(words), start + _LONGEST_PHRASE), start, -1):
                if found := self._phrase("_".join(words[start:end])):
                    break
            meaning |= found or Meaning(unknown=(words[start],))
            start = end
        return meaning

    def read(self, text: str) -> Meaning:
        if whole := self._phrase(fold(text)):
            return whole
        meaning = Meaning()
        for part in filter(None, map(fold, names.MIX.split(text[:1000]))):
            found = self._phrase(part) or self._run(part.split("_"))
            if len(found.unknown) > 1 and len(found.unknown) == len(part.split("_")):
                found = Meaning(unknown=(part,))  # one name of several words
            meaning |= found
        return meaning
