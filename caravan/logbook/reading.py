"""Reading a log: whole, or as far as it goes if it was cut short."""

import codecs
import json
import re
import sys
from array import array
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any, NoReturn

from caravan import limits
from caravan.errors import LogError
from caravan.files import AnyPath, read_bytes
from caravan.logbook import FORMAT
from caravan.logbook.log import Log
from caravan.logbook.records import Record
from caravan.logbook.shapes import LINE, SHAPES, misfit
from caravan.wording import printable, quoted

_LINE = re.compile(rb"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")
_LINES_AT_ONCE = 1000
_SHAPES = {name: LINE | shape for name, shape in SHAPES.items()}


def _no_constant(name: str) -> NoReturn:
    raise ValueError(name)


_decode = json.JSONDecoder(parse_constant=_no_constant).decode


def _parse(line: bytes) -> Any:
    try:
        return _decode(line.decode())
    except (ValueError, RecursionError):
        return None


def _check_header(path: Path, line: bytes, header: Any) -> None:
    if not isinstance(header, dict) or header.get("event") != "journey_started":
        if line.startswith(b'{"event":"journey_started"'):
            raise LogError(f"{path}, line 1: is cut short or corrupt. Run the journey again.")
        raise LogError(
            f"{path}: is not a caravan log, which is UTF-8 JSON Lines and starts with "
            "journey_started. Name a .jsonl file that `caravan run` wrote."
        )
    if type(header.get("format")) is int and not 1 <= header["format"] <= FORMAT:
        raise LogError(
            f"{path}: is in log format {quoted(header['format'])}, and this caravan reads formats "
            f"1 to {FORMAT}. Upgrade caravan to open it."
        )


def _fault(event: Any, before: Record | None) -> str | None:
    if not isinstance(event, dict):
        return "it is not a JSON object"
    name = event.get("event")
    keys = misfit(event, _SHAPES.get(name, LINE) if isinstance(name, str) else LINE)
    if keys is not None:
        return f"{printable('.'.join(keys)[:80])} is missing, or of the wrong kind"
    if not before:
        return None if event["day"] == 1 and event["outset"]["route"] else "it starts no journey"
    if name == "journey_started" or before["event"] == "journey_ended":
        return "it belongs to no journey, or to a second one"
    if event["t"] < before["t"] or event["day"] < before["day"]:
        return "its time runs back"
    return None


def _parsed(lines: list[bytes]) -> list[Any]:
    """Many at once is faster, and their records then share their keys, which halves the memory."""
    events = _parse(b"[" + b",".join(lines) + b"]")
    return events if events and len(events) == len(lines) else list(map(_parse, lines))


def _lines(content: bytes) -> Iterator[tuple[int, bytes, Any]]:
    """Each that is not blank: its number, itself, and what it holds."""
    found = enumerate((line[0] for line in _LINE.finditer(content)), 1)
    filled = ((number, line) for number, line in found if not line.isspace())
    while some := list(islice(filled, _LINES_AT_ONCE)):
        for (number, line), event in zip(some, _parsed([line for _, line in some]), strict=True):
            yield number, line, event


def read_log(path: AnyPath) -> Log:
    """A log that was cut short has no `summary`."""
    path = Path(path)
    content = read_bytes(path, limits.LOG_BYTES, LogError).removeprefix(codecs.BOM_UTF8)
    events: list[Record] = []
    numbers = array("q")
    for number, line, event in _lines(content):
        if not events:
            _check_header(path, line, event)
        elif event is None and not line.endswith((b"\n", b"\r")):
            break
        if fault := _fault(event, events[-1] if events else None):
            remedy = "Restore the file, or cut it there to read what comes before."
            raise LogError(f"{path}, line {number}: is corrupt: {fault}. {remedy}")
        for key in ("event", "watch", "process"):
            event[key] = sys.intern(event[key])
        events.append(event)
        numbers.append(number)
    if not events:
        _check_header(path, b"", None)
    return Log(events, str(path), numbers)
