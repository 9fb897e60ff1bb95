"""An encounter in words: who was met, and what they did. The past tense suits one or many."""

import re

from caravan.logbook.records import Record
from caravan.units import Units
from caravan.wording import capital, is_plural, plural

_BODIES = re.compile(
    r"\b(?:band|warband|patrol|caravan|herd|pack|party|swarm|troop|company|gang|flock|train|horde"
    r"|tribe|pride|family|mob|army|column|escort|procession|group|crew|fleet|convoy|pod|school)$",
    re.IGNORECASE,
)
_OWN_START = re.compile(r"(?:an?|the|some|one|two|three|several|many)\b|\W|\d", re.IGNORECASE)
_DICE = re.compile(r"\b\d*d\d+(?:\s*[+x*-]\s*\d+)?\b", re.IGNORECASE)
_LONGEST_NOUN = 3  # words; a longer name is a description
_YARDS, _METRES = 10, 9.144  # in a unit of encounter distance

# What people did, and what beasts did, when they did not come on.
_DEEDS = {
    "hostile": ("meant harm, but kept off", "made a show of anger, but kept off"),
    "wary": ("kept a wary distance", "shied away"),
    "neutral": ("went by without a word", "paid no heed"),
    "curious": ("stopped to ask for news", "came nearer for a look"),
    "friendly": ("gave a friendly greeting", "showed no fear"),
    "enthusiastic": ("gave a hearty welcome", "followed along for a while"),
}


def _with_article(name: str) -> str:
    """A capital may be that of a proper name."""
    if _OWN_START.match(name) or not name[:1].islower():
        return name
    return ("an " if re.match(r"[aeio]|u(?!ni)", name) else "a ") + name


def who(e: Record) -> str:
    """Such as `8 bison`, `an ogre` or `a war band of 47`."""
    name, number = e["name"], e["number"]
    if _DICE.search(name) and number > 1:
        return _DICE.sub(f"{number:,}", name, count=1)
    is_noun = len(name.split()) <= _LONGEST_NOUN and re.fullmatch(r"[A-Za-z' -]+", name)
    if not is_noun or _OWN_START.match(name) or " of " in name:
        return _with_article(name) + (f" ({number:,} of them)" if number > 1 else "")
    if number == 1:
        many = is_plural(name) and name.endswith(("s", "men", "people"))
        return (name if e.get("sight") else f"one of the {name}") if many else _with_article(name)
    if _BODIES.search(name):
        return f"{_with_article(name)} of {number:,}"
    return f"{number:,} {plural(name)}"


def _attack(e: Record, units: Units) -> str:
    reach = (
        f"{e['distance'] * _METRES:,.0f} m" if units.metric else f"{e['distance'] * _YARDS:,} yards"
    )
    lead = e["foe_surprise"] - e["group_surprise"]
    deed = "attacked" if e["reaction"] == "attack" else "turned hostile"
    if lead < 0:
        return f"took the group by surprise, and {deed} at {reach}"
    return f"{deed} at {reach}" + (", but the group took them by surprise" if lead > 0 else "")


def meeting(e: Record, units: Units) -> str:
    """A log of format 1 does not say who are people, nor who are harmless."""
    if e["comes_on"]:
        return f"{capital(who(e))} {_attack(e, units)}."
    harmless = e.get("harmless") or e["reaction"] == "attack"
    if e.get("sight") or (harmless and not e.get("people")):
        return f"Saw {who(e)}."
    if harmless and e["reaction"] in ("attack", "hostile"):
        return f"{capital(who(e))} shouted threats, but had no means to fight."
    if e.get("people") is None:
        return f"Met {who(e)}, {e['reaction']}."
    deed = _DEEDS.get(e["reaction"], _DEEDS["neutral"])[not e["people"]]
    return (
        f"{capital(who(e))} "
        f"{deed}{': the group was too strong' if e['reaction'] == 'hostile' else ''}."
    )
