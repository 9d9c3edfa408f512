"""The papers of one snapshot: by document number, by id, and in the order of their sources."""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from index.model import Paper
from index.model.ids import ID_LENGTH, id_as_number, id_from_number
from index.search.facets import Facets
from index.search.manifest import Manifest
from index.store.arrayfile import Array
from index.store.snapshot import Snapshot

GONE = 0  # The source number of a marked paper that no file holds any more.
REMEMBERED_PAPERS = 512


def packed(paper: Paper) -> dict[str, Any]:
    """What the index stores. Most abstracts need no rendering, and are then stored once."""
    values = paper.to_dict()
    if paper.text == paper.raw:
        del values["text"]
    return values


def searchable_text(paper: Paper) -> str:
    pieces = (paper.title, paper.text, *paper.keywords)
    return " . ".join(piece for piece in pieces if piece)


def _could_start_an_id(text: str) -> bool:
    return 0 < len(text) <= ID_LENGTH and not text.strip("0123456789abcdef")


class Papers:
    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.manifest = Manifest.from_metadata(snapshot.commit.metadata)
        self.at = lru_cache(REMEMBERED_PAPERS)(self._read)

    def _read(self, doc: int) -> Paper:
        values = self.snapshot.stored(doc)["paper"]
        return Paper.from_dict({"text": values["raw"], **values})

    @cached_property
    def facets(self) -> Facets:
        return Facets(self.snapshot)

    @cached_property
    def sources(self) -> Array:
        """(documents,): the number of the first file that holds each."""
        return self.snapshot.column("source").view(np.int64)

    @cached_property
    def present(self) -> Array:
        """(documents,): whether a file holds each."""
        present: Array = self.snapshot.live & (self.sources != GONE)
        return present

    @cached_property
    def _file_ranks(self) -> Array:
        """(source numbers,): each file's place in source order. Files that are gone come last."""
        numbers = [file.number for file in self.manifest.files]
        ranks = np.full(self.manifest.last_number + 1, len(numbers), np.int64)
        ranks[numbers] = np.arange(len(numbers))
        return ranks

    def source_order(self, docs: Array) -> Array:
        """(docs,): numbers that sort them by file, and then by their place in the file."""
        ranks = self._file_ranks.take(self.sources.take(docs))
        positions = self.snapshot.column("position").view(np.int64).take(docs)
        order: Array = (ranks << 32) | positions
        return order

    def ids(self, docs: Array) -> list[str]:
        numbers = self.snapshot.column("id").take(docs)
        return [id_from_number(number) for number in numbers.tolist()]

    def mask_of(self, ids: Iterable[str]) -> Array:
        """(documents,): whether each is live and has one of the ids."""
        numbers = [id_as_number(id) for id in ids if _could_start_an_id(id)]
        mask = np.zeros(self.snapshot.size, bool)
        mask[self.snapshot.docs_with_hashes("id", np.array(numbers, np.uint64))] = True
        return mask

    def starting_with(self, prefix: str) -> Array:
        """The live documents whose id starts so."""
        if not _could_start_an_id(prefix):
            return np.empty(0, np.intp)
        missing_bits = np.uint64(4 * (ID_LENGTH - len(prefix)))
        starts = self.snapshot.column("id") >> missing_bits
        return np.flatnonzero((starts == id_as_number(prefix)) & self.snapshot.live)
