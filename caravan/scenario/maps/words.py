"""What a map's words mean: terrain, water, a town, or only a colour or an icon."""

import re
from collections.abc import Collection, Mapping

from attrs import frozen

from caravan.scenario.parsing import names
from caravan.wording import fold

OPEN_WATER = "water"

_WATERS = {OPEN_WATER, "sea", "ocean", "lake", "deep_water", "shallow_water"}
TOWNS = {"town", "village", "city", "large_town"}
_COLOUR = re.compile(
    r"(?:(?:light|dark|pale)_?)?(?:(?:green|gr[ae]y|white|black|blue|red|yellow|brown|orange|purple"
    r"|pink|soil|dust|rock)_?)+"
)
_ICON = re.compile(
    r"(?:cliff|arrow|port)\d*|(?:thorp|hamlet|keep|castle|tower|fort|shrine|temple|ruin|cave|mine"
    r"|law|chaos|house|inn|camp|bridge|empty|river|road|trail)s?"
)
_LONGEST_PHRASE = 4  # words


@frozen
class Meaning:
    terrain: frozenset[str] = frozenset()  # OPEN_WATER may be among them
    town: bool = False
    unknown: tuple[str, ...] = ()

    def __or__(self, other: "Meaning") -> "Meaning":
        unknown = self.unknown + other.unknown
        return Meaning(self.terrain | other.terrain, self.town or other.town, unknown)


@frozen
class Legend:
    terrain: Collection[str]
    own_words: Mapping[str, frozenset[str]]

    def _phrase(self, phrase: str) -> Meaning | None:
        if phrase in self.own_words:
            return Meaning(self.own_words[phrase], town=phrase in TOWNS)
        if land := names.find(phrase, self.terrain):
            return Meaning(frozenset({land}))
        if {phrase, phrase.removesuffix("s")} & _WATERS:
            return Meaning(frozenset({OPEN_WATER}))
        if phrase in TOWNS:
            return Meaning(town=True)
        return Meaning() if _COLOUR.fullmatch(phrase[:60]) or _ICON.fullmatch(phrase) else None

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
