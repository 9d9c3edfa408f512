"""The commands that write references and check them: cite, check, export."""

import io
import sys
from argparse import Namespace
from collections.abc import Iterable

from index.errors import FileExists, Problem
from index.library import Library, write_file
from index.model import EXPORT_FORMATS, Paper, format_for
from tui.cli.arguments import typed_path
from tui.cli.naming import START_OF_ID, papers_with_ids
from tui.cli.opening import settings, with_current_library
from tui.cli.output import (
    DONE,
    NOTHING_FOUND,
    UNUSABLE,
    columns,
    is_screen,
    print_json,
    tell,
    tell_all,
    tell_notes,
)
from tui.labels import counted

HAS_ERRORS = 1
MOST_CANDIDATES = 5
MOST_AUTHORS = 2
LEAST_WIDTH = 20


@with_current_library
def cite(library: Library, arguments: Namespace) -> int:
    paper = _paper_meant(library, arguments.paper)
    if paper is None:
        if arguments.json:
            print_json(None)
        return NOTHING_FOUND
    path = None if arguments.bib is None else typed_path(arguments.bib)
    key, entry, was_added, warnings = library.cite(paper, path)
    if arguments.json:
        print_json(
            {"key": key, "added": was_added, "entry": entry, "paper": library.as_json(paper)}
        )
    else:
        print(key if path else entry.rstrip("\n"), flush=True)
    done = f"Added to {path}: " if was_added else f"Already in {path}: "
    tell((done if path else "") + _described(paper))
    tell_all(warnings)
    return DONE


def _paper_meant(library: Library, words: list[str]) -> Paper | None:
    if words == ["-"] or (len(words) > 1 and all(map(START_OF_ID.fullmatch, words))):
        papers = papers_with_ids(library, words)
        if len(papers) != 1:
            raise Problem("cite takes one paper; for several, use `export - -f cite`")
        return papers[0]
    query = " ".join(words)
    found = library.search(query)
    meant = library.clearly_meant(query, found) if query.strip() else []
    if len(meant) == 1:
        return meant[0]
    tell_notes(found.notes)
    candidates = list(dict.fromkeys([*meant, *found.top(MOST_CANDIDATES)]))[:MOST_CANDIDATES]
    if not candidates:
        tell("Nothing found.")
        return None
    if is_screen(sys.stdin) and is_screen(sys.stderr):
        return _chosen(candidates)
    tell("No paper is clearly the one. Give its id, or more of its title:")
    for paper in candidates:
        tell(f"{paper.id} {_described(paper)}")
    return None


def _chosen(candidates: list[Paper]) -> Paper | None:
    """It asks on standard error, so that `$(paperpane cite …)` can ask too."""
    import textwrap

    numbered = {str(number): paper for number, paper in enumerate(candidates, start=1)}
    width = max(columns(sys.stderr) - 4, LEAST_WIDTH)
    for number, paper in numbered.items():
        tell(f"{number}. {textwrap.shorten(paper.headline, width, placeholder='…')}")
        tell(textwrap.shorten(_byline(paper), width, placeholder="…"), indent=3)
    while True:
        print(
            f"Which one? 1-{len(numbered)}, or enter for none: ",
            end="",
            file=sys.stderr,
            flush=True,
        )
        answer = sys.stdin.readline().strip()
        if answer in numbered or answer in ("", "q"):
            return numbered.get(answer)


def _described(paper: Paper) -> str:
    return " · ".join(filter(None, [paper.headline, _byline(paper)]))


def _byline(paper: Paper) -> str:
    return " · ".join(filter(None, [paper.author_line(MOST_AUTHORS), paper.edition.label]))


@with_current_library
def check(library: Library, arguments: Namespace) -> int:
    from tui.cli.check_report import entries, print_report, report_json

    mirrors = settings(library).mirrors if arguments.fetch else None
    paths = list(map(typed_path, arguments.files))
    report = library.check(paths, fix=arguments.fix, mirrors=mirrors)
    tell_all(report.warnings)
    if arguments.json:
        print_json(report_json(report))
    else:
        print_report(report)
    sys.stdout.flush()
    for fixed in report.fixed:
        changed = entries(len(fixed.keys))
        tell(f"Changed {changed} in {fixed.path}; the file as it was is {fixed.copy}.")
    tell_all(f"paperpane: {failure}" for failure in report.failures)
    if report.failures:
        return UNUSABLE
    return HAS_ERRORS if report.has_errors else DONE


@with_current_library
def export(library: Library, arguments: Namespace) -> int:
    query = " ".join(arguments.query)
    format = arguments.format or format_for(arguments.output or "") or "markdown"
    if "-" in arguments.query:
        if arguments.query != ["-"] or arguments.sort:
            raise Problem(
                "- exports the ids of standard input as they come: give no query or order"
            )
        papers = papers_with_ids(library, ["-"])[: arguments.limit]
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
    tell_all(written.warnings)
    return DONE


def _found_for_export(
    library: Library, query: str, format: str, arguments: Namespace
) -> list[Paper]:
    listing = library.search_for_export(query, format)
    if arguments.sort:
        listing = listing.sorted_by(arguments.sort)
    papers = list(listing.top(arguments.limit))
    if not arguments.limit:
        papers += library.rest_of_backup(papers, query, format)
    tell_notes(listing.notes)
    return papers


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
