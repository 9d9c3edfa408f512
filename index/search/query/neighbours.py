"""Plain words in a row. Neighbours may be a compound, or the long form of an acronym."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from whoosh import query as q

from index.search.analysis import STOP_WORDS, closed_up, stem, stem_each
from index.search.evaluate.evaluator import MaskQuery
from index.search.query.acronyms import LONGEST_LONG_FORM
from index.search.query.plain_words import PlainWord, plain_word
from index.search.query.queries import one_of
from index.search.query.side import QuerySide
from index.search.query.tree import Leaf
from index.search.schema import TEXT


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

    if len(leaves) == 1 and run:
        _add_originals(leaves[0], run[0], side)
    typed = " ".join(leaf.text for leaf in leaves)
    corrected = " ".join(part for word in run for part in word.parts)
    side.terms.runs.append(typed if closed_up(typed) == closed_up(corrected) else corrected)
    side.terms.pairs.extend(_pairs(run))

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


def _add_originals(leaf: Leaf, word: PlainWord, side: QuerySide) -> None:
    """The paper that introduced a nickname may not have it: MAML's own does not."""
    if leaf.starred or not side.is_wanted:
        return
    papers = side.lexicon.papers
    originals = side.lexicon.nicknames.originals("".join(word.parts))
    if originals:
        word.options.append(MaskQuery.of(originals, papers.snapshot.size))
    side.terms.originals += originals


def _pairs(run: list[PlainWord]) -> Iterator[tuple[str, str]]:
    for left, right in pairwise(run):
        if _is_content(left) and _is_content(right):
            yield left.stems[-1], right.stems[0]


def _is_content(word: PlainWord) -> bool:
    return bool(word.stems) and not word.is_optional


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
    side.terms.compounds.append(group.closed)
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
