"""Keeps a paper's default BibTeX key as versions of it come and go."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from index.model import Paper
from index.model.ids import ID_LENGTH, default_key, default_keys, with_key
from index.state.facts import Topic
from index.state.grants import DocsByExactId
from index.state.store import StateStore


def with_claimed_keys(
    papers: Iterable[Paper], store: StateStore, docs_of: DocsByExactId
) -> Iterator[Paper]:
    """A paper's first claim stands. So does a key's, since works can pass one between them."""
    ids_of = store.snapshot().ids_of
    claims = store.facts(Topic.DEFAULT_KEYS)
    claims.sort(key=lambda claim: (-claim.changed, claim.subject, claim.name))  # The first last.
    firsts = {ids_of(claim.subject): claim for claim in claims}
    holders = {claim.name: ids_of(claim.subject) for claim in claims}
    docs = docs_of({id for ids in firsts if len(ids) > 1 for id in ids})
    for paper in papers:
        ids = ids_of(paper.exact_id)
        claim = firsts.get(ids)
        is_two_papers_now = len({docs[id] for id in ids if id in docs}) > 1
        if claim and not is_two_papers_now:
            key, spare = claim.name, claim.name[:-ID_LENGTH] + claim.subject
        else:
            key, spare = default_keys(paper)[0], default_key(paper.exact_id, paper.edition)
        paper = with_key(key if holders.get(key, ids) == ids else spare, paper)
        own = [key for key in paper.version_keys if holders.get(key, ids) == ids]
        yield replace(paper, version_keys=tuple(own))
