"""Runs once, after an upgrade: finds the paper that an earlier release showed a copy's marks on.

That went by the public id, and earlier releases misread some kinds of file.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from index.identity.evidence import Evidence
from index.identity.matcher import have_same_authors
from index.indexing.contents.papers import Papers
from index.model import Paper
from index.model.ids import essence
from index.sources.detect import SourceFormat

OPENING = 60  # letters and digits
SHORTEST_PIECE = 20

# These were taken for prose, or their abstracts had more or less in them than they should.
_ONCE_MISREAD = (
    SourceFormat.ARXIV_MAIL,
    SourceFormat.TITLE_LIST,
    SourceFormat.MARKDOWN,
    SourceFormat.BBL,
    SourceFormat.HTML,
    SourceFormat.WEB_OF_SCIENCE,
    SourceFormat.REFWORKS,
    SourceFormat.ENDNOTE,
    SourceFormat.RIS,
    SourceFormat.XML,
)


class _Letters(NamedTuple):
    """The essence of each part of a paper."""

    doc: int
    title: str
    authors: list[str]
    abstract: str
    year: int | None
    url: str | None

    def was_misread_as(self, copy: Paper, text: str) -> bool:
        """A misread ran the parts together, or cut one of them off."""
        has_opening = len(self.abstract) >= OPENING and self.abstract[:OPENING] in text
        if has_opening and (self.title[:SHORTEST_PIECE] in text or not copy.title):
            return True
        if self.title and self.authors and self.title in text and self.authors[0] in text:
            return True
        has_its_page = self.url is not None and self.url == copy.url
        has_its_year = self.year is not None and str(self.year) in text
        has_its_title = bool(self.title) and self.title in essence(copy.raw_title or "")
        if has_its_title and (has_its_page or has_its_year):
            return True
        whole = "".join([self.title, *self.authors, self.abstract])
        is_a_piece = text in whole or text in self.title + self.abstract
        return len(text) >= SHORTEST_PIECE and is_a_piece


class Misreads:
    def __init__(self, papers: Papers) -> None:
        self._papers = papers
        self._letters_in = cache(self._read)

    def shown_as(self, copy: Paper) -> Paper | None:
        for doc in self._papers.docs_by_id([copy.id]).values():
            holder = self._papers.at(doc)
            evidence = (Evidence([paper.as_record()]) for paper in (copy, holder))
            return None if have_same_authors(*evidence) is False else holder
        return self.read_properly(copy)

    def read_properly(self, copy: Paper) -> Paper | None:
        """The one paper of the copy's file that fits it."""
        text = essence(f"{copy.raw_title or ''} {copy.raw}")
        fitting = [
            letters.doc
            for letters in self._letters_in(copy.source)
            if letters.was_misread_as(copy, text)
        ]
        return self._papers.at(fitting[0]) if len(fitting) == 1 else None

    def _read(self, path: str) -> list[_Letters]:
        papers = self._papers
        files = [file for file in papers.manifest.files if file.path == path]
        held = papers.held_by(file for file in files if file.format in _ONCE_MISREAD)
        found = []
        for doc in np.flatnonzero(held).tolist():
            paper = papers.at(doc)
            authors = list(map(essence, paper.authors))
            title, abstract = essence(paper.raw_title or ""), essence(paper.raw)
            found.append(_Letters(doc, title, authors, abstract, paper.year, paper.url))
        return found
