"""`paperpane completion`: the script that shtab makes from the parsers."""

import shlex
from argparse import ArgumentParser, Namespace

import shtab

from tui.cli.commands import COMMANDS
from tui.cli.output import DONE
from tui.cli.parser import CommandLineParser, command_parser, global_parser


def completion(arguments: Namespace) -> int:
    script = shtab.complete(_whole_parser(), arguments.shell)
    mend = _MENDERS[arguments.shell]
    print(mend(script))
    return DONE


def _whole_parser() -> ArgumentParser:
    """shtab finds commands only as subparsers."""
    whole = _completing_paths(global_parser())
    subparsers = whole.add_subparsers(parser_class=ArgumentParser)
    for name, command in COMMANDS.items():
        parser = _completing_paths(command_parser(name))
        subparsers.add_parser(name, help=command.help, parents=[parser], add_help=False)
    return whole


def _completing_paths(parser: CommandLineParser) -> ArgumentParser:
    for action in parser.path_actions:
        action.complete = shtab.FILE  # type: ignore[attr-defined]
    return parser


def _mend_bash(script: str) -> str:
    """Leave `--from=PATH`, which shtab misses, to bash. Before 4.0 it has no compopt."""
    return f"{script}\ncompopt -o default paperpane 2>/dev/null || true"


def _mend_zsh(script: str) -> str:
    # shtab lets an argument that repeats match once only, so `add` would complete a single path.
    script = script.replace('"(*)::', '"*:').replace('"(*):', '"*:')
    # Where free text may come, its empty action would keep flags from being completed too.
    script = script.replace(':"\n', ':_default"\n')
    # The script registers itself only under `eval`, and only once `compinit` has run.
    start_completion = "(( $+functions[compdef] )) || { autoload -U compinit && compinit }"
    return f"{start_completion}\neval {shlex.quote(script)}"


def _mend_fish(script: str) -> str:
    """Leave paths to fish: shtab's own list misses those with a space, a `~` or a variable."""
    paths = shtab.FILE["fish"]
    script = script.replace(f'-xka "{paths}"', "--require-parameter --force-files")
    return script.replace(f'-ka "{paths}"', "--force-files")


_MENDERS = {"bash": _mend_bash, "zsh": _mend_zsh, "fish": _mend_fish}
