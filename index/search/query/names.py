"""Picks out the words of a query that may be people. A word that is a subject is left alone."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from index.indexing.contents.known_names import rows_for
from index.indexing.contents.schema import NAME
from index.search.query.authors import Author, Authors
from index.search.query.glossary import Glossary
from index.search.query.tree import Leaf
from index.search.query.usage import Usage
from index.search.query.vocabulary import Vocabulary
from index.text.terms.analysis import STOP_WORDS, closed_up, stem

LONGEST_NAME = 4  # chunks
TERM_PAPERS = 2  # So many papers with two words in a row make them a term.
KNOWN_METHOD_PAPERS = 20

_INITIAL = re.compile(r"(?:[^\W\d_][.-]*){1,2}\.,?")


class Name(NamedTuple):
    places: range  # among the query's words
    author: Author
    is_also_a_subject: bool = False  # Long or Fisher, which count only as a first author


class NameFinder:
    def __init__(
        self, authors: Authors, usage: Usage, vocabulary: Vocabulary, glossary: Glossary
    ) -> None:
        self._authors = authors
        self._usage = usage
        self._vocabulary = vocabulary
        self._glossary = glossary

    def readings(
        self, leaves: Sequence[Leaf], cited: int | None, *, is_et_al: bool
    ) -> Iterator[list[Name]]:
        """The names that the words may hold, likeliest first.

        `cited` is the place of the word that a year or `et al.` follows.
        """
        persons = list(self._persons(leaves))
        surnames = list(self._surnames(leaves, cited, is_et_al))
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

    def is_surname(self, word: str) -> bool:
        """Rather than a subject, whatever stands around it."""
        authored = self._authors.papers_with_surname(word)
        if not authored:
            return False
        if authored > self._usage.papers_with(word):
            return True
        return not (self._usage.is_in_titles(word) or self._usage.is_ordinary(word))

    def _persons(self, leaves: Sequence[Leaf]) -> Iterator[Name]:
        start = 0
        while start < len(leaves):
            name = self._longest_person(leaves, start)
            if name:
                yield name
            start = name.places.stop if name else start + 1

    def _longest_person(self, leaves: Sequence[Leaf], start: int) -> Name | None:
        furthest = min(start + LONGEST_NAME, len(leaves))
        for stop in range(furthest, start + 1, -1):
            if author := self._person(leaves[start:stop]):
                return Name(range(start, stop), author)
        return None

    def _person(self, leaves: Sequence[Leaf]) -> Author | None:
        chunks = [leaf.text for leaf in leaves]
        author = self._authors.person(chunks)
        if author is None:
            return self._half_typed_person(leaves)
        spelled_out = [closed_up(chunk) for chunk in chunks if len(closed_up(chunk)) > 1]
        has_bare_letter = len(spelled_out) < len(chunks) and not any(map(_is_initial, chunks))
        # `y bengio` is a person, and `k means` is not.
        if has_bare_letter and len(spelled_out) == 1 and not self.is_surname(spelled_out[0]):
            return None
        if has_bare_letter and chunks[0].lower() == "a":
            return None
        return None if self._is_a_term(" ".join(chunks), author) else author

    def _half_typed_person(self, leaves: Sequence[Leaf]) -> Author | None:
        given, *_, last = leaves
        if not last.unfinished or not all(map(_is_initial, (leaf.text for leaf in leaves[1:-1]))):
            return None
        author = self._authors.with_surname_start(given.text, last.text)
        if author is None:
            return None
        word = closed_up(given.text)
        is_a_subject = self._usage.is_in_titles(word) or self.is_surname(word)
        return None if is_a_subject else author

    def _is_a_term(self, text: str, author: Author) -> bool:
        """`long context`, even if somebody is called so."""
        if self._usage.titles_with_phrase(text):
            return True
        return self._usage.papers_with_phrase(text) > min(self._authors.count(author), TERM_PAPERS)

    def _surnames(
        self, leaves: Sequence[Leaf], cited: int | None, is_et_al: bool
    ) -> Iterator[Name]:
        for place, leaf in enumerate(leaves):
            author = self._authors.with_surname(leaf.text)
            if author is None or self._is_in_a_term(leaves, place, cited):
                continue
            word = closed_up(leaf.text)
            name = Name(range(place, place + 1), author)
            if self._stands_for_a_surname(leaf, word):
                is_all_there_is = len(leaves) == 1 and cited is None
                if not (is_all_there_is and self._means_something_alone(word)):
                    yield name
            elif place == cited:
                # `adam 2015` and `gan 2014` cite a method.
                has_more_to_go_on = is_et_al or len(leaves) > 1
                if has_more_to_go_on or not self._is_method(word):
                    yield name._replace(is_also_a_subject=True)

    def _is_in_a_term(self, leaves: Sequence[Leaf], place: int, cited: int | None) -> bool:
        """With either neighbour. The cited word and the next are none: the year parted them."""
        neighbours = []
        if place > 0 and place - 1 != cited:
            neighbours.append(place - 1)
        if place + 1 < len(leaves) and place != cited:
            neighbours.append(place + 1)
        return any(self._makes_a_term(leaves, place, other) for other in neighbours)

    def _stands_for_a_surname(self, leaf: Leaf, word: str) -> bool:
        is_an_acronym = leaf.is_in_capitals and self._is_method(word)
        if is_an_acronym or not self.is_surname(word):
            return False
        return not self._starts_a_commoner_word(leaf, word)

    def _starts_a_commoner_word(self, leaf: Leaf, word: str) -> bool:
        """`tran` is on its way to `transformer`."""
        if not leaf.unfinished:
            return False
        longer = [other for other in self._vocabulary.completions(word) if other != word]
        commonest = max(map(self._usage.papers_with, longer), default=0)
        return commonest > self._authors.papers_with_surname(word)

    def _makes_a_term(self, leaves: Sequence[Leaf], place: int, other: int) -> bool:
        """`pan sharpening` does. `frankle carbin` is only how abstracts cite the two."""
        first, second = sorted([place, other])
        text = f"{leaves[first].text} {leaves[second].text}"
        if self._usage.titles_with_phrase(text):
            return True
        other_word = closed_up(leaves[other].text)
        if other_word in STOP_WORDS or self.is_surname(other_word):
            return False
        authored = self._authors.papers_with_surname(closed_up(leaves[place].text))
        return self._usage.papers_with_phrase(text) >= min(TERM_PAPERS, authored)

    def _means_something_alone(self, word: str) -> bool:
        """`song` is music, and `kan` a method."""
        if self._usage.is_ordinary(word):
            return True
        return self._is_method(word) and self._usage.papers_with(word) >= KNOWN_METHOD_PAPERS

    def _is_method(self, word: str) -> bool:
        is_a_name = self._vocabulary.has(NAME, word) or bool(rows_for(word))
        return is_a_name or self._glossary.is_common(stem(word))


def _is_initial(chunk: str) -> bool:
    return _INITIAL.fullmatch(chunk) is not None
