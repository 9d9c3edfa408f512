"""Answers queries on one snapshot, falling back on the closest useful search when the words find nothing."""

from collections.abc import Mapping
from functools import lru_cache

import numpy as np
from whoosh import query as q

from index.model import Marks, Paper
from index.search.evaluate import NO_HITS, Evaluator, Hits
from index.search.highlight import Highlights
from index.search.papers import Papers, searchable_text
from index.search.query import syntax
from index.search.query.acronyms import Acronyms
from index.search.query.clauses import Reading
from index.search.query.filters import Filters, asks_for_marks
from index.search.query.planner import Conjunction, Plan
from index.search.query.vocabulary import Vocabulary
from index.search.rank.likeness import Weigher, any_of, spellings
from index.search.rank.prose import prose_terms, rank_prose
from index.search.results import Results
from index.store.arrayfile import Array
from index.store.snapshot import Snapshot

SHORT_QUERY = 6  # words; a longer one that finds nothing is taken for a pasted passage
SIMILAR_TERMS = 30
MOST_SIMILAR = 100
MOST_REASONS = 6


class Searcher:
    def __init__(self, snapshot: Snapshot) -> None:
        self.papers = Papers(snapshot)
        self.evaluator = Evaluator(snapshot)
        self.weigher = Weigher(snapshot, self.evaluator)
        self._vocabulary = Vocabulary(snapshot, self.evaluator)
        self._acronyms = Acronyms(snapshot, self.evaluator)
        self._vector_of = lru_cache(256)(
            lambda doc: self.weigher.vector(searchable_text(self.papers.at(doc)))
        )

    def _plan(
        self,
        tree: syntax.Node | None,
        marks: Mapping[str, Marks],
        reading: Reading = Reading.AS_TYPED,
    ) -> Plan:
        filters = Filters(self.papers, marks)
        return Plan(tree, reading, self._vocabulary, self._acronyms, filters)

    def visible(self, query: str) -> Array:
        return self._visible(syntax.parse(query)[0])

    def _visible(self, tree: syntax.Node | None) -> Array:
        """A marked paper whose source is gone appears only to a query that asks for marks."""
        return (
            self.papers.snapshot.live
            if any(map(asks_for_marks, syntax.leaves(tree)))
            else self.papers.present
        )

    def mask(self, query: str, marks: Mapping[str, Marks]) -> Array:
        return self.tree_mask(syntax.parse(query)[0], marks)

    def tree_mask(self, tree: syntax.Node | None, marks: Mapping[str, Marks]) -> Array:
        """(documents,): whether each matches, with no ranking and no fallback."""
        mask = np.zeros(self.papers.snapshot.size, bool)
        mask[self.evaluator.search(self._plan(tree, marks).required.query()).docs] = True
        mask &= self._visible(tree)
        return mask

    def search(self, query: str, marks: Mapping[str, Marks], *, with_gone: bool = False) -> Results:
        tree, cut_short = syntax.parse(query)
        visible = self.papers.snapshot.live if with_gone else self._visible(tree)
        typed = self._plan(tree, marks)
        for reading in Reading:
            plan = typed if reading is Reading.AS_TYPED else self._plan(tree, marks, reading)
            hits, note = self._visible_hits(plan.required.query(), visible), reading.value
            if len(hits.docs) or not plan.required.words:
                break
        else:
            plan = typed
            hits, note = self._most_words(plan.required, visible)
        if len(hits.docs) > 1 and plan.bonuses:
            hits = self.evaluator.raised(hits, self.evaluator.search(q.Or(plan.bonuses), hits.docs))
        notes = [
            note,
            f"only the first {syntax.MOST_TOKENS} words were used" * cut_short,
            *plan.notes,
        ]
        if not len(hits.docs) and sum(leaf.field == "venue" for leaf in syntax.leaves(tree)) > 1:
            notes.append("a paper has one venue: for either, put OR between them")
        ranked = any(leaf.field not in syntax.FILTER_FIELDS for leaf in syntax.leaves(tree))
        return Results(
            self.papers,
            hits,
            "match" if ranked else "source",
            list(filter(None, notes)),
            plan.highlights,
        )

    def _visible_hits(self, query: q.Query, visible: Array) -> Hits:
        hits = self.evaluator.search(query)
        keep = visible.take(hits.docs)
        return hits if keep.all() else hits.where(keep)

    def _most_words(self, required: Conjunction, visible: Array) -> tuple[Hits, str]:
        if len(required.words) < 2:
            return NO_HITS, ""
        allowed = self._visible_hits(required._replace(words=[]).query(), visible).docs
        held, scores = np.zeros(len(visible), np.int16), np.zeros(len(visible))
        for word in required.words:
            hits = self.evaluator.search(word)
            held[hits.docs] += 1
            scores[hits.docs] += hits.scores
        if not (most := int(held[allowed].max(initial=0))):
            return NO_HITS, ""
        enough = most if len(required.words) <= SHORT_QUERY else min(most, len(required.words) // 3)
        docs = allowed[held[allowed] >= enough]
        every = "both" if len(required.words) == 2 else f"all {len(required.words)}"
        note = f"no paper has {every} words: showing those with {'at least ' * (enough < most)}{enough}"
        return Hits(docs, scores[docs]), note

    def search_prose(self, text: str) -> Results:
        if not (terms := prose_terms(text)):
            return self.search("", {})
        highlights = Highlights()
        highlights.phrases = {(term,) for term in terms}
        hits = rank_prose(text, self.evaluator, self._vector_of)
        return Results(self.papers, hits, highlights=highlights).narrowed(self.papers.present)

    def similar(self, paper: Paper, most: int | None = MOST_SIMILAR) -> Results:
        telling = self.weigher.telling(searchable_text(paper), SIMILAR_TERMS)
        hits = self._visible_hits(
            any_of(telling), self.papers.present & ~self.papers.mask_of([paper.id])
        )
        hits = hits.where(np.sort(np.argsort(-hits.scores, kind="stable")[:most]))
        highlights = Highlights()
        highlights.phrases = {(term,) for term in list(telling)[: SIMILAR_TERMS // 2]}

        def shared_words(other: Paper) -> list[str]:
            return spellings(searchable_text(other), telling)[:MOST_REASONS]

        return Results(self.papers, hits, highlights=highlights, reasons=shared_words)
