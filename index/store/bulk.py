"""Writes a batch of documents as one segment: the analyzer runs once a word, NumPy the rest.

A word is what stands between spaces, a term is what the analyzer makes of it (none, one or
several), and a token is one occurrence of a term.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from itertools import chain
from pathlib import Path

import numpy as np
from whoosh.fields import Schema

from index.store.arrayfile import Array, ArrayWriter
from index.store.codec import ArraySegment
from index.store.field import InvertedField, write_field
from index.store.per_document import Document, write_documents, write_vectors
from index.store.runs import (
    Numbered,
    differs_from_previous,
    number_words,
    run_indices,
    run_starts,
    run_sums,
)

# A token is packed into one number, as term, document and position, so that one sort orders all.
POSITION_BITS = 16
DOC_BITS = 24
MOST_TOKENS_A_FIELD = (1 << POSITION_BITS) - 1  # of one document
_DOC_MASK = (1 << DOC_BITS) - 1

Embed = Callable[[InvertedField], Array]  # gives (documents, dimensions) of bytes


def write_segment(
    folder: Path, schema: Schema, documents: Sequence[Document], embed: Mapping[str, Embed] = {}
) -> ArraySegment:
    """`embed` may name one field, and make each document's vector from its postings.

    Several processes may do this at once, as nobody sees a segment before it is committed.
    """
    segment = ArraySegment(len(documents))
    with ArrayWriter(segment.path(folder)) as out:
        for name, inverted in _inverted(schema, documents):
            write_field(out, name, inverted)
            if name in embed:
                write_vectors(out, [embed[name](inverted)])
        segment.columns = write_documents(out, documents)
        segment.seal = out.finish()
    return segment


def _inverted(schema: Schema, documents: Sequence[Document]) -> Iterator[tuple[str, InvertedField]]:
    numbered = cache(number_words)  # Two fields may have the same texts.
    for name, field in schema.items():
        if field.format is None:  # It is only stored.
            continue
        texts = [document.fields.get(name, ()) for document in documents]
        is_prose = all(isinstance(text, str) for text in texts)
        words = numbered(tuple(texts)) if is_prose else number_words(texts)
        analyse = getattr(field.analyzer, "terms", lambda word: (word,))
        yield name, _invert(_tokenise(words, analyse), field.format.supports("positions"))


def _tokenise(words: Numbered, analyse: Callable[[str], Sequence[str]]) -> Numbered:
    """The terms are in code point order, which is also the byte order of UTF-8."""
    terms_by_word = list(map(analyse, words.distinct))
    found = list(chain.from_iterable(terms_by_word))
    terms = sorted(set(found))
    rank_of = {term: rank for rank, term in enumerate(terms)}

    # The terms of each distinct word, as runs.
    ranks = np.fromiter(map(rank_of.__getitem__, found), np.int32)
    sizes = np.fromiter(map(len, terms_by_word), np.int32)  # (distinct words,)
    starts = run_starts(sizes)

    # Each word of each text gives way to its run.
    word_sizes = sizes[words.numbers]  # (words,)
    word_starts = starts[words.numbers]  # (words,)
    return Numbered(
        distinct=terms,
        numbers=ranks[run_indices(word_starts, word_sizes)],
        lengths=run_sums(word_sizes, run_starts(words.lengths)),
    )


def _invert(tokens: Numbered, with_positions: bool) -> InvertedField:
    keys = _sorted_keys(tokens)  # (tokens,)
    positions = keys.astype(np.uint16)  # The cast keeps the low bits.
    keys >>= POSITION_BITS

    # What is left of a key is a term and a document, so equal keys make one posting.
    starts_posting = differs_from_previous(keys)
    postings = keys[starts_posting]  # (postings,)
    token_starts = np.append(np.flatnonzero(starts_posting), len(keys))  # (postings + 1,)
    lowest_keys = np.arange(len(tokens.distinct) + 1) << DOC_BITS  # (terms + 1,)
    posting_starts = np.searchsorted(postings, lowest_keys)
    return InvertedField(
        terms=[term.encode() for term in tokens.distinct],
        posting_starts=posting_starts,
        position_starts=token_starts[posting_starts],
        docs=postings & _DOC_MASK,
        counts=np.diff(token_starts),
        positions=positions if with_positions else positions[:0],
        lengths=np.minimum(tokens.lengths, MOST_TOKENS_A_FIELD),
    )


def _sorted_keys(tokens: Numbered) -> Array:
    """(tokens,): each packed into one number, without those too far into their document."""
    docs = np.arange(len(tokens.lengths))
    positions = run_indices(np.zeros_like(docs), tokens.lengths)
    keys = tokens.numbers.astype(np.int64)
    keys <<= DOC_BITS + POSITION_BITS
    keys |= np.repeat(docs << POSITION_BITS, tokens.lengths)
    keys |= positions
    kept: Array = keys[positions < MOST_TOKENS_A_FIELD]
    kept.sort()
    return kept
