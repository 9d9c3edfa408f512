"""Turns a parsed query into the Whoosh queries that a paper must match."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from whoosh import query as q

from index.model import Marks
from index.search.highlight import Highlights
from index.search.query.filters import Filters, no_such_field
from index.search.query.lexicon import Lexicon
from index.search.query.literals import hint_for_a_quoted_name, literal_query, with_whole_names
from index.search.query.lookup import look_up
from index.search.query.neighbours import word_queries
from index.search.query.queries import Requirements
from index.search.query.side import Leniency, QuerySide, QueryTerms
from index.search.query.tree import AnyOf, Leaf, Node, UnknownField, Without, conjuncts, is_plain


class Plan(NamedTuple):
    required: Requirements
    terms: QueryTerms
    highlights: Highlights
    notes: list[str]  # what was added or corrected, for the user


def plan(
    tree: Node | None,
    lexicon: Lexicon,
    marks: Mapping[str, Marks],
    leniency: Leniency = Leniency.AS_TYPED,
) -> Plan:
    wanted = QuerySide(lexicon, leniency=leniency, is_wanted=True)
    unwanted = QuerySide(lexicon, is_wanted=False)
    required = _Walk(Filters(lexicon.papers, marks), wanted, unwanted).requirements(tree)
    return Plan(required, wanted.terms, wanted.highlights, wanted.notes + unwanted.notes)


class _Walk(NamedTuple):
    """Goes down a tree. Under each NOT the two sides trade places."""

    filters: Filters
    side: QuerySide
    other_side: QuerySide

    def requirements(self, node: Node | None) -> Requirements:
        children = with_whole_names(conjuncts(node), self.side.lexicon)
        required = self._of_plain_words(children)
        for child in children:
            if isinstance(child, Without):
                required.exclusions.append(self._opposite().query(child.child))
            elif not is_plain(child):
                required.conditions.append(self.query(child))
        leaves = [child for child in children if isinstance(child, Leaf)]
        if (in_one_edition := self.filters.of_one_edition(leaves)) is not None:
            required.conditions.append(in_one_edition)
        return required

    def _of_plain_words(self, children: Sequence[Node]) -> Requirements:
        leaves = list(filter(is_plain, children))
        if looked_up := look_up(leaves, self.side):
            return looked_up
        words = []
        for are_plain, run in groupby(children, is_plain):
            if are_plain:
                words += word_queries(list(filter(is_plain, run)), self.side)
        return Requirements(words, conditions=[], exclusions=[])

    def query(self, node: Node) -> q.Query:
        if isinstance(node, AnyOf):
            return q.Or([self.query(child) for child in node.children])
        if isinstance(node, UnknownField):
            self.side.notes.append(no_such_field(node.name))
            return q.NullQuery
        if not isinstance(node, Leaf) or is_plain(node):
            return self.requirements(node).query()
        if not node.is_filter:
            if hint := hint_for_a_quoted_name(node, self.side.lexicon):
                self.side.notes.append(hint)
            return literal_query(node, self.side)
        query, note = self.filters.query(node)
        if note:
            self.side.notes.append(note)
        return query

    def _opposite(self) -> "_Walk":
        return _Walk(self.filters, side=self.other_side, other_side=self.side)
