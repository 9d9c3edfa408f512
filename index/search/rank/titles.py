"""How nearly a query spells out each paper's title."""

from collections.abc import Iterable, Iterator

import numpy as np

from index.search.evaluate.hits import Hits
from index.search.rank.combine import Candidates
from index.search.schema import TITLE

QUOTED_SHARES = (0.5, 0.9)  # of a title's words: from no sign of a quotation to a sure one


def quoted_titles(stems: Iterable[str], candidates: Candidates) -> Iterator[Hits]:
    """BM25F in the title, as far as the stems make up the whole title."""
    snapshot = candidates.papers.snapshot
    distinct = dict.fromkeys(stems)
    held = np.zeros(snapshot.size, np.int32)  # (documents,): how many of the title's words they are
    for stem in distinct:
        postings = snapshot.postings(TITLE, stem)
        held[postings.docs] += postings.counts
    lengths = snapshot.lengths(TITLE)
    docs = np.flatnonzero((held > 1) & (held > QUOTED_SHARES[0] * lengths))
    if not len(docs):
        return
    for stem in distinct:
        hits = candidates.evaluator.term(TITLE, stem, docs)
        certainty = np.interp(held[hits.docs] / lengths[hits.docs], QUOTED_SHARES, (0, 1))
        yield Hits(hits.docs, hits.scores * certainty**2)
