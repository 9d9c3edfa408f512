"""Answers what was typed in the search box, or else the closest search that finds something."""

from collections.abc import Mapping
from typing import NamedTuple, TypeGuard

import numpy as np

from index.model import Marks
from index.search.evaluate.hits import NO_HITS, Hits
from index.search.highlight import Highlights
from index.search.query import sentence
from index.search.query.lexicon import Lexicon
from index.search.query.most_words import with_most_words
from index.search.query.planner import Plan, Planner
from index.search.query.side import Leniency
from index.search.query.syntax import MOST_TOKENS, ParsedQuery
from index.search.query.tree import (
    AllOf,
    Leaf,
    Node,
    QueryField,
    conjuncts,
    grouped,
    is_plain,
    wanted_leaves,
)
from index.search.rank import weights
from index.search.rank.combine import Ranker
from index.search.rank.sentences import SentenceRanker
from index.search.results import Results
from index.store.arrayfile import Array

MANY_PAPERS = 50  # Words that so many papers have in common are a topic.
QUOTED_AMONG = 3  # the first papers
NONSENSE = "most of these words are in no paper"


class Engine(NamedTuple):
    """The parts that serve every query on one snapshot."""

    lexicon: Lexicon
    planner: Planner
    ranker: Ranker
    sentences: SentenceRanker


class _Match(NamedTuple):
    plan: Plan
    hits: Hits
    fallback_note: str


class TypedSearch:
    """For one query. `visible` is the mask of the documents that it may show."""

    def __init__(
        self, engine: Engine, parsed: ParsedQuery, marks: Mapping[str, Marks], visible: Array
    ) -> None:
        self._engine = engine
        self._papers = engine.lexicon.papers
        self._evaluator = engine.lexicon.evaluator
        self._parsed = parsed
        self._marks = marks
        self._visible = visible
        parts = conjuncts(parsed.tree)
        self._words = list(filter(is_plain, parts))
        self._rest = [part for part in parts if not is_plain(part)]

    def results(self) -> Results:
        as_typed = self._match(Leniency.AS_TYPED)
        exact = self._ranked(as_typed)
        if not as_typed.plan.required.words:
            return exact
        if not len(exact):
            closest = self._closest(as_typed)
            return exact if closest is None else closest
        if as_typed.plan.terms.referred_to or not self._may_match_by_chance(exact):
            return exact
        return self._as_sentence(exact.hits.docs) or exact

    def _may_match_by_chance(self, exact: Results) -> bool:
        """A few papers may have all the words of a sentence, and yet miss its point."""
        if len(exact) >= MANY_PAPERS or not sentence.is_sentence(self._words):
            return False
        first = exact.top(QUOTED_AMONG)
        return not any(sentence.is_quoted_from(paper, self._words) for paper in first)

    def _closest(self, as_typed: _Match) -> Results | None:
        """Takes the words more and more loosely, until they find something."""
        words = self._words
        if not sentence.is_sentence(words):
            for leniency in (Leniency.WITH_AUTHORS, Leniency.AS_PREFIXES):
                found = self._match(leniency)
                if len(found.hits.docs):
                    return self._ranked(found)
        has_quotation = any(map(_is_text, self._rest))
        is_nonsense = not has_quotation and sentence.is_nonsense(words, self._engine.lexicon)
        if sentence.is_worth_reading(words):
            if is_nonsense:
                return Results(self._papers, NO_HITS, notes=[NONSENSE])
            return self._as_sentence() or None
        if is_nonsense:
            return None
        hits, note = with_most_words(as_typed.plan.required, self._evaluator, self._visible)
        return self._ranked(_Match(as_typed.plan, hits, note))

    def _match(self, leniency: Leniency) -> _Match:
        plan = self._engine.planner.plan(self._parsed.tree, self._marks, leniency)
        return _Match(plan, self._hits(plan), leniency.note)

    def _hits(self, plan: Plan) -> Hits:
        return self._evaluator.search(plan.required.query()).in_mask(self._visible)

    def _ranked(self, found: _Match) -> Results:
        hits = found.hits
        if len(hits.docs) > 1:
            hits = self._engine.ranker.rank(weights.TYPED, found.plan.terms, hits)
        only_filters = all(leaf.is_filter for leaf in wanted_leaves(self._parsed.tree))
        return Results(
            self._papers,
            hits,
            sort="source" if only_filters else "match",
            notes=self._notes(found),
            highlights=found.plan.highlights,
        )

    def _notes(self, found: _Match) -> list[str]:
        notes = []
        if found.fallback_note:
            notes.append(found.fallback_note)
        if self._parsed.unread:
            notes.append(f"only the first {MOST_TOKENS} words were used")
        originals = found.plan.terms.originals
        if originals and originals[0] in found.hits.docs and len(found.hits.docs) > 1:
            notes.append("likely original paper first")
        notes += found.plan.notes
        fields = [leaf.field for leaf in wanted_leaves(self._parsed.tree)]
        if fields.count(QueryField.VENUE) > 1 and not len(found.hits.docs):
            notes.append("no paper is in both venues: for either, put OR between them")
        return notes

    def _as_sentence(self, exact: Array | None = None) -> Results | None:
        """Fields, quotations and exclusions still hold. The papers in `exact` are all listed."""
        rest = self._engine.planner.plan(grouped(AllOf, self._rest), self._marks)
        allowed = self._hits(rest).docs
        if not len(allowed):
            return None
        leaves = [leaf for leaf in conjuncts(self._parsed.tree) if _is_text(leaf)]
        read = sentence.read_sentence(leaves, self._parsed.unread, self._engine.lexicon)
        ranked = self._engine.sentences.rank(read.prose, allowed)
        listed = ranked.is_close
        if exact is not None:
            listed |= np.isin(allowed, exact)
        notes = [_sentence_note(ranked.is_by_meaning, exact), *read.notes, *rest.notes]
        highlights = Highlights(read.prose.stems)
        return Results(self._papers, ranked.hits.where(listed), notes=notes, highlights=highlights)


def _is_text(node: Node) -> TypeGuard[Leaf]:
    """A word or a quotation."""
    return isinstance(node, Leaf) and node.field is None


def _sentence_note(is_by_meaning: bool, exact: Array | None) -> str:
    order = "by meaning" if is_by_meaning else "by shared words"
    if exact is None:
        return f"{order}: no paper has all the words"
    holders = "1 paper has" if len(exact) == 1 else f"{len(exact)} papers have"
    return f"{order}: only {holders} all the words"
