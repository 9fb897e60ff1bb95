"""Names as people type them, and the small pieces of English that every message needs."""

import difflib
import os
import re
import shlex
import unicodedata
from collections.abc import Iterable
from contextvars import ContextVar
from functools import lru_cache

_GAPS = re.compile(r"[\s_\-\u2010-\u2015]+")
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_PLURALS = {"ox": "oxen", "person": "people", "child": "children", "goose": "geese"}
_PLURALS |= {"mouse": "mice", "human": "humans", "shaman": "shamans", "caiman": "caimans"}
_SAME_IN_PLURAL = r"(?:sheep|deer|elk|moose|bison|buffalo|fish|folk|cattle|kine|swine|dead|fey|men)"
# The end of a singular, and what it becomes. The first that fits is used.
_ENDINGS = (("man", "men"), ("olf", "olves"), ("elf", "elves"), ("arf", "arves"), ("ief", "ieves"))


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """A name without regard to case, spaces or hyphens: `Light Forest` is `light_forest`."""
    return _GAPS.sub("_", unicodedata.normalize("NFKC", name).casefold()).strip("_.")


def printable(text: str) -> str:
    """One line that cannot steer a terminal."""
    return _CONTROLS.sub(lambda found: " " if found[0].isspace() else "?", text)


def quoted(value: object) -> str:
    """A user's value as they would have typed it, short enough for a message."""
    if isinstance(value, dict | list | tuple):
        return "a table" if isinstance(value, dict) else "a list"
    if isinstance(value, int) and abs(value) > 10**30:
        return "an enormous number"
    text = str(value).lower() if isinstance(value, bool) else printable(str(value)[:61])
    text = text if len(text) <= 60 else text[:57] + "..."
    return f'"{text}"' if isinstance(value, str) else text


def nearest(name: str, choices: Iterable[str], cutoff: float = 0.7) -> str | None:
    """What may have been mistyped. A slip seldom changes the first letter."""
    name, folded = fold(name[:100]), {fold(choice): choice for choice in choices}
    alike = [each for each in folded if each[:1] == name[:1]]
    found = difflib.get_close_matches(name, alike, 1, cutoff)
    found = found or difflib.get_close_matches(name, list(folded), 1, max(cutoff, 0.8))
    return folded[found[0]] if found else None


def suggestion(name: str, choices: Iterable[str], shown: Iterable[str] | None = None) -> str:
    """The nearest of the choices, or else those that are worth listing."""
    choices = list(choices)
    if near := nearest(name, choices):
        return f'Did you mean "{near}"?'
    return f"Use {listed(choices if shown is None else shown, 'or', most=45)}."


def listed(items: Iterable[object], joint: str = "and", most: int = 12) -> str:
    words = [str(item) for item in items]
    if len(words) > most:
        words = [*words[:most], f"{len(words) - most:,} more"]
    return f"{', '.join(words[:-1])} {joint} {words[-1]}" if len(words) > 1 else "".join(words)


def figure(amount: float, places: int = 1) -> str:
    """With thousands marked, and no trailing zeros."""
    text = f"{amount:,.{places}f}"
    return text.rstrip("0").rstrip(".") if places else text


def is_plural(noun: str) -> bool:
    word = noun.rpartition(" ")[2].lower()
    return word in _PLURALS.values() or bool(re.search(rf"(?:[^su]s|{_SAME_IN_PLURAL})$", word))


def plural(noun: str) -> str:
    before, space, word = noun.rpartition(" ")
    if word in _PLURALS or is_plural(word):
        return before + space + _PLURALS.get(word, word)
    for one, many in _ENDINGS:
        if noun.endswith(one):
            return noun.removesuffix(one) + many
    if re.search(r"[^aeiou]y$", noun):
        return noun[:-1] + "ies"
    return noun + ("es" if noun.endswith(("s", "x", "ch", "sh")) else "s")


def counted(count: float, noun: str) -> str:
    noun = noun.replace("_", " ")
    return f"{figure(count)} {noun if figure(count) == '1' else plural(noun)}"


on_command_line = ContextVar("on_command_line", default=False)


def argument(name: str) -> str:
    """An argument as its user writes it: `until_day` in Python, `--until-day` in a shell."""
    return f"--{name.replace('_', '-')}" if on_command_line.get() else name


def spaced(name: str) -> str:
    return name.replace("_", " ")


def capital(words: str) -> str:
    """Unlike `str.capitalize`, this leaves the other letters alone."""
    return words[:1].upper() + words[1:]


def shell_line(words: Iterable[str]) -> str:
    """Quoted for this system's shell. Windows takes double quotes only."""
    if os.name != "nt":
        return shlex.join(words)
    plain = re.compile(r"[\w./:=\\-]+")
    return " ".join(
        each if plain.fullmatch(each) else '"' + each.replace('"', '\\"') + '"' for each in words
    )
