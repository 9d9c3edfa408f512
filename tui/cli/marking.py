"""The commands for what the user made: mark, note, tag, export."""

import io
import os
import sys
from argparse import Namespace
from pathlib import Path

from index.errors import Problem
from index.export import formats
from index.export.file import Exists, write_file
from index.library import Library
from index.model import format_for
from tui.cli.opening import named_paper, with_library
from tui.cli.output import DONE, NOTHING_FOUND, tell
from tui.labels import DECISION_NAMES, counted


@with_library()
def mark(library: Library, arguments: Namespace) -> int:
    papers = {paper.id: paper for paper in (named_paper(library, id) for id in arguments.ids)}
    decision = None if arguments.decision == "none" else arguments.decision
    library.marks.decide(papers.values(), decision)
    tell(f"{DECISION_NAMES[decision]}: {counted(len(papers))}.")
    return DONE


@with_library()
def note(library: Library, arguments: Namespace) -> int:
    paper = named_paper(library, arguments.id)
    if arguments.text:
        library.marks.set_note(paper, " ".join(arguments.text))
    elif text := library.marks.get(paper.id).note:
        print(text)
    return DONE


@with_library()
def tag(library: Library, arguments: Namespace) -> int:
    paper = named_paper(library, arguments.id)
    if arguments.tags:
        (library.marks.remove_tags if arguments.remove else library.marks.add_tags)(
            paper, arguments.tags
        )
    elif arguments.remove:
        raise Problem("name the tags to remove")
    else:
        for name in library.marks.get(paper.id).tags:
            print(name)
    return DONE


@with_library()
def export(library: Library, arguments: Namespace) -> int:
    results = library.search(" ".join(arguments.query))
    papers = list(results.top())
    if results.notes:
        tell("; ".join(results.notes))
    if not papers:
        tell("Nothing found, so nothing was exported.")
        return NOTHING_FOUND
    format = arguments.format or format_for(arguments.output or "") or "markdown"
    chunks = formats.export(library.entries(papers, format), format)
    if arguments.output in (None, "-"):
        if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
            sys.stdout.reconfigure(
                encoding="utf-8", errors="replace"
            )  # A file's worth must not depend on the locale.
        sys.stdout.writelines(chunks)
        return DONE
    try:
        write_file(Path(os.path.expanduser(arguments.output)), chunks, overwrite=arguments.force)  # noqa: PTH111
    except Exists as exists:
        raise Problem(f"{exists}; --force overwrites it") from exists
    tell(f"Wrote {counted(len(papers))} to {arguments.output}.")
    return DONE
