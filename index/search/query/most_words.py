"""The last fallback: where no paper has all the words, those that have the most of them."""

import numpy as np

from index.search.query.queries import Requirements
from index.store.arrayfile import Array
from index.store.evaluate.evaluator import Evaluator
from index.store.evaluate.hits import NO_HITS, Hits


def with_most_words(
    required: Requirements, evaluator: Evaluator, visible: Array
) -> tuple[Hits, str]:
    """The hits, and the note that explains them. Fields, quotations and exclusions still hold."""
    asked = len(required.words)
    if asked < 2:
        return NO_HITS, ""
    held = np.zeros(len(visible), np.int16)  # (documents,): how many of the words each has
    scores = np.zeros(len(visible))
    for word in required.words:
        hits = evaluator.search(word)
        held[hits.docs] += 1
        hits.add_to(scores)

    the_rest = required._replace(words=[]).query()
    allowed = evaluator.search(the_rest).in_mask(visible).docs
    most = int(held[allowed].max(initial=0))
    if most == 0:
        return NO_HITS, ""
    docs = allowed[held[allowed] == most]
    every = "both" if asked == 2 else f"all {asked}"
    return Hits(docs, scores[docs]), f"no paper has {every} words: showing those with {most}"
