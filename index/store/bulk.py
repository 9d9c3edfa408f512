"""Writes a batch of documents as one segment: the analyzer runs once a distinct word, and NumPy does the inverting."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from whoosh.fields import Schema

from index.store.arrayfile import Array, ArrayWriter
from index.store.codec import ArraySegment, indexed_fields
from index.store.segment import Inverted, pack_stored, running_total, runs, write_blobs, write_field

MOST_TERMS = 0xFFFF  # in one field of one document: positions are 16 bits wide


class Document(NamedTuple):
    fields: Mapping[str, str | Sequence[str]]  # a text to analyse, or ready-made terms
    columns: Mapping[str, int]  # unsigned 64-bit numbers; every document has the same names
    stored: Mapping[str, Any]


def write_segment(folder: Path, schema: Schema, documents: Sequence[Document]) -> ArraySegment:
    """Needs no lock, as nobody sees the segment before it is committed: several processes can write at once."""
    segment = ArraySegment(len(documents))
    with ArrayWriter(segment.path(folder)) as out:
        for name in indexed_fields(schema):
            field = schema[name]
            values = [document.fields.get(name, ()) for document in documents]
            terms, tokens, lengths = _tokenise(values, getattr(field.analyzer, "terms", _itself))
            write_field(
                out, name, _invert(terms, tokens, lengths, field.format.supports("positions"))
            )
        segment.columns = tuple(documents[0].columns)
        for name in segment.columns:
            out.add(
                f"column.{name}",
                "<u8",
                [np.array([document.columns[name] for document in documents], "<u8")],
            )
        stored = [pack_stored(document.stored) for document in documents]
        write_blobs(out, "stored", [b"".join(stored)], [len(blob) for blob in stored])
        segment.seal = out.finish()
    return segment


def _itself(term: str) -> Sequence[str]:
    return (term,)


def _tokenise(
    values: Sequence[str | Sequence[str]], analyse: Callable[[str], Sequence[str]]
) -> tuple[list[bytes], Array, Array]:
    """The sorted terms, every token of the batch as its term's rank, and each document's number of tokens."""
    word_numbers: dict[str, int] = defaultdict(count().__next__)
    sequence: list[int] = []
    word_counts = []
    for value in values:
        words = value.split() if isinstance(value, str) else value
        word_counts.append(len(words))
        sequence += map(word_numbers.__getitem__, words)
    words_in_order = np.array(sequence, np.int32)

    analysed = list(map(analyse, word_numbers))
    found = [term for terms in analysed for term in terms]
    terms = sorted(set(found))  # Code point order, which is also the byte order of UTF-8.
    rank_of = dict(zip(terms, count(), strict=False))
    ranks = np.fromiter(map(rank_of.__getitem__, found), np.int32, len(found))
    sizes = np.fromiter(
        map(len, analysed), np.int32, len(analysed)
    )  # (distinct words,): terms in each

    sizes_in_order = sizes[words_in_order]
    tokens = ranks[runs(running_total(sizes)[words_in_order], sizes_in_order)]
    lengths = np.diff(running_total(sizes_in_order)[running_total(np.array(word_counts))])
    return [term.encode() for term in terms], tokens, lengths


def _invert(terms: list[bytes], tokens: Array, lengths: Array, with_positions: bool) -> Inverted:
    # One number a token, laid out as term | document | position, so that a single sort orders all three.
    positions = runs(np.zeros(len(lengths), np.int64), lengths)
    keys = (
        tokens.astype(np.int64) << 40
        | np.repeat(np.arange(len(lengths)) << 16, lengths)
        | positions
    )
    keys = keys[positions < MOST_TERMS]
    keys.sort()
    positions = keys.astype(np.uint16)
    keys >>= 16

    is_first = np.ones(len(keys), bool)  # of its term in its document
    is_first[1:] = keys[1:] != keys[:-1]
    first_tokens = np.append(np.flatnonzero(is_first), len(keys))
    postings = keys[is_first]
    first_postings = np.searchsorted(postings, np.arange(len(terms) + 1) << 24)
    return Inverted(
        terms=terms,
        starts=np.column_stack([first_postings, first_tokens[first_postings] * with_positions]),
        docs=postings & 0xFFFFFF,
        counts=np.diff(first_tokens),
        positions=positions if with_positions else positions[:0],
        lengths=np.minimum(lengths, MOST_TERMS),
    )
