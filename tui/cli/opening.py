"""Opens the library for a command: up to date, with its warnings told, and rebuilt if it turns out to be damaged."""

from argparse import Namespace
from collections.abc import Callable
from functools import wraps

from index.errors import IndexDamaged, Problem
from index.home import find_home
from index.library import Library
from index.model import Paper
from tui.cli.output import NotFound, ProgressBar, tell
from tui.cli.paths import existing

MOST_WARNINGS = 5

Body = Callable[[Library, Namespace], int]


def bring_up_to_date(library: Library, damage: IndexDamaged | None = None) -> None:
    try:
        if damage is None:
            library.refresh()
    except IndexDamaged as found:
        damage = found
    if damage:
        tell(f"The index is damaged ({damage}); rebuilding it from the sources.")
    elif library.is_current():
        return
    if moved := library.prepare_to_write():
        tell(moved)
    with ProgressBar() as bar:
        library.update(bar, rebuild=damage is not None)


def mending(library: Library, work: Callable[[], int]) -> int:
    """Do the work, and once more after a rebuild if it meets damage. It must print nothing before its last read."""
    try:
        return work()
    except IndexDamaged as damage:
        bring_up_to_date(library, damage)
    try:
        return work()
    except IndexDamaged as damage:
        raise library.damaged_again(damage) from damage


def with_library(
    *, updated: bool = True, warned: bool = True
) -> Callable[[Body], Callable[[Namespace], int]]:
    def decorate(body: Body) -> Callable[[Namespace], int]:
        @wraps(body)
        def command(arguments: Namespace) -> int:
            library = Library(find_home(), existing(arguments.only or ()))

            def work() -> int:
                if updated:
                    bring_up_to_date(library)
                if updated and warned:
                    _warn(library)
                return body(library, arguments)

            try:
                return mending(library, work)
            finally:
                for warning in library.marks.warnings:
                    tell(warning)
                library.close()

        return command

    return decorate


def _warn(library: Library) -> None:
    warnings = library.warnings()
    if library.only and not any(source["error"] is None for source in library.sources()):
        raise Problem(warnings[0] if warnings else f"{library.only[0]}: holds no files of papers")
    for warning in warnings[:MOST_WARNINGS]:
        tell(warning)
    if len(warnings) > MOST_WARNINGS:
        tell(
            f"{len(warnings) - MOST_WARNINGS:,} more files were not read; see `paperpane sources`."
        )
    if library.is_sample:
        tell(
            "This is the sample: model-written digests. Get real papers with `paperpane fetch` or `paperpane add`."
        )


def named_paper(library: Library, id: str) -> Paper:
    if (paper := library.find(id)) is None:
        raise NotFound(f"{id}: no paper has this id")
    return paper
