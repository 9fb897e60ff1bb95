"""The tables in force, as TOML that can be pasted at the end of a scenario."""

import json
import re
from typing import Any

from caravan.rules.house.readings import READINGS
from caravan.scenario.parsing.keys import metric_twin
from caravan.scenario.schema import Settings
from caravan.scenario.writing import rulebook_data

_PREAMBLE = "# Paste any table at the end of a scenario, and keep only the keys that you change.\n"
_NAMED_ROWS = (
    "terrain",
    "animals",
    "vehicles",
    "boats",
    "waters",
    "weather",
    "climate",
    "common_sense",
)


def _value(value: Any) -> str:
    """TOML writes these as JSON does, but with no surrogate pairs."""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{_key(k)} = {_value(v)}" for k, v in value.items()) + " }"
    if isinstance(value, list):
        return f"[{', '.join(map(_value, value))}]"
    text = json.dumps(value, ensure_ascii=False)
    return re.sub(r"[\x7f-\x9f\u2028-\u202e]", lambda found: f"\\u{ord(found[0]):04x}", text)


def _key(name: str) -> str:
    return name if re.fullmatch(r"[a-z0-9_]+", name) else _value(name)


def _table(head: str, keys: dict[str, Any]) -> str:
    return (
        "\n".join([head, *(f"{_key(key)} = {_value(value)}" for key, value in keys.items())]) + "\n"
    )


def _readings() -> str:
    lines = ["# Readings, for the conditions and amounts of events and orders:"]
    for name, about in READINGS.items():
        twin = metric_twin(name)
        meaning = "; ".join(filter(None, [about.meaning, twin and f"or {twin[0]}"]))
        lines.append(f"#   {name:16}{meaning}".rstrip())
    return "\n".join(lines)


def rulebook_toml(settings: Settings) -> str:
    tables = [_PREAMBLE]
    for section, content in rulebook_data(settings).items():
        if isinstance(content, list):
            tables.append(f"# Any [[{section}]] in a scenario replace this whole table.")
            tables += [_table(f"[[{section}]]", row) for row in content]
        elif section in _NAMED_ROWS:
            for name, row in ((name, row) for name, row in content.items() if row != "none"):
                tables.append(_table(f"[{section}.{_key(name)}]", row))
        else:
            tables.append(_table(f"[{section}]", content))
    return "\n".join([*tables, _readings()])
