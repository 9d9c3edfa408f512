"""Writes a batch of documents as one segment."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from whoosh.fields import Schema

from index.store.arrayfile import ArrayWriter
from index.store.codec import ArraySegment, indexed_fields, keeps_positions
from index.store.field import write_field
from index.store.invert import FieldText, invert
from index.store.per_document import write_column, write_stored


class Document(NamedTuple):
    fields: Mapping[str, FieldText]  # a text to analyse, or ready-made terms
    columns: Mapping[str, int]  # unsigned 64-bit numbers; every document has the same names
    stored: Mapping[str, Any]


def write_segment(folder: Path, schema: Schema, documents: Sequence[Document]) -> ArraySegment:
    """Several processes may do this at once, as nobody sees a segment before it is committed."""
    segment = ArraySegment(len(documents))
    segment.columns = tuple(documents[0].columns)
    with ArrayWriter(segment.path(folder)) as out:
        for name in indexed_fields(schema):
            _write_texts(out, schema, name, documents)
        for name in segment.columns:
            values = [document.columns[name] for document in documents]
            write_column(out, name, [np.array(values, np.uint64)])
        write_stored(out, [document.stored for document in documents])
        segment.seal = out.finish()
    return segment


def _write_texts(
    out: ArrayWriter, schema: Schema, field: str, documents: Sequence[Document]
) -> None:
    texts = [document.fields.get(field, ()) for document in documents]
    analyse = getattr(schema[field].analyzer, "terms", _as_one_term)
    inverted = invert(texts, analyse, with_positions=keeps_positions(schema, field))
    write_field(out, field, inverted)


def _as_one_term(word: str) -> Sequence[str]:
    return (word,)
