"""Picks out the words of a query that may be people. A word that is a subject is left alone."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from index.indexing.contents.schema import TITLE
from index.search.query.authors import Author
from index.search.query.lexicon import Lexicon
from index.search.query.tree import Leaf, Node, QueryField, is_plain
from index.text.terms.analysis import STOP_WORDS, closed_up

LONGEST_NAME = 4  # chunks
TERM_PAPERS = 2  # So many papers with two words in a row make them a term.
KNOWN_METHOD_PAPERS = 20

_DOTTED_INITIAL = re.compile(r"(?:[^\W\d_][.-]*){1,2}\.,?")


class Name(NamedTuple):
    places: range  # among the query's words
    written: Leaf  # those words as one
    author: Author
    is_also_a_subject: bool = False  # Long or Fisher, which count only as a first author


def is_a_person(chunks: Sequence[str], lexicon: Lexicon) -> bool:
    if not 2 <= len(chunks) <= LONGEST_NAME:
        return False
    return lexicon.is_surname(closed_up(chunks[-1])) and lexicon.authors.person(chunks) is not None


def with_whole_names(nodes: list[Node], lexicon: Lexicon) -> list[Node]:
    """Joins `author:Song Han`, which is what a shell leaves of `author:"Song Han"`."""
    joined: list[Node] = []
    rest = nodes
    while rest:
        node, *rest = rest
        match node:
            case Leaf(field=QueryField.AUTHOR, quoted=False, starred=False):
                if further := _rest_of_name(node.text, rest, lexicon):
                    node = node._replace(text=" ".join([node.text, *further]), quoted=True)
                    rest = rest[len(further) :]
        joined.append(node)
    return joined


def _rest_of_name(given: str, following: list[Node], lexicon: Lexicon) -> list[str]:
    """The most words that make a person of it."""
    chunks = [leaf.text for leaf in filter(is_plain, takewhile(is_plain, following))]
    while chunks and not is_a_person([given, *chunks], lexicon):
        chunks.pop()
    return chunks


class NameFinder(NamedTuple):
    leaves: Sequence[Leaf]
    cited: int | None  # the place of the word that a year or `et al.` follows
    has_et_al: bool
    lexicon: Lexicon

    def choices(self) -> Iterator[list[Name]]:
        """The names that the words may hold, likeliest first."""
        persons = list(self._persons())
        surnames = list(self._surnames())
        if persons:
            taken = {place for person in persons for place in person.places}
            others = [name for name in surnames if name.places.start not in taken]
            yield sorted(persons + others, key=lambda name: name.places.start)
            if others:
                yield persons
        if len(surnames) > 1:
            yield surnames
        for name in surnames:
            yield [name]

    def _persons(self) -> Iterator[Name]:
        start = 0
        while start < len(self.leaves):
            name = self._longest_person(start)
            if name:
                yield name
            start = name.places.stop if name else start + 1

    def _longest_person(self, start: int) -> Name | None:
        for stop in range(min(start + LONGEST_NAME, len(self.leaves)), start + 1, -1):
            chunks = [leaf.text for leaf in self.leaves[start:stop]]
            last = self.leaves[stop - 1]
            author = self.lexicon.authors.person(chunks)
            if author is None and last.unfinished:
                author = self._half_typed_person(chunks)
            elif author and self._is_a_subject(chunks, author):
                author = None
            if author:
                return Name(range(start, stop), last._replace(text=" ".join(chunks)), author)
        return None

    def _half_typed_person(self, chunks: list[str]) -> Author | None:
        given, *middle, last = chunks
        if not all(map(_DOTTED_INITIAL.fullmatch, middle)):
            return None
        author = self.lexicon.authors.with_surname_start(given, last)
        word = closed_up(given)
        if author is None or self.lexicon.is_in_titles(word) or self.lexicon.is_surname(word):
            return None
        return author

    def _is_a_subject(self, chunks: list[str], author: Author) -> bool:
        """`long context`, even if somebody is called so."""
        lexicon = self.lexicon
        spelled_out = [word for word in map(closed_up, chunks) if len(word) > 1]
        if len(spelled_out) < len(chunks) and not any(map(_DOTTED_INITIAL.fullmatch, chunks)):
            # `y bengio` is a person, and `k means` is not.
            lacks_a_surname = len(spelled_out) == 1 and not lexicon.is_surname(spelled_out[0])
            if lacks_a_surname or chunks[0].lower() == "a":
                return True
        text = " ".join(chunks)
        if lexicon.papers_with_phrase(text, TITLE):
            return True
        return lexicon.papers_with_phrase(text) > min(lexicon.authors.count(author), TERM_PAPERS)

    def _surnames(self) -> Iterator[Name]:
        is_one_word = len(self.leaves) == 1
        for place, leaf in enumerate(self.leaves):
            author = self.lexicon.authors.with_surname(leaf.text)
            if author is None or self._is_in_a_term(place):
                continue
            word = closed_up(leaf.text)
            name = Name(range(place, place + 1), leaf, author)
            if self._stands_for_a_surname(leaf, word):
                if not (is_one_word and self.cited is None and self._means_something_alone(word)):
                    yield name
            elif place == self.cited and not self._cites_a_method(word):
                yield name._replace(is_also_a_subject=True)

    def _cites_a_method(self, word: str) -> bool:
        """As `adam 2015` and `gan 2014` do."""
        return len(self.leaves) == 1 and not self.has_et_al and self.lexicon.is_method(word)

    def _is_in_a_term(self, place: int) -> bool:
        """With either neighbour. The cited word and the next are none: the year parted them."""
        neighbours = []
        if place > 0 and place - 1 != self.cited:
            neighbours.append(place - 1)
        if place + 1 < len(self.leaves) and place != self.cited:
            neighbours.append(place + 1)
        return any(self._makes_a_term(place, other) for other in neighbours)

    def _makes_a_term(self, place: int, other: int) -> bool:
        """`pan sharpening` does. `frankle carbin` is only how abstracts cite the two."""
        lexicon = self.lexicon
        text = " ".join(self.leaves[each].text for each in sorted([place, other]))
        if lexicon.papers_with_phrase(text, TITLE):
            return True
        other_word = closed_up(self.leaves[other].text)
        if other_word in STOP_WORDS or lexicon.is_surname(other_word):
            return False
        authored = lexicon.authors.papers_with_surname(closed_up(self.leaves[place].text))
        return lexicon.papers_with_phrase(text) >= min(TERM_PAPERS, authored)

    def _stands_for_a_surname(self, leaf: Leaf, word: str) -> bool:
        lexicon = self.lexicon
        is_an_acronym = leaf.is_in_capitals and lexicon.is_method(word)
        if is_an_acronym or not lexicon.is_surname(word):
            return False
        if not leaf.unfinished:
            return True
        # `tran` is on its way to `transformer`.
        longer = [other for other in lexicon.completions(word) if other != word]
        commonest = max(map(lexicon.papers_with, longer), default=0)
        return commonest <= lexicon.authors.papers_with_surname(word)

    def _means_something_alone(self, word: str) -> bool:
        """`song` is music, and `kan` a method."""
        lexicon = self.lexicon
        if lexicon.is_ordinary(word):
            return True
        return lexicon.is_method(word) and lexicon.papers_with(word) >= KNOWN_METHOD_PAPERS
