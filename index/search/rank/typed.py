"""The signals of a typed search. All but `paper_name` are BM25F scores."""

from collections.abc import Iterator

from index.search.analysis import COMPOUND_MARK, name_terms, title_term
from index.search.evaluate.hits import Hits
from index.search.query.side import QueryTerms
from index.search.rank.combine import Candidates
from index.search.schema import NAME, TEXT, TITLE, WORD


def matched_words(_: QueryTerms, candidates: Candidates) -> Iterator[Hits]:
    yield candidates.matches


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


def paper_name(terms: QueryTerms, candidates: Candidates) -> Iterator[Hits]:
    """1 for each way in which the paper is called what was typed: by its method, or its title."""
    for typed in terms.runs:
        for name in (*name_terms(typed), title_term(typed)):
            yield candidates.evaluator.term(NAME, name, candidates.docs)
