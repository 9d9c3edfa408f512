"""Plain words that ask for certain papers, by their address or their authors, not for a subject."""

from collections.abc import Sequence

from whoosh import query as q

from index.search.query.addressed import addressed_papers, are_only_addresses, is_address
from index.search.query.literals import literal_query
from index.search.query.queries import Requirements
from index.search.query.referred import referred_papers
from index.search.query.side import QuerySide
from index.search.query.tree import Leaf
from index.text.identifiers import arxiv_id_in


def look_up(leaves: Sequence[Leaf], side: QuerySide) -> Requirements | None:
    """None where the words are just words."""
    if not leaves:
        return None
    if addressed := addressed_papers(leaves, side.lexicon.papers):
        side.notes.append("taken as a paper's address or id")
        return Requirements(words=[], conditions=[addressed], exclusions=[])
    if are_only_addresses(leaves):
        # It is never corrected: the paper next to the one that was asked for is no answer.
        arxiv_id = arxiv_id_in(" ".join(leaf.text for leaf in filter(is_address, leaves)))
        cure = f"fetch {arxiv_id} adds it" if arxiv_id else "try the paper's title"
        side.notes.append(f"no source gave this address or id: {cure}")
        mentions = [literal_query(leaf, side) for leaf in filter(is_address, leaves)]
        return Requirements(words=[], conditions=[q.Or(mentions)], exclusions=[])
    return referred_papers(leaves, side) if side.is_wanted else None
