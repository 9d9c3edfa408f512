"""Turns a parsed query into the Whoosh queries that a paper must match."""

from collections.abc import Mapping
from itertools import groupby
from typing import NamedTuple

from whoosh import query as q

from index.model import Marks
from index.search.query.addressed import addressed_papers, are_only_addresses, is_address
from index.search.query.filters import Filters, no_such_field
from index.search.query.literals import literal_query
from index.search.query.people import is_a_person, with_whole_names
from index.search.query.plain_words import word_queries
from index.search.query.reading import Reading, Requirements
from index.search.query.references import by_reference
from index.search.query.tree import AnyOf, Leaf, Node, UnknownField, Without, conjuncts, is_plain
from index.text.identifiers import arxiv_id_in


def plan(tree: Node | None, reading: Reading, marks: Mapping[str, Marks]) -> Requirements:
    """It fills in the reading."""
    excluded = Reading(reading.lexicon, is_wanted=False)
    required = _Walk(Filters(reading.lexicon.papers, marks), reading, excluded).requirements(tree)
    reading.notes += excluded.notes
    return required


class _Walk(NamedTuple):
    """Goes down a tree. Under each NOT the two readings trade places."""

    filters: Filters
    reading: Reading
    opposite: Reading

    def requirements(self, node: Node | None) -> Requirements:
        children = with_whole_names(conjuncts(node), self.reading.lexicon)
        required = self._of_plain_words(children)
        for child in children:
            if isinstance(child, Without):
                negated = _Walk(self.filters, self.opposite, self.reading)
                required.exclusions.append(negated.query(child.child))
            elif not is_plain(child):
                required.conditions.append(self.query(child))
        required.conditions += self.filters.of_one_edition(children)
        return required

    def _of_plain_words(self, children: list[Node]) -> Requirements:
        """They may ask for certain papers, by an address or by their authors, or for a subject."""
        reading = self.reading
        leaves = list(filter(is_plain, children))
        if not leaves:
            return Requirements()
        if addressed := _by_address(leaves, reading):
            return Requirements(conditions=[addressed])
        if reading.is_wanted and (referred_to := by_reference(leaves, reading)):
            return referred_to
        words = []
        for are_plain, run in groupby(children, is_plain):
            if are_plain:
                words += word_queries(list(filter(is_plain, run)), reading)
        return Requirements(words)

    def query(self, node: Node) -> q.Query:
        notes = self.reading.notes
        if isinstance(node, AnyOf):
            return q.Or([self.query(child) for child in node.children])
        if isinstance(node, UnknownField):
            notes.append(no_such_field(node.name))
            return q.NullQuery
        if not isinstance(node, Leaf) or is_plain(node):
            return self.requirements(node).query()
        if node.is_filter:
            options, hint = self.filters.options(node)
            if not options:
                notes.append(f"{node.field}:{node.text}: {hint}")
            return q.ConstantScoreQuery(q.Or(options))
        if node.field is None and is_a_person(node.text.split(), self.reading.lexicon):
            notes.append(f"for the papers of {node.text}, leave the quotes out")
        return literal_query(node, self.reading)


def _by_address(leaves: list[Leaf], reading: Reading) -> q.Query | None:
    if addressed := addressed_papers(leaves, reading.lexicon.papers):
        reading.notes.append("taken as a paper's address or id")
        return addressed
    if not are_only_addresses(leaves):
        return None
    # It is never corrected: the paper next to the one that was asked for is no answer.
    addresses = list(filter(is_address, leaves))
    arxiv_id = arxiv_id_in(" ".join(leaf.text for leaf in addresses))
    cure = f"fetch {arxiv_id} adds it" if arxiv_id else "try the paper's title"
    reading.notes.append(f"no source gave this address or id: {cure}")
    return q.Or([literal_query(leaf, reading) for leaf in addresses])
