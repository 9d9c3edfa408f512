"""Each paper's vector: made while its segment is written, and scanned for a query's cosines."""

import numpy as np

from index.search.meaning.table import DIMENSIONS, UNKNOWN, shipped_table, unit_length
from index.store.arrayfile import Array
from index.store.field import InvertedField
from index.store.runs import run_starts
from index.store.snapshot import Snapshot

# A vector of length one is stored times this, as bytes. Hardly any value is beyond a half.
STORED_SCALE = 255
LARGEST_BYTE = 127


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


def cosines(snapshot: Snapshot, vector: Array) -> Array:
    """(documents,): each paper's with a vector of length one."""
    scaled = (vector / STORED_SCALE).astype(np.float32)
    found = np.empty(snapshot.size, np.float32)
    done = 0
    for block in snapshot.vectors():
        found[done : done + len(block)] = block.astype(np.float32) @ scaled
        done += len(block)
    return found
