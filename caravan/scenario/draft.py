"""A scenario as it was written, with overrides laid over it, and where each key came from."""

import datetime
import json
import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from attrs import Factory, evolve, frozen

from caravan import limits
from caravan.errors import ScenarioError
from caravan.files import read_text
from caravan.scenario.parsing.catalogue import bundled
from caravan.scenario.parsing.keys import are_rivals
from caravan.scenario.parsing.names import find
from caravan.scenario.parsing.reader import Key, dotted, is_dropped
from caravan.scenario.parsing.values import Typed
from caravan.scenario.sheets.encounters import read_encounters
from caravan.scenario.sheets.legs import read_legs
from caravan.scenario.sheets.table import Unread
from caravan.wording import counted, fold, printable, quoted

Overrides = Mapping[str, Any]

PRICES = ("cargo_cost", "cargo_value")
_LISTS = ("legs", "events", "encounters", "calendar")
_SHEET_READERS = {"legs": read_legs, "encounters": read_encounters}
_KINDS = ("terrain", "animals", "vehicles")
_BACKSLASHES = "In a path, write / for each backslash, or put it in 'single quotes'."
_TOO_DEEP = f"is nested deeper than the limit of {limits.NESTING} levels."
# tomllib takes quadratic time over a long dotted key, so one is refused unread.
_LONG_KEY = re.compile(
    rf"""(?:^|[\[{{,])[ \t]*+(?:(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+)"""
    rf"{{{2 * limits.NESTING}}}",
    re.MULTILINE,
)


def _is_too_deep(value: object) -> bool:
    level: list[Any] = [value]
    for _ in range(limits.NESTING):
        tables = [each.values() if isinstance(each, dict) else each for each in level]
        level = [each for table in tables for each in table if isinstance(each, dict | list)]
    return bool(level)


def parse_toml(text: str, source: str) -> dict[str, Any]:
    if text.count("[[legs]]") > limits.LEGS:
        raise ScenarioError(f"{source}: legs: is over the limit of {limits.LEGS:,} rows.")
    try:
        data = None if _LONG_KEY.search(text) else tomllib.loads(text)
    except RecursionError:
        data = None
    except ValueError as problem:
        remedy = (
            "Text needs straight quotes, true and false are lower case, and decimals use a dot."
        )
        if re.search(r'=\s*"[^"\n]*\\', text) and re.search("escape|hex value", str(problem), re.I):
            remedy = _BACKSLASHES
        if "\u00a0" in text:
            remedy = "It has no-break spaces, as text from a web page does. Type plain ones."
        raise ScenarioError(f"{source}: is not valid TOML: {problem}. {remedy}") from None
    if data is None or _is_too_deep(data):
        raise ScenarioError(f"{source}: {_TOO_DEEP}")
    return data


def parse_value(text: str, origin: str) -> Any:
    """A value from the command line: TOML, in which text may go without its quotes."""
    text = text.strip()
    if text[:1] in ("[", "{", '"', "'"):
        try:
            return parse_toml(f"value = {text}", origin)["value"]
        except ScenarioError:
            if text[0] == "[" and text[-1] == "]" and not re.search(r"[\[{\"']", text[1:]):
                return [Typed(part.strip()) for part in text[1:-1].split(",")]
            if text[0] != "[" or text[-1] == "]" or text[1] == "[":
                raise
    return Typed(text)


def flatten(overrides: Overrides, origin: str, above: Key = ()) -> Iterator[tuple[Key, Any]]:
    """Each single value with its whole key, whether that was dotted or nested."""
    for written, value in overrides.items():
        key = (*above, *(fold(part) for part in str(written).split(".")))
        if str(written).rstrip().endswith(("+", "-")):
            remedy = "Give the whole amount: += and -= are only for --set."
            raise ScenarioError(f"{origin}: {printable(str(written))}=: {remedy}")
        if len(key) > limits.NESTING:
            raise ScenarioError(f"{origin}: {dotted(key[:3])}: {_TOO_DEEP}")
        if isinstance(value, Mapping) and value:
            yield from flatten(value, origin, key)
        else:
            yield key, value


