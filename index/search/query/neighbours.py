"""Plain words in a row. Neighbours may be a compound, or the long form of an acronym."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from whoosh import query as q

from index.indexing.contents.known_names import rows_for
from index.indexing.contents.schema import TEXT
from index.search.query.called import papers_called
from index.search.query.plain_words import PlainWord, plain_word
from index.search.query.queries import one_of
from index.search.query.side import QuerySide
from index.search.query.tree import Leaf
from index.store.evaluate.evaluator import MaskQuery
from index.text.terms.acronyms import LONGEST_LONG_FORM
from index.text.terms.analysis import (
    COMPOUND_MARK,
    STOP_WORDS,
    closed_up,
    name_terms,
    stem,
    stem_each,
    title_term,
)

LONGEST_KNOWN_NAME = 5  # words


class _Neighbours(NamedTuple):
    """Neighbours that could be one term. `multi-modal model` has two places and three parts."""

    places: range
    parts: tuple[str, ...]
    closed: str


def word_queries(leaves: list[Leaf], side: QuerySide) -> list[q.Query]:
    """One query for each word. Stop words are asked for only where there is nothing else."""
    leaves = _without_the_word_paper(leaves, side)
    run = []
    for leaf in leaves:
        if word := plain_word(leaf, side):
            run.append(word)
    for group in _neighbours_in(run):
        is_spaced = len(group.places) > 1
        if is_spaced and side.vocabulary.is_hyphenated(group.closed):
            _take_as_compound(run, group, side)
        for term in _stand_ins(group, side):
            _add_stand_in(run, group, term, side)

    if side.is_wanted and run and not any(leaf.starred for leaf in leaves):
        _add_papers_named(leaves, run, side)
    side.terms.words += filter(None, (word.meant for word in run))

    required = [word for word in run if not word.is_optional]
    return [one_of(word.options) for word in required or run]


def _without_the_word_paper(leaves: list[Leaf], side: QuerySide) -> list[Leaf]:
    """`the original LoRA paper` asks for LoRA, while `position paper` is a subject."""
    if not leaves or closed_up(leaves[-1].text) != "paper":
        return leaves
    named = [leaf for leaf in leaves[:-1] if closed_up(leaf.text) not in ("the", "original")]
    if len(named) == 1 and not side.lexicon.usage.is_ordinary(closed_up(named[0].text)):
        return named
    return leaves


def _add_papers_named(leaves: list[Leaf], run: list[PlainWord], side: QuerySide) -> None:
    """A paper may never use the name that it is known by: ResNet's own does not."""
    terms = side.terms
    typed = " ".join(leaf.text for leaf in leaves)
    corrected = " ".join("-".join(word.parts) for word in run)
    whole = typed if closed_up(typed) == closed_up(corrected) or rows_for(typed) else corrected
    terms.named += side.lexicon.papers.called(name_terms(whole))
    terms.titled.append(side.lexicon.papers.called([title_term(whole)]))

    for first, stop in combinations(range(len(run) + 1), 2):
        is_whole = stop - first == len(run)
        if stop - first > LONGEST_KNOWN_NAME:
            continue
        text = whole if is_whole else " ".join("-".join(word.parts) for word in run[first:stop])
        called = papers_called(text, side.lexicon)
        if not called:
            continue
        if is_whole:
            terms.called += called.docs
            side.notes += called.notes
            run[-1] = run[-1]._replace(meant="-".join(run[-1].parts))
        terms.mentioned += called.docs
        option = MaskQuery.of(called.docs, side.lexicon.papers.snapshot.size)
        for word in run[first:stop]:
            word.options.append(option)


def _neighbours_in(run: list[PlainWord]) -> Iterator[_Neighbours]:
    for first in range(len(run)):
        parts: tuple[str, ...] = ()
        for last in range(first, len(run)):
            parts += tuple(run[last].parts)
            if len(parts) > LONGEST_LONG_FORM:
                break
            if len(parts) > 1:
                places = range(first, last + 1)
                yield _Neighbours(places, parts, "".join(parts))


def _take_as_compound(run: list[PlainWord], group: _Neighbours, side: QuerySide) -> None:
    """In `out-of-distribution`, `out` and `of` are no stop words."""
    side.highlights.add_phrase(stem_each(group.parts))
    side.terms.compounds.append(group.closed + COMPOUND_MARK)
    for place in group.places:
        run[place] = run[place]._replace(is_optional=False)


def _stand_ins(group: _Neighbours, side: QuerySide) -> list[str]:
    """The terms that may match in place of the words: their closed spelling, and their acronym."""
    if group.parts[-1] in STOP_WORDS:
        return []
    terms = []
    if len(group.places) == 2 and _may_be_closed_up(group, side):
        terms.append(stem(group.closed))
    if acronym := side.glossary.acronym(group.parts):
        terms.append(stem(acronym.lower()))
        side.note_expansion(" ".join(group.parts), acronym)
    return terms


def _may_be_closed_up(group: _Neighbours, side: QuerySide) -> bool:
    """`over smoothing` may, as papers also hyphenate it; `in formation` is not `information`."""
    _, parts, closed = group
    if parts[0] in STOP_WORDS and not side.vocabulary.is_hyphenated(closed):
        return False
    return side.vocabulary.has_stem_of(closed)


def _add_stand_in(run: list[PlainWord], group: _Neighbours, term: str, side: QuerySide) -> None:
    """`(a AND b) OR ab` equals `(a OR ab) AND (b OR ab)`, in which groups may overlap."""
    side.highlights.add_stem(term)
    share = 1 / len(group.places)  # so that the term is scored once in all
    option = q.Term(TEXT, term, boost=share)
    for place in group.places:
        run[place].options.append(option)
