"""Reading one value strictly, by its annotation. Nothing is silently taken for something else."""

import datetime
import math
import numbers
import re
import typing
from collections.abc import Callable
from fractions import Fraction
from functools import cache, partial
from types import NoneType, UnionType
from typing import Annotated, Any

from caravan import limits
from caravan.rules.amounts import Between, Dice, Length
from caravan.rules.words import Watch, Word
from caravan.wording import fold, quoted, suggestion

Parser = Callable[[Any], Any]

_NUMBER = re.compile(r"[+-]?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d{1,3})?", re.ASCII)
_FRACTION = re.compile(r"(?:(\d+)[ -]+)?(\d+)/(0*[1-9]\d*)", re.ASCII)
_DICE = re.compile(r"(\d{0,9})d(\d{1,9}|%)(?:[x*\u00d7](\d{1,9}))?([+-]\d{1,9})?", re.ASCII)
_SHARE = re.compile(r"(?<![\w.])\d*\.?\d+ ?%")
TRUTHS = dict.fromkeys(("true", "yes", "y", "t", "x", "on", "1"), True)
TRUTHS |= dict.fromkeys(("false", "no", "n", "f", "off", "0"), False)
_SYNONYMS = {"predawn": "pre_dawn", "wild": "wilderness", "none": "nothing", "trail": "road"}
_SYNONYMS |= {"daytime": "day", "nighttime": "night", "both": "any", "attacks": "attack"}
_SEPARATORS = re.compile(r"[,;/+&|]| and ")


class BadValue(Exception):
    """What is wrong with a value. The reader adds where it stands."""


class ConditionText(str):
    """As an annotation: the text of a condition, for which true or false may stand."""

    __slots__ = ()


class DateText(str):
    """As an annotation: a date, which is read once the calendar is known."""

    __slots__ = ()


class ClimateName(str):
    """As an annotation: text for which "none" is a word, and unsets nothing."""

    __slots__ = ()
    NONE = "none"


class Typed(str):
    """Text from a sheet's cell or the command line, where numbers and truths have no other form."""

    __slots__ = ()


def _wrong(value: object, wanted: str) -> BadValue:
    quotes = isinstance(value, str) and not isinstance(value, Typed)
    bare = quotes and (_NUMBER.fullmatch(str(value)) or value in ("true", "false"))
    remedy = " Remove the quotes." if bare else ""
    return BadValue(f"must be {wanted}, not {quoted(value)}.{remedy}")


def _number(value: object, wanted: str) -> int | float:
    if isinstance(value, Typed) and len(value) < 100:
        if _NUMBER.fullmatch(value):
            value = int(value) if value.lstrip("+-").isdigit() else float(value)
        elif parts := _FRACTION.fullmatch(value):
            value = float(int(parts[1] or 0) + Fraction(int(parts[2]), int(parts[3])))
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        raise _wrong(value, wanted)
    if isinstance(value, numbers.Integral):
        return int(value)
    if not math.isfinite(value):
        raise _wrong(value, wanted)
    return float(value)


def _within(amount: float, low: float, high: float) -> None:
    if not low <= amount <= high:
        side, limit = ("at least", low) if amount < low else ("at most", high)
        raise BadValue(f"must be {side} {round(limit, 6):,}, not {quoted(amount)}.")


def whole(bounds: Between, value: object) -> int:
    amount = _number(value, "a whole number")
    if amount != int(amount):
        raise _wrong(amount, "a whole number")
    _within(amount, bounds.low, bounds.high)
    if amount % bounds.step:
        raise _wrong(amount, f"a multiple of {bounds.step}")
    return int(amount)


def real(bounds: Between, value: object, scale: float = 1) -> float:
    """`scale` turns a metric figure into the rules' own unit."""
    amount = _number(value, "a number")
    _within(
        amount, *(limit if scale == 1 else limit / scale for limit in (bounds.low, bounds.high))
    )
    return float(min(max(amount * scale, bounds.low), bounds.high))


def truth(value: object) -> bool:
    if isinstance(value, Typed) and fold(value) in TRUTHS:
        return TRUTHS[fold(value)]
    if not isinstance(value, bool):
        raise _wrong(value, "true or false")
    return value


def text(value: object) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise BadValue(f"must be text, not {quoted(value)}. Put it in quotes.")
    if isinstance(value, int) and abs(value) > 10**30:
        raise _wrong(value, "text")
    words = str(value)
    if len(words) > limits.TEXT_CHARACTERS:
        raise BadValue(f"is over the limit of {limits.TEXT_CHARACTERS:,} characters.")
    # A command line can hold bytes that are no text, and no log could hold those.
    return words.encode(errors="replace").decode().strip()


def _vocabulary(kind: type[Word]) -> dict[str, Word]:
    return {fold(member.word): member for member in kind}


def word(words: dict[str, Word], value: object) -> Word:
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise BadValue(f"cannot be {quoted(value)}. {suggestion('', words)}")
    name = fold(text(value))
    for spelling in (name, _SYNONYMS.get(name)):
        if spelling in words:
            return words[spelling]
    raise BadValue(f"cannot be {quoted(value)}. {suggestion(name, words)}")


