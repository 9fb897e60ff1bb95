"""The keys of a table: their metric twins, and those of which only one may be given."""

from functools import cache, lru_cache
from typing import Any

import attrs

from caravan.units import KG_PER_LB, KM_PER_MILE, LITRES_PER_GAL

_EITHER_OR = (
    ("food_lb", "food_days"),
    ("water_gal", "water_days"),
    ("miles", "days"),
    ("deadline_days", "deadline"),
)
_ODD_TWINS = {
    "food": ("food_per_kg", KG_PER_LB),
    "fodder": ("fodder_per_kg", KG_PER_LB),
    "water_weight": ("water_kg_per_l", LITRES_PER_GAL / KG_PER_LB),
    "current_mph": ("current_kph", 1 / KM_PER_MILE),
    "thirst": ("thirst_l", 1 / LITRES_PER_GAL),
}


def metric_twin(key: str) -> tuple[str, float] | None:
    """The twin's name, and what its figure is multiplied by."""
    if "miles" in key:
        return key.replace("miles", "km"), 1 / KM_PER_MILE
    if key.endswith("speed"):
        return f"{key}_km", 1 / KM_PER_MILE
    if key.endswith("_lb"):
        return key.removesuffix("_lb") + "_kg", 1 / KG_PER_LB
    if key.endswith("_gal"):
        return key.removesuffix("_gal") + "_l", 1 / LITRES_PER_GAL
    return _ODD_TWINS.get(key)


@cache
def spellings(table: type) -> dict[str, tuple[str, float]]:
    """Every key that a table takes, with the field that it fills and the scale of its figure."""
    keys: dict[str, tuple[str, float]] = {name: (name, 1) for name in attrs.fields_dict(table)}
    keys.pop("own", None)
    for name in list(keys):
        if twin := metric_twin(name):
            keys[twin[0]] = (name, twin[1])
    return keys


@cache
def annotations(table: type) -> dict[str, Any]:
    return {field.name: field.type for field in attrs.fields(table)}


@cache
def needed(table: type) -> tuple[str, ...]:
    """The keys that have no default."""
    return tuple(field.name for field in attrs.fields(table) if field.default is attrs.NOTHING)


@lru_cache(maxsize=4096)
def alternatives(field: str) -> tuple[str, ...]:
    """The fields that say the same thing as this one, with itself."""
    return next((fields for fields in _EITHER_OR if field in fields), (field,))


def _meanings(key: str) -> frozenset[str]:
    twin = metric_twin(key)
    return frozenset((alternatives(key)[0], key, *(twin[:1] if twin else ())))


@lru_cache(maxsize=4096)
def are_rivals(one: str, other: str) -> bool:
    """Whether setting one key must drop the other: `food_days`, `food_lb` and `food_kg`."""
    return bool(_meanings(one) & _meanings(other)) or any(
        {one, other} <= _meanings(first) | _meanings(second) for first, second in _EITHER_OR
    )
