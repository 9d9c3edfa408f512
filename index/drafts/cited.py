"""Finds the library's papers that a draft or a bibliography refers to."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from pathlib import Path

import numpy as np

from index.errors import Problem
from index.indexing.contents.papers import Papers
from index.indexing.contents.schema import ADDRESS, NAME
from index.model import Options, Paper, Record
from index.model.ids import ID_LENGTH, paper_id
from index.sources.read import read
from index.sources.report import Report
from index.text.render.readable import render_line
from index.text.terms.addresses import address_term, address_terms, names_of
from index.text.terms.analysis import title_term

FEWEST_TITLE_WORDS = 4  # Fewer are too often just a phrase.
MOST_TITLE_WORDS = 30
MOST_TITLE_PIECES = 5  # between punctuation

_ID = re.compile(rf"\b[0-9a-f]{{{ID_LENGTH}}}\b")
_MAY_BE_ADDRESS = re.compile(r"[^\s{}()<>]*(?:/|\d\.\d{4})[^\s{}()<>]*")
_COMMAND = re.compile(r"\\[a-zA-Z]+")
_PUNCTUATION = re.compile(r"""[.,;:?!"“”*_`|()\[\]{}\n] | '' | \s [-–—]+ \s""", re.VERBOSE)


class Citations:
    def __init__(self, papers: Papers, cited_as: Callable[[Iterable[str]], list[str]]) -> None:
        """`cited_as` gives the exact ids of the papers that `cite` has given some keys to."""
        self._papers = papers
        self._cited_as = cited_as

    def of_record(self, record: Record) -> Paper | None:
        docs = self._docs(ADDRESS, [address_term(*name) for name in names_of(record)])
        docs = docs or np.flatnonzero(self._papers.mask_of([paper_id(record)])).tolist()
        if not docs and record.title:
            docs = self._docs(NAME, [title_term(render_line(record.title))])
        return self._papers.at(docs[0]) if docs else None

    def of_keys(self, keys: Collection[str], bibliographies: Iterable[Path]) -> set[str]:
        """The keys may be the bibliographies', or ones that paperpane gave."""
        ids = set(self._papers.ids(np.flatnonzero(self._papers.marked_with(self._cited_as(keys)))))
        for path in bibliographies:
            with suppress(Problem):  # A new manuscript's is still empty.
                for record in read(path, Options(everything=True), Report()):
                    is_cited = record.source_key in keys or "*" in keys
                    if is_cited and (paper := self.of_record(record)):
                        ids.add(paper.id)
        return ids

    def in_text(self, text: str) -> set[str]:
        """By an address, an id, a default BibTeX key or the whole title."""
        addresses = [term for word in _MAY_BE_ADDRESS.findall(text) for term in address_terms(word)]
        docs = self._docs(ADDRESS, addresses) + self._docs(NAME, map(title_term, _stretches(text)))
        ids = self._papers.held_among(_ID.findall(text), self._papers.present)
        ids.update(self._papers.ids(np.array(docs, np.intp)))
        return ids

    def _docs(self, field: str, terms: Iterable[str]) -> list[int]:
        snapshot = self._papers.snapshot
        docs = [doc for term in set(terms) for doc in snapshot.postings(field, term).docs.tolist()]
        return sorted(doc for doc in docs if snapshot.live[doc])


def _stretches(text: str) -> Iterator[str]:
    """Those between punctuation that are as long as a title."""
    pieces = [piece.split() for piece in _PUNCTUATION.split(_COMMAND.sub("", text))]
    pieces = list(filter(None, pieces))
    for start in range(len(pieces)):
        words: list[str] = []
        for piece in pieces[start : start + MOST_TITLE_PIECES]:
            words = words + piece
            if FEWEST_TITLE_WORDS <= len(words) <= MOST_TITLE_WORDS:
                yield " ".join(words)
