"""Completion scripts, made from the table of commands."""

from argparse import Namespace
from collections.abc import Iterable

from tui.cli.commands import COMMANDS, GLOBAL_ARGUMENTS, Argument
from tui.cli.output import DONE

_BASH = """\
_paperpane() {
    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD-1]} command= words= i
    for ((i = 1; i < COMP_CWORD; i++)); do
        case ${COMP_WORDS[i]} in
            --from|--query) ((i++)) ;;
            -*) ;;
            *) command=${COMP_WORDS[i]}; break ;;
        esac
    done
    case "$command $previous" in
%s
    esac
    COMPREPLY=($(compgen -W "$words" -- "$current"))
}
complete -o default -F _paperpane paperpane"""


def _flags(arguments: Iterable[Argument]) -> list[Argument]:
    return [argument for argument in arguments if argument.name.startswith("--")]


def _bash() -> str:
    cases = []
    for name, arguments in {
        "": GLOBAL_ARGUMENTS,
        **{n: c.arguments for n, c in COMMANDS.items()},
    }.items():
        for flag in _flags(arguments):
            if flag.options.get("action") != "store_true":
                cases.append(
                    f'"{name} {flag.name}") words="{" ".join(flag.options.get("choices", ()))}" ;;'
                )
        choices = [
            c for a in arguments if a not in _flags(arguments) for c in a.options.get("choices", ())
        ]
        flags = " ".join([*(flag.name for flag in _flags(arguments)), "--help"])
        words = " ".join(choices if name else COMMANDS)
        cases.append(f'"{name} "*) [[ $current == -* ]] && words="{flags}" || words="{words}" ;;')
    return _BASH % "\n".join(f"        {case}" for case in cases)


def _fish() -> str:
    def quoted(text: str) -> str:
        return "'" + text.replace("'", "\\'") + "'"

    def line(condition: str, argument: Argument) -> str:
        name, options = argument
        takes = f" -xa {quoted(' '.join(options['choices']))}" if "choices" in options else ""
        if name.startswith("--"):
            takes = f" -l {name[2:]}{takes or ' -r' * (options.get('action') != 'store_true')}"
        return f"complete -c paperpane -n {quoted(condition)}{takes} -d {quoted(options['help'])}"

    no_command = f"not __fish_seen_subcommand_from {' '.join(COMMANDS)}"
    lines = [line(no_command, argument) for argument in GLOBAL_ARGUMENTS]
    for name, command in COMMANDS.items():
        lines.append(line(no_command, Argument(name, {"choices": [name], "help": command.help})))
        lines += [
            line(f"__fish_seen_subcommand_from {name}", argument) for argument in command.arguments
        ]
    return "\n".join(lines)


def completion(arguments: Namespace) -> int:
    if arguments.shell == "zsh":
        print("(( $+functions[compdef] )) || { autoload -U compinit && compinit }")
        print("autoload -U bashcompinit && bashcompinit")
    print(_fish() if arguments.shell == "fish" else _bash())
    return DONE
