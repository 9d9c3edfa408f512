"""Opens the library for a command."""

import shlex
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import TYPE_CHECKING

from index.errors import Problem
from index.home import find_home
from index.library import Library
from index.model import Reporter
from tui.cli.arguments import existing_paths
from tui.cli.commands import COMMANDS, UnknownProject
from tui.cli.output import ProgressBar, tell, tell_all

if TYPE_CHECKING:
    from tui.config import Config

MOST_WARNINGS = 5
LIKE_A_TYPO = 0.8  # how alike two names are

SAMPLE_NOTICE = "This is a model-written sample. `paperpane fetch all` brings the real field."


@contextmanager
def opened_library(
    arguments: Namespace, *, syncs_first: bool = True, is_quiet: bool = False
) -> Iterator[Library]:
    """With its index as it is on disk, which may be out of date."""
    reporter = Reporter() if is_quiet else ProgressBar()
    library = Library(find_home(), existing_paths(arguments.only or ()), reporter)
    try:
        if syncs_first:
            library.run_sync()
        if arguments.project is not None:
            _enter_project(library, arguments)
        yield library
    finally:
        tell_all([*library.run_sync(), *library.marks.warnings])
        library.close()


def with_current_library(body: Callable[[Library, Namespace], int]) -> Callable[[Namespace], int]:
    """For a command that reads papers. It may be run twice, so it prints after its last read."""

    @wraps(body)
    def command(arguments: Namespace) -> int:
        with opened_library(arguments) as library:
            library.bring_up_to_date()
            _tell_warnings(library)
            return library.with_repair(lambda: body(library, arguments))

    return command


def settings(library: Library) -> "Config":
    from tui.config import load_config  # Most commands need none.

    config = load_config(library.home.config)
    tell_all(config.mistakes)
    return config


def _enter_project(library: Library, arguments: Namespace) -> None:
    projects, name = library.projects, arguments.project
    if_unknown = COMMANDS[arguments.command].unknown_project
    if if_unknown is UnknownProject.REFUSES and not projects.named(name):
        library.bring_up_to_date()  # An added export may bring it.
    if projects.named(name) or if_unknown is UnknownProject.STARTS_IT:
        if projects.enter(name):
            _tell_of_new_project(library)
    elif if_unknown is UnknownProject.REFUSES:
        raise Problem(projects.about_unknown(name))
    elif arguments.command != "projects":
        tell(projects.about_unknown(name))


def _tell_of_new_project(library: Library) -> None:
    from difflib import get_close_matches

    name = library.projects.current.name
    tell(f"Started the project {name}.")
    others = [project.name for project in library.projects.in_use() if project.name != name]
    for meant in get_close_matches(name, others, n=1, cutoff=LIKE_A_TYPO):
        tell(f"If you meant {meant}: paperpane projects remove {shlex.quote(name)}")


def _tell_warnings(library: Library) -> None:
    warnings = library.sources.warnings()
    if library.only and not library.sources.has_usable_file:
        raise Problem(warnings[0])
    tell_all(warnings[:MOST_WARNINGS])
    untold = len(warnings) - MOST_WARNINGS
    if untold > 0:
        tell(f"{untold:,} more files were not read; see `paperpane sources`.")
    if library.sources.is_sample:
        tell(SAMPLE_NOTICE)
