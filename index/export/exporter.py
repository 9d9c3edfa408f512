"""Gives papers their marks and keys, writes them in a format, and notes what the entries lack."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from importlib import import_module

import numpy as np

from index.errors import Problem
from index.export.citation import faults_of
from index.export.citation_keys import CitationKeys, DocsByExactId, with_claimed_keys
from index.export.marked_paper import MarkedPaper
from index.export.own_entries import OwnEntries
from index.indexing.contents.papers import Papers
from index.model import EXPORT_FORMATS, Paper
from index.state import copies
from index.state.exchange.stamping import Stamping
from index.state.store import StateStore
from index.text.safe import safe_line, safe_text

MOST_IDS_NAMED = 3


@dataclass
class Export:
    """Chunks of text, made as they are asked for. `warnings` is complete after the last."""

    papers: Iterable[Paper]
    format: str
    store: StateStore
    docs_of: DocsByExactId
    citation_keys: Callable[[], CitationKeys]
    own_entries: OwnEntries
    of_all_projects: bool
    warnings: list[str] = field(default_factory=list)

    def __iter__(self) -> Iterator[str]:
        return export(self._marked_papers(), self.format)

    def _marked_papers(self) -> Iterator[MarkedPaper]:
        papers = self.papers
        keys = {}
        entries = {}
        stamping = None
        if self.format == "cite":
            papers = list(papers)
            keys = self.citation_keys().give(papers, self.warnings)
            entries = self.own_entries.of(papers, self.warnings)
            others = [paper for paper in papers if paper.exact_id not in entries]
            self.warnings += _about_changed_keys(others, keys)
        elif self.format in ("bibtex", "jsonl"):
            papers = with_claimed_keys(papers, self.store, self.docs_of)
        if self.of_all_projects:
            papers = list(papers)
            stamping = Stamping(self.store, backup_of=papers)
        elif EXPORT_FORMATS[self.format].is_backup:
            stamping = Stamping(self.store)

        snapshot = stamping.snapshot if stamping else self.store.snapshot()
        faulty: dict[str, list[str]] = defaultdict(list)
        for paper in papers:
            own = entries.get(paper.exact_id, [])
            for fault in () if own else faults_of(paper, self.format):
                faulty[fault].append(paper.id)
            marks = snapshot.of(paper)
            if not self.of_all_projects:
                marks = marks._replace(elsewhere=())
            stamps = stamping.of(paper) if stamping else {}
            yield MarkedPaper(paper, marks, stamps, keys.get(paper.exact_id, ""), own)
        self.warnings += [_warning(fault, ids) for fault, ids in faulty.items()]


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
    chunks = import_module(f"index.export.{format}").write(papers)
    line_end = EXPORT_FORMATS[format].line_end
    return (safe_text(chunk).replace("\n", line_end) for chunk in chunks)


def is_backup(query: str, format: str) -> bool:
    return EXPORT_FORMATS[format].is_backup and query.lower().split() in ([], ["is:marked"])


def rest_of_backup(listed: Sequence[Paper], papers: Papers, store: StateStore) -> list[Paper]:
    """Beyond those listed, it holds the papers that have or had marks, or were read or cited."""
    snapshot = store.snapshot()
    stored = set(map(snapshot.ids_of, {*snapshot.of_papers, *store.read(copies.times)}))
    unlisted = stored - {snapshot.ids_of(paper.exact_id) for paper in listed}
    held = papers.docs_by_exact_id((id for ids in unlisted for id in ids), papers.snapshot.live)
    docs = np.array(sorted(set(held.values())), np.intp)
    if not listed and not unlisted and snapshot.of_projects:  # They need a line to go in.
        docs = np.flatnonzero(papers.present)[:1]

    only_copied = [ids[0] for ids in sorted(unlisted) if held.keys().isdisjoint(ids)]
    indexed = map(papers.at, docs[np.argsort(papers.source_order(docs))].tolist())
    return [*indexed, *store.copied_papers(only_copied).values()]
