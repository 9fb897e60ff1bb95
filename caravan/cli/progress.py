"""A progress bar on standard error, if that is a terminal."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from caravan.batch.workers import Watcher
from caravan.cli import terminal


class _Speaking(Watcher):
    def say(self, message: str) -> None:
        terminal.note(message)


@contextmanager
def watching() -> Iterator[Watcher]:
    if not (sys.stderr and sys.stderr.isatty()):
        yield _Speaking()
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("Journeys", total=None)

        class Barred(Watcher):
            def say(self, message: str) -> None:
                bar.console.print(message, markup=False, highlight=False)

            def expect(self, journeys: int | None) -> None:
                bar.reset(task, total=journeys)

            def advance(self, journeys: int) -> None:
                bar.advance(task, journeys)

        yield Barred()
