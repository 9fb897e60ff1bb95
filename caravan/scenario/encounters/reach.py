"""Where and when a table applies, as its headings say."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import TypeVar

from attrs import evolve, frozen

from caravan.scenario import schema
from caravan.scenario.encounters.row_words import table_name
from caravan.scenario.parsing import names
from caravan.scenario.parsing.catalogue import kin
from caravan.scenario.parsing.legs import WATERS
from caravan.scenario.sheets.sheet import plain_heading

Key = TypeVar("Key")

# Not in "Day 3" or "Dark Forest".
_TIMES = {
    "day": re.compile(r"_(?:day|daytime|daylight)_(?!\d)"),
    "night": re.compile(r"_(?:night|nighttime|nocturnal|after_dark)_(?!\d)"),
}
# A terrain only as a whole heading: "Open Road" and "Broken Wagons" name none.
_SELDOM_LAND = {"open", "clear", "broken", "tree", "peak", "waste", "field"}


@frozen
class Reach:
    """What is left empty is no limit."""

    terrain: tuple[str, ...] = ()
    region: str = ""
    time: str = ""

    def __bool__(self) -> bool:
        return bool(self.terrain or self.region or self.time)


@frozen
class Country:
    """What a heading can name."""

    terrain: Mapping[str, schema.Terrain]
    regions: Collection[str]

    def _lands_in(self, words: list[str], title: str) -> Iterator[str]:
        at = 0
        while at < len(words):
            for size in (3, 2, 1):
                phrase = "_".join(words[at : at + size])
                doubtful = phrase in _SELDOM_LAND and table_name(title) != phrase
                if not doubtful and (land := names.find(phrase, [*self.terrain, *WATERS])):
                    yield land
                    break
            at += size

    def named_in(self, title: str) -> Reach:
        text = f"_{plain_heading(title)}_"
        regions = (each for each in self.regions if f"_{plain_heading(each)}_" in text)
        if region := max(regions, key=len, default=""):
            text = text.replace(plain_heading(region), "")  # the Grey Hills need not be hills
        times = [time for time, words in _TIMES.items() if words.search(text)]
        lands = dict.fromkeys(self._lands_in(text.replace("_", " ").split(), title))
        return Reach(tuple(lands), region, times[0] if len(times) == 1 else "")

    def under(self, titles: Iterable[str]) -> Reach:
        """The nearest heading that names a terrain decides that, and so for region and time."""
        found = Reach()
        for own in map(self.named_in, titles):
            found = Reach(
                own.terrain or found.terrain, own.region or found.region, own.time or found.time
            )
        return found

    def widened(self, reaches: Mapping[Key, Reach]) -> dict[Key, Reach]:
        """As a reader would take a file's tables together.

        "Forest" is any forest, "Forest" beside "Forest at night" is by day, and a general table
        serves where no other does.
        """
        covered = {land for reach in reaches.values() for land in reach.terrain} & set(self.terrain)
        dense = {"dense_forest"} - covered if "light_forest" in covered else set()
        bare = tuple(
            each for each in self.terrain if not kin([each], self.terrain) & (covered | dense)
        )
        widened = {}
        for key, written in reaches.items():
            reach = written
            times = {each.time for each in reaches.values() if evolve(each, time="") == written}
            if len(times - {""}) == 1:
                reach = evolve(reach, time="day" if "night" in times else "night")
            if "light_forest" in written.terrain:
                reach = evolve(reach, terrain=(*reach.terrain, *dense))
            elif covered and bare and not written:
                reach = evolve(reach, terrain=bare)
            widened[key] = reach
        return widened
