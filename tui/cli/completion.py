"""`paperpane completion`: the script that shtab makes from the parsers."""

import shlex
from argparse import ArgumentParser, Namespace

import shtab

from index.errors import Problem
from tui.cli.arguments import Completion
from tui.cli.commands import COMMANDS, SHELLS
from tui.cli.output import DONE
from tui.cli.parser import CommandLineParser, command_parser, global_parser


def completion(arguments: Namespace) -> int:
    if arguments.list:
        print(*_words_on_offer(Completion(arguments.list), arguments), sep="\n")
        return DONE
    if not arguments.shell:
        raise Problem(f"name the shell: {', '.join(SHELLS)}")
    script = shtab.complete(_whole_parser(), arguments.shell)
    mend = _MENDERS[arguments.shell]
    print(mend(script))
    return DONE


def _words_on_offer(kind: Completion, arguments: Namespace) -> list[str]:
    """From the index as it is: a tab must not start an import."""
    from tui.cli.opening import opened_library

    arguments.project = None
    with opened_library(arguments, syncs_first=False, is_quiet=True) as library:
        if kind is Completion.PROJECTS:
            return [project.name for project in library.projects.in_use()]
        venues = library.venue_names(with_those_to_fetch=kind is Completion.VENUES)
    return [f"venue:{venue}" if kind is Completion.FILTERS else venue for venue in venues]


def _whole_parser() -> ArgumentParser:
    """shtab finds commands only as subparsers."""
    whole = _completing(global_parser())
    subparsers = whole.add_subparsers(parser_class=ArgumentParser)
    for name, command in COMMANDS.items():
        parser = _completing(command_parser(name))
        subparsers.add_parser(name, help=command.help, parents=[parser], add_help=False)
    return whole


def _completing(parser: CommandLineParser) -> ArgumentParser:
    for action, kind in parser.completions.items():
        if kind:
            action.complete = _completer(kind)  # type: ignore[attr-defined]
    return parser


def _completer(kind: Completion) -> object:
    if kind is Completion.PATHS:
        return shtab.FILE
    command = f"paperpane completion --list {kind.value} 2>/dev/null"
    function = f"_paperpane_{kind.value}"
    # Names are never expanded. bash ends a word at a colon, so it is given only what follows.
    # Within quotes, an answer would replace all that they hold.
    in_bash = f"""{function}() {{
  [[ "$1" == [\\'\\"]* ]] && return
  local typed="${{COMP_LINE:0:COMP_POINT}}" word; typed="${{typed##*[ =]}}"
  local before="${{typed%"${{typed##*:}}"}}"
  {command} | while IFS= read -r word; do
    [[ "$word" == "$typed"* ]] && printf '%q\\n' "${{word#"$before"}}"
  done
}}"""
    in_zsh = f'{function}() {{ compadd -- ${{(f)"$({command})"}} }}'
    preamble = {"bash": in_bash, "zsh": in_zsh}
    return {"bash": function, "zsh": function, "fish": f"({command})", "preamble": preamble}


def _mend_bash(script: str) -> str:
    """Leave `--from=PATH`, which shtab misses, to bash. Before 4.0 it has no compopt."""
    with_paths = '[[ "${COMP_LINE:0:COMP_POINT}" =~ --[a-z]+=[^\\ ]*$ ]] && compopt -o default'
    return script.replace("\n  return 0\n}", f"\n  {with_paths} 2>/dev/null\n  return 0\n}}")


def _mend_zsh(script: str) -> str:
    # shtab lets an argument that repeats match once only, so `add` would complete a single path.
    script = script.replace('"(*)::', '"*:').replace('"(*):', '"*:')
    # Where free text may come, its empty action would keep flags from being completed too.
    script = script.replace(':"\n', ':()"\n')
    # The script registers itself only under `eval`, and only once `compinit` has run.
    start_completion = "(( $+functions[compdef] )) || { autoload -U compinit && compinit }"
    return f"{start_completion}\neval {shlex.quote(script)}"


def _mend_fish(script: str) -> str:
    """Leave paths to fish: shtab's own list misses those with a space, a `~` or a variable."""
    script += "\ncomplete -c paperpane --no-files"
    paths = shtab.FILE["fish"]
    script = script.replace(f'-xka "{paths}"', "--require-parameter --force-files")
    return script.replace(f'-ka "{paths}"', "--force-files")


_MENDERS = {"bash": _mend_bash, "zsh": _mend_zsh, "fish": _mend_fish}
