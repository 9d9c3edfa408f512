"""Keeps a paper's default BibTeX key as versions of it come and go."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from index.model import Paper
from index.model.ids import default_key, default_keys, has_lost_key_of, with_key, with_key_of
from index.state import copies
from index.state.facts import Topic
from index.state.grants import DocsByExactId
from index.state.store import StateStore


def with_earlier_keys(
    papers: Iterable[Paper], store: StateStore, docs_of: DocsByExactId
) -> Iterator[Paper]:
    """That of a version which it has lost, or else the one that it was marked under."""
    ids_of = store.snapshot().ids_of
    latest_first = sorted(store.facts(Topic.DEFAULT_KEYS), key=lambda fact: -fact.changed)
    kept = {ids_of(fact.subject): fact.name for fact in latest_first}
    holders = {fact.name: ids_of(fact.subject) for fact in latest_first}
    copied = set(map(ids_of, store.read(copies.times)))
    docs = docs_of({id for ids in (*kept, *copied) for id in ids})
    for paper in papers:
        ids = ids_of(paper.exact_id)
        is_two_papers_now = len({docs[id] for id in ids if id in docs}) > 1
        if ids in kept and not is_two_papers_now:
            paper = with_key(kept[ids], paper)
        elif ids in copied and not is_two_papers_now:
            paper = _with_copys_key(paper, ids, store)
        key, *others = default_keys(paper)
        if holders.get(key, ids) != ids:  # It has come with an id that another paper had first.
            paper = replace(
                paper, version_keys=(default_key(paper.exact_id, paper.edition), *others)
            )
        yield paper


def _with_copys_key(paper: Paper, ids: tuple[str, ...], store: StateStore) -> Paper:
    copy = store.read(lambda connection: copies.newest(connection, ids))
    if copy is None:
        return paper
    earlier = copies.as_paper(copy)
    if has_lost_key_of(earlier, paper):
        return with_key(default_keys(earlier)[0], paper)
    return with_key_of(earlier, paper)
