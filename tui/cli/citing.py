"""The commands for a manuscript's references: cite, check."""

import sys
from argparse import Namespace

from index.errors import Problem
from index.library import Library
from index.model import Paper
from index.model.citing import CheckedEntry, CheckReport, Verdict
from tui.cli.naming import START_OF_ID, papers_with_ids
from tui.cli.opening import with_current_library
from tui.cli.output import DONE, NOTHING_FOUND, UNUSABLE, columns, is_screen, print_json, tell
from tui.cli.paths import typed_path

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
    for warning in warnings:
        tell(warning)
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
    if found.notes:
        tell("; ".join(found.notes))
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
    from tui.cli.check_report import print_diff, print_report

    mirrors = None
    if arguments.fetch:
        from tui.config import load_config

        config = load_config(library.home.config)
        for mistake in config.mistakes:
            tell(mistake)
        mirrors = config.mirrors
    paths = list(map(typed_path, arguments.files))
    report = library.check(paths, fix=arguments.fix, mirrors=mirrors)
    for warning in report.warnings:
        tell(warning)
    if arguments.json:
        print_json(report_json(report))
    else:
        for fixed in report.fixed:
            print_diff(fixed.diff)
        print_report(report)
    sys.stdout.flush()
    for fixed in report.fixed:
        entries = "1 entry" if len(fixed.keys) == 1 else f"{len(fixed.keys):,} entries"
        tell(f"Changed {entries} in {fixed.path}; the file as it was is {fixed.copy}.")
    for failure in report.failures:
        tell(f"paperpane: {failure}")
    if report.failures:
        return UNUSABLE
    return HAS_ERRORS if report.has_errors else DONE


def report_json(report: CheckReport) -> dict[str, object]:
    return {
        "entries": list(map(_entry_json, report.entries)),
        "duplicates": [[at.key for at in group] for group in report.duplicates],
        "undefined": [at.key for at in report.undefined],
        "unused": [at.key for at in report.unused],
        "broken": [
            {"key": at.key, "file": str(at.path), "line": at.line, "reason": reason}
            for at, reason in report.broken
        ],
        "fixed": [
            {"file": str(path), "copy": str(copy), "keys": keys, "diff": diff}
            for path, copy, keys, diff in report.fixed
        ],
    }


def _entry_json(entry: CheckedEntry) -> dict[str, object]:
    id = entry.paper and entry.paper.id
    is_absent = entry.verdict is Verdict.ABSENT
    return {
        "key": entry.at.key,
        "verdict": entry.verdict,
        "paper": None if is_absent else id,
        "differences": [difference._asdict() for difference in entry.differences],
        "file": str(entry.at.path),
        "line": entry.at.line,
        "evidence": entry.evidence,
        "nearest": id if is_absent else None,
    }
