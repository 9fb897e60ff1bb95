"""Sharing journeys among threads, or any executor, a little ahead of whoever reads the results."""

import logging
import os
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from itertools import islice
from typing import Any, Self, TypeVar

import numpy as np
from attrs import define, frozen

from caravan.batch import engines
from caravan.batch.compiling import CannotCompile, is_ready, kernel
from caravan.batch.engines import ROWS, Driver, Journeys, Table
from caravan.rules.state import State
from caravan.rules.world import World

T = TypeVar("T")

# A job of fewer journey-days is done in Python before the kernel would be loaded, or compiled.
_WORTH_LOADING = 8_000
_WORTH_COMPILING = 100_000
# The most journey-days in one chunk, so that Ctrl-C never waits long for one.
_CHUNK_DAYS_COMPILED = 1_000_000
_CHUNK_DAYS_IN_PYTHON = 4_000
_CHUNK_JOURNEYS = 2_500
_AHEAD_ON_EXECUTOR = 64


class Watcher:
    """Is told how the work goes."""

    def compiling(self, cached: bool) -> None:
        when = "This happens once." if cached else "They cannot be cached: see CARAVAN_CACHE_DIR."
        self.say(f"Compiling the rules, which takes some 10 seconds. {when}")

    def say(self, message: str) -> None:
        logging.getLogger("caravan").warning(message)

    def expect(self, journeys: int | None) -> None:
        pass

    def advance(self, journeys: int) -> None:
        pass


@frozen
class Job:
    world: World
    start: State
    seed: int
    runs: int
    first: int = 1
    each_fired: bool = False  # whether every journey's `fired` is wanted


@define
class Done:
    """A job's journeys. The table is reused for the next job."""

    table: Table
    fired: dict[str, tuple[int, int]]  # in how many journeys, and how often in all
    each_fired: list[dict[str, int]]

    def take(self, part: Journeys, start: int, each_fired: bool) -> None:
        self.table[:, start : start + part.table.shape[1]] = part.table
        some, times = (part.fired > 0).sum(axis=1).tolist(), part.fired.sum(axis=1).tolist()
        for name, journeys, count in zip(part.names, some, times, strict=True):
            before = self.fired.get(name, (0, 0))
            self.fired[name] = (before[0] + journeys, before[1] + count)
        if each_fired:
            columns = part.fired.T.tolist()
            self.each_fired += [dict(zip(part.names, each, strict=True)) for each in columns]


@frozen
class _Chunk:
    """Some of a job's journeys, on their way."""

    job: Job
    start: int
    journeys: Future[Journeys]


class _Here(Executor):
    """One worker is the caller itself."""

    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        future: Future[T] = Future()
        future.set_result(fn(*args, **kwargs))
        return future


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _is_worth_compiling(journey_days: float) -> bool:
    if journey_days < _WORTH_LOADING and "numba" not in sys.modules:
        return False
    return journey_days >= _WORTH_COMPILING or is_ready()


def _can_compile(watcher: Watcher, executor: Executor | None) -> bool:
    """Where the journeys will run."""
    try:
        if executor:
            executor.submit(_try_kernel).result()
        else:
            kernel(watcher.compiling)
    except CannotCompile as problem:
        watcher.say(f"The rules cannot be compiled here, so this will be slow ({problem}).")
        return False
    return True


def _try_kernel() -> None:
    kernel()


class Workers:
    def __init__(
        self,
        journey_days: float,
        count: int | None = None,
        executor: Executor | None = None,
        watcher: Watcher | None = None,
        driver: Driver | None = None,
    ) -> None:
        """`journey_days` is the rough size of the work. With a `driver`, nothing is compiled."""
        self.watcher = watcher or Watcher()
        if (
            driver is None
            and _is_worth_compiling(journey_days)
            and _can_compile(self.watcher, executor)
        ):
            self._engine: engines.Engine = engines.compiled
            self._chunk_days = _CHUNK_DAYS_COMPILED
        else:
            self._engine = engines.in_python(driver) if driver else engines.in_python()
            self._chunk_days = _CHUNK_DAYS_IN_PYTHON
            count = count if executor else 1  # threads would only take turns at the interpreter
        threads = count or cores()
        self.local = ThreadPoolExecutor(threads, "caravan") if threads > 1 else _Here()
        self._executor = executor or self.local
        self._ahead = (
            (4 * count if count else _AHEAD_ON_EXECUTOR) if executor else 4 * (threads - 1)
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.local.shutdown(cancel_futures=True)

    def _submit(self, jobs: Iterable[tuple[T, Job | None]]) -> Iterator[tuple[T, _Chunk | None]]:
        for tag, job in jobs:
            if job is None:
                yield tag, None
                continue
            run = self._engine(job.world, job.start)
            longest = job.world.max_days + len(job.world.legs) + len(job.world.house.counted)
            size = max(1, min(self._chunk_days // longest, _CHUNK_JOURNEYS))
            for start in range(0, job.runs, size):
                numbers = (job.seed, job.first + start, min(size, job.runs - start))
                yield tag, _Chunk(job, start, self._executor.submit(run, *numbers))

    def tables(self, jobs: Iterable[tuple[T, Job | None]]) -> Iterator[tuple[T, Done | None]]:
        """Each job's journeys in order, good until the next are asked for. No job gives none."""
        submitted = self._submit(jobs)
        waiting = deque(islice(submitted, self._ahead))
        table = np.empty((len(ROWS), 0))
        try:
            while True:
                waiting.extend(islice(submitted, 1))
                if not waiting:
                    return
                tag, chunk = waiting.popleft()
                if chunk is None:
                    yield tag, None
                    continue
                job, part = chunk.job, chunk.journeys.result()
                if chunk.start == 0:
                    table = table if table.shape[1] == job.runs else np.empty((len(ROWS), job.runs))
                    done = Done(table, {}, [])
                done.take(part, chunk.start, job.each_fired)
                self.watcher.advance(part.table.shape[1])
                if chunk.start + part.table.shape[1] == job.runs:
                    yield tag, done
        finally:
            for _, chunk in waiting:
                if chunk:
                    chunk.journeys.cancel()
