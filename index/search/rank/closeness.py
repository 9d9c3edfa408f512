"""Where the list for a sentence ends. Every paper has a cosine, and most have some word."""

import numpy as np

from index.indexing.contents.schema import TEXT
from index.search.rank.candidates import Candidates
from index.store.arrayfile import Array

LEAST_CLOSENESS = 0.45  # a paper's cosine plus its match of the words
SHARE_OF_CLOSEST = 0.4

# Words about nothing that the library holds still meet some paper. It takes one of these to show
# that this is more than chance.
TELLING_COSINE = 0.45
TELLING_WORDS = 3  # in one paper


def are_close(candidates: Candidates) -> Array:
    """(matches,)"""
    docs = candidates.matches.docs
    cosines = candidates.all_cosines
    closeness = cosines.take(docs) + candidates.text.take(docs) / candidates.full_match
    is_close: Array = closeness >= max(LEAST_CLOSENESS, SHARE_OF_CLOSEST * closeness.max())
    is_close &= cosines.max() >= TELLING_COSINE or _has_telling_words(candidates)
    is_close[docs.searchsorted(candidates.named)] = True
    return is_close


def _has_telling_words(candidates: Candidates) -> bool:
    stems = candidates.asked.prose.searched
    held = np.zeros(candidates.snapshot.size, np.int16)  # (documents,): how many of the words
    for stem in stems:
        held[candidates.snapshot.postings(TEXT, stem).docs] += 1
    return bool(held.max() >= min(TELLING_WORDS, len(stems) - 1))
