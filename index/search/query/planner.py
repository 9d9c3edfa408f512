"""Turns a parsed query into the Whoosh queries that a paper must match."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import NamedTuple, TypeGuard

from whoosh import query as q

from index.model import Marks
from index.search.evaluate.evaluator import Evaluator
from index.search.highlight import Highlights
from index.search.papers import Papers
from index.search.query.filters import Filters
from index.search.query.glossary import Glossary
from index.search.query.literals import literal_query
from index.search.query.neighbours import word_queries
from index.search.query.queries import Requirements
from index.search.query.side import Leniency, LooseMatchWeights, QuerySide, QueryTerms
from index.search.query.tree import AllOf, AnyOf, Leaf, Node, Without
from index.search.query.vocabulary import Vocabulary


class Plan(NamedTuple):
    required: Requirements
    terms: QueryTerms
    highlights: Highlights
    notes: list[str]  # what was added or corrected, for the user


class Planner:
    def __init__(self, papers: Papers, evaluator: Evaluator, weights: LooseMatchWeights) -> None:
        self._papers = papers
        self._weights = weights
        self._vocabulary = Vocabulary(papers.snapshot, evaluator)
        self._glossary = Glossary(papers.snapshot, evaluator)

    def plan(
        self,
        tree: Node | None,
        marks: Mapping[str, Marks],
        leniency: Leniency = Leniency.AS_TYPED,
    ) -> Plan:
        wanted = self._side(leniency, is_wanted=True)
        unwanted = self._side(Leniency.AS_TYPED, is_wanted=False)
        walk = _Walk(Filters(self._papers, marks), side=wanted, other_side=unwanted)
        return Plan(
            required=walk.requirements(tree),
            terms=wanted.terms,
            highlights=wanted.highlights,
            notes=wanted.notes + unwanted.notes,
        )

    def _side(self, leniency: Leniency, *, is_wanted: bool) -> QuerySide:
        return QuerySide(
            self._vocabulary,
            self._glossary,
            self._weights,
            leniency=leniency,
            is_wanted=is_wanted,
        )


class _Walk(NamedTuple):
    """Goes down a tree. Under each NOT the two sides trade places."""

    filters: Filters
    side: QuerySide
    other_side: QuerySide

    def requirements(self, node: Node | None) -> Requirements:
        required = Requirements(words=[], conditions=[], exclusions=[])
        for are_plain, children in groupby(_conjuncts(node), _is_plain):
            if are_plain:
                leaves = list(filter(_is_plain, children))
                required.words.extend(word_queries(leaves, self.side))
                continue
            for child in children:
                if isinstance(child, Without):
                    required.exclusions.append(self._opposite().query(child.child))
                else:
                    required.conditions.append(self.query(child))
        return required

    def query(self, node: Node) -> q.Query:
        if isinstance(node, AnyOf):
            return q.Or([self.query(child) for child in node.children])
        if not isinstance(node, Leaf) or _is_plain(node):
            return self.requirements(node).query()
        if not node.is_filter:
            return literal_query(node, self.side)
        query, note = self.filters.query(node)
        if note:
            self.side.notes.append(note)
        return query

    def _opposite(self) -> "_Walk":
        return _Walk(self.filters, side=self.other_side, other_side=self.side)


def _conjuncts(node: Node | None) -> Sequence[Node]:
    if node is None:
        return []
    if isinstance(node, AllOf):
        return node.children
    return [node]


def _is_plain(node: Node) -> TypeGuard[Leaf]:
    return isinstance(node, Leaf) and node.field is None and not node.quoted
