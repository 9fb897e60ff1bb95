"""Reading a table into its class, and gathering every problem on the way."""

import typing
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, TypeVar

import attrs

from caravan.errors import ScenarioError
from caravan.rules.tables import Switches
from caravan.scenario import schema
from caravan.scenario.parsing.keys import alternatives, annotations, needed, spellings
from caravan.scenario.parsing.values import BadValue, parser_for
from caravan.wording import fold, listed, printable, quoted, suggestion

T = TypeVar("T")
Key = tuple[str | int, ...]  # rows count from 1

_MOST_PROBLEMS = 100
_HOMES = {
    "under [group]": schema.Group,
    "under [supplies]": schema.Supplies,
    "in a [[legs]] table": schema.Leg,
    "under [rules]": Switches,
    "at the top of the file, above the first table": schema.Heading,
}
_GUESSES = {
    **dict.fromkeys(("legs.name", "legs.destination"), "Name a leg by its end, with `to`."),
    **dict.fromkeys(("legs.distance", "legs.length"), "Give miles, km or days."),
    **{f"legs.{way}": f'Write follow = "{way}".' for way in ("road", "river", "guide")},
    **dict.fromkeys(("group.wagons", "group.carts"), "Write vehicles = { wagon = 6 }."),
    **{
        f"group.{kind}": "Write animals = { ox = 8 }."
        for kind in ("oxen", "mules", "horses", "camels")
    },
    **dict.fromkeys(("group.people", "group.size"), 'Did you mean "members"?'),
    "legs.toll": 'Write an [[events]] table with at = "the place" and add = { money = -5 }.',
    "supplies.food": "Give a number as food_days, food_lb or food_kg.",
    "supplies.water": "Give a number as water_days, water_gal or water_l.",
}


def dotted(key: Key) -> str:
    return printable(".".join(str(part)[:60] for part in key))


def is_dropped(row: object) -> bool:
    """By an override such as `legs.3=none`. It keeps its place, so that no other is renumbered."""
    return isinstance(row, str) and fold(row) == "none"


class Reader:
    def __init__(self, locate: Callable[[Key], str]) -> None:
        """`locate` names the file, row or option that a key came from, and the key."""
        self.locate = locate
        self.problems: list[str] = []

    def complain(self, key: Key, message: str) -> None:
        self.problems.append(f"{self.locate(key)}: {message}")
        if len(self.problems) >= _MOST_PROBLEMS:
            self.problems.append("There may be more. Put these right first.")
            self.finish()

    def attempt(self, key: Key, read: Callable[..., T], *arguments: Any) -> T | None:
        try:
            return read(*arguments)
        except BadValue as problem:
            self.complain(key, str(problem))
            return None

    def finish(self) -> None:
        if self.problems:
            raise ScenarioError("\n".join(dict.fromkeys(self.problems)))

    def unknown(self, key: Key, known: Iterable[str], shown: Iterable[str] | None = None) -> None:
        name = str(key[-1])
        homes = (place for place, table in _HOMES.items() if name in spellings(table))
        home = None if {"add", "orders", "order"} & set(key) else next(homes, None)
        usual = f"It belongs {home}." if home else suggestion(name, known, shown)
        remedy = _GUESSES.get(f"{key[0]}.{name}", usual)
        self.complain(key, f"unknown key. {remedy}")

    def entries(self, raw: object, key: Key) -> Iterator[tuple[str, Any]]:
        """A table's keys, folded, with their values."""
        if not isinstance(raw, Mapping):
            remedy = f"Write [{dotted(key)}], with its keys below."
            self.complain(key, f"must be a table, not {quoted(raw)}. {remedy}")
            return
        seen = set()
        for written, value in raw.items():
            name = fold(str(written))
            if name in seen:
                self.complain((*key, name), "is given twice. Keep one.")
            seen.add(name)
            yield name, value

    def rows(self, raw: object, name: str, most: int) -> Iterator[tuple[Key, Any]]:
        if not isinstance(raw, list):
            remedy = f"Head each with [[{name}]], in double brackets."
            self.complain((name,), f"must be a list of tables, not {quoted(raw)}. {remedy}")
        elif len(raw) > most:
            self.complain((name,), f"has {len(raw):,} rows, over the limit of {most:,}.")
        else:
            yield from (((name, n), row) for n, row in enumerate(raw, 1) if not is_dropped(row))

    def value(self, annotation: Any, raw: object, key: Key, scale: float = 1) -> Any:
        """Gives `attrs.NOTHING` for a bad value, so that it is not also called missing."""
        if parse := parser_for(annotation):
            try:
                return parse(raw, **({} if scale == 1 else {"scale": scale}))
            except BadValue as problem:
                self.complain(key, str(problem))
                return attrs.NOTHING
        if attrs.has(annotation):
            return self.table(annotation, raw, key)
        kind = typing.get_args(annotation)[1]  # of a dict's values
        if key[-1] in ("animals", "vehicles") and not isinstance(raw, Mapping):
            example = f"{{ {'ox' if key[-1] == 'animals' else 'wagon'} = 2 }}"
            self.complain(key, f"must say which kind, as in {example}, not {quoted(raw)}.")
            return {}
        names = raw.items() if key[0] == "map" and isinstance(raw, dict) else None
        entries = names or self.entries(raw, key)  # a minus in a hex's name is no hyphen
        read = {name: self.value(kind, each, (*key, name)) for name, each in entries}
        return {name: each for name, each in read.items() if each is not attrs.NOTHING}

    def given(self, table: type, raw: object, key: Key) -> dict[str, Any]:
        """The fields that a table sets."""
        keys, fields = spellings(table), annotations(table)
        values: dict[str, Any] = {}
        written: dict[str, str] = {}
        for name, value in self.entries(raw, key):
            if name not in keys:
                self.unknown((*key, name), keys, dict.fromkeys(each for each, _ in keys.values()))
                continue
            field, scale = keys[name]
            values[field] = self.value(fields[field], value, (*key, name), scale)
            if values[field] is not None:
                rival = written.setdefault(alternatives(field)[0], name)
                if rival != name:
                    self.complain((*key, name), f"cannot stand beside {rival}. Keep one of them.")
        return values

    def build(self, table: type[T], values: dict[str, Any], key: Key, hint: str = "") -> T | None:
        """A bad value gives way to its default, so that later checks can still be made."""
        kind: type = table
        if missing := [name for name in needed(kind) if name not in values]:
            where = (*key, missing[0]) if len(missing) == 1 else key
            what = "is missing" if len(missing) == 1 else f"lacks {listed(missing)}"
            self.complain(where, f"{what}. {hint or 'Add it.'}")
        good = {name: value for name, value in values.items() if value is not attrs.NOTHING}
        return table(**good) if all(name in good for name in needed(kind)) else None

    def table(self, table: type[T], raw: object, key: Key) -> T | None:
        values = self.given(table, raw, key)
        return self.build(table, values, key) if isinstance(raw, Mapping) else None
