"""The `paperpane` command: parses the arguments, runs one command, and turns failures into one line and a status."""

import argparse
import gc
import os
import signal
import sys
import warnings
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from index.errors import Problem, cause
from tui.cli.commands import COMMANDS, GLOBAL_ARGUMENTS, Argument
from tui.cli.output import DONE, NOTHING_FOUND, UNUSABLE, NotFound, prepare_streams, tell

_WORD_MARK = "\0"  # No real argument holds it, so it can hide a word's leading dash from argparse.


class _Parser(argparse.ArgumentParser):
    def __init__(
        self, prog: str, arguments: Sequence[Argument], description: str, epilog: str | None = None
    ) -> None:
        formatter = argparse.RawDescriptionHelpFormatter
        super().__init__(
            prog,
            description=description,
            epilog=epilog,
            formatter_class=formatter,
            allow_abbrev=False,
        )
        for name, options in arguments:
            self.add_argument(name, **options)

    def exit(self, status: int = 0, message: str | None = None) -> NoReturn:
        sys.stdout.flush()  # Here a closed pipe is handled; as Python exits it would be a traceback.
        super().exit(status, message)

    def error(self, message: str) -> NoReturn:
        raise Problem(f"{message}; see `{self.prog} --help`")


def _parse(argv: list[str]) -> argparse.Namespace:
    listing = "".join(f"\n  {name:<12}{command.help}" for name, command in COMMANDS.items())
    about = "Read, search and triage conference abstracts. With no command, open the reader."
    top = _Parser("paperpane", GLOBAL_ARGUMENTS, about, f"commands:{listing}")
    top.usage = "paperpane [--from PATH]... [--query QUERY] [COMMAND ...]"
    leading, rest = [], list(argv)
    while rest and rest[0].startswith("-"):
        flag = rest.pop(0)
        leading.append(f"{flag}={rest.pop(0)}" if flag in ("--from", "--query") and rest else flag)
    arguments = top.parse_args(leading)
    arguments.command = name = rest.pop(0) if rest else None
    if name is None:
        return arguments
    if name not in COMMANDS:
        top.error(f"'{name}' is not a command")
    if arguments.first_query is not None:
        top.error("--query is for the reader; give a command its query after its name")

    command = COMMANDS[name]
    literal = rest.index("--") if "--" in rest else len(rest)
    if any(word.partition("=")[0] == "--from" for word in rest[:literal]):
        top.error(f"--from goes before the command: paperpane --from PATH {name}")
    words = [
        _WORD_MARK + word
        if place > literal or (command.takes_words and _looks_negated(word))
        else word
        for place, word in enumerate(rest)
        if place != literal
    ]
    _Parser(f"paperpane {name}", command.arguments, command.help).parse_intermixed_args(
        words, arguments
    )
    for key, value in vars(arguments).items():
        if isinstance(value, list):
            setattr(arguments, key, [word.removeprefix(_WORD_MARK) for word in value])
        elif isinstance(value, str):
            setattr(arguments, key, value.removeprefix(_WORD_MARK))
    return arguments


def _looks_negated(word: str) -> bool:
    return word.startswith("-") and not word.startswith("--") and word != "-h"


def main(argv: list[str]) -> int:
    try:
        arguments = _parse(argv)
        if arguments.version:
            from importlib.metadata import version

            print(f"paperpane {version('paperpane')}", flush=True)
            return DONE
        name = arguments.command or "reader"
        module = import_module(f"tui.cli.{COMMANDS[name].module if name in COMMANDS else name}")
        if name != "reader":  # The reader has more to import, and turns collection on itself.
            gc.freeze()
            gc.enable()
        status: int = getattr(module, name)(arguments)
        sys.stdout.flush()
        return status
    except Problem as problem:
        tell(f"paperpane: {problem}")
        return NOTHING_FOUND if isinstance(problem, NotFound) else UNUSABLE
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    except OSError as error:
        if not error.filename:  # Whatever is still buffered must not fail again as Python exits.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return DONE
        tell(f"paperpane: {error.filename or 'standard output'}: {cause(error)}")
        return UNUSABLE


def run() -> NoReturn:
    gc.disable()  # Collecting during imports frees nothing and costs a tenth of the start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Whoosh's source upsets newer compilers. The variable carries this on to the processes that index.
    warnings.simplefilter("ignore", SyntaxWarning)
    os.environ.setdefault("PYTHONWARNINGS", "ignore")
    prepare_streams()
    sys.exit(main(sys.argv[1:]))
