"""Keeps a paper's default BibTeX key as versions of it come and go."""

from collections.abc import Iterable, Iterator

from index.export.given_keys import KnownIds
from index.model import Paper
from index.model.ids import ID_LENGTH, with_key
from index.state.store import MarkStore


def with_earlier_keys(papers: Iterable[Paper], store: MarkStore, ids: KnownIds) -> Iterator[Paper]:
    """That of a version which it has lost, or else the one that it was marked under."""
    returned = ids.in_library(key[-ID_LENGTH:] for key in ids.former_keys.values())
    for paper in papers:
        key = next(filter(None, map(ids.former_keys.get, paper.ids)), "")
        its_id = key[-ID_LENGTH:]
        is_anothers = its_id in returned and its_id not in paper.ids
        yield with_key(key, paper) if key and not is_anothers else store.with_marked_key(paper)
