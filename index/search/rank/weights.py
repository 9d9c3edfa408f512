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
    Signal(typed.exact_spelling, 0.3),  # `optimization` before `optimism`
    Signal(typed.hyphenated_spelling, 1.0),  # `physics-informed` before "physical information"
    Signal(typed.common_completions, 0.5),  # the commonest words that an unfinished one may become
    Signal(typed.word_pairs, 0.5),  # neighbours in the query that are neighbours in the paper
    Signal(typed.words_in_a_row, 1.0),  # a long query, as a phrase
    Signal(typed.quoted_title, 1.0),  # the words, as far as they make up a whole title
    Signal(typed.paper_name, 100.0),  # the query is the method's name, or the title
    Signal(typed.introduced_it, 400.0),  # the likely origin of a nickname
    Signal(typed.referred_to, 1000.0),  # by the named authors, as against citing them
    Signal(typed.first_author, 1000.0),
    Signal(typed.cited_for, 1.0),  # where no word tells an author's papers apart
    Signal(typed.recency, 0.001),  # among an author's papers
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
    Signal(prose.authors, 1.0),  # the words that are more often names
    Signal(prose.quoted_title, 1.0),
    Signal(prose.cited_title, 20.0),  # a title that stands whole between stops or quotes
]

PROSE_AT_HOME: list[Signal[meaning.Meaning]] = [
    Signal(matching_scores, 1.0),
    Signal(meaning.closeness, 1.0),  # counts for more, the worse the words match
]

PROSE_ELSEWHERE: list[Signal[Prose]] = [
    Signal(matching_scores, 1.0),
    Signal(prose.words_in_title, 0.3),
    Signal(prose.exact_spelling, 0.25),
    Signal(prose.feedback, 0.6),  # likeness to the best papers so far
]

SIMILAR: list[Signal[Vector]] = [
    Signal(similar.shared_words, 1.0),
]
