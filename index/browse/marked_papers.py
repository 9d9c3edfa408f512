"""One commit with one state of the marks, and what follows from them for any query."""

from functools import cached_property

import numpy as np

from index.browse.scopes import may_depend_on_marks, scope_query
from index.indexing.contents.numbers import Number, known_numbers
from index.indexing.contents.schema import HAS
from index.model import DECISIONS, Edition, Scope, tags_among
from index.search.results import Results
from index.search.searcher import Searcher
from index.store.arrayfile import Array
from index.store.runs import mask_of
from index.triage.interest import Interest


class MarkedPapers:
    def __init__(self, searcher: Searcher, interest: Interest) -> None:
        self.searcher = searcher
        self.interest = interest
        self.marks = interest.marks.by_id
        self.new = searcher.papers.new
        self._masks: dict[Scope, Array] = {}

    def with_marks_of(self, interest: Interest) -> "MarkedPapers":
        marked = MarkedPapers(self.searcher, interest)
        for scope, mask in self._masks.items():
            if not may_depend_on_marks(scope):
                marked._masks[scope] = mask
        return marked

    @cached_property
    def paper_counts(self) -> dict[Edition, int]:
        papers = self.searcher.papers
        return papers.facets.count(np.flatnonzero(papers.present))

    @cached_property
    def read_docs(self) -> Array:
        papers = self.searcher.papers
        opened = papers.marked_with([id for id, marks in self.marks.items() if marks.read])
        judged = self.interest.judged.mask(papers.snapshot.size)
        return np.flatnonzero((opened | judged) & papers.present)

    @cached_property
    def read_counts(self) -> dict[Edition, int]:
        return self.searcher.papers.facets.count(self.read_docs)

    @cached_property
    def has_pdfs(self) -> bool:
        return self.searcher.papers.snapshot.frequency(HAS, "pdf") > 0

    @cached_property
    def has_taste(self) -> bool:
        return self.interest.has_taste()

    @cached_property
    def known_numbers(self) -> list[Number]:
        return known_numbers(self.searcher.papers.snapshot)

    @cached_property
    def tags(self) -> list[str]:
        return tags_among([marks for marks in self.marks.values() if marks.tags])

    def mask(self, scope: Scope) -> Array:
        """(documents,): whether each is in the scope."""
        if scope not in self._masks:
            self._masks[scope] = self._search_scope(scope)
        return self._masks[scope]

    def hits_in(self, scope: Scope, results: Results) -> int:
        return int(np.count_nonzero(self.mask(scope).take(results.hits.docs)))

    def _search_scope(self, scope: Scope) -> Array:
        papers = self.searcher.papers
        if scope.is_new:
            return self.new
        if scope.is_for_you:
            unknown: Array = papers.present & ~self.interest.known()
            return unknown
        if scope.decision:
            judged = self.interest.judged
            made = judged.where(judged.kinds == DECISIONS.index(scope.decision))
            return made.mask(papers.snapshot.size)
        if not scope.saved_query:
            return self.searcher.mask(scope_query(scope), self.marks)
        # Only a whole search, with its prefixes and corrections, finds what was seen on saving it.
        found = self.searcher.search(scope.saved_query, self.marks)
        return mask_of(found.hits.docs, papers.snapshot.size)
