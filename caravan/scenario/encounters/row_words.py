"""What a row's words say: how many there are, that there is nothing, or to roll elsewhere."""

import re
from contextlib import suppress

from attrs import evolve

from caravan.rules.amounts import Dice
from caravan.scenario.encounters.number_words import with_digits
from caravan.scenario.parsing.values import BadValue, dice
from caravan.scenario.sheets.die_ranges import ROLLED
from caravan.scenario.sheets.sheet import plain_heading
from caravan.wording import fold

_DICE = r"\d*d(?:\d+|%)(?:\s*[x*\u00d7]\s*\d+)?(?:\s*\+\s*\d+(?![\dd])|-\d+)?"
_COUNT = r"\d+(?:\s*[-\u2013]\s*\d+)?"
_NO_HEADS = (
    r"(?!\s*(?:\w+\s+)?(?:damage|dmg|hp|hit points"
    r"|[gsce]p|gold|silver|coins|feet|foot|ft|yards|miles?"
    r"|rounds?|turns?|minutes?|hours?|days?|weeks?|years?|lbs?|pounds?|rations?)\b|\s*[%'])"
)
_LEADING = re.compile(rf"({_DICE}|{_COUNT})(?:\s*[x\u00d7](?=\s))?\s+{_NO_HEADS}(?=\S)", re.I)
_TRAILING = re.compile(
    rf"\s*(?:[(\[]\s*({_DICE}|{_COUNT})\s*[)\]]|[,x\u00d7]\s*({_DICE}|(?<=[x\u00d7])\d+))\.?$", re.I
)
_WITHIN = re.compile(rf"(?<!\w)(?<!roll )(?<!roll a )(?>{_DICE})(?!\w){_NO_HEADS}", re.I)
_ASIDE = re.compile(r"\s+[-\u2013\u2014]\s+|\u2014|[:.]\s+(?=\S)")
_QUIET = re.compile(
    r"(?:no_(?:random_|wandering_)?(?:encounter|event|monster|creature)s?|nothing)(?:[_.,;:!].*)?"
    r"|(?:none|nil|nobody|no_one|(?:all_)?(?:quiet|clear)|uneventful)[.!]?"
)
_AGAIN = re.compile(r"(?:re_?roll|roll_(?:again|twice|two_times))(?:[_.,;:!].*)?")
_ELSEWHERE = re.compile(
    r"\[#(?P<link>[^\]]+)\]|\b(?P<rolls>roll (?:again |once |\S*d\d+ )?(?:on|from|in|using)"
    r"|see|use)\s+(?:the )?(?P<name>[^.,;:()]+)",
    re.I,
)
_TABLE_WORDS = re.compile(
    r"(?:^|_)(?:the|random|(?:sub_?)?tables?|encounters?|chart|list|below|above|instead)(?=_|$)"
)


def is_quiet(name: str) -> bool:
    return bool(_QUIET.fullmatch(fold(name)))


def says_roll_again(name: str) -> bool:
    return bool(_AGAIN.fullmatch(fold(name))) and not _ELSEWHERE.search(name)


def table_name(title: str) -> str:
    """`The Undead Encounters (d6)` is `undead`."""
    bare = plain_heading(ROLLED.sub(" ", re.sub(r"\(.*?\)|\[#.*?\]", " ", title[:200])))
    return _TABLE_WORDS.sub("", bare).strip("_")


def named_table(name: str) -> tuple[str, bool]:
    """The table that a row may mean, and whether it plainly says to roll on one."""
    links = re.findall(r"\[#([^\]]+)\]", name)
    if found := _ELSEWHERE.search(name):
        rolls = (found["rolls"] or "").lower().startswith("roll")
        return table_name(links[0] if links else found["name"]), rolls or "table" in name.lower()
    is_a_title = len(name.split()) < 4 and re.search(r"(?i)\b(?:sub-?)?table\)?\.?$", name)
    return table_name(name), bool(is_a_title)


def _mean(rolled: Dice) -> int:
    return round(rolled.count * (rolled.sides + 1) / 2 * rolled.times) + rolled.bonus


def split_name(words: str) -> tuple[str, Dice | None, str]:
    """A row's name, its number if the words give one, and whatever follows a dash, as notes.

    The dice of companions (`1d6 goblins and 1d4 worgs`) are added at their mean.
    """
    name, *aside = _ASIDE.split(words.strip(), maxsplit=1)
    if len(name) < 4 or not re.search(r"[^\W\d]", name):  # such as `St. Aldric`
        name, aside = words.strip(), []
    written, rest = None, words
    if found := _LEADING.match(counted := with_digits(name)):
        written, name = found[1], counted[found.end() :]
        rest = name
    elif (found := _TRAILING.search(name)) and found.start():
        written, name, rest = found[1] or found[2], name[: found.start()], ""
    elif found := _WITHIN.search(words):
        written, rest = found[0], words[found.end() :]
    number = None
    with suppress(BadValue):
        number = dice(written) if written else None
        for more in _WITHIN.finditer(rest) if number and not re.search(r"\bor\b", rest) else ():
            number = number and evolve(number, bonus=number.bonus + _mean(dice(more[0])))
    return name.rstrip(".") if number or not written else words, number, "".join(aside)
