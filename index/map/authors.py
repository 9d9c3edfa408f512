"""The most frequent authors. People are told apart by their first name and surname alone."""

from collections import Counter
from collections.abc import Iterator
from string import ascii_lowercase

import numpy as np

from index.indexing.contents.schema import PERSON
from index.map.page import Region
from index.map.reading import Reading
from index.store.arrayfile import Array
from index.store.runs import mask_of
from index.store.snapshot import PostingsByTerm
from index.text.terms.people import person_of, person_terms, plain_name

MOST_AUTHORS = 8
SPELLINGS_SEEN = 4  # papers


class Authors:
    def __init__(self, reading: Reading) -> None:
        self._papers = reading.papers
        numbers: dict[str, int] = {}  # by person
        pairs = [np.empty(0, np.int64)]  # a person's number and a document's, as one
        size = reading.papers.snapshot.size
        is_listed = mask_of(reading.docs, size)
        for segment in _postings_by_surname(reading):
            is_wanted = is_listed[segment.docs]
            terms, places = np.unique(segment.term_numbers[is_wanted], return_inverse=True)
            people = [person_of(segment.terms[term]) for term in terms.tolist()]
            own = np.array([numbers.setdefault(person, len(numbers)) for person in people], int)
            pairs.append(own[places] * size + segment.docs[is_wanted])
        self._people = list(numbers)
        self._numbers, self._docs = np.divmod(np.unique(np.concatenate(pairs)), size)

    def most_frequent(self, docs: Array) -> list[Region]:
        """Those with two papers or more."""
        is_here = np.isin(self._docs, docs)
        counts = np.bincount(self._numbers[is_here])
        authors: list[Region] = []
        for number in np.argsort(-counts, kind="stable"):
            if counts[number] < 2 or len(authors) == MOST_AUTHORS:
                break
            own = self._docs[is_here & (self._numbers == number)]
            if name := self._name(self._people[number], own):
                authors.append(Region(name, own))
        return authors

    def _name(self, person: str, docs: Array) -> str | None:
        """None for the other terms that a name is found by, such as half of a double surname."""
        spellings: Counter[str] = Counter()
        for doc in docs[:SPELLINGS_SEEN].tolist():
            for author in self._papers.at(doc).authors:
                if [person_of(term) for term in person_terms([author])[:1]] == [person]:
                    spellings[plain_name(author)] += 1 + author.istitle()
        if not spellings:
            return None
        [(name, _)] = spellings.most_common(1)
        return name.title() if name.isupper() or name.split()[-1].islower() else name


def _postings_by_surname(reading: Reading) -> Iterator[PostingsByTerm]:
    """Letter by letter, which spares reading the terms that have the given name first."""
    authors = [author for paper in reading.sample for author in paper.authors]
    if not authors:
        return
    in_any_script = person_terms(author for author in authors if not author.isascii())
    initials = {term[0] for term in in_any_script if term[0].isalpha()}
    for initial in sorted(initials.union(ascii_lowercase)):
        yield from reading.papers.snapshot.postings_by_term(PERSON, initial)
