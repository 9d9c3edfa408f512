"""Answers queries on one snapshot: typed ones, prose, and "more like this"."""

from collections.abc import Mapping

import numpy as np

from index.model import Marks, Paper
from index.search.evaluate.evaluator import Evaluator
from index.search.evaluate.hits import Hits, docs_in
from index.search.highlight import Highlights
from index.search.papers import Papers, searchable_text
from index.search.query.filters import asks_for_marks
from index.search.query.lexicon import Lexicon
from index.search.query.planner import Planner
from index.search.query.prose import parse_prose
from index.search.query.syntax import parse
from index.search.query.tree import Node, wanted_leaves, without_words
from index.search.rank import weights
from index.search.rank.combine import Ranker
from index.search.rank.sentences import SentenceRanker
from index.search.rank.tfidf import TfIdf, spellings
from index.search.results import MOST_REASONS, Results
from index.search.schema import TEXT
from index.search.typed_search import Engine, TypedSearch
from index.store.arrayfile import Array

MOST_SIMILAR = 100  # papers
SIMILAR_STEMS = 30
HIGHLIGHTED_STEMS = 15


class Searcher:
    def __init__(self, papers: Papers) -> None:
        snapshot = papers.snapshot
        self.papers = papers
        self.evaluator = Evaluator(snapshot)
        self.tfidf = TfIdf(self.papers)
        self._snapshot = snapshot
        lexicon = Lexicon(self.papers, self.evaluator)
        ranker = Ranker(self.papers, self.evaluator, self.tfidf)
        self._engine = Engine(
            lexicon,
            Planner(lexicon, weights.LOOSE_MATCHES),
            ranker,
            SentenceRanker(self.papers, ranker, self.tfidf),
        )

    def visible(self, query: str) -> Array:
        """(documents,): those that the query may show."""
        return self._visible(parse(query).tree)

    def _visible(self, tree: Node | None) -> Array:
        """A marked paper whose source is gone appears only to a query that asks for marks."""
        if asks_for_marks(tree):
            return self._snapshot.live
        return self.papers.findable if any(wanted_leaves(tree)) else self.papers.present

    def mask(self, query: str, marks: Mapping[str, Marks]) -> Array:
        return self.tree_mask(parse(query).tree, marks)

    def tree_mask(self, tree: Node | None, marks: Mapping[str, Marks]) -> Array:
        """(documents,): whether each matches, with no ranking and no fallback."""
        plan = self._engine.planner.plan(tree, marks)
        hits = self.evaluator.search(plan.required.query())
        mask = np.zeros(self._snapshot.size, bool)
        mask[hits.docs] = True
        mask &= self._visible(tree)
        return mask

    def search(self, query: str, marks: Mapping[str, Marks], *, with_gone: bool = False) -> Results:
        parsed = parse(query)
        visible = self._snapshot.live if with_gone else self._visible(parsed.tree)
        return TypedSearch(self._engine, parsed, marks, visible).results()

    def surroundings(self, query: str, marks: Mapping[str, Marks]) -> Array | None:
        """(documents,): what it would find without its plain words. None if it has none."""
        tree = parse(query).tree
        rest = without_words(tree)
        return None if rest == tree else self.tree_mask(rest, marks)

    def search_prose(self, text: str) -> Results:
        prose = parse_prose(text)
        if not prose.stems:
            return self.search("", {})
        docs = docs_in(prose.matches(self._snapshot) & self.papers.findable)
        ranked = self._engine.sentences.rank(prose, docs)
        notes = ["by meaning"] if ranked.is_by_meaning else []
        return Results(self.papers, ranked.hits, notes=notes, highlights=Highlights(prose.stems))

    def similar(self, paper: Paper, most: int | None = MOST_SIMILAR) -> Results:
        distinctive = self.tfidf.distinctive(searchable_text(paper), SIMILAR_STEMS)
        shares_a_stem = self._snapshot.with_any(TEXT, distinctive)
        is_itself = self.papers.mask_of([paper.id])
        matches = Hits.unscored(shares_a_stem & self.papers.present & ~is_itself)
        hits = self._engine.ranker.rank(weights.SIMILAR, distinctive, matches)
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
