"""Reading `[numbers]`, `[[events]]` and `[orders]`. Formulas are checked as they are built."""

import keyword
import re
from collections.abc import Collection, Mapping
from typing import Any

import attrs

from caravan import limits
from caravan.rules.amounts import Money
from caravan.scenario import schema
from caravan.scenario.parsing import names
from caravan.scenario.parsing.catalogue import bundled
from caravan.scenario.parsing.formulas import NAMES
from caravan.scenario.parsing.reader import Key, Reader
from caravan.scenario.parsing.values import is_unset
from caravan.wording import fold, listed

ANY = "any"
_CONDITIONS = ("notes", "when", "until")
_ACTIONS = [name for name in attrs.fields_dict(schema.Order) if name not in _CONDITIONS]


def read_numbers(reader: Reader, raw: object) -> dict[str, float]:
    numbers = {}
    for name, value in reader.entries(raw, ("numbers",)):
        taken = name in NAMES or keyword.iskeyword(name) or name in ("true", "false")
        if taken or not name.isidentifier() or re.fullmatch(r"d\d+", name):
            problem = "already means something in a formula" if taken else "cannot be a name"
            reader.complain(("numbers", name), f"{problem}. Choose a word such as reserve.")
        number = reader.value(Money, value, ("numbers", name))
        numbers[name] = 1.0 if number is attrs.NOTHING else number
    if len(numbers) > limits.NUMBERS:
        reader.complain(("numbers",), f"is over the limit of {limits.NUMBERS:,}.")
    return numbers


def read_addition(
    reader: Reader, raw: object, key: Key, animals: Collection[str], vehicles: Collection[str]
) -> schema.Addition:
    values = reader.given(schema.Addition, raw, key)
    values |= names.counts_by_kind(reader, values, key, animals, vehicles)
    return reader.build(schema.Addition, values, key) or schema.Addition()


def read_events(
    reader: Reader, raw: object, animals: Collection[str], vehicles: Collection[str]
) -> tuple[schema.Event, ...]:
    events = []
    for key, row in reader.rows(raw, "events", limits.EVENTS):
        written = dict(reader.entries(row, key))
        add = read_addition(reader, written.pop("add", {}), (*key, "add"), animals, vehicles)
        values = reader.given(schema.Event, written, key)
        if isinstance(row, Mapping) and all(
            values.get(k) is None for k in ("day", "at", "when", "chance")
        ):
            reader.complain(key, "does not say when it happens. Give it day, at, when or chance.")
        events.append(reader.build(schema.Event, values | {"add": add}, key) or schema.Event())
    if sum(not event.day or bool(event.at) for event in events) > limits.UNDATED_EVENTS:
        limit = f"the limit of {limits.UNDATED_EVENTS} events with a place or with no day"
        reader.complain(("events",), f"is over {limit}. Merge some.")
    return tuple(events)


def read_order(reader: Reader, raw: object, key: Key, animals: Collection[str]) -> schema.Order:
    values = reader.given(schema.Order, raw, key)
    if isinstance(kind := values.get("butcher"), str):
        where = (*key, "butcher")
        found = (
            ANY
            if fold(kind) == ANY
            else reader.attempt(where, names.require, kind, animals, "animal")
        )
        values["butcher"] = found or attrs.NOTHING
    return reader.build(schema.Order, values, key) or schema.Order()


def read_orders(
    reader: Reader, raw: Any, section: str, animals: Collection[str]
) -> dict[str, schema.Order]:
    """Under their names as written. A bundled one takes the keys that are given over its own."""
    if isinstance(raw, list):
        reader.complain((section,), f"must be named tables. Head each with [{section}.NAME].")
        return {}
    spelled = {fold(str(name)): str(name) for name in raw} if isinstance(raw, Mapping) else {}
    rows: dict[str, Any] = dict(bundled().get(section, {}))
    for name, row in reader.entries(raw, (section,)):
        rows[name] = (
            rows.get(name, {}) | dict(reader.entries(row, (section, name)))
            if not is_unset(row)
            else None
        )
    orders = {}
    for name, row in rows.items():
        if row is not None:
            problems = len(reader.problems)
            order = orders[spelled.get(name, name)] = read_order(
                reader, row, (section, name), animals
            )
            idle = all(getattr(order, action) is None for action in _ACTIONS)
            if idle and problems == len(reader.problems):
                reader.complain((section, name), f"does nothing. Give it {listed(_ACTIONS, 'or')}.")
    if len(orders) > limits.ORDERS:
        reader.complain((section,), f"is over the limit of {limits.ORDERS} orders. Merge some.")
    return orders
