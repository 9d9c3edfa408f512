"""The noun phrases of an abstract, and what tells whether one could stand in its title."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping
from heapq import nlargest
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from index.text.headline.picker.abstract import Abstract
from index.text.headline.picker.network import Floats
from index.text.headline.picker.rates import Rates, ending_key, opening_key
from index.text.headline.picker.tagger import BEFORE_NOUN, Tag
from index.text.headline.word_kinds import ARTICLES, GENERIC_NOUNS, SECTION_LABELS

_LONGEST = 56  # characters
_MOST_SPANS = 28
# A word with a lower chance than this makes a phrase less promising.
_WORTHWHILE_CHANCE = 0.15
_LEAST_OPENING_WORTH = -0.1  # for a phrase's first word: its chance less that

_NOUNS = (Tag.NOUN, Tag.NOUN_MODIFIER)
_OPENERS = (*_NOUNS, Tag.MODIFIER, Tag.ADJECTIVE, Tag.GERUND)
_LINKS = (
    "of",
    "for",
    "in",
    "on",
    "from",
    "with",
    "under",
    "via",
    "over",
    "through",
    "and",
    "using",
    "against",
    "without",
    "across",
)
_MOST_LINKS = 2
_DISPENSABLE_NOUNS = GENERIC_NOUNS | frozenset(
    "model models problem problems task tasks setting".split()
)
# These relate a phrase to the rest of its abstract.
_POINTERS = frozenset(
    """proposed existing novel new resulting previous prior various different related modern recent
    current standard underlying""".split()
)
_QUALIFIERS = ("non", "not", "no", "without", "yet")  # as in "simple yet effective"
_AFTER_ACTIVITY = (
    Tag.PUNCTUATION,
    Tag.COMMA,
    Tag.AUXILIARY,
    Tag.VERB,
    Tag.PREPOSITION,
    Tag.CONJUNCTION,
)


class Span(NamedTuple):
    """Numbers of tokens. Both are part of it."""

    first: int
    last: int


def promising_spans(abstract: Abstract, chances: Mapping[str, float]) -> list[Span]:
    """Those with the likeliest words. Of one that recurs, the first use past the background."""
    worth = [
        sum(chances[stem] - _WORTHWHILE_CHANCE for stem in token.stems) for token in abstract.tokens
    ]
    running_worth = [0.0, *accumulate(worth)]
    main = abstract.main_sentence or 0
    places = range(len(abstract.tokens))
    background = bisect_left(abstract.sentence_of, main)
    spans: dict[str, Span] = {}
    for first in [*places[background:], *places[:background]]:
        if worth[first] > _LEAST_OPENING_WORTH and _can_open_phrase(abstract, first):
            for last in _phrase_ends(abstract, first):
                span = Span(first, last)
                spans.setdefault(span_text(abstract, span).lower(), span)
    return nlargest(
        _MOST_SPANS,
        spans.values(),
        key=lambda span: running_worth[span.last + 1] - running_worth[span.first],
    )


def _can_open_phrase(abstract: Abstract, place: int) -> bool:
    token = abstract.tokens[place]
    if abstract.tags[place] not in _OPENERS or not token.stems or token.text.lower() in _LINKS:
        return False
    if token.text in SECTION_LABELS:
        return False
    before = abstract.tokens[place - 1]
    is_inside_name = token.text.istitle() and before.text.istitle() and bool(before.stems)
    is_bare_noun = abstract.tags[place] is Tag.NOUN and abstract.tags[place - 1] in BEFORE_NOUN
    is_qualified = before.text in _QUALIFIERS or (
        before.text.endswith("ally") and token.text.endswith("ed")  # rotationally augmented
    )
    return not (is_inside_name or is_bare_noun or is_qualified)


def _phrase_ends(abstract: Abstract, first: int) -> Iterator[int]:
    """Where a phrase that starts here can end: "wool", "wool socks", "wool socks in a drawer"."""
    tokens, tags = abstract.tokens, abstract.tags
    links = 0
    for place in range(first, len(tokens)):
        token, tag = tokens[place], tags[place]
        is_too_long = token.end - tokens[first].start > _LONGEST
        if is_too_long or abstract.sentence_of[place] != abstract.sentence_of[first]:
            return
        if token.text in _LINKS and links < _MOST_LINKS:
            links += 1
        elif place > first and _is_activity(abstract, place):
            yield place
        elif token.text in ARTICLES or tag is Tag.GERUND:
            after_link = tokens[place - 1].text in _LINKS
            after_gerund = tags[place - 1] is Tag.GERUND
            if place > first and not after_link and not after_gerund:
                return
        elif not token.stems or not token.text[0].isalnum() or token.text.lower() in _POINTERS:
            return
        elif _closes_phrase(abstract, place):
            awaits_of = links > 0 and tokens[(place + 1) % len(tokens)].text == "of"
            if not awaits_of:  # not "socks in the corner" of the drawer
                yield place
        elif tag is not Tag.NOUN and tag not in BEFORE_NOUN:
            return


def _closes_phrase(abstract: Abstract, place: int) -> bool:
    """As "removal" in "stain removal methods" does, but not "theorem" in "theorem proving"."""
    word, tag = abstract.tokens[place].text, abstract.tags[place]
    following = (place + 1) % len(abstract.tokens)
    if abstract.tokens[following].text in _DISPENSABLE_NOUNS:
        return (tag in _NOUNS or word.endswith("ing")) and "-" not in word
    opens_compound = abstract.tags[following] in _NOUNS or _is_activity(abstract, following)
    return tag is Tag.NOUN and not opens_compound


def _is_activity(abstract: Abstract, place: int) -> bool:
    """The gerund of "theorem proving", which has a noun before it and no object."""
    tokens, tags = abstract.tokens, abstract.tags
    if tags[place] is not Tag.GERUND or not tokens[place].stems or tokens[place].text in _LINKS:
        return False
    follows_singular = tags[place - 1] in _NOUNS and not tokens[place - 1].text.endswith("s")
    following = (place + 1) % len(tokens)
    has_no_object = tags[following] in _AFTER_ACTIVITY or tokens[following].text in GENERIC_NOUNS
    return follows_singular and has_no_object


def span_text(abstract: Abstract, span: Span) -> str:
    return abstract.text[abstract.tokens[span.first].start : abstract.tokens[span.last].end]


def span_stems(abstract: Abstract, span: Span) -> list[str]:
    return [stem for token in abstract.tokens[span.first : span.last + 1] for stem in token.stems]


def phrase_features(
    abstract: Abstract, spans: list[Span], chances: Mapping[str, float], rates: Rates
) -> Floats:
    """(spans, features)"""
    stems = [span_stems(abstract, span) for span in spans]
    lower_text = abstract.text.lower()
    wider = [_widened(abstract, span) for span in spans]
    repeats = [
        [lower_text.count(span_text(abstract, each).lower()) for each in (span, left, right)]
        for span, (left, right) in zip(spans, wider, strict=True)
    ]
    blocks = [
        [_chance_features([chances[stem] for stem in phrase]) for phrase in stems],
        [_place_features(abstract, span, chances) for span in spans],
        np.log1p(repeats),
        rates.of([opening_key(phrase[0]) for phrase in stems]),
        rates.of([ending_key(phrase[-1]) for phrase in stems]),
        rates.of([" ".join(phrase[:2]) for phrase in stems]),
        rates.of([" ".join(phrase[-2:]) for phrase in stems]),
        rates.of([_pair_across(abstract, span.first - 1) for span in spans]),
        rates.of([_pair_across(abstract, span.last) for span in spans]),
    ]
    return np.hstack([np.array(block, np.float32) for block in blocks])


def _widened(abstract: Abstract, span: Span) -> tuple[Span, Span]:
    """With one more token on the left, and with one more on the right."""
    left = Span(max(span.first - 1, 0), span.last)
    right = Span(span.first, min(span.last + 1, len(abstract.tokens) - 1))
    return left, right


def _pair_across(abstract: Abstract, place: int) -> str:
    """The key of the words on either side of the gap after a token."""
    left = abstract.tokens[place]
    right = abstract.tokens[(place + 1) % len(abstract.tokens)]
    return " ".join([*(left.stems[-1:] or [left.text]), *(right.stems[:1] or [right.text])])


def _chance_features(chances: list[float]) -> list[float]:
    return [len(chances), sum(chances) / len(chances), min(chances), chances[0], chances[-1]]


def _place_features(abstract: Abstract, span: Span, chances: Mapping[str, float]) -> list[float]:
    """Whether it is whole, what holds it together, and where it stands."""
    tokens, tags = abstract.tokens, abstract.tags
    words = [token.text for token in tokens[span.first : span.last + 1]]
    before = span.first - 1  # At the very start this is the last full stop, which does as well.
    after = (span.last + 1) % len(tokens)
    sentence = abstract.sentence_of[span.first]
    return [
        tags[before] in BEFORE_NOUN,
        tags[before] is Tag.NOUN_MODIFIER,
        tags[after] is Tag.GERUND,
        tags[before] is Tag.PREPOSITION,
        tokens[before].text == "of",
        max((chances[stem] for stem in tokens[before].stems), default=0),
        tags[span.first] is Tag.GERUND,
        tags[span.first] is Tag.NOUN,
        tags[span.last] is Tag.NOUN,
        words[-1].endswith("s"),
        "-" in words[-1],
        tokens[after].text == "of",
        max((chances[stem] for stem in tokens[after].stems), default=0),
        "of" in words,
        "and" in words,
        any(word in _LINKS for word in words),
        any(word in ARTICLES for word in words),
        sentence == 0,
        sentence == abstract.main_sentence,
    ]
