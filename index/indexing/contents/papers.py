"""The papers of one snapshot: by document number, by id, and in the order of their sources."""

import re
from collections.abc import Callable, Collection, Iterable
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from index.errors import Problem
from index.indexing.contents.facets import Facets
from index.indexing.contents.importance import (
    LANDMARK,
    NOTABLE,
    WELL_KNOWN_GAIN,
    Notable,
    importances,
)
from index.indexing.contents.known_names import WELL_KNOWN
from index.indexing.contents.manifest import IndexedFile, Manifest
from index.indexing.contents.meaning import Vectors
from index.indexing.contents.schema import NAME, PART, part_prefix
from index.model import Paper, Row
from index.model.ids import ID_LENGTH, id_as_number, id_from_number
from index.store.arrayfile import Array
from index.store.runs import mask_of, slots_among
from index.store.snapshot import Snapshot

GONE = 0  # The source number of a marked paper that no file holds any more.
REMEMBERED_PAPERS = 512
_START_OF_ID = re.compile(f"[0-9a-f]{{1,{ID_LENGTH}}}")

IdsOf = Callable[[str], tuple[str, ...]]  # gives all the exact ids of the paper that has one


def searchable_text(paper: Paper) -> str:
    pieces = (paper.title, paper.text, *paper.keywords)
    return " . ".join(piece for piece in pieces if piece)


def _as_numbers(ids: Iterable[str]) -> Array:
    """They are whole ids. There may be ten thousand after each key, so they are read as one."""
    padding = "0" * (16 - ID_LENGTH)
    digits = "".join([padding + id for id in ids])
    return np.frombuffer(bytes.fromhex(digits), ">u8").astype(np.uint64)


def _as_ids(numbers: Array) -> list[str]:
    return list(map(id_from_number, numbers.tolist()))


