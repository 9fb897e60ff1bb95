"""Which logs a new one may replace: none that would lose what cannot be run again."""

from collections.abc import Iterable
from pathlib import Path

from caravan.errors import LogError
from caravan.files import AnyPath
from caravan.logbook.log import Log
from caravan.logbook.reading import read_log
from caravan.logbook.records import TABLE_LINES, Record
from caravan.outputs import LOG, guard_kind, is_same_file, refusal


def _is_from_the_table(event: Record) -> bool:
    rolled = any(die.get("by") for die in event.get("dice") or ())
    return rolled or event["event"] in (*TABLE_LINES, "ruling") or bool(event.get("set"))


def _is_kept_in(old: Log, new: Log) -> bool:
    """Whether the new log has every whole day of the old one, and every change."""
    whole = (
        i for i, e in enumerate(old.events) if e["event"] == "day_ended" or _is_from_the_table(e)
    )
    lines = max(whole, default=0) + 1
    headers = (each.header | {"format": 0} for each in (old, new))
    return next(headers) == next(headers) and old.events[1:lines] == new.events[1:lines]


def guard_log(path: AnyPath, new: Log, inputs: Iterable[Path], *, keeps_runs: bool = False) -> None:
    """With `keeps_runs`, not even days that a seed would give again are replaced."""
    if not guard_kind("log", path, LOG):
        return
    try:
        old = read_log(path)
    except LogError:
        raise refusal(
            "log", path, "is a log that cannot be read, and may hold days played"
        ) from None
    unplayed = old[-1].get("answers") and new[-1]["day"] <= old[-1]["day"]
    if _is_kept_in(old, new) and not unplayed:
        return
    if any(is_same_file(path, each) for each in inputs):
        raise refusal("log", path, "is being read, and has days that the new log would not keep")
    if unplayed or keeps_runs or any(map(_is_from_the_table, old.events)):
        raise refusal("log", path, "holds days that were played")
