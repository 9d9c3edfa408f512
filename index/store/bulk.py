"""Writes a batch of documents as one segment."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from whoosh.fields import Schema

from index.store.arrayfile import Array, ArrayWriter
from index.store.codec import ArraySegment, indexed_fields, keeps_positions
from index.store.field import InvertedField, write_field
from index.store.invert import FieldText, invert, number_words
from index.store.per_document import (
    lengths_column,
    write_column,
    write_labels,
    write_list,
    write_stored,
    write_vectors,
)


class Document(NamedTuple):
    fields: Mapping[str, FieldText]  # a text to analyse, or ready-made terms
    columns: Mapping[str, int]  # unsigned 64-bit numbers; every document has the same names
    stored: Mapping[str, Any]
    lists: Mapping[str, Sequence[int]] = {}  # like columns, with any count of numbers
    label: str = ""  # a line that can be read for many documents at once, unlike `stored`


class Embedding(NamedTuple):
    """How each document gets a vector of bytes, from the postings of one field."""

    field: str
    vectors: Callable[[InvertedField], Array]  # gives (documents, dimensions)


def write_segment(
    folder: Path, schema: Schema, documents: Sequence[Document], embedding: Embedding | None = None
) -> ArraySegment:
    """Several processes may do this at once, as nobody sees a segment before it is committed."""
    segment = ArraySegment(len(documents))
    first = documents[0]
    segment.columns = (*first.columns, *map(lengths_column, first.lists))
    with ArrayWriter(segment.path(folder)) as out:
        for name, inverted in _inverted(schema, documents):
            write_field(out, name, inverted)
            if embedding and embedding.field == name:
                write_vectors(out, [embedding.vectors(inverted)])
        for name in first.columns:
            values = [document.columns[name] for document in documents]
            write_column(out, name, [np.array(values, np.uint64)])
        for name in first.lists:
            lists = [document.lists[name] for document in documents]
            write_column(out, lengths_column(name), [np.fromiter(map(len, lists), np.uint64)])
            write_list(out, name, [np.fromiter(chain.from_iterable(lists), np.uint64)])
        write_stored(out, [document.stored for document in documents])
        write_labels(out, [document.label for document in documents])
        segment.seal = out.finish()
    return segment


def _inverted(schema: Schema, documents: Sequence[Document]) -> Iterator[tuple[str, InvertedField]]:
    numbered = cache(number_words)  # Two fields may have the same texts.
    for field in indexed_fields(schema):
        texts = [document.fields.get(field, ()) for document in documents]
        is_prose = all(isinstance(text, str) for text in texts)
        words = numbered(tuple(texts)) if is_prose else number_words(texts)
        analyse = getattr(schema[field].analyzer, "terms", _as_one_term)
        yield field, invert(words, analyse, with_positions=keeps_positions(schema, field))


def _as_one_term(word: str) -> Sequence[str]:
    return (word,)
