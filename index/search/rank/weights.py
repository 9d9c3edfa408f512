"""Every ranking signal and its weight. A new signal is a function and a row here.

Rows apply in order, so a signal that reads the scores so far comes after those that it builds on.
"""

from index.search.query.prose import Prose
from index.search.query.side import LooseMatchWeights, QueryTerms
from index.search.rank import prose, similar, typed
from index.search.rank.combine import Signal
from index.search.rank.tfidf import Vector

TYPED: list[Signal[QueryTerms]] = [
    Signal(typed.matched_words, 1.0),
    Signal(typed.words_in_title, 0.6),
    Signal(typed.exact_spelling, 0.3),
    Signal(typed.hyphenated_spelling, 1.0),
    Signal(typed.common_completions, 0.5),
    Signal(typed.word_pairs, 0.5),
    Signal(typed.paper_name, 100.0),
]

# These two act inside `typed.matched_words`, whose scores come out of the matching itself.
LOOSE_MATCHES = LooseMatchWeights(
    guess=0.5,
    prefix=0.1,
)

PROSE: list[Signal[Prose]] = [
    Signal(prose.words_in_text, 1.0),
    Signal(prose.words_in_title, 0.3),
    Signal(prose.word_pairs, 0.2),
    Signal(prose.feedback, 0.6),
]

SIMILAR: list[Signal[Vector]] = [
    Signal(similar.shared_words, 1.0),
]
