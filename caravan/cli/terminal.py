"""Standard output for results, standard error for all else, and the exit status."""

import json
import os
import shutil
import sys
from collections.abc import Callable, Iterable
from typing import IO, TypeVar

from rich.console import Console
from rich.text import Text

from caravan.errors import CaravanError
from caravan.scenario.scenario import Scenario
from caravan.views.lines import BAD, CAUTION, Line, wrapped
from caravan.wording import printable

T = TypeVar("T")

DONE, BAD_INPUT, NOT_MET, NOT_CHECKED = 0, 2, 3, 4


def width() -> int:
    return min(shutil.get_terminal_size().columns, 120)


def _write(lines: Iterable[Line], stream: IO[str] | None) -> None:
    """If nobody is reading, as under `| head`, the work goes on, and its status stands."""
    if stream is None:
        return
    try:
        if stream.isatty():
            text = Text("\n").join(Text(*line) for line in lines)
            Console(file=stream).print(text, soft_wrap=True)
        else:
            stream.write("".join(f"{line.text}\n" for line in lines))
        stream.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def show(lines: Iterable[Line]) -> None:
    _write(lines, sys.stdout)


def remark(lines: Iterable[Line]) -> None:
    if lines := list(lines):
        _write(lines, sys.stderr)


def say(text: str) -> None:
    show([Line(printable(text))])


def note(text: str, style: str = "") -> None:
    remark([Line(printable(text), style)])


def warn(text: str) -> None:
    note(f"! {text}", CAUTION)


def show_json(data: object) -> None:
    show([Line(json.dumps(data, allow_nan=False))])


def refuse(error: CaravanError) -> int:
    """Unwrapped, so that a path or a block to paste stays whole."""
    first, *others = map(printable, str(error).split("\n"))
    remark([Line(f"error: {first}", BAD), *(Line(line, BAD) for line in others)])
    return BAD_INPUT


def each(items: Iterable[T], work: Callable[[T], int], *, spaced: bool) -> int:
    """A bad file does not stop the rest. Of their statuses, the lowest but 0 is the gravest."""
    statuses: list[int] = []
    for item in items:
        if statuses and spaced:
            say("")
        try:
            statuses.append(work(item))
        except CaravanError as error:
            statuses.append(refuse(error))
    return min(filter(None, statuses), default=DONE)


def tell_remarks(scenarios: Iterable[Scenario]) -> None:
    """What was left unread in their files, once each."""
    for words in dict.fromkeys(each for scenario in scenarios for each in scenario.remarks):
        remark(wrapped(words, width(), "", "", "  "))
