"""Gives papers their marks and keys, writes them in a format, and notes what the entries lack."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from importlib import import_module

from index.errors import Problem
from index.export.citation_keys import CitationKeys
from index.export.default_keys import with_claimed_keys
from index.export.faults import faults_of
from index.export.marked_paper import MarkedPaper
from index.export.own_entries import OwnEntries
from index.model import EXPORT_FORMATS, Paper, WrittenEntry
from index.state.exchange.stamping import Stamping
from index.state.grants import DocsByExactId
from index.state.store import StateStore
from index.text.safe import safe_line, safe_text

MOST_IDS_NAMED = 3


class Export:
    """Chunks of text, made as they are asked for. `warnings` is complete after the last."""

    def __init__(
        self,
        papers: Iterable[Paper],
        format: str,
        store: StateStore,
        docs_of: DocsByExactId,
        citation_keys: Callable[[], CitationKeys],
        own_entries: OwnEntries,
        *,
        of_all_projects: bool,
    ) -> None:
        self.warnings: list[str] = []
        self._papers = papers
        self._format = format
        self._store = store
        self._docs_of = docs_of
        self._citation_keys = citation_keys
        self._own_entries = own_entries
        self._of_all_projects = of_all_projects

    def __iter__(self) -> Iterator[str]:
        return export(self._marked_papers(), self._format)

    def _marked_papers(self) -> Iterator[MarkedPaper]:
        papers = self._papers
        keys = {}
        entries = {}
        stamping = None
        if self._format == "cite":
            papers = list(papers)
            keys = self._citation_keys().give(papers, self.warnings)
            entries = self._entries_as_written(papers)
            others = [paper for paper in papers if paper.exact_id not in entries]
            self.warnings += _about_changed_keys(others, keys)
        elif self._format in ("bibtex", "jsonl"):
            papers = with_claimed_keys(papers, self._store, self._docs_of)
        if self._of_all_projects:
            papers = list(papers)
            stamping = Stamping(self._store, backup_of=papers)
        elif EXPORT_FORMATS[self._format].is_backup:
            stamping = Stamping(self._store)

        snapshot = stamping.snapshot if stamping else self._store.snapshot()
        faulty: dict[str, list[str]] = defaultdict(list)
        for paper in papers:
            own = entries.get(paper.exact_id, [])
            for fault in () if own else faults_of(paper, self._format):
                faulty[fault].append(paper.id)
            marks = snapshot.of(paper)
            if not self._of_all_projects:
                marks = marks._replace(elsewhere=())
            stamps = stamping.of(paper) if stamping else {}
            yield MarkedPaper(paper, marks, stamps, keys.get(paper.exact_id, ""), own)
        self.warnings += [_warning(fault, ids) for fault, ids in faulty.items()]

    def _entries_as_written(self, papers: list[Paper]) -> dict[str, list[WrittenEntry]]:
        """By exact id. Those that are no papers go with the last, as BibTeX wants a volume."""
        entries = self._own_entries.of(papers)
        if entries:
            next(reversed(entries.values())).extend(self._own_entries.rest())
        self.warnings += self._own_entries.warnings
        return entries


def _about_changed_keys(papers: list[Paper], keys: dict[str, str]) -> list[str]:
    """It names them all, as each would be an undefined citation."""
    changes = [
        f"{own} as {keys[paper.exact_id]}"
        for paper in papers
        for own in paper.bibliography_keys
        if own != keys[paper.exact_id]
    ]
    if not changes:
        return []
    cure = "An export of source:FILE keeps all the keys of a file"
    return [f"Your bibliographies have other keys: cite {', '.join(changes)}. {cure}"]


def _warning(fault: str, ids: list[str]) -> str:
    subject = "1 entry has" if len(ids) == 1 else f"{len(ids):,} entries have"
    more = ", …" if len(ids) > MOST_IDS_NAMED else ""
    return f"{subject} {fault}: {', '.join(ids[:MOST_IDS_NAMED])}{more}"


def export(papers: Iterable[MarkedPaper], format: str) -> Iterator[str]:
    """Chunks of whole lines, with nothing that a terminal obeys. A format is a module's `write`."""
    if format not in EXPORT_FORMATS:
        choices = ", ".join(EXPORT_FORMATS)
        raise Problem(f"unknown format '{safe_line(format)}': choose from {choices}")
    module = import_module(f"index.export.{format}")
    chunks = module.write(papers)
    line_end = EXPORT_FORMATS[format].line_end
    return (safe_text(chunk).replace("\n", line_end) for chunk in chunks)
