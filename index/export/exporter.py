"""Gives papers their marks and keys, writes them in a format, and notes what the entries lack."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from index.export import formats
from index.export.default_keys import with_earlier_keys
from index.export.given_keys import KnownIds, give_keys
from index.export.latex import is_printable
from index.export.marked_paper import MarkedPaper
from index.model import EXPORT_FORMATS, Paper
from index.state.store import MarkStore

MOST_IDS_NAMED = 3


class Export:
    """Chunks of text, made as they are asked for. `warnings` is complete after the last."""

    def __init__(
        self,
        papers: Iterable[Paper],
        format: str,
        store: MarkStore,
        data: Path,
        known_ids: Callable[[], KnownIds],
        *,
        of_all_projects: bool,
    ) -> None:
        self.warnings: list[str] = []
        self._papers = papers
        self._format = format
        self._store = store
        self._data = data
        self._known_ids = known_ids
        self._of_all_projects = of_all_projects

    def __iter__(self) -> Iterator[str]:
        return formats.export(self._marked_papers(), self._format)

    def _marked_papers(self) -> Iterator[MarkedPaper]:
        papers = self._papers
        keys = {}
        if self._format == "cite":
            papers = list(papers)
            keys = give_keys(papers, self._data, self._known_ids(), self.warnings)
        elif self._format == "bibtex":
            papers = with_earlier_keys(papers, self._store, self._known_ids())

        has_stamps = EXPORT_FORMATS[self._format].is_backup
        stamped = self._store.ever_marked().union(self._store.aliases()) if has_stamps else set()
        faulty: dict[str, list[str]] = defaultdict(list)
        for paper in papers:
            for fault in _faults(paper, self._format):
                faulty[fault].append(paper.id)
            marks = self._store.get(paper.id)
            if not self._of_all_projects:
                marks = replace(marks, elsewhere=())
            stamps = {}
            if paper.id in stamped:
                stamps = self._store.stamps(paper.id, of_all_projects=self._of_all_projects)
            yield MarkedPaper(paper, marks, stamps, keys.get(paper.id, ""))
        self.warnings += [_warning(fault, ids) for fault, ids in faulty.items()]


def _faults(paper: Paper, format: str) -> Iterator[str]:
    if not EXPORT_FORMATS[format].is_bibliography:
        return
    if all("anonymous" in author.lower() for author in paper.authors):
        yield "no authors"
    if not paper.title:
        yield "no title"
    if paper.wrong_year:
        yield "the year of the venue's own list, not your bibliography's"
    if format == "cite" and not is_printable(" ".join([paper.title or "", *paper.authors])):
        yield "characters that pdfLaTeX cannot print, written as [U+…]"


def _warning(fault: str, ids: list[str]) -> str:
    subject = "1 entry has" if len(ids) == 1 else f"{len(ids):,} entries have"
    more = ", …" if len(ids) > MOST_IDS_NAMED else ""
    return f"{subject} {fault}: {', '.join(ids[:MOST_IDS_NAMED])}{more}"
