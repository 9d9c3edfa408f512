"""The commands for what the user made: mark, seen, note, tag, key, export."""

import io
import re
import sys
from argparse import Namespace
from collections.abc import Iterable

from index.errors import FileExists, Problem
from index.library import Library, write_file
from index.model import DECISION_NAMES, EXPORT_FORMATS, Paper, format_for, tags_among
from tui.cli.naming import START_OF_ID, paper_with_id, papers_with_ids
from tui.cli.opening import with_current_library
from tui.cli.output import DONE, NOTHING_FOUND, tell
from tui.cli.paths import typed_path
from tui.labels import counted

_SURELY_AN_ID = re.compile(r"[0-9a-f]{12}|(?=.*\d)(?=.*[a-f])[0-9a-f]{9,13}", re.IGNORECASE)


@with_current_library
def mark(library: Library, arguments: Namespace) -> int:
    papers = papers_with_ids(library, arguments.ids)
    decision = None if arguments.decision == "none" else arguments.decision
    library.marks.decide(papers, decision)
    project = library.projects.current
    where = "" if project.is_default else f" in {project.name}"
    tell(f"{DECISION_NAMES[decision]}{where}: {counted(len(papers))}.")
    return DONE


@with_current_library
def seen(library: Library, _: Namespace) -> int:
    tell(f"No longer new: {counted(library.clear_new())}.")
    return DONE


@with_current_library
def note(library: Library, arguments: Namespace) -> int:
    paper = paper_with_id(library, arguments.id)
    if arguments.text:
        library.marks.set_note(paper, " ".join(arguments.text))
    elif text := library.marks.of(paper).note:
        print(text)
    return DONE


@with_current_library
def tag(library: Library, arguments: Namespace) -> int:
    papers = papers_with_ids(library, [arguments.id])
    # An earlier release made tags of ids, and those must be removable.
    held = {tag for paper in papers for tag in library.marks.of(paper).tags if arguments.remove}
    ids = [word for word in arguments.tags if word not in held and _is_id(library, word)]
    tags = [word for word in arguments.tags if word not in ids]
    papers = list(dict.fromkeys(papers + papers_with_ids(library, ids)))
    if arguments.remove and not tags:
        raise Problem("name the tags to remove")
    if arguments.remove:
        library.marks.remove_tags(papers, tags)
    elif tags:
        library.marks.add_tags(papers, tags)
    else:
        for name in tags_among(map(library.marks.of, papers)):
            print(name)
    return DONE


@with_current_library
def key(library: Library, arguments: Namespace) -> int:
    paper = paper_with_id(library, arguments.id)
    if arguments.key is None:
        print(library.citation_key(paper))
    else:
        library.change_citation_key(paper, arguments.key)
    return DONE


@with_current_library
def export(library: Library, arguments: Namespace) -> int:
    query = " ".join(arguments.query)
    format = arguments.format or format_for(arguments.output or "") or "markdown"
    if "-" in arguments.query:
        if arguments.query != ["-"] or arguments.sort:
            raise Problem(
                "- exports the ids of standard input as they come: give no query or order"
            )
        papers = papers_with_ids(library, ["-"])[: arguments.limit or None]
    else:
        papers = _found_for_export(library, query, format, arguments)
    if arguments.project is None and len(library.projects.in_use()) > 1 and "is:kept" in query:
        tell("These are the papers kept in default; --project NAME exports another project's.")
    if not papers:
        what = "No kept or maybe paper" if EXPORT_FORMATS[format].is_schedule else "Nothing"
        tell(f"{what} found, so nothing was exported.")
        return NOTHING_FOUND
    written = library.export(papers, format, query, is_cut=bool(arguments.limit))
    if arguments.output in (None, "-"):
        _print_export(written)
    else:
        _write_export(written, arguments)
        tell(f"Wrote {counted(len(papers))} to {arguments.output}, as {format}.")
    for warning in written.warnings:
        tell(warning)
    return DONE


def _found_for_export(
    library: Library, query: str, format: str, arguments: Namespace
) -> list[Paper]:
    listing = library.search_for_export(query, format)
    if arguments.sort:
        listing = listing.sorted_by(arguments.sort)
    papers = list(listing.top(arguments.limit or None))
    if not arguments.limit:
        papers += library.rest_of_backup(papers, query, format)
    if listing.notes:
        tell("; ".join(listing.notes))
    return papers


def _is_id(library: Library, word: str) -> bool:
    """Tags such as `2026`, `face` and `decade` are spelled like the start of one."""
    if _SURELY_AN_ID.fullmatch(word):
        return True
    return START_OF_ID.fullmatch(word) is not None and library.find(word) is not None


def _write_export(chunks: Iterable[str], arguments: Namespace) -> None:
    path = typed_path(arguments.output)
    try:
        write_file(path, chunks, overwrite=arguments.force)
    except FileExists as exists:
        raise Problem(f"{exists}; --force overwrites it") from exists


def _print_export(chunks: Iterable[str]) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        # What goes into a file must not depend on the locale.
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    sys.stdout.writelines(chunks)
