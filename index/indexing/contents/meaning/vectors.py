"""Each paper's vector: made while its segment is written, and scanned for a query's cosines."""

import numpy as np

from index.indexing.contents.meaning.table import DIMENSIONS, UNKNOWN, shipped_table, unit_length
from index.store.arrayfile import Array
from index.store.field import InvertedField
from index.store.runs import run_starts
from index.store.snapshot import Snapshot

# A vector of length one is stored times this, as bytes. Hardly any value is beyond a half.
STORED_SCALE = 255
LARGEST_BYTE = 127
VECTORS_A_STEP = 1024  # so that they stay in the processor's cache


def paper_vectors(text: InvertedField) -> Array:
    """(documents, DIMENSIONS) of int8, from the stems that the segment has counted already."""
    table = shipped_table()
    term_rows = table.rows([term.decode() for term in text.terms])
    rows = np.repeat(term_rows, np.diff(text.posting_starts))  # (postings,)
    known = np.flatnonzero(rows != UNKNOWN)
    by_document = known[text.docs[known].argsort(kind="stable")]
    rows = rows[by_document]
    weights = table.weights(rows, text.counts[by_document])

    documents = len(text.lengths)
    starts = run_starts(np.bincount(text.docs[known], minlength=documents)).tolist()
    sums = np.empty((documents, DIMENSIONS), np.float32)
    for doc in range(documents):
        own = slice(starts[doc], starts[doc + 1])
        sums[doc] = table.sum(rows[own], weights[own])
    scaled = np.round(unit_length(sums) * STORED_SCALE)
    return scaled.clip(-LARGEST_BYTE, LARGEST_BYTE).astype(np.int8)


class Vectors:
    """Of one snapshot."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._stored = np.empty((snapshot.size, DIMENSIONS), np.int8)
        done = 0
        for block in snapshot.vectors():
            self._stored[done : done + len(block)] = block
            done += len(block)

    def of(self, docs: Array) -> Array:
        """(docs, DIMENSIONS): about of length one, or zero."""
        vectors: Array = self._stored.take(docs, axis=0) * np.float32(1 / STORED_SCALE)
        return vectors

    def centre(self, docs: Array) -> Array:
        """(DIMENSIONS,): of length one."""
        return unit_length(self.of(docs).sum(axis=0))

    def cosines(self, vector: Array) -> Array:
        """(documents,): each paper's with a vector of length one."""
        scaled = (vector / STORED_SCALE).astype(np.float32)
        found = np.empty(len(self._stored), np.float32)
        for first in range(0, len(found), VECTORS_A_STEP):
            step = slice(first, first + VECTORS_A_STEP)
            found[step] = self._stored[step].astype(np.float32) @ scaled
        return found
