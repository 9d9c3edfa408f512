"""The `paperpane` command: runs one command, and turns a failure into one line and a status."""

import atexit
import gc
import os
import signal
import sys
import threading
import warnings
from argparse import Namespace
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from typing import NoReturn

from index.errors import Problem, cause
from tui.cli.commands import COMMANDS, VERSION
from tui.cli.output import (
    DONE,
    NOTHING_FOUND,
    UNUSABLE,
    NotFound,
    has_terminal,
    prepare_streams,
    tell,
)
from tui.cli.parser import parse_arguments

INTERRUPTED = 128 + signal.SIGINT
OBJECTS_BETWEEN_COLLECTIONS = 200_000


def run() -> NoReturn:
    # Collecting garbage during imports frees nothing, and costs a tenth of the start.
    gc.disable()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Newer Pythons warn about Whoosh's source. The variable silences the indexing processes too.
    warnings.simplefilter("ignore", SyntaxWarning)
    os.environ.setdefault("PYTHONWARNINGS", "ignore")
    prepare_streams()
    status = main(sys.argv[1:])
    _leave(status)


def _leave(status: int) -> NoReturn:
    """Without taking the modules and arrays apart, which lasts as long as a search."""
    for thread in threading.enumerate():
        if thread is not threading.current_thread() and not thread.daemon:
            thread.join()
    atexit._run_exitfuncs()
    with suppress(OSError):
        sys.stdout.flush()
    os._exit(status)


def main(argv: list[str]) -> int:
    try:
        status = _dispatch(parse_arguments(argv))
        sys.stdout.flush()
    except Problem as problem:
        tell(f"paperpane: {problem}")
        return NOTHING_FOUND if isinstance(problem, NotFound) else UNUSABLE
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        return _report_os_error(error)
    return status


def _dispatch(arguments: Namespace) -> int:
    if arguments.version:
        print(f"paperpane {VERSION}")
        return DONE
    if arguments.is_lookup:
        _take_as_lookup(arguments)
    if arguments.command is None:
        # The reader has more to import, and turns garbage collection on itself.
        reader = _import_command("reader", "reader")
        return reader(arguments)
    module = COMMANDS[arguments.command].module
    command = _import_command(module, arguments.command)
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)  # The index's imports are still to come.
    gc.enable()
    return command(arguments)


def _take_as_lookup(arguments: Namespace) -> None:
    """Words with no command open the reader, unless they or the streams ask for a listing."""
    from tui.cli.slips import refuse_slip

    refuse_slip(arguments)
    if has_terminal() and not arguments.has_flags:
        arguments.command = None
        arguments.first_query = " ".join(arguments.query)


def _import_command(module: str, name: str) -> Callable[[Namespace], int]:
    """Imported on demand, so that no command waits for another's libraries."""
    command: Callable[[Namespace], int] = getattr(import_module(f"tui.cli.{module}"), name)
    return command


def _report_os_error(error: OSError) -> int:
    if not error.filename:
        # Standard output failed. What it still buffers must not fail again as Python exits.
        nowhere = os.open(os.devnull, os.O_WRONLY)
        os.dup2(nowhere, sys.stdout.fileno())
    if isinstance(error, BrokenPipeError):
        return DONE
    where = error.filename or "standard output"
    tell(f"paperpane: {where}: {cause(error)}")
    return UNUSABLE
