"""Answers what was typed in the search box, or else the closest search that finds something."""

from collections.abc import Mapping
from typing import NamedTuple, TypeGuard

import numpy as np

from index.model import Marks
from index.search.highlight import Highlights
from index.search.query import sentence
from index.search.query.called import titles_in
from index.search.query.lexicon import Lexicon
from index.search.query.most_words import with_most_words
from index.search.query.planner import Plan, plan
from index.search.query.prose import Prose, parse_prose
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
from index.search.rank.candidates import Asked, Candidates
from index.search.rank.closeness import are_close
from index.search.rank.ranker import by_model, rank
from index.search.results import Results
from index.store.arrayfile import Array
from index.store.evaluate.evaluator import MaskQuery
from index.store.evaluate.hits import NO_HITS, Hits

MANY_PAPERS = 50  # Words that so many papers have in common are a topic.
QUOTED_AMONG = 3  # the first papers
NONSENSE = "most of these words are in no paper"


class _Match(NamedTuple):
    plan: Plan
    hits: Hits
    fallback_note: str


class TypedSearch:
    """For one query. `visible` is the mask of the documents that it may show."""

    def __init__(
        self, lexicon: Lexicon, parsed: ParsedQuery, marks: Mapping[str, Marks], visible: Array
    ) -> None:
        self._lexicon = lexicon
        self._papers = lexicon.papers
        self._evaluator = lexicon.evaluator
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
        is_nonsense = not has_quotation and sentence.is_nonsense(words, self._lexicon)
        if sentence.is_worth_reading(words):
            if is_nonsense:
                return Results(self._papers, NO_HITS, notes=[NONSENSE])
            return self._as_sentence() or None
        if is_nonsense:
            return None
        hits, note = with_most_words(as_typed.plan.required, self._evaluator, self._visible)
        return self._ranked(_Match(as_typed.plan, hits, note))

    def _match(self, leniency: Leniency) -> _Match:
        planned = plan(self._parsed.tree, self._lexicon, self._marks, leniency)
        return _Match(planned, self._hits(planned), leniency.note)

    def _hits(self, planned: Plan) -> Hits:
        return self._evaluator.search(planned.required.query()).in_mask(self._visible)

    def _ranked(self, found: _Match) -> Results:
        terms = found.plan.terms
        asked = Asked(parse_prose(" ".join(terms.words)), terms)
        hits = rank(asked, found.hits, self._lexicon, self._around(found))
        notes = self._notes(found)
        if (outsiders := len(hits.docs) - len(found.hits.docs)) > 0:
            notes.append(f"also {outsiders} on the subject without these words")

        only_filters = all(leaf.is_filter for leaf in wanted_leaves(self._parsed.tree))
        return Results(
            self._papers,
            hits,
            sort="source" if only_filters else "match",
            notes=notes,
            highlights=found.plan.highlights,
        )

    def _around(self, found: _Match) -> Array | None:
        """Those that may be listed without the words. Fields, quotations and exclusions hold."""
        required = found.plan.required
        terms = found.plan.terms
        is_a_lookup = terms.referred_to or terms.called or any(terms.titled)
        is_loose = found.fallback_note or any(leaf.starred for leaf in self._words)
        if not required.words or is_a_lookup or is_loose or sentence.is_sentence(self._words):
            return None
        if not self._rest:
            return self._visible
        allowed = self._evaluator.search(required._replace(words=[]).query())
        return MaskQuery.of(allowed.in_mask(self._visible).docs, len(self._visible)).mask

    def _notes(self, found: _Match) -> list[str]:
        notes = []
        if found.fallback_note:
            notes.append(found.fallback_note)
        if self._parsed.unread:
            notes.append(f"only the first {MOST_TOKENS} words were used")
        notes += found.plan.notes
        called = np.array(found.plan.terms.called, np.int32)
        if len(called) and not found.hits.holds(called).any():
            notes.append("the paper of that name is outside this search")
        fields = [leaf.field for leaf in wanted_leaves(self._parsed.tree)]
        if fields.count(QueryField.VENUE) > 1 and not len(found.hits.docs):
            notes.append("no paper is in both venues: for either, put OR between them")
        return notes

    def _as_sentence(self, exact: Array | None = None) -> Results | None:
        """Fields, quotations and exclusions still hold. The papers in `exact` are all listed."""
        rest = plan(grouped(AllOf, self._rest), self._lexicon, self._marks)
        allowed = self._hits(rest).docs
        if not len(allowed):
            return None
        leaves = [leaf for leaf in conjuncts(self._parsed.tree) if _is_text(leaf)]
        read = sentence.read_sentence(leaves, self._parsed.unread, self._lexicon)
        candidates = sentence_candidates(read.prose, allowed, self._lexicon)
        listed = are_close(candidates)
        if exact is not None:
            listed[allowed.searchsorted(exact)] = True
        notes = [_sentence_note(exact), *read.notes, *rest.notes]
        hits = by_model(candidates).where(listed)
        return Results(self._papers, hits, notes=notes, highlights=Highlights(read.prose.stems))


def sentence_candidates(prose: Prose, docs: Array, lexicon: Lexicon) -> Candidates:
    asked = Asked(prose, titles_in(prose.text, lexicon), is_sentence=True)
    return Candidates(asked, Hits(docs, np.zeros(len(docs))), lexicon, around=None)


def _is_text(node: Node) -> TypeGuard[Leaf]:
    """A word or a quotation."""
    return isinstance(node, Leaf) and node.field is None


def _sentence_note(exact: Array | None) -> str:
    if exact is None:
        return "by meaning: no paper has all the words"
    holders = "1 paper has" if len(exact) == 1 else f"{len(exact)} papers have"
    return f"by meaning: only {holders} all the words"
