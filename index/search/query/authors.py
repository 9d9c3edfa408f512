"""Which of the library's authors some typed words name."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from whoosh import query as q

from index.indexing.contents.schema import AUTHOR, FIRST_AUTHOR, PERSON, WORD
from index.store.evaluator import Evaluator
from index.store.snapshot import Snapshot
from index.text.person_name import are_initials, is_generation
from index.text.terms.analysis import closed_up, words
from index.text.terms.people import given_first, person_prefix

CACHED_PREFIXES = 4096


class Author(NamedTuple):
    """One person, or all who share a surname."""

    prefixes: tuple[str, ...]  # A paper of theirs has a person whose term starts with one,
    phrase: tuple[str, ...] = ()  # and these words in a row in some name.

    def papers(self) -> q.Query:
        return self._query(PERSON)

    def papers_as_first(self) -> q.Query:
        return self._query(FIRST_AUTHOR)

    def _query(self, field: str) -> q.Query:
        named = q.Or([q.Prefix(field, prefix) for prefix in self.prefixes])
        if self.phrase:
            named = q.And([named, q.Phrase(AUTHOR, self.phrase)])
        return q.ConstantScoreQuery(named)


class Authors:
    """A name is given as its chunks, which are what stands between its spaces."""

    def __init__(self, snapshot: Snapshot, evaluator: Evaluator) -> None:
        self._snapshot = snapshot
        self._evaluator = evaluator
        self._exists = lru_cache(CACHED_PREFIXES)(self._starts_a_term)

    def _starts_a_term(self, prefix: str) -> bool:
        return bool(self._snapshot.terms(PERSON, prefix, most=1))

    def papers_with_surname(self, surname: str) -> int:
        namesakes = self.with_surname(surname)
        return self.count(namesakes) if namesakes else 0

    def count(self, author: Author) -> int:
        return len(self._evaluator.search(author.papers()).docs)

    def with_surname(self, chunk: str) -> Author | None:
        prefix = person_prefix(closed_up(chunk))
        return Author((prefix,)) if self._exists(prefix) else None

    def person(self, chunks: Sequence[str]) -> Author | None:
        """Of two chunks or more. The other order of names is tried only if nobody has this one."""
        is_inverted = any(chunk.endswith(",") for chunk in chunks[:-1])
        first, *rest = chunks
        names = [first, *(chunk for chunk in rest if not is_generation(chunk.rstrip(",")))]
        if len(names) < 2:
            return None
        surname_last = self._named(names[-1], given=names[:-1])
        surname_first = self._named(first, given=names[1:])
        if is_inverted and (first.endswith(",") or len(names) == 2):
            return surname_first or surname_last
        # Fei-Fei Li is also listed as Li Fei-Fei, whereas Han Song is not Song Han.
        if surname_last and surname_first and "-" in "".join(names):
            return Author(surname_last.prefixes + surname_first.prefixes)
        return surname_last or surname_first or self._by_part_of_name(chunks)

    def with_surname_start(self, given: str, start: str) -> Author | None:
        """`yoshua beng`"""
        given = closed_up(given)
        before_surname = given_first(given, "")
        terms = self._snapshot.terms(PERSON, before_surname + closed_up(start))
        surnames = [term.removeprefix(before_surname) for term in terms]
        if not surnames:
            return None
        return Author(tuple(person_prefix(surname, given) for surname in surnames))

    def _named(self, surname: str, given: Sequence[str]) -> Author | None:
        surname = closed_up(surname)
        if not self._exists(person_prefix(surname)):
            return None
        found = tuple(filter(self._exists, self._prefixes(surname, given)))
        return Author(found) if found else None

    def _prefixes(self, surname: str, given: Sequence[str]) -> list[str]:
        first, *middle = given
        name = closed_up(first)
        if not name:
            return []
        whole = person_prefix(surname, name)
        is_spelled_out = first.isalpha() and self._exists(whole)  # BO, not B.O.
        if len(name) == 1 or (are_initials(first) and not is_spelled_out):
            are_all_initials = all(map(_is_initial, middle))
            return [person_prefix(surname) + name[0]] if are_all_initials else []
        if not middle:
            return [whole, *self._listed_by_initial(surname, name)]
        if not (all(map(_is_initial, middle)) or self._is_in_a_name([*given, surname])):
            return []
        # Many papers leave a middle name out, but another middle name is another person.
        middle_initial = closed_up(middle[0])[:1]
        return [person_prefix(surname, name, middle_initial), person_prefix(surname, name, "")]

    def _listed_by_initial(self, surname: str, name: str) -> list[str]:
        """Y. Bengio is taken for Yoshua Bengio where no other Bengio has that initial."""
        by_initial = person_prefix(surname, name[0])
        if not self._exists(by_initial):
            return []
        own = (by_initial, person_prefix(surname, name))
        namesakes = self._snapshot.terms(PERSON, person_prefix(surname) + name[0])
        is_alone = all(term.startswith(own) for term in namesakes)
        # A word that abstracts use is no given name, unless somebody has it: `bengio yield`.
        is_a_word = self._snapshot.frequency(WORD, name) > 0
        may_be_given = self._exists(given_first(name, "")) or not is_a_word
        return [by_initial] if is_alone and may_be_given else []

    def _by_part_of_name(self, chunks: Sequence[str]) -> Author | None:
        """`van der Maaten`, or a name whose given and family names the source left unclear."""
        namesakes = self.with_surname(chunks[-1])
        if namesakes is None or not self._is_in_a_name(chunks):
            return None
        return namesakes._replace(phrase=tuple(words(" ".join(chunks))))

    def _is_in_a_name(self, chunks: Sequence[str]) -> bool:
        parts = tuple(words(" ".join(chunks)))
        if len(parts) < 2 or not all(self._snapshot.frequency(AUTHOR, part) for part in parts):
            return False
        return len(self._evaluator.phrase(AUTHOR, parts).docs) > 0


def _is_initial(chunk: str) -> bool:
    return len(closed_up(chunk)) == 1 or are_initials(chunk.rstrip(","))
