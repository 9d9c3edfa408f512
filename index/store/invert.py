"""Turns one field's texts into postings: the analyzer runs once a distinct word, NumPy the rest.

A word is what stands between spaces, a term is what the analyzer makes of it (none, one or
several), and a token is one occurrence of a term.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import chain, count
from typing import NamedTuple

import numpy as np

from index.store.arrayfile import Array
from index.store.field import InvertedField
from index.store.runs import differs_from_previous, run_indices, run_starts, run_sums

# A token is packed into one number, as term, document and position, so that one sort orders all.
POSITION_BITS = 16
DOC_BITS = 24
MOST_TOKENS_A_FIELD = (1 << POSITION_BITS) - 1  # of one document
_DOC_MASK = (1 << DOC_BITS) - 1

FieldText = str | Sequence[str]  # a text, or its words
Analyse = Callable[[str], Sequence[str]]


class NumberedWords(NamedTuple):
    distinct: list[str]
    numbers: Array  # (words,): each word of each text, as its index in `distinct`
    lengths: Array  # (documents,): how many words each has


class _Tokens(NamedTuple):
    terms: list[str]  # in code point order, which is also the byte order of UTF-8
    ranks: Array  # (tokens,): each token of each text, as its index in `terms`
    lengths: Array  # (documents,): how many tokens each has


def invert(words: NumberedWords, analyse: Analyse, *, with_positions: bool) -> InvertedField:
    tokens = _tokenise(words, analyse)
    keys = _sorted_keys(tokens)  # (tokens,)
    positions = keys.astype(np.uint16)  # The cast keeps the low bits.
    keys >>= POSITION_BITS

    # What is left of a key is a term and a document, so equal keys make one posting.
    starts_posting = differs_from_previous(keys)
    postings = keys[starts_posting]  # (postings,)
    token_starts = np.append(np.flatnonzero(starts_posting), len(keys))  # (postings + 1,)
    lowest_keys = np.arange(len(tokens.terms) + 1) << DOC_BITS  # (terms + 1,)
    posting_starts = np.searchsorted(postings, lowest_keys)

    if with_positions:
        position_starts = token_starts[posting_starts]
    else:
        position_starts = np.zeros_like(posting_starts)
        positions = np.empty(0, np.uint16)
    return InvertedField(
        terms=[term.encode() for term in tokens.terms],
        posting_starts=posting_starts,
        position_starts=position_starts,
        docs=postings & _DOC_MASK,
        counts=np.diff(token_starts),
        positions=positions,
        lengths=np.minimum(tokens.lengths, MOST_TOKENS_A_FIELD),
    )


def number_words(texts: Sequence[FieldText]) -> NumberedWords:
    # Looking a new word up gives it the next number, so no Python code runs for each word.
    number_of: dict[str, int] = defaultdict(count().__next__)
    numbers: list[int] = []
    lengths = []
    for text in texts:
        words = text.split() if isinstance(text, str) else text
        numbers += map(number_of.__getitem__, words)
        lengths.append(len(words))
    return NumberedWords(
        distinct=list(number_of),
        numbers=np.array(numbers, np.int32),
        lengths=np.array(lengths),
    )


def _tokenise(words: NumberedWords, analyse: Analyse) -> _Tokens:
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
    return _Tokens(
        terms=terms,
        ranks=ranks[run_indices(word_starts, word_sizes)],
        lengths=run_sums(word_sizes, run_starts(words.lengths)),
    )


def _sorted_keys(tokens: _Tokens) -> Array:
    """(tokens,): each packed into one number, without those too far into their document."""
    docs = np.arange(len(tokens.lengths))
    positions = run_indices(np.zeros_like(docs), tokens.lengths)
    keys = tokens.ranks.astype(np.int64)
    keys <<= DOC_BITS + POSITION_BITS
    keys |= np.repeat(docs << POSITION_BITS, tokens.lengths)
    keys |= positions
    kept: Array = keys[positions < MOST_TOKENS_A_FIELD]
    kept.sort()
    return kept
