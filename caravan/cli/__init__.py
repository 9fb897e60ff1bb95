"""The command line: arguments in, one library call, one view out."""

import gc
import os
import signal
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from io import TextIOWrapper

from cyclopts import App, CycloptsError

from caravan.cli import journeys, play, scenarios, studies, terminal
from caravan.errors import CaravanError
from caravan.views.lines import BLANK, Line
from caravan.wording import on_command_line

_INTERRUPTED = 130
_COMMANDS: tuple[Callable[..., int | None], ...] = (
    *(scenarios.new, scenarios.check, journeys.run, play.play, journeys.replay),
    *(studies.compare, studies.provision, studies.advise, scenarios.rules),
)


def _app() -> App:
    app = App(
        name="caravan",
        help="Simulate overland caravans under tabletop travel rules. Start with: caravan new",
        help_format="plaintext",
    )
    for order, command in enumerate(_COMMANDS):
        app.command(command, sort_key=order)
    return app


def execute(arguments: Sequence[str]) -> int:
    """Gives the exit status."""
    dialect = on_command_line.set(True)
    try:
        command, bound, _ = _app().parse_args(arguments, exit_on_error=False, print_error=False)
        return command(*bound.args, **bound.kwargs) or terminal.DONE
    except CycloptsError as error:
        error.verbose = False
        return terminal.refuse(CaravanError(f"{error} See: caravan --help"))
    except CaravanError as error:
        return terminal.refuse(error)
    except MemoryError:
        return terminal.refuse(CaravanError("There is not enough memory. Ask for fewer --runs."))
    finally:
        on_command_line.reset(dialect)


def main() -> int:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):  # a file or a pipe is UTF-8, on Windows too
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    gc.set_threshold(200_000)  # a long log is many small objects, and hardly any garbage
    for name in ("SIGTERM", "SIGHUP"):  # so that drafts of files are removed
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) != signal.SIG_IGN:
            signal.signal(getattr(signal, name), signal.default_int_handler)
    try:
        status = execute(sys.argv[1:])
    except BrokenPipeError:  # an output file was a pipe, and its reader has left
        os._exit(terminal.DONE)
    except KeyboardInterrupt:
        with suppress(OSError):  # the terminal may be gone
            terminal.remark([BLANK, Line("Stopped.")])
        os._exit(_INTERRUPTED)  # without waiting for a compile in its thread
    except OSError as problem:  # as when standard output is a full disk
        terminal.note(f"error: {problem}")
        os._exit(terminal.BAD_INPUT)
    gc.freeze()  # nor is any worth looking for on the way out
    return status
