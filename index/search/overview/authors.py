"""The most frequent authors. People are told apart by their first name and surname alone."""

import numpy as np

from index.search.overview.page import Region
from index.search.papers import Papers
from index.search.people import person_terms, plain_name
from index.search.schema import AUTHOR, PERSON
from index.store.arrayfile import Array

MOST_AUTHORS = 8


class Authors:
    def __init__(self, papers: Papers, docs: Array) -> None:
        self._papers = papers
        numbers: dict[str, int] = {}  # by person
        pairs = [np.empty(0, np.int64)]  # a person's number and a document's, as one
        size = papers.snapshot.size
        is_listed = np.zeros(size, bool)
        is_listed[docs] = True
        has_authors = papers.snapshot.lengths(AUTHOR)[docs].any()
        for segment in papers.snapshot.postings_by_term(PERSON) if has_authors else ():
            is_wanted = is_listed[segment.docs]
            terms, places = np.unique(segment.term_numbers[is_wanted], return_inverse=True)
            people = [_person(segment.terms[term]) for term in terms.tolist()]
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
            if name := self._name(self._people[number], int(own[0])):
                authors.append(Region(name, own))
        return authors

    def _name(self, person: str, doc: int) -> str | None:
        """None for the other terms that a name is found by, such as half of a double surname."""
        for author in self._papers.at(doc).authors if person else ():
            if [_person(term) for term in person_terms([author])[:1]] == [person]:
                return plain_name(author)
        return None


def _person(term: str) -> str:
    """`jordan/michael`, from `jordan/michael/i/`. Empty for a term that has the given name first."""
    return term.rsplit("/", 2)[0] if term.endswith("/") else ""
