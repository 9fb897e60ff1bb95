"""The command line: arguments in, one library call, one view out."""

import gc
import os
import signal
import sys
from collections.abc import Callable, Sequence
from io import TextIOWrapper

from cyclopts import App, CycloptsError

from caravan.cli import journeys, scenarios, studies, terminal
from caravan.errors import CaravanError

_INTERRUPTED = 130
_COMMANDS: tuple[Callable[..., int | None], ...] = (
    *(scenarios.new, scenarios.check, journeys.run, journeys.replay),
    *(studies.compare, studies.provision, scenarios.rules),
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


def main() -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(errors="replace")
    gc.set_threshold(200_000)  # a long log is many small objects, and hardly any garbage
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that drafts of files are removed
    try:
        status = execute(sys.argv[1:])
        sys.stdout.flush()
    except BrokenPipeError:  # as under `| head`
        os._exit(terminal.DONE)
    except KeyboardInterrupt:
        sys.stderr.write("\nStopped.\n")
        os._exit(_INTERRUPTED)  # without waiting for a compile in its thread
    except OSError as problem:  # as when standard output is a full disk
        sys.stderr.write(f"error: {problem}\n")
        os._exit(terminal.BAD_INPUT)
    gc.freeze()  # nor is any worth looking for on the way out
    return status
