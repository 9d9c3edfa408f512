"""Answers queries on one snapshot, falling back on the closest search when words find nothing."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from index.model import Marks, Paper
from index.search.evaluate.evaluator import Evaluator
from index.search.evaluate.hits import Hits
from index.search.highlight import Highlights
from index.search.papers import Papers, searchable_text
from index.search.query.filters import asks_for_marks
from index.search.query.most_words import with_most_words
from index.search.query.planner import Plan, Planner
from index.search.query.prose import parse_prose
from index.search.query.side import Leniency
from index.search.query.syntax import MOST_TOKENS, ParsedQuery, parse
from index.search.query.tree import Node, QueryField, wanted_leaves
from index.search.rank import weights
from index.search.rank.combine import Ranker
from index.search.rank.tfidf import TfIdf, spellings
from index.search.results import MOST_REASONS, Results
from index.search.schema import TEXT
from index.store.arrayfile import Array
from index.store.snapshot import Snapshot

MOST_SIMILAR = 100  # papers
SIMILAR_STEMS = 30
HIGHLIGHTED_STEMS = 15


class _Match(NamedTuple):
    plan: Plan
    hits: Hits
    fallback_note: str


class Searcher:
    def __init__(self, snapshot: Snapshot) -> None:
        self.papers = Papers(snapshot)
        self.evaluator = Evaluator(snapshot)
        self.tfidf = TfIdf(self.papers)
        self._snapshot = snapshot
        self._planner = Planner(self.papers, self.evaluator, weights.LOOSE_MATCHES)
        self._ranker = Ranker(self.papers, self.evaluator, self.tfidf)

    def visible(self, query: str) -> Array:
        """(documents,): those that the query may show."""
        return self._visible(parse(query).tree)

    def _visible(self, tree: Node | None) -> Array:
        """A marked paper whose source is gone appears only to a query that asks for marks."""
        if any(map(asks_for_marks, wanted_leaves(tree))):
            return self._snapshot.live
        return self.papers.present

    def mask(self, query: str, marks: Mapping[str, Marks]) -> Array:
        return self.tree_mask(parse(query).tree, marks)

    def tree_mask(self, tree: Node | None, marks: Mapping[str, Marks]) -> Array:
        """(documents,): whether each matches, with no ranking and no fallback."""
        plan = self._planner.plan(tree, marks)
        hits = self.evaluator.search(plan.required.query())
        mask = np.zeros(self._snapshot.size, bool)
        mask[hits.docs] = True
        mask &= self._visible(tree)
        return mask

    def search(self, query: str, marks: Mapping[str, Marks], *, with_gone: bool = False) -> Results:
        parsed = parse(query)
        visible = self._snapshot.live if with_gone else self._visible(parsed.tree)
        found = self._closest_match(parsed.tree, marks, visible)
        hits = found.hits
        if len(hits.docs) > 1:
            hits = self._ranker.rank(weights.TYPED, found.plan.terms, hits)
        only_filters = all(leaf.is_filter for leaf in wanted_leaves(parsed.tree))
        return Results(
            self.papers,
            hits,
            sort="source" if only_filters else "match",
            notes=_notes(parsed, found),
            highlights=found.plan.highlights,
        )

    def _closest_match(
        self, tree: Node | None, marks: Mapping[str, Marks], visible: Array
    ) -> _Match:
        """Takes the words more and more loosely, until they find something."""
        tried = []
        for leniency in Leniency:
            plan = self._planner.plan(tree, marks, leniency)
            hits = self.evaluator.search(plan.required.query()).in_mask(visible)
            if len(hits.docs) or not plan.required.words:
                return _Match(plan, hits, leniency.note)
            tried.append(plan)
        as_typed = tried[0]
        hits, note = with_most_words(as_typed.required, self.evaluator, visible)
        return _Match(as_typed, hits, note)

    def search_prose(self, text: str) -> Results:
        prose = parse_prose(text)
        if not prose.stems:
            return self.search("", {})
        matches = Hits.unscored(prose.matches(self._snapshot))
        hits = self._ranker.rank(weights.PROSE, prose, matches)
        return Results(
            self.papers,
            hits.in_mask(self.papers.present),
            highlights=Highlights(prose.stems),
        )

    def similar(self, paper: Paper, most: int | None = MOST_SIMILAR) -> Results:
        distinctive = self.tfidf.distinctive(searchable_text(paper), SIMILAR_STEMS)
        shares_a_stem = self._snapshot.with_any(TEXT, distinctive)
        is_itself = self.papers.mask_of([paper.id])
        matches = Hits.unscored(shares_a_stem & self.papers.present & ~is_itself)
        hits = self._ranker.rank(weights.SIMILAR, distinctive, matches)
        best = np.sort(hits.best_slots(most))
        highlighted = list(distinctive)[:HIGHLIGHTED_STEMS]

        def shared_words(other: Paper) -> list[str]:
            return spellings(searchable_text(other), distinctive)[:MOST_REASONS]

        return Results(
            self.papers,
            hits.where(best),
            highlights=Highlights(highlighted),
            reasons=shared_words,
        )


def _notes(parsed: ParsedQuery, found: _Match) -> list[str]:
    notes = []
    if found.fallback_note:
        notes.append(found.fallback_note)
    if parsed.is_cut_short:
        notes.append(f"only the first {MOST_TOKENS} words were used")
    notes += found.plan.notes
    fields = [leaf.field for leaf in wanted_leaves(parsed.tree)]
    if fields.count(QueryField.VENUE) > 1 and not len(found.hits.docs):
        notes.append("a paper has one venue: for either, put OR between them")
    return notes
