"""Every ranking signal and its weight. A new signal is a function and a row here.

Rows apply in order, so a signal that reads the scores so far comes after those that it builds on.
"""

from index.search.query.prose import Prose
from index.search.query.side import LooseMatchWeights, QueryTerms
from index.search.rank import meaning, prose, similar, typed
from index.search.rank.combine import Signal, matching_scores
from index.search.rank.tfidf import Vector

TYPED: list[Signal[QueryTerms]] = [
    Signal(matching_scores, 1.0),
    Signal(typed.words_in_title, 0.6),
    Signal(typed.exact_spelling, 0.3),
    Signal(typed.hyphenated_spelling, 1.0),
    Signal(typed.common_completions, 0.5),
    Signal(typed.word_pairs, 0.5),
    Signal(typed.words_in_a_row, 1.0),
    Signal(typed.quoted_title, 1.0),
    Signal(typed.paper_name, 100.0),
    Signal(typed.introduced_it, 400.0),
    Signal(typed.referred_to, 1000.0),
    Signal(typed.first_author, 1000.0),
    Signal(typed.cited_for, 1.0),
    Signal(typed.recency, 0.001),
]

# These two act inside `matching_scores`, whose scores come out of the matching itself.
LOOSE_MATCHES = LooseMatchWeights(
    guess=0.5,
    prefix=0.1,
)

# Prose is ranked by its words first. What those find decides which of the next two tables follows.
PROSE_WORDS: list[Signal[Prose]] = [
    Signal(prose.words_in_text, 1.0),
    Signal(prose.word_pairs, 0.2),
    Signal(prose.authors, 1.0),
    Signal(prose.quoted_title, 1.0),
    Signal(prose.cited_title, 20.0),
]

PROSE_AT_HOME: list[Signal[meaning.Meaning]] = [
    Signal(matching_scores, 1.0),
    Signal(meaning.closeness, 1.0),
]

PROSE_ELSEWHERE: list[Signal[Prose]] = [
    Signal(matching_scores, 1.0),
    Signal(prose.words_in_title, 0.3),
    Signal(prose.exact_spelling, 0.25),
    Signal(prose.feedback, 0.6),
]

SIMILAR: list[Signal[Vector]] = [
    Signal(similar.shared_words, 1.0),
]
