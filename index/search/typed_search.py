"""Answers what was typed in the search box, or else the closest search that finds something."""

from collections.abc import Mapping
from typing import NamedTuple, TypeGuard

import numpy as np

from index.model import Marks, Sort
from index.search.query import sentence
from index.search.query.lexicon import Lexicon
from index.search.query.people import with_whole_names
from index.search.query.planner import plan
from index.search.query.reading import Leniency, Reading, Requirements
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
from index.search.rank.candidates import Candidates
from index.search.rank.ranker import by_model, rank
from index.search.results import Results
from index.store.arrayfile import Array
from index.store.hits import NO_HITS, Hits, docs_in

MANY_PAPERS = 50  # Words that so many papers have in common are a topic.
QUOTED_AMONG = 3  # the first papers
NONSENSE = "most of these words are in no paper"


class _Match(NamedTuple):
    reading: Reading
    required: Requirements
    hits: Hits
    fallback_note: str


class TypedSearch:
    """For one query. `visible` is the mask of the documents that it may show.

    However loosely its plain words are taken, its fields, quotations and exclusions hold.
    """

    def __init__(
        self, lexicon: Lexicon, parsed: ParsedQuery, marks: Mapping[str, Marks], visible: Array
    ) -> None:
        self._lexicon = lexicon
        self._parsed = parsed
        self._marks = marks
        self._visible = visible
        self._parts = with_whole_names(conjuncts(parsed.tree), lexicon)
        self._words = list(filter(is_plain, self._parts))
        self._rest = [part for part in self._parts if not is_plain(part)]

    def results(self) -> Results:
        as_typed = self._match(Leniency.AS_TYPED)
        exact = self._ranked(as_typed)
        if not as_typed.required.words:
            return exact
        if not len(exact):
            closest = self._closest(as_typed)
            return exact if closest is None else closest
        if as_typed.reading.referred_to or not self._may_match_by_chance(exact):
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
        if not sentence.is_worth_reading(words):
            return None if is_nonsense else self._with_most_words(as_typed)
        if is_nonsense:
            return Results(self._lexicon.papers, NO_HITS, notes=[NONSENSE])
        return self._as_sentence(NO_HITS.docs) or None

    def _match(self, leniency: Leniency) -> _Match:
        reading = Reading(self._lexicon, leniency)
        required = plan(self._parsed.tree, reading, self._marks)
        hits = self._lexicon.evaluator.search(required.query()).in_mask(self._visible)
        return _Match(reading, required, hits, leniency.value)

    def _allowed(self, required: Requirements) -> Array:
        """(documents,): those that meet all but the plain words."""
        if not (required.conditions or required.exclusions):
            return self._visible
        return self._lexicon.mask(required.query(with_words=False)) & self._visible

    def _with_most_words(self, found: _Match) -> Results | None:
        asked = len(found.required.words)
        if asked < 2:
            return None
        held = np.zeros(len(self._visible), np.int16)  # (documents,): how many of the words
        scores = np.zeros(len(self._visible))
        for word in found.required.words:
            hits = self._lexicon.evaluator.search(word)
            held[hits.docs] += 1
            hits.add_to(scores)
        held *= self._allowed(found.required)
        most = held.max(initial=0)
        if not most:
            return None
        docs = docs_in(held == most)
        every = "both" if asked == 2 else f"all {asked}"
        note = f"no paper has {every} words: showing those with {most}"
        return self._ranked(found._replace(hits=Hits(docs, scores[docs]), fallback_note=note))

    def _ranked(self, found: _Match) -> Results:
        hits = rank(found.reading, found.hits, self._surroundings(found))
        notes = self._notes(found)
        if (outsiders := len(hits.docs) - len(found.hits.docs)) > 0:
            notes.append(f"also {outsiders} on the subject without these words")
        only_filters = all(leaf.is_filter for leaf in wanted_leaves(self._parsed.tree))
        sort: Sort = "source" if only_filters else "match"
        return Results(self._lexicon.papers, hits, sort, notes, found.reading.highlights)

    def _surroundings(self, found: _Match) -> Array | None:
        """(documents,): those that may be listed without the words, if these are a subject."""
        reading = found.reading
        is_a_lookup = reading.referred_to or reading.known_by_all or any(reading.titled)
        is_loose = found.fallback_note or any(leaf.starred for leaf in self._words)
        if not found.required.words or is_a_lookup or is_loose or sentence.is_sentence(self._words):
            return None
        return self._allowed(found.required)

    def _notes(self, found: _Match) -> list[str]:
        notes = [found.fallback_note] if found.fallback_note else []
        if self._parsed.unread:
            notes.append(f"only the first {MOST_TOKENS} words were used")
        notes += found.reading.notes
        known = np.array(found.reading.known_by_all, np.int32)
        if len(known) and not found.hits.holds(known).any():
            notes.append("the paper of that name is outside this search")
        fields = [leaf.field for leaf in wanted_leaves(self._parsed.tree)]
        if fields.count(QueryField.VENUE) > 1 and not len(found.hits.docs):
            notes.append("no paper is in both venues: for either, put OR between them")
        return notes

    def _as_sentence(self, exact: Array) -> Results | None:
        """The papers in `exact` have all the words, and are all listed."""
        rest = Reading(self._lexicon)
        allowed = Hits.unscored(self._allowed(plan(grouped(AllOf, self._rest), rest, self._marks)))
        leaves = list(filter(_is_text, self._parts))
        reading = sentence.read_sentence(leaves, self._parsed.unread, self._lexicon)
        if not (len(allowed.docs) and reading.prose.stems):
            return None
        candidates = Candidates(reading, allowed)
        listed = candidates.are_close()
        listed[allowed.docs.searchsorted(exact)] = True
        notes = [f"by meaning: {_holders(len(exact))} all the words", *reading.notes, *rest.notes]
        hits = by_model(candidates).where(listed)
        return Results(self._lexicon.papers, hits, notes=notes, highlights=reading.highlights)


def _holders(papers: int) -> str:
    if not papers:
        return "no paper has"
    return "only 1 paper has" if papers == 1 else f"only {papers} papers have"


def _is_text(node: Node) -> TypeGuard[Leaf]:
    """A word or a quotation."""
    return isinstance(node, Leaf) and node.field is None
