"""Writing a log to a file, as JSON Lines."""

import json
import re
from itertools import count
from pathlib import Path

from structlog.processors import JSONRenderer

from caravan.errors import LogError
from caravan.files import AnyPath, cannot_write, writing
from caravan.logbook.log import Log
from caravan.logbook.records import Record

_encode = json.JSONEncoder(ensure_ascii=False, allow_nan=False, separators=(",", ":")).encode
_render = JSONRenderer(serializer=lambda event, **fallbacks: _encode(event))
# Some readers take these for the end of a line, and a terminal takes others for commands.
_UNSAFE = re.compile(r"[\x7f-\x9f\u2028\u2029\ud800-\udfff]")


def encoded(event: Record) -> bytes:
    """With its line's end."""
    line = str(_render(None, "info", event))
    return (_UNSAFE.sub(lambda found: f"\\u{ord(found[0]):04x}", line) + "\n").encode()


def save(log: Log, path: AnyPath) -> Path:
    """Over whatever is there."""
    with writing(path, binary=True) as file:
        file.writelines(map(encoded, log.events))
    return Path(path)


def save_new(log: Log, folder: Path, stem: str) -> Path:
    """Under a name that no other run has, even one that is writing at this moment."""
    stem = re.sub(r"[^\w-]+", "-", stem).strip("-")[:60] or "journey"
    path = folder
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for copy in count(1):
            path = folder / (f"{stem}.jsonl" if copy == 1 else f"{stem}.{copy}.jsonl")
            try:
                path.touch(exist_ok=False)
            except FileExistsError:
                continue
            break
    except OSError as problem:
        raise LogError(f"{cannot_write(path, problem)} Use --log PATH, or --no-log.") from None
    try:
        return save(log, path)
    except BaseException:
        path.unlink(missing_ok=True)
        raise
