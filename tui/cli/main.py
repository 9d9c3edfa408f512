"""The `paperpane` command: runs one command, and turns a failure into one line and a status."""

import gc
import os
import signal
import sys
import warnings
from argparse import Namespace
from collections.abc import Callable
from importlib import import_module
from typing import NoReturn

from index.errors import Problem, cause
from tui.cli.commands import COMMANDS
from tui.cli.output import DONE, NOTHING_FOUND, UNUSABLE, NotFound, prepare_streams, tell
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
    gc.freeze()  # Nor is there any need to look for it on the way out.
    sys.exit(status)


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
        return _print_version()
    if arguments.command is None:
        # The reader has more to import, and turns garbage collection on itself.
        reader = _import_command("reader", "reader")
        return reader(arguments)
    module = COMMANDS[arguments.command].module
    command = _import_command(module, arguments.command)
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)  # The index's imports are still to come.
    gc.enable()
    return command(arguments)


def _import_command(module: str, name: str) -> Callable[[Namespace], int]:
    """Imported on demand, so that no command waits for another's libraries."""
    command: Callable[[Namespace], int] = getattr(import_module(f"tui.cli.{module}"), name)
    return command


def _print_version() -> int:
    from importlib.metadata import version  # It is slow to import.

    print(f"paperpane {version('paperpane')}")
    return DONE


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