def _range_as_dice(text: str) -> str:
    """The old books print 2d6 as 2-12, and 1d4+1 as 2-5."""
    ends = re.fullmatch(r"(\d{1,6})[-\u2010-\u2015](\d{1,6})", text, re.ASCII)
    if not ends or not 0 < (low := int(ends[1])) < (high := int(ends[2])):
        return text
    if high % low == 0 and high // low in (3, 4, 6, 8, 10, 12, 20, 100) and low <= limits.DICE:
        return f"{low}d{high // low}"
    return f"1d{high - low + 1}+{low - 1}"


def dice(value: object) -> Dice:
    if not isinstance(value, str) or _NUMBER.fullmatch(value.strip()):
        fixed = Typed(value.strip()) if isinstance(value, str) else value
        return Dice(0, 1, bonus=whole(Between(0, 1_000_000), fixed))
    parts = _DICE.fullmatch(_range_as_dice("".join(value.lower().split())))
    if not parts:
        raise _wrong(value, 'dice, such as "2d6", "1d4+1" or "1d6x10"')
    sides = 100 if parts[2] == "%" else int(parts[2])
    rolled = Dice(int(parts[1] or 1), sides, int(parts[3] or 1), int(parts[4] or 0))
    for amount, least, most, what in (
        (rolled.count, 1, limits.DICE, "dice"),
        (rolled.sides, 1, 1000, "sides"),
        (rolled.times, 1, 1000, "as its multiplier"),
        (abs(rolled.bonus), 0, 1_000_000, "as its bonus"),
    ):
        if not least <= amount <= most:
            raise BadValue(f"{quoted(value)} must have from {least} to {most:,} {what}.")
    return rolled


def several(item: Any, length: Length | None, value: object) -> tuple[Any, ...]:
    """A list, or one item standing for a list of one."""
    items = value if isinstance(value, list | tuple) else [value]
    if length and len(items) != length.items:
        raise BadValue(f"must be a list of {length.items} numbers, not of {len(items)}.")
    return tuple(item(each) for each in items)


def some_of(words: dict[str, Word], value: object) -> tuple[Word, ...]:
    """A list of words, or one text that lists them. Of the watches, also "all" or "none"."""
    if isinstance(value, str):
        if Watch.NOON.word in words and fold(value) in ("all", "all_six", "none"):
            return () if fold(value) == "none" else tuple(Watch)
        value = [part for part in _SEPARATORS.split(value) if part.strip()]
    return tuple(sorted(set(several(partial(word, words), None, value))))


def is_unset(value: object) -> bool:
    return value is None or (isinstance(value, str) and value.lower() in ("none", "unset"))


def _optional(parse: Any, unsetting: tuple[str, ...], value: object, **options: float) -> Any:
    unset = value is None or (isinstance(value, str) and value.lower() in unsetting)
    return None if unset else parse(value, **options)


def _number_or_formula(parse: Any, value: object, scale: float = 1) -> Any:
    """A formula stays text, until all that it may name has been read."""
    if not isinstance(value, str) or (isinstance(value, Typed) and _NUMBER.fullmatch(value)):
        return parse(value, **({} if scale == 1 else {"scale": scale}))
    if scale == 1 or _SHARE.fullmatch(value.strip(" +-")):
        return text(value)
    return f"({_SHARE.sub(lambda share: f'({share[0]} / {scale!r})', text(value))}) * {scale!r}"


def date_text(value: object) -> str:
    if isinstance(value, datetime.date):
        return value.isoformat()[:10]
    if not isinstance(value, str):
        raise _wrong(value, 'a date, such as "May 1"')
    return text(value)


def condition_text(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else text(value)


@cache
def parser_for(annotation: Any) -> Parser | None:
    """None for a table, which has keys rather than one value."""
    origin, arguments = typing.get_origin(annotation), typing.get_args(annotation)
    if origin in (typing.Union, UnionType):
        present = [kind for kind in arguments if kind is not NoneType]
        parse = parser_for(present[0])
        if present[1:] == [str]:
            parse = partial(_number_or_formula, parse)
        # Where "none" is one of the words, it unsets nothing.
        unsetting = ("unset",) if hasattr(present[0], "NONE") else ("none", "unset")
        return partial(_optional, parse, unsetting) if NoneType in arguments else parse
    if origin is Annotated:
        kind, note = arguments
        if isinstance(note, Length):
            return partial(several, parser_for(typing.get_args(kind)[0]), note)
        return partial(whole if kind is int else real, note)
    if origin is tuple:
        if arguments[0] is str:
            return partial(several, text, None)
        return partial(some_of, _vocabulary(arguments[0]))
    if origin is None and issubclass(annotation, Word):
        return partial(word, _vocabulary(annotation))
    simple: dict[type, Parser] = {bool: truth, str: text, Dice: dice, ConditionText: condition_text}
    return (simple | {DateText: date_text, ClimateName: text}).get(annotation)
