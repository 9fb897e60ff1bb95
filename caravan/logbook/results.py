"""Results that are plain dicts, for JSON and pandas, and typed objects too."""

from typing import Any, ClassVar


class Result(dict[str, Any]):
    """`result["days"]` and `result.days` are the same. A subclass declares its chief keys."""

    _in_repr: ClassVar[tuple[str, ...]] = ()

    def __getattr__(self, key: str) -> Any:
        try:
            return self[key]
        except KeyError:
            raise AttributeError(f"A {type(self).__name__} has no {key!r}.") from None

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self]

    def __repr__(self) -> str:
        shown = ", ".join(f"{key}={self.get(key)!r}" for key in self._in_repr)
        return f"<{type(self).__name__}: {shown}, and {len(self) - len(self._in_repr)} more>"


class JourneySummary(Result):
    """How a journey turned out. A figure that is newer than its log is None."""

    _in_repr = ("outcome", "cause", "days", "members")

    seed: int
    journey: int
    outcome: str
    cause: str | None
    days: int
    on_time: bool | None
    fed: bool | None
    members: int
    deaths: int
    cost: float
    profit: float | None
    fired: dict[str, int]
