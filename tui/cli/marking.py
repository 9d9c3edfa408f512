"""The commands for what the user made: mark, note, tag, export."""

import io
import os
import sys
from argparse import Namespace
from collections.abc import Iterable
from pathlib import Path

from index.errors import FileExists, Problem
from index.library import Library, write_file
from index.model import DECISION_NAMES, format_for
from tui.cli.opening import named_paper, with_current_library
from tui.cli.output import DONE, NOTHING_FOUND, tell
from tui.labels import counted


@with_current_library
def mark(library: Library, arguments: Namespace) -> int:
    named = [named_paper(library, id) for id in arguments.ids]
    papers = list(dict.fromkeys(named))
    decision = None if arguments.decision == "none" else arguments.decision
    library.marks.decide(papers, decision)
    tell(f"{DECISION_NAMES[decision]}: {counted(len(papers))}.")
    return DONE


@with_current_library
def note(library: Library, arguments: Namespace) -> int:
    paper = named_paper(library, arguments.id)
    if arguments.text:
        library.marks.set_note(paper, " ".join(arguments.text))
    elif text := library.marks.of(paper).note:
        print(text)
    return DONE


@with_current_library
def tag(library: Library, arguments: Namespace) -> int:
    paper = named_paper(library, arguments.id)
    if arguments.remove and not arguments.tags:
        raise Problem("name the tags to remove")
    if arguments.remove:
        library.marks.remove_tags(paper, arguments.tags)
    elif arguments.tags:
        library.marks.add_tags(paper, arguments.tags)
    else:
        for name in library.marks.of(paper).tags:
            print(name)
    return DONE


@with_current_library
def export(library: Library, arguments: Namespace) -> int:
    listing = library.search(" ".join(arguments.query))
    if arguments.sort:
        listing = listing.sorted_by(arguments.sort)
    papers = list(listing.top(arguments.limit or None))
    if listing.notes:
        tell("; ".join(listing.notes))
    if not papers:
        tell("Nothing found, so nothing was exported.")
        return NOTHING_FOUND
    format = arguments.format or format_for(arguments.output or "") or "markdown"
    written = library.export(papers, format)
    if arguments.output in (None, "-"):
        _print_export(written)
    else:
        _write_export(written, arguments)
        tell(f"Wrote {counted(len(papers))} to {arguments.output}.")
    for warning in written.warnings:
        tell(warning)
    return DONE


def _write_export(chunks: Iterable[str], arguments: Namespace) -> None:
    path = Path(os.path.expanduser(arguments.output))  # noqa: PTH111 - Path's raises on `~nobody`.
    try:
        write_file(path, chunks, overwrite=arguments.force)
    except FileExists as exists:
        raise Problem(f"{exists}; --force overwrites it") from exists


def _print_export(chunks: Iterable[str]) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        # What goes into a file must not depend on the locale.
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    sys.stdout.writelines(chunks)
