"""The command `projects`."""

import shlex
from argparse import Namespace

from index.errors import Problem
from index.library import Library
from index.model import Brief
from tui.cli.opening import opened_library
from tui.cli.output import DONE, print_json, tell
from tui.cli.suggesting import read_brief
from tui.labels import decision_counts

USAGE = "projects [start NAME [SENTENCE...] | rename OLD NEW | remove NAME | restore NAME]"


def projects(arguments: Namespace) -> int:
    if arguments.like and arguments.words[:1] != ["start"]:
        raise Problem("--like goes with `projects start NAME`")
    with opened_library(arguments) as library:
        match arguments.words:
            case []:
                _print_all(library, as_json=arguments.json)
            case ["start", name, *sentence]:
                _start(library, name, " ".join(sentence), arguments.like or [])
            case ["rename", old, new]:
                library.projects.rename(old, new)
                tell(f"Renamed {old} to {new}.")
            case ["remove", name]:
                library.projects.remove(name)
                command = f"paperpane projects restore {shlex.quote(name)}"
                tell(f"Removed {name}; notes and tags stay. `{command}` brings it back.")
            case ["restore", name]:
                tell(f"Restored {library.projects.restore(name).name}.")
            case _:
                raise Problem(f"usage: paperpane {USAGE}")
    return DONE


def _print_all(library: Library, *, as_json: bool) -> None:
    library.bring_up_to_date()  # An added export may hold new decisions.
    counts = library.projects.counts()
    if as_json:
        print_json({project.name: own for project, own in counts.items()})
        return
    width = max(len(project.name) for project in counts)
    for project, own in counts.items():
        print(f"{project.name:<{width}}  {decision_counts(own)}")
    if removed := library.projects.removed():
        names = ", ".join(dict.fromkeys(project.name for project in removed))
        tell(f"Removed: {names}. `paperpane projects restore NAME` brings one back.")


def _start(library: Library, name: str, sentence: str, files: list[str]) -> None:
    brief = Brief()
    if files:
        library.bring_up_to_date()
        brief = library.with_repair(lambda: read_brief(library, files))
    if sentence.strip():
        brief = brief._replace(texts=(sentence, *brief.texts))
    library.projects.enter(name)
    if brief.texts:
        library.projects.start_from(brief)
    name = library.projects.current.name
    tell(f"Started {name}. `paperpane --project {shlex.quote(name)}` opens it.")