def shown_value(value: Any) -> Any:
    """As JSON should have it: what was typed as 25 is a number, and `true` is a truth."""
    if isinstance(value, list | tuple):
        return [shown_value(each) for each in value]
    if isinstance(value, Mapping):
        return {str(key): shown_value(each) for key, each in value.items()}
    if isinstance(value, datetime.date):
        return value.isoformat()[:10]
    if not isinstance(value, Typed):
        return value.item() if hasattr(value, "item") else value  # one of numpy's numbers
    if re.fullmatch(r"true|false|-?(?:0|[1-9][0-9]{0,18})(?:\.[0-9]+)?", value.lower()):
        return json.loads(value.lower())
    return str(value)


def shown_overrides(layers: Iterable[tuple[str, Overrides]]) -> dict[str, Any]:
    """Each dotted key that the layers set, with the value that stands at the end."""
    shown: dict[Key, Any] = {}
    for origin, overrides in layers:
        for key, value in flatten(overrides, origin):
            beside = [old for old in shown if old[:-1] == key[:-1]]
            for old in (old for old in beside if _is_same_entry(key, str(old[-1]))):
                del shown[old]
            shown[key] = shown_value(value)
    return {dotted(key): value for key, value in shown.items()}


def _is_same_entry(key: Key, written: str) -> bool:
    """Whether an override's last word replaces a key that a table has."""
    name, other = str(key[-1]), fold(written)
    if key[:2] in (("group", "animals"), ("group", "vehicles")) and len(key) == 3:
        kinds = bundled()[str(key[1])]
        return (find(name, kinds) or name) == (find(other, kinds) or other)
    return are_rivals(name, other)


def _is_synonym(key: Key, written: str, row: Any) -> bool:
    """Whether `[terrain.forest]` is the table that `terrain.light_forest.cost` should change."""
    kinds = bundled()[str(key[0])]
    its_own = isinstance(row, Mapping) and "like" in map(fold, row)
    same = (find(written, kinds) or written) == find(str(key[1]), kinds)
    return same and not its_own and key[2] != "like"


def _replaced_whole(key: Key) -> Any:
    """The bundled table that a scenario's own would replace, and that an override changes."""
    if key == ("encounters",):
        return bundled()["encounters"]
    if key[0] == "climate" and len(key) == 3:
        return bundled()["climate"].get(key[1], {}).get(key[2])
    return None


def _put(holder: Any, key: Key, depth: int, value: Any, origin: str) -> Any:
    """A copy of `holder` with the value in it. All that is untouched is shared, not copied."""
    if depth == len(key):
        return value
    name = str(key[depth])
    if depth == 1 and key[0] in _LISTS:
        rows = list(holder) if isinstance(holder, list) else []
        if name == "all":
            return [r if is_dropped(r) else _put(r, key, depth + 1, value, origin) for r in rows]
        most = len(rows) + (not (len(key) == 2 and is_dropped(value)))
        if not (name.isdecimal() and len(name) < 9 and 1 <= int(name) <= most):
            every = (
                f", or all, as in {key[0]}.all.{key[-1]}" if not name.isdecimal() or key[2:] else ""
            )
            raise ScenarioError(
                f"{origin}: {dotted(key)}: {key[0]} has {counted(len(rows), 'row')}, not "
                f"{quoted(name)}. Use a number from 1{every}."
            )
        row = int(name) - 1  # one past the last starts a new row
        rows[row : row + 1] = [_put((*rows, {})[row], key, depth + 1, value, origin)]
        return rows
    table = dict(holder) if isinstance(holder, Mapping) else {}
    if depth == len(key) - 1:
        return {k: v for k, v in table.items() if not _is_same_entry(key, k)} | {name: value}
    written = next((each for each in table if fold(each) == name), None)
    if written is None and depth == 1 and key[0] in _KINDS:
        written = next((each for each in table if _is_synonym(key, each, table[each])), None)
    written = written or name
    inner = table.get(written, _replaced_whole(key[: depth + 1]))
    return table | {written: _put(inner, key, depth + 1, value, origin)}


