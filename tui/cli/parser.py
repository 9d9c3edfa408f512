"""Turns the command line into arguments, by the table of commands.

argparse cannot take flags between the words of a subcommand, as in `search a --json b`. So the
line is split at the command's name, and each part goes to a parser of its own.
"""

import os
import sys
from argparse import Action, ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Sequence
from typing import NoReturn

from index.errors import Problem
from tui.cli.commands import COMMANDS, GLOBAL_ARGUMENTS, Argument, Command

_USAGE = "paperpane [--from PATH]... [--project NAME] [--query QUERY] [COMMAND ...]"
_ABOUT = "Read, search and triage conference abstracts. With no command, open the reader."

# Put before a word, it hides a leading dash from argparse. No real argument can hold it.
_SHIELD = "\0"


class CommandLineParser(ArgumentParser):
    def __init__(self, prog: str, description: str, arguments: Sequence[Argument]) -> None:
        super().__init__(
            prog,
            description=description,
            formatter_class=RawDescriptionHelpFormatter,
            allow_abbrev=False,
        )
        self.path_actions: list[Action] = []
        for argument in arguments:
            action = self.add_argument(argument.name, **argument.options)
            if argument.is_path:
                self.path_actions.append(action)

    def exit(self, status: int = 0, message: str | None = None) -> NoReturn:
        # A closed pipe is handled if it shows here. As Python exits, it would be a traceback.
        sys.stdout.flush()
        super().exit(status, message)

    def error(self, message: str) -> NoReturn:
        raise Problem(f"{message}; see `{self.prog} --help`")


def global_parser() -> CommandLineParser:
    """For what comes before the command's name."""
    parser = CommandLineParser("paperpane", _ABOUT, GLOBAL_ARGUMENTS)
    parser.usage = _USAGE
    listing = [f"  {name:<12}{command.help}" for name, command in COMMANDS.items()]
    parser.epilog = "\n".join(["commands:", *listing])
    return parser


def command_parser(name: str) -> CommandLineParser:
    command = COMMANDS[name]
    return CommandLineParser(f"paperpane {name}", command.help, command.arguments)


def parse_arguments(argv: list[str]) -> Namespace:
    """`command` is the command's name, or None for the reader."""
    parser = global_parser()
    global_flags, rest = _split_at_command(argv)
    arguments = parser.parse_args(global_flags)
    if arguments.project is None:
        arguments.project = os.environ.get("PAPERPANE_PROJECT") or None
    if not rest:
        arguments.command = None
        return arguments

    name, *words = rest
    if name not in COMMANDS:
        parser.error(f"'{name}' is not a command")
    if arguments.first_query is not None:
        parser.error("--query is for the reader; give a command its query after its name")
    words = _shield_words(words, COMMANDS[name])
    for flag, value in (("--from", "PATH"), ("--project", "NAME")):
        if any(word.partition("=")[0] == flag for word in words):
            parser.error(f"{flag} goes before the command: paperpane {flag} {value} {name}")

    arguments.command = name
    command_parser(name).parse_intermixed_args(words, arguments)
    _remove_shields(arguments)
    return arguments


def _split_at_command(argv: list[str]) -> tuple[list[str], list[str]]:
    """The flags before the command, and everything from its name on."""
    flags_with_value = {argument.name for argument in GLOBAL_ARGUMENTS if argument.takes_value}
    flags = []
    rest = list(argv)
    while rest and rest[0].startswith("-"):
        flag = rest.pop(0)
        if flag in flags_with_value and rest:
            # Joined to its flag, a value may start with a dash.
            flag += "=" + rest.pop(0)
        flags.append(flag)
    return flags, rest


def _shield_words(words: list[str], command: Command) -> list[str]:
    """Shield everything after `--`, and in a query or a note each `-word`."""
    shielded = []
    flags_ended = False
    for word in words:
        if word == "--" and not flags_ended:
            flags_ended = True
        elif flags_ended or (command.takes_words and _is_negated_word(word)):
            shielded.append(_SHIELD + word)
        else:
            shielded.append(word)
    return shielded


def _is_negated_word(word: str) -> bool:
    return word.startswith("-") and not word.startswith("--") and word != "-h"


def _remove_shields(arguments: Namespace) -> None:
    for name, value in vars(arguments).items():
        if isinstance(value, list):
            setattr(arguments, name, [word.removeprefix(_SHIELD) for word in value])
        elif isinstance(value, str):
            setattr(arguments, name, value.removeprefix(_SHIELD))
