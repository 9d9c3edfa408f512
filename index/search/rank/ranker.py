"""Scores a query's matches: the candidates by the model, and the rest beneath them."""

import numpy as np
from whoosh import query as q

from index.search.query.lexicon import Lexicon
from index.search.query.side import QueryTerms
from index.search.rank.candidates import Asked, Candidates
from index.search.rank.features import measured
from index.search.rank.trees import shipped_trees
from index.store.arrayfile import Array
from index.store.evaluate.hits import Hits, best_slots, union

OUTSIDERS_AMONG = 8  # A paper that lacks the words is listed only among so many first ones.
MOST_OUTSIDERS = 3
WITNESSES = 8  # papers


def model_scores(candidates: Candidates) -> Array:
    return shipped_trees().scores(measured(candidates), is_sentence=candidates.asked.is_sentence)


def rank(asked: Asked, matches: Hits, lexicon: Lexicon, around: Array | None) -> Hits:
    """With any papers in the mask `around` that belong among the first, and do not match."""
    if len(matches.docs) < 2:
        return matches
    if asked.prose.stems and asked.terms.witnesses is None:
        return by_model(Candidates(asked, matches, lexicon, around))
    return _by_the_rules(_without_a_subject(asked.terms, matches, lexicon), asked.terms, lexicon)


def by_model(candidates: Candidates) -> Hits:
    scores = model_scores(candidates)
    is_a_match = candidates.matches.holds(candidates.docs)
    first = best_slots(scores, OUTSIDERS_AMONG)
    outsiders = first[~is_a_match[first] & (scores[first] > scores[is_a_match].min())]

    hits = candidates.first_order
    raised = Hits(candidates.docs, 1 + hits.scores.max() + scores - scores.min())
    hits.scores[hits.docs.searchsorted(raised.docs[is_a_match])] = raised.scores[is_a_match]
    hits = union(
        [hits, raised.where(np.sort(outsiders[:MOST_OUTSIDERS]))], candidates.snapshot.size
    )
    return _by_the_rules(hits, candidates.asked.terms, candidates.lexicon)


def _without_a_subject(terms: QueryTerms, matches: Hits, lexicon: Lexicon) -> Hits:
    """A person's papers go by their year, and a cited one is like those that cite it."""
    docs = matches.docs
    scores = lexicon.papers.importance.take(docs).astype(float)
    if terms.witnesses is not None:
        citing = lexicon.evaluator.search(terms.witnesses)
        best = citing.docs[citing.best_slots(WITNESSES)]
        scores += lexicon.tfidf.likeness(docs, best, np.ones(len(best)))
    elif terms.names_a_person:
        scores += lexicon.papers.facets.years(docs)
    elif not terms.words:
        return matches
    return Hits(docs, scores)


def _by_the_rules(hits: Hits, terms: QueryTerms, lexicon: Lexicon) -> Hits:
    """Each rule outweighs all before it."""

    def holders(query: q.Query) -> Array:
        return lexicon.evaluator.search(query).docs

    rules = [np.array(docs, np.int32) for docs in (terms.called, *terms.titled)]
    rules += map(holders, [*reversed(terms.first_authors), *terms.referred_to])
    for docs in filter(len, rules):
        slots = hits.docs.searchsorted(docs[hits.holds(docs)])
        scores = hits.scores.copy()
        scores[slots] += scores.max() + 1
        hits = Hits(hits.docs, scores)
    return hits
