"""What the library can bear witness to: works, and the editions of which it has every paper."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property

import numpy as np

from index.citing.reference import Reference
from index.citing.work import Work
from index.indexing.contents.facets import edition_from_term
from index.indexing.contents.papers import Papers
from index.indexing.contents.schema import ADDRESS, AUTHOR, LISTED, TITLE
from index.indexing.parts import Part, stored_parts
from index.model import Edition, Paper
from index.sources.detect import SECOND_HAND
from index.store.arrayfile import Array
from index.text.terms.addresses import address_term
from index.text.terms.analysis import stems_of, title_term

# A conference's list has few papers in small editions, and a reading list or a search has many.
SMALLEST_EDITION = 20
MOST_IN_SMALL_EDITIONS = 0.25
FEWEST_PAPERS = 50  # for an edition to be taken as whole
LEAST_OF_EARLIER = 0.5  # likewise, against the last edition that the library has
LAST_MIXED_ICLR = 2020
MOST_NEAR = 4  # papers
MOST_SURNAMES = 4
COMMONEST_WORD = 0.1  # the share of titles that hold it


def whole_work(paper: Paper, papers: Papers) -> Work:
    """With every title and id that any source has for it."""
    docs = papers.docs_by_exact_id([paper.exact_id]).values()
    parts = [part for doc in docs for part in stored_parts(papers.snapshot.stored(doc))]
    return Work(paper.id, [part.record for part in parts] or [paper.as_record()])


class Holdings:
    def __init__(self, papers: Papers) -> None:
        self._papers = papers
        self._snapshot = papers.snapshot
        files = papers.manifest.files
        self._first_hand = {file.number for file in files if file.format not in SECOND_HAND}

    def size_of(self, edition: Edition) -> int:
        """0 unless it has the whole list, as far as can be told."""
        sizes = self._sizes
        size = sizes.get(edition, 0)
        years = [year for venue, year in sizes if venue == edition.venue and year]
        if size < FEWEST_PAPERS or not edition.year:
            return 0
        before = max((year for year in years if year < edition.year), default=edition.year)
        return size if size >= LEAST_OF_EARLIER * sizes[Edition(edition.venue, before)] else 0

    def has_list_of(self, edition: Edition) -> bool:
        """Whole or not."""
        return edition in self._sizes

    def doubts_acceptance_of(self, work: Work) -> bool:
        """Lists of ICLR's first years mix in rejected and workshop papers, without a track."""
        edition = work.records[0].edition
        is_mixed = edition.venue == "ICLR" and (edition.year or 0) <= LAST_MIXED_ICLR
        has_no_track = not any(record.track for record in work.records)
        return is_mixed and has_no_track and bool(self._papers.facets.tracks_of(edition))

    def has_preprint(self, arxiv_id: str) -> bool:
        """From a source that vouches for it."""
        docs = self._snapshot.postings(ADDRESS, address_term("arxiv", arxiv_id)).docs.tolist()
        works = self._works(docs, key="")
        return any(record.arxiv == arxiv_id for work in works for record in work.records)

    def named_by(self, reference: Reference, title: str) -> list[Work]:
        """Those that have the title, or one of its ids."""
        names = sorted(reference.names)
        addressed = [self._snapshot.postings(ADDRESS, address_term(*name)) for name in names]
        docs = [doc for found in addressed for doc in found.docs.tolist()]
        docs += self._papers.called([title_term(title)]) if title else []
        return list(self._works(dict.fromkeys(docs), reference.block.key))

    def near(self, reference: Reference, *, by_authors: bool = True) -> list[Work]:
        """By the words of its title and its first authors, the nearest first."""
        authors = reference.evidence.authors[:MOST_SURNAMES] if by_authors else []
        terms = {(TITLE, stem) for stem in stems_of(reference.title)}
        terms |= {(AUTHOR, author.surname) for author in authors}
        scores = np.zeros(self._snapshot.size, np.float32)  # (documents,)
        for field, term in sorted(terms):
            docs = self._snapshot.postings(field, term).docs
            if 0 < len(docs) <= max(COMMONEST_WORD * len(scores), FEWEST_PAPERS):
                scores[docs] += math.log(1 + len(scores) / len(docs))
        scores *= self._papers.present
        docs = np.flatnonzero(scores > scores.max(initial=0) / 2)
        shortest_first = docs[np.argsort(self._snapshot.lengths(TITLE)[docs], kind="stable")]
        best = shortest_first[np.argsort(-scores[shortest_first], kind="stable")[:MOST_NEAR]]
        return list(self._works(best.tolist(), reference.block.key))

    def _works(self, docs: Iterable[int], key: str) -> Iterator[Work]:
        for doc in filter(self._papers.present.item, docs):
            stored = self._snapshot.stored(doc)
            parts = [part for part in stored_parts(stored) if self._vouches(part, key)]
            if parts:
                yield Work(stored["paper"]["id"], [part.record for part in parts])

    def _vouches(self, part: Part, key: str) -> bool:
        """A bibliography never does. Outside a list, a bare title or the key shows a copy."""
        record = part.record
        if record.is_from_bibliography or part.source not in self._first_hand or not record.title:
            return False
        if part.source in self._lists and not record.copied_at:
            return True
        return bool(record.abstract) and record.source_key != key

    @cached_property
    def _lists(self) -> dict[int, dict[Edition, Array]]:
        """By the number of each file that is a conference's list, its papers of each edition."""
        files: dict[int, dict[Edition, Array]] = defaultdict(dict)
        for terms, docs, numbers in self._snapshot.postings_by_term(LISTED):
            starts = np.searchsorted(numbers, np.arange(1, len(terms)))
            for term, own in zip(terms, np.split(docs, starts), strict=True):
                number, _, name = term.partition("/")
                editions, edition = files[int(number)], edition_from_term(name)
                live = own[self._snapshot.live[own]]
                editions[edition] = np.concatenate([editions.get(edition, own[:0]), live])
        return {file: files[file] for file in self._first_hand if _is_a_list(files[file])}

    @cached_property
    def _sizes(self) -> dict[Edition, int]:
        docs: dict[Edition, set[int]] = defaultdict(set)
        for editions in self._lists.values():
            for edition, own in editions.items():
                docs[edition].update(own.tolist())
        return {edition: len(own) for edition, own in docs.items() if own}


def _is_a_list(editions: dict[Edition, Array]) -> bool:
    sizes = list(map(len, editions.values()))
    in_small = sum(size for size in sizes if size < SMALLEST_EDITION)
    return in_small < MOST_IN_SMALL_EDITIONS * sum(sizes)
