"""Gives papers their marks and keys, writes them in a format, and notes what the entries lack."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from index.export import formats
from index.export.given_keys import KnownIds, give_keys
from index.export.latex import is_printable
from index.export.marked_paper import MarkedPaper
from index.marks.store import MarkStore
from index.model import EXPORT_FORMATS, Paper
from index.model.ids import with_key_of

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
    ) -> None:
        self.warnings: list[str] = []
        self._papers = papers
        self._format = format
        self._store = store
        self._data = data
        self._known_ids = known_ids

    def __iter__(self) -> Iterator[str]:
        return formats.export(self._marked_papers(), self._format)

    def _marked_papers(self) -> Iterator[MarkedPaper]:
        row = EXPORT_FORMATS[self._format]
        papers = self._papers
        keys = {}
        if self._format == "cite":
            papers = list(papers)
            keys = give_keys(papers, self._data, self._known_ids(), self.warnings)
        marked = self._store.all()
        faulty: dict[str, list[str]] = defaultdict(list)
        for paper in papers:
            for fault in _faults(paper, self._format):
                faulty[fault].append(paper.id)
            stamps = {}
            if paper.id in marked:
                paper = self._with_key_it_was_marked_under(paper)
                stamps = self._store.stamps(paper.id) if row.is_backup else {}
            yield MarkedPaper(paper, self._store.get(paper.id), stamps, keys.get(paper.id, ""))
        self.warnings += [_warning(fault, ids) for fault, ids in faulty.items()]

    def _with_key_it_was_marked_under(self, paper: Paper) -> Paper:
        if len(paper.version_keys) < 2:
            return paper
        first_id = self._store.aliases().get(paper.id, paper.id)
        copies = self._store.snapshots([first_id])
        return with_key_of(copies[0], paper) if copies else paper


def _faults(paper: Paper, format: str) -> Iterator[str]:
    if not EXPORT_FORMATS[format].is_bibliography:
        return
    if all("anonymous" in author.lower() for author in paper.authors):
        yield "no authors"
    if not paper.title:
        yield "no title"
    if format == "cite" and not is_printable(" ".join([paper.title or "", *paper.authors])):
        yield "characters that pdfLaTeX cannot print, written as [U+…]"


def _warning(fault: str, ids: list[str]) -> str:
    subject = "1 entry has" if len(ids) == 1 else f"{len(ids):,} entries have"
    more = ", …" if len(ids) > MOST_IDS_NAMED else ""
    return f"{subject} {fault}: {', '.join(ids[:MOST_IDS_NAMED])}{more}"
