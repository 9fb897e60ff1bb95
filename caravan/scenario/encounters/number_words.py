"""A count that is spelled out, as in `forty bandits` or `half a dozen orcs`."""

import re

_TO_19 = """
    one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen
"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ADDED = {word: n for n, word in enumerate(_TO_19.split(), 1)}
_ADDED |= {word: 10 * n for n, word in enumerate(_TENS.split(), 2)}
_TIMES = {"pair": 2, "couple": 2, "trio": 3, "dozen": 12, "score": 20, "hundred": 100}
_WORD = "|".join([*_ADDED, *_TIMES])
_COUNT = re.compile(
    r"(?P<half>half[ -])?(?:an?[ -])?"
    rf"(?P<words>(?:{_WORD})(?:[ -](?:and )?(?:{_WORD})){{0,4}})"
    r"(?: of)? (?!(?:head|eye|legg|horn|tail)ed\b)",
    re.IGNORECASE,
)


def with_digits(name: str) -> str:
    """With such a count at its start written in digits."""
    if not (found := _COUNT.match(name)):
        return name
    count = 0
    for word in re.split("[ -]", found["words"].lower()):
        count = max(count, 1) * _TIMES[word] if word in _TIMES else count + _ADDED.get(word, 0)
    count //= 2 if found["half"] else 1
    return f"{count} {name[found.end() :]}" if count > 1 else name
