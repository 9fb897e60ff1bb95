"""Compiling the kernel once, into a cache that cannot go stale."""

import gc
import hashlib
import os
import shutil
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
import platformdirs

import caravan
from caravan.batch.bridge import OPTIONS
from caravan.batch.kernel import run_journeys

_PACKAGE = Path(caravan.__file__).parent
_CACHES_KEPT = 5
_SIGNATURE = (
    *[numba.types.Array(numba.int64, 1, "C", readonly=True)] * 2,
    *(numba.int64[::1], numba.int64, numba.int64, numba.float64[:, ::1]),
)

_lock = threading.Lock()
_kernel: Future[Any] | None = None


@cache
def _cache_folder() -> Path | None:
    """numba's own check misses a change in another file, so the folder is named for all of them."""
    digest = hashlib.sha256(f"{_PACKAGE} {sys.version} {numba.__version__}".encode())
    for source in sorted([*_PACKAGE.glob("rules/*.py"), *_PACKAGE.glob("batch/*.py")]):
        if caravan.IMPORTED_AT < source.stat().st_mtime <= time.time():
            return None  # edited since it was imported: the file is not what would be compiled
        digest.update(source.read_bytes())
    root = os.environ.get("CARAVAN_CACHE_DIR") or platformdirs.user_cache_dir("caravan")
    return Path(root) / f"rules-{digest.hexdigest()[:20]}"


def is_enabled() -> bool:
    return not numba.config.DISABLE_JIT


def is_ready() -> bool:
    """Whether the kernel can be had without compiling."""
    folder = _cache_folder()
    return _kernel is not None or bool(folder and any(folder.glob("*/*.nbc")))


def _is_writable(folder: Path) -> bool:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
        folder.touch()  # marks it as in use, for pruning
    except OSError:
        return False
    return True


def _prune(folder: Path) -> None:
    with suppress(OSError):
        caches = folder.parent.glob("rules-" + "[0-9a-f]" * 20)
        for old in sorted(caches, key=lambda cache: -cache.stat().st_mtime)[_CACHES_KEPT:]:
            shutil.rmtree(old)


@contextmanager
def _numba_settings(folder: Path | None) -> Iterator[None]:
    """Put back afterwards, for the sake of a host program's own numba code."""
    config = numba.core.config
    before, collecting = (config.CACHE_DIR, config.OPT), gc.isenabled()
    config.CACHE_DIR = str(folder or "")
    config.OPT = type(config.OPT)(1)  # runs as fast as level 3, and compiles far sooner
    gc.disable()
    try:
        yield
    finally:
        config.CACHE_DIR, config.OPT = before
        if collecting:
            gc.enable()


def _load(folder: Path | None) -> Any:
    with _numba_settings(folder):
        options = OPTIONS | {"nogil": True, "no_cfunc_wrapper": True, "cache": folder is not None}
        return numba.njit([_SIGNATURE], **options)(run_journeys)


def _load_or_compile(announce: Callable[[bool], None]) -> Any:
    folder = _cache_folder()
    if folder and not _is_writable(folder):
        folder = None
    if folder and any(folder.glob("*/*.nbc")):
        with suppress(Exception):  # a damaged file can make unpickling raise anything
            return _load(folder)
    announce(folder is not None)
    if folder:
        for damaged in folder.glob("*/*.nb[ci]"):
            damaged.unlink(missing_ok=True)
        _prune(folder)
    return _load(folder)


def kernel(announce: Callable[[bool], None] = lambda cached: None) -> Any:
    """`announce` is called before a compile, and told whether the result will be kept.

    The compile has a thread of its own, so that Ctrl-C need not wait for LLVM.
    """
    global _kernel

    def work(future: Future[Any]) -> None:
        try:
            future.set_result(_load_or_compile(announce))
        except Exception as error:
            future.set_exception(error)

    with _lock:
        if _kernel is None:
            _kernel = Future()
            threading.Thread(target=work, args=(_kernel,), daemon=True).start()
    return _kernel.result()
