"""Asks the trained networks about one abstract."""

from collections.abc import Mapping
from typing import NamedTuple

from index.text.headline.picker.abstract import Abstract
from index.text.headline.picker.phrases import (
    Span,
    phrase_features,
    promising_spans,
    span_stems,
    span_text,
)
from index.text.headline.picker.weights import Weights
from index.text.headline.picker.word_features import word_features

OPENING_SENTENCES = 2  # An abstract names its subject within so many.
_LEAST_WHOLENESS = 0.5
_DULL = 0.2  # A word with a lower chance of being in the title pads a phrase.
# In title words.
_DOUBT_OF_FRAGMENT = 1.2
_DOUBT_OF_PADDING = 0.3


class Phrase(NamedTuple):
    text: str
    span: Span
    is_in_opening: bool
    worth: float
    """How many of its words the title is expected to hold."""
    doubt: float
    """What to take off that, as it may be padded or a fragment."""


def title_chances(abstract: Abstract, weights: Weights) -> dict[str, float]:
    """For each stem, the chance that the title has it."""
    stems, rows = word_features(abstract, weights.rates)
    return dict(zip(stems, weights.words.chances(rows), strict=True))


def title_phrases(
    abstract: Abstract, chances: Mapping[str, float], weights: Weights
) -> list[Phrase]:
    """The likeliest first."""
    spans = [span for span in promising_spans(abstract, chances) if _says_enough(abstract, span)]
    if not spans:
        return []
    wholeness = weights.phrases.chances(phrase_features(abstract, spans, chances, weights.rates))
    opening = " ".join(abstract.sentences[:OPENING_SENTENCES]).lower()
    phrases = []
    for span, chance_of_whole in zip(spans, wholeness, strict=True):
        text = span_text(abstract, span)
        word_chances = [chances[stem] for stem in span_stems(abstract, span)]
        padding = sum(max(0, 1 - chance / _DULL) for chance in word_chances)
        doubt = _DOUBT_OF_FRAGMENT * (1 - chance_of_whole) + _DOUBT_OF_PADDING * padding
        if chance_of_whole >= _LEAST_WHOLENESS:
            phrases.append(Phrase(text, span, text.lower() in opening, sum(word_chances), doubt))
    return sorted(phrases, key=lambda phrase: phrase.doubt - phrase.worth)


def _says_enough(abstract: Abstract, span: Span) -> bool:
    """More than one word, and nothing twice: not the name either, which stands before it."""
    tokens = abstract.tokens[span.first : span.last + 1]
    stems = [stem for token in tokens for stem in set(token.stems)]
    has_name = abstract.name is not None and abstract.name in span_text(abstract, span)
    return len(set(stems)) == len(stems) > 1 and not has_name
