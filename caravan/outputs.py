"""What an output may replace: only an earlier output of its own kind."""

import os
import re
from pathlib import Path

from attrs import frozen

from caravan.errors import CaravanError
from caravan.files import AnyPath, is_file, is_stream
from caravan.wording import argument

_ENDS = 100_000  # bytes, at either end of a file, that show its kind


@frozen
class Kind:
    name: str
    mark: bytes  # a pattern that every such file has, from any release


LOG = Kind("a log", rb'\A(?:\xef\xbb\xbf)?\s*\{.{0,200}"event": ?"journey_started"')
JOURNAL = Kind("a journal", rb"\A# [^\n]*\n\r?\n[\d,]+ (?:people|person)\b")
PAGE = Kind("a page", rb"\A<!doctype html>.{0,300}default-src 'none'; style-src 'unsafe-inline'")
PLOT = Kind("a plot", rb"\A(?:\x89PNG|<\?xml|%PDF).*Matplotlib")
RESULTS = Kind("a sheet of results", rb"\A(?:\xef\xbb\xbf)?plan,[^\n]*\b(?:refused|seed,journey)\b")


def refusal(option: str, path: AnyPath, problem: str) -> CaravanError:
    remedy = f"Choose another path, or replace it with {argument('force')}."
    return CaravanError(f"{argument(option)} {path}: that file {problem}. {remedy}")


def is_same_file(one: AnyPath, other: AnyPath) -> bool:
    """By a link or in another letter case too, and whether or not it exists yet."""
    try:
        return Path(one).samefile(other)
    except (OSError, ValueError):
        return os.path.realpath(one) == os.path.realpath(other)


def guard_kind(option: str, path: AnyPath, kind: Kind) -> bool:
    """Refuses a file of another kind. Gives whether there is one of this kind."""
    if not is_file(path) or is_stream(path):
        return False
    try:
        with Path(path).open("rb") as file:
            ends = file.read(_ENDS)
            file.seek(max(file.tell(), os.fstat(file.fileno()).st_size - _ENDS))
            ends += file.read()
    except OSError:
        raise refusal(option, path, "cannot be read, so its kind is unknown") from None
    if ends and not re.search(kind.mark, ends, re.DOTALL):
        raise refusal(option, path, f"is not {kind.name} that caravan wrote")
    return bool(ends)
