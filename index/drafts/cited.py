"""Finds the library's papers that a draft or a bibliography refers to."""

import re
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from pathlib import Path

import numpy as np

from index.drafts.latex import EVERY_KEY
from index.errors import Problem
from index.indexing.contents.papers import Papers
from index.indexing.contents.schema import ADDRESS, NAME
from index.model import Options, Paper, Record
from index.model.ids import ID_LENGTH, paper_id
from index.search.query.called import runs_of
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
        lowered = {key.lower() for key in keys}  # BibTeX minds no case.
        for path in bibliographies:
            with suppress(Problem):  # A new manuscript's is still empty.
                for record in read(path, Options(everything=True), Report()):
                    is_cited = (record.source_key or "").lower() in lowered or EVERY_KEY in keys
                    if is_cited and (paper := self.of_record(record)):
                        ids.add(paper.id)
        return ids

    def in_text(self, text: str) -> set[str]:
        """By an address, an id, a default BibTeX key or the whole title."""
        addresses = [term for word in _MAY_BE_ADDRESS.findall(text) for term in address_terms(word)]
        docs = self._docs(ADDRESS, addresses) + self._docs(NAME, map(title_term, _stretches(text)))
        ids = set(self._papers.docs_by_id(_ID.findall(text)))
        ids.update(self._papers.ids(np.array(docs, np.intp)))
        return ids

    def _docs(self, field: str, terms: Iterable[str]) -> list[int]:
        snapshot = self._papers.snapshot
        docs = [doc for term in set(terms) for doc in snapshot.postings(field, term).docs.tolist()]
        return sorted(doc for doc in docs if snapshot.live[doc])


def _stretches(text: str) -> list[str]:
    """Those between punctuation that are as long as a title."""
    pieces = [piece for piece in _PUNCTUATION.split(_COMMAND.sub("", text)) if piece.strip()]
    runs = runs_of(pieces, MOST_TITLE_PIECES)
    return [run for run in runs if FEWEST_TITLE_WORDS <= len(run.split()) <= MOST_TITLE_WORDS]