@frozen
class Draft:
    data: dict[str, Any]
    source: str  # the file, as the user named it
    folder: Path | None  # where its sheets and map are; None for a log's, which may name no files
    origins: dict[Key, str] = Factory(dict)  # of keys that are not from that file
    priced: dict[str, tuple[str, Any]] = Factory(dict)  # see `_repriced`
    sheet_rows: dict[Key, str] = Factory(dict)
    sheets: dict[str, Unread] = Factory(dict)  # for each section that is in one

    @classmethod
    def read(cls, path: Path) -> "Draft":
        text = read_text(path, limits.SCENARIO_BYTES, ScenarioError)
        return cls(parse_toml(text, str(path)), str(path), path.parent).with_sheets()

    def get(self, section: str) -> Any:
        return next((value for key, value in self.data.items() if fold(key) == section), None)

    def path_to(self, name: str) -> Path:
        if self.folder is None or "\0" in name:
            raise ScenarioError(f"{self.source}: cannot use the file {quoted(name)}.")
        if re.search(r"[\b\t\n\f\r]", name):
            raise ScenarioError(
                f"{self.source}: cannot use the file {quoted(name)}. {_BACKSLASHES}"
            )
        return self.folder / name

    def with_sheets(self) -> "Draft":
        """With the rows of `legs = "legs.csv"` in place of the name."""
        data, sheet_rows, sheets = dict(self.data), dict(self.sheet_rows), dict(self.sheets)
        for written, value in self.data.items():
            section = fold(written)
            if section in _SHEET_READERS and isinstance(value, str):
                rows, sheets[section] = _SHEET_READERS[section](self.path_to(value))
                data[written] = [row for _, row in rows]
                sheet_rows |= {(section, n): where for n, (where, _) in enumerate(rows, 1)}
        return evolve(self, data=data, sheet_rows=sheet_rows, sheets=sheets)

    def overridden(self, overrides: Overrides, origin: str) -> "Draft":
        draft = self
        for key, value in flatten(overrides, origin):
            if key == ("start",) and draft.get("start") and not draft.get("dates_from"):
                # Dates with no year stay where the file's own start put them.
                draft = evolve(draft, data=draft.data | {"dates_from": draft.get("start")})
            sheet = len(key) == 1 and isinstance(value, str)
            origins = draft.origins if sheet and key[0] in _LISTS else draft.origins | {key: origin}
            draft = evolve(draft, data=_put(draft.data, key, 0, value, origin), origins=origins)
            if sheet:
                draft = draft.with_sheets()
            if key[0] == "group" and str(key[-1]).startswith("cargo"):
                draft = draft._repriced(self, str(key[-1]), origin)
        return draft

    def _repriced(self, before: "Draft", name: str, origin: str) -> "Draft":
        """For the cargo's cost and its value: who set it, and for which `[group]`'s cargo."""
        priced = {price: (self.source, before.get("group")) for price in PRICES} | self.priced
        for price, (setter, _) in priced.items():
            if name == price or setter == origin:
                priced[price] = (origin, self.get("group"))
        return evolve(self, priced=priced)

    def locate(self, key: Key) -> str:
        """Where a key was written, and the key, to head a message."""
        words = tuple(map(str, key))
        for written in (words, (*words[:1], "all", *words[2:])):
            for overridden, origin in reversed(self.origins.items()):
                shorter = min(len(written), len(overridden))
                if shorter and written[:shorter] == overridden[:shorter]:
                    return f"{origin}: {dotted(written)}"
        if row := self.sheet_rows.get(key[:2]):
            return f"{row}, column {key[2]}" if key[2:] else row
        return f"{self.source}: {dotted(key)}" if key else self.source
