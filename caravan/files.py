"""Reading and writing the user's files, so that a failure is clear and leaves nothing half done."""

import io
import os
import re
import secrets
import shutil
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from os import PathLike
from pathlib import Path
from typing import IO, Any

from caravan.errors import CaravanError
from caravan.limits import MEGABYTE

AnyPath = str | PathLike[str]


def is_file(path: AnyPath) -> bool:
    return os.path.isfile(path)  # noqa: PTH113 - unlike a Path, this raises for no odd name


def read_bytes(path: Path, limit: int, error: type[CaravanError]) -> bytes:
    too_big = error(f"{path}: is over the limit of {limit // MEGABYTE} MB for such a file.")
    try:
        size = path.stat().st_size
        if size > limit:
            raise too_big
        with path.open("rb") as file:
            content = file.read((size or limit) + 1)  # a pipe has no size
    except OSError as problem:
        raise error(f"{path}: cannot be read: {problem.strerror}. Check the path.") from None
    if len(content) > limit:
        raise too_big
    return content


def read_text(path: Path, limit: int, error: type[CaravanError]) -> str:
    try:
        return io.TextIOWrapper(io.BytesIO(read_bytes(path, limit, error)), "utf-8-sig").read()
    except UnicodeDecodeError:
        remedy = "Save it as UTF-8 (in a spreadsheet, as CSV UTF-8)."
        raise error(f"{path}: is not UTF-8 text. {remedy}") from None


def cannot_write(path: AnyPath, problem: OSError) -> str:
    return f"{path}: cannot be written: {problem.strerror}. Choose another path."


@contextmanager
def _blaming(target: AnyPath) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as problem:
        raise CaravanError(cannot_write(target, problem)) from None


class _Output(io.FileIO):
    """Names itself when the disk is full, since several may be open at once."""

    target: AnyPath

    def write(self, data: Any, /) -> int:
        with _blaming(self.target):
            return super().write(data)


def _descriptor(target: AnyPath) -> int | None:
    """The open stream that a path such as /dev/stdout stands for."""
    named = re.fullmatch(r"/(?:dev|proc/self)/fd/(\d{1,9})", os.fspath(target))
    for number in (1, 2, *map(int, named.groups() if named else ())):
        with suppress(OSError, ValueError):
            if os.path.samestat(os.fstat(number), Path(target).stat()):
                return number
    return None


def is_stream(target: AnyPath) -> bool:
    """A device, a pipe or an open stream, which is written to and never replaced."""
    with _blaming(target):
        return Path(target).exists() and (not Path(target).is_file() or bool(_descriptor(target)))


def _open(path: Path | int, target: AnyPath, binary: bool) -> IO[Any]:
    with _blaming(target):
        output = _Output(path, "w")
    output.target = target
    buffered = io.BufferedWriter(output)
    return buffered if binary else io.TextIOWrapper(buffered, "utf-8", newline="")


@contextmanager
def writing(target: AnyPath, *, binary: bool = False) -> Iterator[IO[Any]]:
    """A file that takes the place of `target` only once it is whole, and on the disk."""
    if is_stream(target):
        stream = _descriptor(target)
        with _open(os.dup(stream) if stream else Path(target), target, binary) as file:
            yield file
        return
    with _blaming(target):
        path = Path(os.path.realpath(target))
        path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".caravan-{secrets.token_hex(8)}.part")
    try:
        with _open(draft, target, binary) as file:
            yield file
            file.flush()
            with _blaming(target):
                os.fsync(file.fileno())
        with _blaming(target):
            if path.exists():
                shutil.copymode(path, draft)
            draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()


def write_all(contents: Mapping[Any, bytes]) -> None:
    """If there is no room for one of these files, none is written."""
    with ExitStack() as files:
        for path, content in contents.items():
            file = files.enter_context(writing(path, binary=True))
            file.write(content)
            file.flush()
