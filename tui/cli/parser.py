"""Turns the command line into arguments, by the table of commands.

argparse cannot take flags between the words of a subcommand, as in `search a --json b`. So the
flags that hold for every command go to one parser, and the rest to the command's own.
"""

import os
import re
import sys
from argparse import Action, ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Sequence
from typing import NoReturn

from index.errors import Problem
from tui.cli.arguments import Argument, Completion
from tui.cli.commands import COMMANDS, GLOBAL_ARGUMENTS, Command
from tui.query_help import QUERY_EXAMPLES

_USAGE = "paperpane [--from PATH]... [--project NAME] [QUERY... | COMMAND ...]"
_ABOUT = "Read, search and triage conference abstracts. With no command, open the reader."
GENERAL_EXAMPLES = (
    "                      # open the reader",
    "dpo                   # open it on a search; in a pipe, print the results",
    "show vaswani 2017     # print one paper",
    "fetch all             # download the main venues",
    "search --help         # the query language",
)

# Put before a word, it hides a leading dash from argparse. No real argument can hold it.
_SHIELD = "\0"
_ON_THEIR_OWN = ("-h", "--help", "--version")
_SHORT_FLAG = re.compile(r"-[A-Za-z](=.*)?|-n[0-9]+")


class CommandLineParser(ArgumentParser):
    def __init__(self, prog: str, description: str, arguments: Sequence[Argument]) -> None:
        super().__init__(
            prog,
            description=description,
            formatter_class=RawDescriptionHelpFormatter,
            allow_abbrev=False,
        )
        self.completions: dict[Action, Completion | None] = {}
        for argument in arguments:
            action = self.add_argument(*argument.names, **argument.options)
            self.completions[action] = argument.completion

    def exit(self, status: int = 0, message: str | None = None) -> NoReturn:
        # A closed pipe is handled if it shows here. As Python exits, it would be a traceback.
        sys.stdout.flush()
        super().exit(status, message)

    def error(self, message: str) -> NoReturn:
        raise Problem(f"{message}; see `{self.prog} --help`")


def global_parser() -> CommandLineParser:
    """For what holds for every command."""
    parser = CommandLineParser("paperpane", _ABOUT, GLOBAL_ARGUMENTS)
    parser.usage = _USAGE
    listing = [f"  {name:<12}{command.help}" for name, command in COMMANDS.items()]
    parser.epilog = "\n".join(["commands:", *listing, "", *_example_lines(GENERAL_EXAMPLES)])
    return parser


def command_parser(name: str) -> CommandLineParser:
    command = COMMANDS[name]
    of_all = [each for each in GLOBAL_ARGUMENTS if each.completion]
    parser = CommandLineParser(f"paperpane {name}", command.help, [*command.arguments, *of_all])
    lines = _example_lines(command.examples)
    if name == "search":
        queries = [f"  {query:<16}{meaning}" for query, meaning in QUERY_EXAMPLES]
        lines = ["queries (a sentence that describes the paper works too):", *queries, "", *lines]
    parser.epilog = "\n".join(lines)
    return parser


def _example_lines(examples: Sequence[str]) -> list[str]:
    return ["examples:", *(f"  paperpane {example}" for example in examples)]


def parse_arguments(argv: list[str]) -> Namespace:
    """`command` is None for the reader. `is_lookup` says that a search was not named as one.

    `has_flags` is about the command's own.
    """
    parser = global_parser()
    if argv[:1] == ["help"] and set(argv[1:]) <= COMMANDS.keys():
        argv = [*argv[1:], "--help"]
    global_flags, rest = _set_apart(argv)
    arguments = parser.parse_args(global_flags)
    if arguments.project is None:
        arguments.project = os.environ.get("PAPERPANE_PROJECT") or None
    arguments.is_lookup = bool(rest) and rest[0] not in COMMANDS
    if not rest:
        arguments.command = None
        return arguments

    if arguments.first_query is not None:
        parser.error("--query is for the reader alone; give a query without it")
    name, *words = ["search", *rest] if arguments.is_lookup else rest
    arguments.command = name
    own_parser = command_parser(name)
    words = _shield_words(words, COMMANDS[name], own_parser)
    own_parser.parse_intermixed_args(words, arguments)
    arguments.has_flags = any(word.startswith("-") for word in words)
    _remove_shields(arguments)
    if arguments.is_lookup and rest[0] != "--" and COMMANDS.keys() & arguments.query[:1]:
        parser.error(f"{rest[0]} goes after the command")
    if getattr(arguments, "fields", None) is not None:
        arguments.json = True
    return arguments


def _set_apart(argv: list[str]) -> tuple[list[str], list[str]]:
    """The flags that hold for every command, which may stand anywhere; and the rest."""
    with_value = {argument.name for argument in GLOBAL_ARGUMENTS if argument.takes_value}
    flags: list[str] = []
    rest: list[str] = []
    words = iter(argv)
    for word in words:
        if word == "--":
            rest += [word, *words]
        elif word in with_value and (value := next(words, None)) is not None:
            flags.append(f"{word}={value}")  # Joined to its flag, a value may start with a dash.
        elif word.partition("=")[0] in with_value or (word in _ON_THEIR_OWN and not rest):
            flags.append(word)
        else:
            rest.append(word)
    return flags, rest


def _shield_words(words: list[str], command: Command, parser: ArgumentParser) -> list[str]:
    """Shield everything after `--`, and in a query or a note each `-word`."""
    own_flags = {"-h", *(argument.short for argument in command.arguments)}
    shielded = []
    flags_ended = False
    for word in words:
        if flags_ended:
            shielded.append(_SHIELD + word)
        elif word == "--":
            flags_ended = True
        elif _SHORT_FLAG.fullmatch(word):
            if word[:2] not in own_flags:
                parser.error(f"{word} is no flag of this command; as a word, it goes after --")
            shielded.append(word)
        elif command.takes_words and word.startswith("-") and not word.startswith("--"):
            shielded.append(_SHIELD + word)
        else:
            shielded.append(word)
    return shielded


def _remove_shields(arguments: Namespace) -> None:
    for name, value in vars(arguments).items():
        if isinstance(value, list):
            setattr(arguments, name, [word.removeprefix(_SHIELD) for word in value])
        elif isinstance(value, str):
            setattr(arguments, name, value.removeprefix(_SHIELD))
