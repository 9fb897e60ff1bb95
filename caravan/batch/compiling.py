"""Compiling the kernel once. Whatever goes wrong here costs time, and never the answer."""

import gc
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from caravan.batch import cache

_lock = threading.Lock()
_kernel: Future[Any] | None = None


class CannotCompile(Exception):
    """numba is missing, switched off, or not the numba that the bridge was written for."""


@contextmanager
def _needing_numba() -> Iterator[None]:
    try:
        yield
    except Exception as problem:  # an internal that has moved can raise anything
        raise CannotCompile(f"{type(problem).__name__}: {problem}".partition("\n")[0]) from problem


def _folder() -> Path | None:
    import numba
    from llvmlite import binding

    if numba.config.DISABLE_JIT:
        raise RuntimeError("NUMBA_DISABLE_JIT is set")
    host = binding.get_host_cpu_name(), binding.get_host_cpu_features().flatten()
    chosen = numba.config.CPU_NAME, numba.config.CPU_FEATURES, numba.config.ENABLE_AVX
    return cache.folder_for(f"{numba.__version__} {host} {chosen}")


def is_ready() -> bool:
    """Whether the kernel can be had without compiling."""
    with suppress(CannotCompile), _needing_numba():
        return _kernel is not None or cache.is_whole(_folder())
    return False


@contextmanager
def _numba_settings(folder: Path | None) -> Iterator[None]:
    """Put back afterwards, for the sake of a host program's own numba code."""
    from numba.core import config

    before, collecting = (config.CACHE_DIR, config.OPT, config.LOOP_VECTORIZE), gc.isenabled()
    config.CACHE_DIR = str(folder or "")
    config.OPT = type(config.OPT)(2)  # runs as fast as level 3, and compiles sooner
    config.LOOP_VECTORIZE = False  # the rules' loops are too short to gain by it
    gc.disable()
    try:
        yield
    finally:
        config.CACHE_DIR, config.OPT, config.LOOP_VECTORIZE = before
        if collecting:
            gc.enable()


def _load(folder: Path | None) -> Any:
    from caravan.batch.kernel import SIGNATURE, dispatcher

    with _numba_settings(folder):
        compiled = dispatcher(cached=folder is not None)
        try:
            compiled.compile(SIGNATURE)
        except OSError:  # the disk is full: the code is there, though it could not be kept
            if not compiled.signatures:
                raise
    compiled.disable_compile()
    return compiled


def _load_or_compile(announce: Callable[[bool], None]) -> Any:
    folder = _folder()
    if folder and cache.is_whole(folder):
        cache.mark_used(folder)
        with suppress(OSError):  # as when another process has just pruned it
            return _load(folder)
    with cache.drafting(folder) as draft:
        announce(draft is not None)
        return _load(draft)


def kernel(announce: Callable[[bool], None] = lambda cached: None) -> Any:
    """`announce` is called before a compile, and told whether the result will be kept.

    The compile has a thread of its own, so that Ctrl-C need not wait for LLVM.
    """
    global _kernel

    def work(future: Future[Any]) -> None:
        try:
            with _needing_numba():
                future.set_result(_load_or_compile(announce))
        except CannotCompile as error:
            future.set_exception(error)

    with _lock:
        if _kernel is None:
            _kernel = Future()
            threading.Thread(target=work, args=(_kernel,), daemon=True).start()
    while not _kernel.done():
        wait([_kernel], timeout=0.2)  # on Windows, a wait with no end cannot be interrupted
    return _kernel.result()
