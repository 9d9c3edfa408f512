"""`cite --bib`: the key that a bibliography has for it or now gains."""

import os
from collections.abc import Callable
from contextlib import ExitStack, suppress
from itertools import chain
from pathlib import Path

from index.citing.bibliography import Bibliography, Edit
from index.citing.holdings import Holdings, whole_work
from index.citing.judge import Judge
from index.citing.reference import Outlet, Reference
from index.citing.work import Match, Work
from index.disk.lock import locked
from index.export.bibtex_entry import Entry
from index.export.citation_keys import key_choices
from index.export.cite import citation
from index.home import Home
from index.indexing.contents.papers import Papers
from index.model import Paper
from index.model.citing import Citation, Verdict
from index.text.safe import safe_line, safe_text


def cite_in(
    path: Path, paper: Paper, papers: Papers, own_key: Callable[[], str], home: Home
) -> Citation:
    """`own_key` gives the paper's key for good, so it is asked only where it is needed."""
    with ExitStack() as turn:
        with suppress(OSError):  # Without it, a file that was saved meanwhile is still noticed.
            turn.enter_context(locked(home.data / "citing.lock"))
        return _cite_in(path, paper, papers, own_key)


def _cite_in(path: Path, paper: Paper, papers: Papers, own_key: Callable[[], str]) -> Citation:
    work = whole_work(paper, papers)
    bibliography = Bibliography(path, {}, None if os.path.lexists(path) else b"")
    warnings = tuple(
        safe_line(f"{path}:{at.line}: {at.key} was passed over: {reason}")
        for at, reason in bibliography.broken
    )
    found = _entry_for(work, bibliography) or _bare_entry(work, bibliography, own_key)
    if not found and (found := _retitled_preprint(work, bibliography, papers)):
        warnings += (f"{found.at.key} is taken for its preprint, with the title: {found.title}",)
    if found:
        entry = Entry(found.block.type, found.block.key, {}, found.written).text()
        return Citation(found.at.key, safe_text(entry), warnings=warnings)

    taken = {key.lower() for reference in bibliography.references for key in reference.keys}
    taken |= {broken.at.key.lower() for broken in bibliography.broken}
    usual = own_key()
    key = next(key for key in chain([usual], key_choices(paper)) if key.lower() not in taken)
    if key != usual:
        warnings += (safe_line(f"{path} has the key {usual} for another work"),)
    new = citation(paper, key)
    text = bibliography.text
    line_ends = len(text) - len(text.rstrip("\n"))
    gap = "\n" * (2 - line_ends) if text.strip() else ""
    bibliography.replace_with(bibliography.changed([Edit(len(text), len(text), gap + new.entry)]))
    return new._replace(was_added=True, warnings=warnings + new.warnings)


def _entry_for(work: Work, bibliography: Bibliography) -> Reference | None:
    """Of several, the one that cites it where it was published."""
    found = [each for each in bibliography.references if work.match(each) is Match.SURE]
    venue = work.records[0].venue
    return max(found, key=lambda reference: reference.venue == venue, default=None)


def _retitled_preprint(work: Work, bibliography: Bibliography, papers: Papers) -> Reference | None:
    """One that `check` would say is published as this paper, and as no other."""
    judge = Judge(Holdings(papers), {})
    for reference in bibliography.references:
        if reference.outlet is Outlet.PREPRINT and work.match(reference) is Match.LIKELY:
            verdict, paper, *_ = judge.judge(reference)
            if verdict is Verdict.PUBLISHED and paper and paper.id == work.id:
                return reference
    return None


def _bare_entry(
    work: Work, bibliography: Bibliography, own_key: Callable[[], str]
) -> Reference | None:
    """Without authors, an entry may have only its key and at most a title to be known by."""
    titles = work.evidence.titles
    alike = [each for each in bibliography.references if each.evidence.titles <= titles]
    key = own_key() if alike else None
    return next((reference for reference in alike if reference.block.key == key), None)