class Papers:
    def __init__(
        self,
        snapshot: Snapshot,
        later_ids: Callable[[str], Iterable[str]] = lambda _: (),
        new_among: Callable[["Papers"], Array] | None = None,
    ) -> None:
        """`later_ids` gives the exact ids of the papers that once had an id that starts so.

        `new_among` gives the mask of those that have arrived since the user last cleared them.
        """
        self.snapshot = snapshot
        self._later_ids = later_ids
        self._new_among = new_among
        self.manifest = Manifest.from_metadata(snapshot.commit.metadata)
        self.at = lru_cache(REMEMBERED_PAPERS)(self._read)

    def _read(self, doc: int) -> Paper:
        return Paper.from_packed(
            self.snapshot.stored(doc)["paper"],
            importance=round(self.importance.item(doc), 4),
            is_landmark=self.standing.item(doc) >= LANDMARK,
        )

    def unpacked(self, doc: int) -> dict[str, Any]:
        """The paper's values, with the text that `Paper.packed` may have left out."""
        values = self.snapshot.stored(doc)["paper"]
        return {"text": values.get("raw", ""), **values}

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
    def own(self) -> Array:
        """(documents,): whether a file holds each that is no export of paperpane's."""
        own: Array = self.present & (self.snapshot.column("copied_at") == 0)
        return own

    @cached_property
    def findable(self) -> Array:
        """(documents,): those present, and the marked papers that only another machine has."""
        has_arrived = self.snapshot.column("has_arrived") > 0
        findable: Array = self.present | (self.snapshot.live & has_arrived)
        return findable

    @cached_property
    def importance(self) -> Array:
        """(documents,)"""
        return importances(self.snapshot, self.facets)

    @cached_property
    def well_known(self) -> Array:
        """(documents,): whether the table of names has each. A small library has none."""
        return self.snapshot.with_any(NAME, [WELL_KNOWN]) & (self.importance > 0)

    @cached_property
    def standing(self) -> Array:
        """(documents,): both as one."""
        standing: Array = self.importance + np.float32(WELL_KNOWN_GAIN) * self.well_known
        return standing

    @cached_property
    def vectors(self) -> Vectors:
        return Vectors(self.snapshot)

    @cached_property
    def notable(self) -> Notable:
        docs = np.flatnonzero(self.present & (self.well_known | (self.importance >= NOTABLE)))
        return Notable(docs, self.vectors.of(docs), self.standing.take(docs))

    @property
    def new(self) -> Array:
        """(documents,): the same array for as long as it holds."""
        return self._new_among(self) if self._new_among else self._nothing

    @cached_property
    def _nothing(self) -> Array:
        return np.zeros(self.snapshot.size, bool)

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
        return _as_ids(self.snapshot.column("id").take(docs))

    def exact_ids(self, docs: Array) -> list[str]:
        return _as_ids(self.snapshot.column("exact_id").take(docs))

    def rows(self, docs: Array) -> list[Row]:
        """Without reading the papers, which takes many times as long."""
        editions = self.facets.first_editions(docs)
        headlines = self.snapshot.labels(docs)
        return list(map(Row, self.ids(docs), self.exact_ids(docs), editions, headlines))

    def mask_of(self, ids: Iterable[str]) -> Array:
        """(documents,): whether each is live and has one of the ids, in any of its versions."""
        mask = np.zeros(self.snapshot.size, bool)
        if len(numbers := _as_numbers(ids)):
            _, docs = self._holding("id", numbers, self.snapshot.live)
            mask[docs] = True
        return mask

    def marked_with(self, exact_ids: Iterable[str]) -> Array:
        """(documents,): whether each is live and has one of these as its first exact id."""
        docs = self.snapshot.docs_with_hashes("exact_id", _as_numbers(exact_ids))
        return mask_of(docs, self.snapshot.size)

    def docs_by_id(self, ids: Iterable[str], among: Array | None = None) -> dict[str, int]:
        """For those of the ids that a document has: one in a file, or else one in the mask."""
        return self._docs_by("id", ids, among)

    def docs_by_exact_id(self, ids: Iterable[str], among: Array | None = None) -> dict[str, int]:
        return self._docs_by("exact_id", ids, among)

    def all_ids(self, among: Array) -> tuple[Array, Array]:
        """Of every version of the documents in a mask: its id as a number, and its document."""
        docs = np.flatnonzero(among)
        others, owners = self.snapshot.listed("other_ids")
        numbers = np.concatenate([self.snapshot.column("id")[docs], others[among[owners]]])
        return numbers, np.concatenate([docs, owners[among[owners]]])

    def held_by(self, files: Iterable[IndexedFile]) -> Array:
        """(documents,): whether one of the files holds each, as its first source or a later one."""
        held = np.zeros(self.snapshot.size, bool)
        for file in files:
            held |= self.snapshot.with_prefix(PART, part_prefix(file.number))
        held &= self.present
        return held

    def versions_of(self, docs: Iterable[int]) -> dict[int, set[str]]:
        """The exact ids of those of the documents that have several."""
        numbers, owners = self.snapshot.listed("other_exact_ids")
        is_wanted = mask_of(list(docs), self.snapshot.size)
        others, owners = _as_ids(numbers[is_wanted[owners]]), owners[is_wanted[owners]]
        versions: dict[int, set[str]] = {}
        for doc, first, other in zip(owners.tolist(), self.exact_ids(owners), others, strict=True):
            versions.setdefault(doc, {first}).add(other)
        return versions

    def lacking(self, papers: Collection[str], ids_of: IdsOf, among: Array) -> set[str]:
        """Those of the exact ids whose paper no document in the mask is, in any version."""
        held = self.docs_by_exact_id([id for paper in papers for id in ids_of(paper)], among).keys()
        return {paper for paper in papers if held.isdisjoint(ids_of(paper))}

    def _docs_by(self, column: str, ids: Iterable[str], among: Array | None) -> dict[str, int]:
        among = self.present if among is None else among
        numbers, docs = self._holding(column, _as_numbers(ids), among)
        return dict(zip(_as_ids(numbers), docs.tolist(), strict=True))

    def _holding(self, column: str, numbers: Array, among: Array) -> tuple[Array, Array]:
        """Those of the numbers that the column or its list of others has, and where."""
        firsts = self.snapshot.column(column)
        docs = slots_among(firsts, numbers)
        docs = docs[among[docs]]
        others, owners = self.snapshot.listed(f"other_{column}s")
        slots = slots_among(others, numbers)
        slots = slots[among[owners[slots]]]
        return np.concatenate([firsts[docs], others[slots]]), np.concatenate([docs, owners[slots]])

    def called(self, terms: Iterable[str]) -> list[int]:
        """The live documents that have each of these terms of NAME."""
        snapshot = self.snapshot
        held = [term for term in terms if snapshot.frequency(NAME, term)]
        docs = [doc for term in held for doc in snapshot.postings(NAME, term).docs.tolist()]
        return [doc for doc in docs if snapshot.live[doc]]

    def find(self, prefix: str) -> Paper | None:
        """By any unique start of an id that it has or has had."""
        prefix = prefix.strip().lower()
        docs = self.starting_with(prefix)
        if len(docs) > 1:
            raise Problem(f"{prefix}: {len(docs):,} ids start so; give more of it")
        return self.at(int(docs[0])) if len(docs) else None

    def starting_with(self, prefix: str) -> Array:
        """The live documents that have an id that starts so, or else that once had one."""
        if not _START_OF_ID.fullmatch(prefix):
            return np.empty(0, np.intp)
        missing_bits = np.uint64(4 * (ID_LENGTH - len(prefix)))
        start = id_as_number(prefix)
        mask = self.snapshot.column("id") >> missing_bits == start
        others, owners = self.snapshot.listed("other_ids")
        mask[owners[others >> missing_bits == start]] = True
        docs = np.flatnonzero(mask & self.snapshot.live)
        if not len(docs):
            docs = np.flatnonzero(self.marked_with(self._later_ids(prefix)))
        if not len(docs):  # Works that share a bare title leave its plain id to the first of them.
            keys = self.snapshot.listed("keys").numbers
            docs = self.snapshot.docs_listing("keys", keys[keys >> missing_bits == start][:1])
            docs = docs[self.present[docs]]
            docs = docs[np.argsort(self.source_order(docs))[:1]]
        return docs
