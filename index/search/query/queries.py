"""Whoosh query objects that several parts of the planner build."""

from collections.abc import Sequence
from typing import NamedTuple

from whoosh import query as q

from index.indexing.contents.schema import WORD
from index.text.terms.analysis import singular_and_plural, stem_each


class Requirements(NamedTuple):
    """In three parts, so that a fallback can ask for fewer of the words and keep the rest."""

    words: list[q.Query]  # one for each plain word
    conditions: list[q.Query]  # fields, quotations and brackets
    exclusions: list[q.Query]

    def query(self) -> q.Query:
        wanted = self.words + self.conditions
        required = q.And(wanted) if wanted else q.Every()
        if not self.exclusions:
            return required
        return q.AndNot(required, q.Or(self.exclusions))


def one_of(options: list[q.Query]) -> q.Query:
    return options[0] if len(options) == 1 else q.Or(options)


def phrase(field: str, terms: Sequence[str], boost: float = 1.0) -> q.Query:
    if len(terms) == 1:
        return q.Term(field, terms[0], boost)
    return q.Phrase(field, terms, boost=boost)


def quoted_phrase(field: str, words: list[str]) -> q.Query:
    """The words in a row, singular or plural.

    Only stems have positions, so the spellings are asked for apart. Otherwise
    `physical information` would do for "physics informed".
    """
    required = [phrase(field, stem_each(words))]
    for word in dict.fromkeys(words):
        forms = [q.Term(WORD, form) for form in singular_and_plural(word)]
        required.append(q.ConstantScoreQuery(q.Or(forms)))
    return q.And(required)
