"""Words that point at one paper: its address, DOI, arXiv id, or its id here or at its site."""

import re
from collections.abc import Sequence

import numpy as np
from whoosh import query as q

from index.indexing.contents.papers import Papers
from index.indexing.contents.schema import ADDRESS, WORD
from index.model.ids import ID_LENGTH
from index.search.query.tree import Leaf
from index.store.evaluator import MaskQuery
from index.text.terms.addresses import address_terms, bare_id_terms

SHORTEST_ID_START = 6

_WHOLE_ID = re.compile(rf"[0-9a-f]{{{ID_LENGTH}}}", re.IGNORECASE)
# What stands around an arXiv id or a DOI where people copy it from.
_LABEL = re.compile(r"(?:arxiv|doi|preprint|url):?|\[[\w.-]+\]", re.IGNORECASE)


def is_paper_id(leaf: Leaf) -> bool:
    return leaf.field is None and _WHOLE_ID.fullmatch(leaf.text) is not None


def is_address(leaf: Leaf) -> bool:
    may_be_one = "/" in leaf.text or "." in leaf.text[:-1]  # Nearly every word is spared the rest.
    return may_be_one and bool(address_terms(leaf.text))


def are_only_addresses(leaves: Sequence[Leaf]) -> bool:
    unlabelled = [leaf for leaf in leaves if not _LABEL.fullmatch(leaf.text)]
    return bool(unlabelled) and all(map(is_address, unlabelled))


def addressed_papers(leaves: Sequence[Leaf], papers: Papers) -> q.Query | None:
    """The papers that any of the words point at. None if there is none."""
    terms = []
    for leaf in filter(is_address, leaves):
        terms += address_terms(leaf.text)
    id_starts = [leaf.text for leaf in leaves if is_paper_id(leaf)]
    if len(leaves) == 1:
        word = leaves[0].text
        terms += bare_id_terms(word)
        if len(word) >= SHORTEST_ID_START and not papers.snapshot.terms(WORD, word, most=1):
            id_starts.append(word)

    found = [papers.snapshot.postings(ADDRESS, term).docs for term in terms]
    found += [papers.starting_with(start.lower()) for start in id_starts]
    if not any(map(len, found)):
        return None
    return MaskQuery.of(np.concatenate(found), papers.snapshot.size)
