"""A log's file while it is being played: held by one prompt, and saved at its end only."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import compress, count
from operator import is_not
from pathlib import Path

from caravan.errors import LogError
from caravan.files import cannot_write, is_file, writing


@contextmanager
def locked(path: Path) -> Iterator[None]:
    from filelock import FileLock, Timeout

    real = Path(os.path.realpath(path))
    lock = FileLock(real.with_name(f".{real.name}.lock"), blocking=False)
    try:
        lock.acquire()
    except Timeout:
        raise LogError(f"{path}: is being played at another prompt. Quit that one first.") from None
    except OSError as problem:
        raise LogError(cannot_write(path, problem)) from None
    try:
        yield
    finally:
        with suppress(OSError):
            Path(lock.lock_file).unlink()
        lock.release()


class OpenLog:
    """`lines` is what the file holds. A save costs the same however long the journey has been."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.lines = [path.read_bytes()] if is_file(path) else []
        self._stamp = self._stamp_now()

    def _stamp_now(self) -> tuple[int, int, int] | None:
        status = self.path.stat() if is_file(self.path) else None
        return status and (status.st_ino, status.st_size, status.st_mtime_ns)

    def is_as_left(self) -> bool:
        return self._stamp_now() == self._stamp

    def _replace_from(self, kept: int, lines: list[bytes]) -> None:
        """A power cut in between leaves a log that is cut short, with all its earlier days."""
        with self.path.open("r+b") as file:
            file.truncate(file.seek(sum(map(len, lines[:kept]))))
            file.writelines(lines[kept:])
            file.flush()
            os.fsync(file.fileno())

    def save(self, lines: list[bytes]) -> None:
        """If this fails, the file is as it was."""
        differs = map(is_not, self.lines, lines)
        kept = next(compress(count(), differs), min(len(self.lines), len(lines)))
        try:
            if kept:
                self._replace_from(kept, lines)
            else:
                with writing(self.path, binary=True) as file:
                    file.writelines(lines)
            self.lines = lines
        except BaseException as problem:
            if kept:
                with suppress(OSError):
                    self._replace_from(kept, self.lines)
            if isinstance(problem, OSError):
                raise LogError(f"{self.path}: cannot be written: {problem.strerror}.") from None
            raise
        finally:
            self._stamp = self._stamp_now()
