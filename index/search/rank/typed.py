"""The signals of a typed search. Those before `paper_name` are BM25F scores."""

from collections import Counter
from collections.abc import Iterator

import numpy as np
from whoosh import query as q

from index.search.analysis import COMPOUND_MARK, name_terms, stems_of, title_term
from index.search.evaluate.hits import Hits
from index.search.query.side import QueryTerms
from index.search.rank.combine import Candidates
from index.search.rank.tfidf import strongest
from index.search.rank.titles import quoted_titles
from index.search.schema import NAME, TEXT, TITLE, WORD

SHORTEST_QUOTATION = 5  # words
WITNESSES_READ = 8  # papers
FEWEST_WITNESSES = 2
SUBJECT_STEMS = 20


def words_in_title(terms: QueryTerms, candidates: Candidates) -> Iterator[Hits]:
    for stems in terms.phrases:
        yield candidates.evaluator.phrase(TITLE, stems, candidates.docs)


def exact_spelling(terms: QueryTerms, candidates: Candidates) -> Iterator[Hits]:
    """`optimization` comes before `optimism`, which has the same stem."""
    for word in terms.words:
        yield candidates.evaluator.term(WORD, word, candidates.docs)


def hyphenated_spelling(terms: QueryTerms, candidates: Candidates) -> Iterator[Hits]:
    """`physics-informed` comes before `physical information`, which has the same stems."""
    for closed in terms.compounds:
        yield candidates.evaluator.term(WORD, closed + COMPOUND_MARK, candidates.docs)


def common_completions(terms: QueryTerms, candidates: Candidates) -> Iterator[Hits]:
    for stem in terms.completions:
        yield candidates.evaluator.term(TEXT, stem, candidates.docs)


def word_pairs(terms: QueryTerms, candidates: Candidates) -> Iterator[Hits]:
    """Neighbours in the query that are neighbours in the paper."""
    for pair in terms.pairs:
        yield candidates.evaluator.phrase(TEXT, pair, candidates.docs)


def words_in_a_row(terms: QueryTerms, candidates: Candidates) -> Iterator[Hits]:
    """A quotation without its quotes, in which `the` and `of` count too."""
    for typed in terms.runs:
        *finished, _ = stems_of(typed) or [""]
        if len(finished) >= SHORTEST_QUOTATION:
            yield candidates.evaluator.phrase(TEXT, tuple(finished), candidates.docs)


def quoted_title(terms: QueryTerms, candidates: Candidates) -> Iterator[Hits]:
    """A title with a word wrong: `attention is all we need`."""
    for typed in terms.runs:
        stems = stems_of(typed)
        if len(stems) >= SHORTEST_QUOTATION:
            yield from quoted_titles(stems, candidates)


def paper_name(terms: QueryTerms, candidates: Candidates) -> Iterator[Hits]:
    """1 for each way in which the paper is called what was typed: by its method, or its title."""
    for typed in terms.runs:
        for name in (*name_terms(typed), title_term(typed)):
            yield candidates.evaluator.term(NAME, name, candidates.docs)


def introduced_it(terms: QueryTerms, _: Candidates) -> Iterator[Hits]:
    """1 for the paper likeliest to have introduced a nickname, and a little less for the next."""
    for place, doc in enumerate(terms.originals):
        yield Hits(np.array([doc]), np.array([1 - place / 10]))


def referred_to(terms: QueryTerms, candidates: Candidates) -> Iterator[Hits]:
    """1 for a paper by the named authors, or of the named year, as against one that cites it."""
    for query in terms.referred_to:
        yield _one_each(query, candidates)


def first_author(terms: QueryTerms, candidates: Candidates) -> Iterator[Hits]:
    """1 where the author who was named first leads the paper, a half for the second, and so on."""
    for place, query in enumerate(terms.first_authors, 1):
        yield _one_each(query, candidates).times(1 / place)


def cited_for(terms: QueryTerms, candidates: Candidates) -> Iterator[Hits]:
    """Where no word tells an author's papers apart: up to 1 for being like the witnesses."""
    if terms.witnesses is None:
        return
    named = candidates.evaluator.search(q.And(terms.referred_to)).docs
    witnesses = candidates.evaluator.search(terms.witnesses)
    if len(named) < 2 or len(witnesses.docs) < FEWEST_WITNESSES:
        return
    subject: Counter[str] = Counter()
    for doc in witnesses.docs[witnesses.best_slots(WITNESSES_READ)].tolist():
        subject.update(candidates.tfidf.of_document(doc))
    scores = np.zeros(candidates.papers.snapshot.size)
    for stem in strongest(subject, SUBJECT_STEMS):
        candidates.evaluator.term(TEXT, stem, named).times(subject[stem]).add_to(scores)
    yield Hits(named, scores[named] / (scores[named].max() or 1))


def recency(terms: QueryTerms, candidates: Candidates) -> Iterator[Hits]:
    """An author's papers, which no word tells apart, go by their year."""
    if terms.names_a_person:
        yield Hits(candidates.docs, candidates.papers.facets.years(candidates.docs).astype(float))


def _one_each(query: q.Query, candidates: Candidates) -> Hits:
    return candidates.evaluator.search(q.ConstantScoreQuery(query))
