"""The papers of one snapshot: by document number, by id, and in the order of their sources."""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from index.model import Paper
from index.model.ids import ID_LENGTH
from index.search.facets import Facets
from index.store.arrayfile import Array
from index.store.snapshot import Snapshot

GONE = 0  # The source number of a marked paper that no source holds any more.


def packed(paper: Paper) -> dict[str, Any]:
    """What the index stores. Most abstracts need no rendering, and are then stored once."""
    return paper.to_dict() | ({"text": None} if paper.text == paper.raw else {})


def searchable_text(paper: Paper) -> str:
    return " . ".join(filter(None, (paper.title, paper.text, *paper.keywords)))


def _is_id(text: str) -> bool:
    return 0 < len(text) <= ID_LENGTH and not text.strip("0123456789abcdef")


class Papers:
    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.at = lru_cache(512)(self._at)
        numbers = [source["number"] for source in snapshot.commit.notes.get("sources", ())]
        self._ranks = np.full(
            snapshot.commit.notes.get("last_number", 0) + 1, len(numbers), np.int64
        )
        self._ranks[numbers] = np.arange(len(numbers))

    def _at(self, doc: int) -> Paper:
        values = self.snapshot.stored(doc)["paper"]
        return Paper.from_dict(
            values | {"text": values["raw"]} if values["text"] is None else values
        )

    @cached_property
    def facets(self) -> Facets:
        return Facets(self.snapshot)

    @cached_property
    def sources(self) -> Array:
        return self.snapshot.column("source").view(np.int64)

    @cached_property
    def present(self) -> Array:
        """(documents,): whether a source holds the paper."""
        present: Array = self.snapshot.live & (self.sources != GONE)
        return present

    def source_order(self, docs: Array) -> Array:
        positions = self.snapshot.column("position").view(np.int64)
        order: Array = self._ranks.take(self.sources.take(docs)) << 32 | positions.take(docs)
        return order

    def ids(self, docs: Array) -> list[str]:
        return [
            f"{number:0{ID_LENGTH}x}" for number in self.snapshot.column("id").take(docs).tolist()
        ]

    def mask_of(self, ids: Iterable[str]) -> Array:
        """(documents,): whether each is live and has one of the ids."""
        wanted = np.array([int(id, 16) for id in ids if _is_id(id)], np.uint64)
        mask = np.zeros(self.snapshot.size, bool)
        mask[self.snapshot.holding("id", wanted)] = True
        return mask

    def starting_with(self, prefix: str) -> Array:
        if not _is_id(prefix):
            return np.empty(0, np.intp)
        ids = self.snapshot.column("id")
        return np.flatnonzero(
            (ids >> np.uint64(4 * (ID_LENGTH - len(prefix))) == int(prefix, 16))
            & self.snapshot.live
        )
