"""The folder in which numba keeps the compiled rules: never stale, and never loaded if damaged."""

import hashlib
import os
import shutil
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

import platformdirs

from caravan.rules import IMPORTED_AT

_PACKAGE = Path(__file__).parents[1]
_KEPT = 5
_SEAL = "sha256"


@cache
def folder_for(compiler: str) -> Path | None:
    """numba's own check misses a change in another file, so the folder is named for all of them."""
    digest = hashlib.sha256(f"{_PACKAGE} {sys.version} {compiler}".encode())
    for source in sorted([*_PACKAGE.glob("rules/**/*.py"), *_PACKAGE.glob("batch/*.py")]):
        if IMPORTED_AT < source.stat().st_mtime <= time.time():
            return None  # edited since it was imported: the file is not what would be compiled
        digest.update(source.read_bytes())
    digest.update(str((_PACKAGE / "batch/kernel.py").stat().st_mtime).encode())  # as numba checks
    root = os.environ.get("CARAVAN_CACHE_DIR") or platformdirs.user_cache_dir("caravan")
    return Path(root) / f"rules-{digest.hexdigest()[:20]}"


def _checksum(folder: Path) -> bytes:
    return hashlib.sha256(
        b"".join(map(Path.read_bytes, sorted(folder.glob("*/*.nb[ci]"))))
    ).digest()


def is_whole(folder: Path | None) -> bool:
    """Damaged machine code would crash the process, so it is checked before numba sees it."""
    try:
        return folder is not None and (folder / _SEAL).read_bytes() == _checksum(folder)
    except OSError:
        return False


def mark_used(folder: Path) -> None:
    with suppress(OSError):
        os.utime(folder)


def _publish(draft: Path, folder: Path) -> None:
    (draft / _SEAL).write_bytes(_checksum(draft))
    if not is_whole(folder):  # another process may have got there first
        shutil.rmtree(folder, ignore_errors=True)
        draft.rename(folder)
    caches = folder.parent.glob("rules-" + "[0-9a-f]" * 20 + "*")
    for old in sorted(caches, key=lambda each: -each.stat().st_mtime)[_KEPT:]:
        shutil.rmtree(old)


@contextmanager
def drafting(folder: Path | None) -> Iterator[Path | None]:
    """A place to compile into, which becomes `folder` if all goes well; None if there is none."""
    draft = None
    if folder:
        with suppress(OSError):
            folder.parent.mkdir(parents=True, exist_ok=True)
            draft = Path(tempfile.mkdtemp(prefix=f"{folder.name}-", dir=folder.parent))
    try:
        yield draft
        if folder and draft and any(draft.glob("*/*.nbc")):
            with suppress(OSError):
                _publish(draft, folder)
    finally:
        if draft:
            shutil.rmtree(draft, ignore_errors=True)
