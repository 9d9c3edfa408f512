"""Turns a parsed query into Whoosh queries: what must match, and what only raises a score."""

from itertools import groupby, pairwise
from typing import NamedTuple

from whoosh import query as q

from index.search.analysis import name_terms, title_term, words
from index.search.query.acronyms import MOST_WORDS, Acronyms
from index.search.query.clauses import Clause, Clauses, Reading, one_of
from index.search.query.filters import Filters
from index.search.query.syntax import FILTER_FIELDS, Group, Leaf, Node
from index.search.query.vocabulary import Vocabulary
from index.search.schema import NAME, TEXT

PAIR_WEIGHT = 0.5  # Neighbours in the query that are neighbours in the paper.
NAME_BONUS = 100.0  # The paper that is called what was typed comes first.


class Conjunction(NamedTuple):
    """In three parts, so that a fallback can ask for fewer of the words and keep the rest."""

    words: list[q.Query]
    conditions: list[q.Query]
    exclusions: list[q.Query]

    def query(self) -> q.Query:
        required = q.And([*self.words, *self.conditions] or [q.Every()])
        return q.AndNot(required, q.Or(self.exclusions)) if self.exclusions else required


def _is_plain(node: Node) -> bool:
    return isinstance(node, Leaf) and not (node.field or node.quoted)


class Plan:
    """One reading of one query."""

    def __init__(
        self,
        tree: Node | None,
        reading: Reading,
        vocabulary: Vocabulary,
        acronyms: Acronyms,
        filters: Filters,
    ) -> None:
        self._filters = filters
        self._wanted = Clauses(vocabulary, acronyms, reading, wanted=True)
        self._unwanted = Clauses(vocabulary, acronyms, reading, wanted=False)
        self.required = self._conjunction(tree, self._wanted)
        self.bonuses, self.highlights = self._wanted.bonuses, self._wanted.highlights
        self.notes = self._wanted.notes + self._unwanted.notes

    def _conjunction(self, node: Node | None, clauses: Clauses) -> Conjunction:
        children = (
            node.children
            if isinstance(node, Group) and node.operator == "and"
            else (node,)
            if node
            else ()
        )
        found = Conjunction([], [], [])
        for plain, run in groupby(children, _is_plain):
            if plain:
                found.words.extend(
                    _words([leaf for leaf in run if isinstance(leaf, Leaf)], clauses)
                )
                continue
            for child in run:
                if isinstance(child, Group) and child.operator == "not":
                    opposite = self._unwanted if clauses.wanted else self._wanted
                    found.exclusions.append(self._node(child.children[0], opposite))
                else:
                    found.conditions.append(self._node(child, clauses))
        return found

    def _node(self, node: Node, clauses: Clauses) -> q.Query:
        if isinstance(node, Group) and node.operator == "or":
            return q.Or([self._node(child, clauses) for child in node.children])
        if isinstance(node, Group) or _is_plain(node):
            return self._conjunction(node, clauses).query()
        if node.field in FILTER_FIELDS:
            query, note = self._filters.query(node)
            clauses.notes.extend([note] if note else [])
            return query
        if not words(node.text):
            return q.NullQuery
        return clauses.author(node) if node.field == "author" else clauses.literal(node)


def _words(leaves: list[Leaf], clauses: Clauses) -> list[q.Query]:
    """A run of plain words, as one query each. Stop words are asked for only where there is nothing else."""
    run = [clauses.plain(leaf) for leaf in leaves if words(leaf.text)]
    _add_stand_ins(run, clauses)
    typed = " ".join(leaf.text for leaf in leaves)
    clauses.bonuses += [
        q.Term(NAME, term, NAME_BONUS) for term in (*name_terms(typed), title_term(typed))
    ]
    for left, right in pairwise(run):
        if left.stems and right.stems and not (left.is_filler or right.is_filler):
            clauses.bonuses.append(
                q.Phrase(TEXT, [left.stems[-1], right.stems[0]], boost=PAIR_WEIGHT)
            )
    return [
        one_of(clause.options)
        for clause in [clause for clause in run if not clause.is_filler] or run
    ]


def _add_stand_ins(run: list[Clause], clauses: Clauses) -> None:
    """Neighbours may be a compound or an acronym's long form.

    (a AND b) OR ab equals (a OR ab) AND (b OR ab), and in the second shape such spans can overlap.
    """
    for first in range(len(run)):
        for end in range(first + 1, len(run) + 1):
            span = run[first:end]
            if len(parts := [part for clause in span for part in clause.parts]) > MOST_WORDS:
                break
            if len(span) > 1 and clauses.note_compound(parts):
                run[first:end] = [
                    clause._replace(is_filler=False) for clause in span
                ]  # the `out of` of a compound
            for term in clauses.standing_for(parts, is_pair=len(span) == 2):
                for clause in span:
                    clause.options.append(q.Term(TEXT, term, 1 / len(span)))
