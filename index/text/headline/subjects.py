"""The noun phrases of an abstract that could stand in its title, and so be its subject."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping

from index.text.headline.abstract import Abstract, Part, Span
from index.text.headline.tagger import BEFORE_NOUN, Tag
from index.text.headline.tidy import as_within_sentence
from index.text.headline.title_words import DULL
from index.text.word_kinds import ARTICLES, GENERIC_NOUNS, SECTION_LABELS

_LONGEST = 56  # characters
_MOST_PHRASES = 12  # The best subject is hardly ever further down.
# A word with a lower chance than this makes a phrase less promising.
_WORTHWHILE_CHANCE = 0.15
_LEAST_OPENING_WORTH = -0.1  # for a phrase's first word: its chance less that
_OPENING_SENTENCES = 2  # An abstract names its subject within so many.

_NOUNS = (Tag.NOUN, Tag.NOUN_MODIFIER)
_OPENERS = (*_NOUNS, Tag.MODIFIER, Tag.ADJECTIVE, Tag.GERUND)
_LINKS = "of for in on from with under via over through and using against without across".split()
_DISPENSABLE_NOUNS = GENERIC_NOUNS | {"problem", "problems", "task", "tasks"}


def promising_phrases(abstract: Abstract, chances: Mapping[str, float]) -> list[Span]:
    """Those with the likeliest words. Of one that recurs, the first use past the background."""
    worth = [
        sum(chances[stem] - _WORTHWHILE_CHANCE for stem in token.stems) for token in abstract.tokens
    ]
    places = range(len(abstract.tokens))
    background = bisect_left(abstract.sentence_of, abstract.main_sentence or 0)
    spans: dict[str, Span] = {}
    for first in [*places[background:], *places[:background]]:
        if worth[first] > _LEAST_OPENING_WORTH and _can_open_phrase(abstract, first):
            for last in _phrase_ends(abstract, first):
                span = slice(first, last + 1)
                stems = abstract.stems_of(span)
                if len(set(stems)) == len(stems) > 1:  # more than one word, and nothing twice
                    spans.setdefault(abstract.text_of(span).lower(), span)
    best_first = sorted(spans.values(), key=lambda span: -sum(worth[span.start : span.stop]))
    return best_first[:_MOST_PHRASES]


def subject_part(abstract: Abstract, span: Span, chances: Mapping[str, float]) -> Part:
    text = abstract.text_of(span)
    stems = abstract.stems_of(span)
    opening = " ".join(abstract.sentences[:_OPENING_SENTENCES])
    sentence = abstract.sentence_of[span.start]
    # How often a word, when in a title, is the first of a phrase, and how often the last.
    opens, ends = abstract.weights.rates.of([f"|{stems[0]}", f"{stems[-1]}|"])[:, 0].tolist()
    features = {
        "subject": 1,
        "subject opens as titles do": opens,
        "subject ends as titles do": ends,
        "subject is before of": abstract.tokens[span.stop].text == "of",
        "subject's padding": sum(max(0, 1 - chances[stem] / DULL) for stem in stems),
        "subject is in the opening": text.lower() in opening.lower(),
        "subject is only in the background": sentence < (abstract.main_sentence or 0),
        "subject has a link": Tag.PREPOSITION in abstract.tags[span],
        "subject ends generically": text.split()[-1] in GENERIC_NOUNS,
        "subject spells the name": abstract.is_long_name(text),
    }
    return Part(as_within_sentence(text, abstract.text), span, features)


def _can_open_phrase(abstract: Abstract, place: int) -> bool:
    token, before = abstract.tokens[place], abstract.tokens[place - 1]
    if abstract.tags[place] not in _OPENERS or not token.stems or token.text.lower() in _LINKS:
        return False
    is_inside_name = token.text.istitle() and before.text.istitle() and bool(before.stems)
    is_bare_noun = abstract.tags[place] is Tag.NOUN and abstract.tags[place - 1] in BEFORE_NOUN
    return not (is_inside_name or is_bare_noun or token.text in SECTION_LABELS)


def _phrase_ends(abstract: Abstract, first: int) -> Iterator[int]:
    """Where a phrase that starts here can end: "wool", "wool socks", "wool socks in a drawer"."""
    tokens, tags = abstract.tokens, abstract.tags
    has_link = False
    for place in range(first, len(tokens) - 1):
        token, tag = tokens[place], tags[place]
        is_too_long = token.end - tokens[first].start > _LONGEST
        if is_too_long or abstract.sentence_of[place] != abstract.sentence_of[first]:
            return
        if token.text in _LINKS:
            has_link = True
        elif place > first and _is_activity(abstract, place):
            yield place
        elif token.text in ARTICLES or tag is Tag.GERUND:
            can_follow = tokens[place - 1].text in _LINKS or tags[place - 1] is Tag.GERUND
            if place > first and not can_follow:
                return
        elif not token.stems or not token.text[0].isalnum():
            return
        elif _closes_phrase(abstract, place):
            if not (has_link and tokens[place + 1].text == "of"):  # "socks in the corner" of what?
                yield place
        elif tag is not Tag.NOUN and tag not in BEFORE_NOUN:
            return


def _closes_phrase(abstract: Abstract, place: int) -> bool:
    """As "removal" in "stain removal methods" does."""
    word, tag = abstract.tokens[place].text, abstract.tags[place]
    if abstract.tokens[place + 1].text in _DISPENSABLE_NOUNS:
        return (tag in _NOUNS or word.endswith("ing")) and "-" not in word
    return tag is Tag.NOUN and abstract.tags[place + 1] not in (*_NOUNS, Tag.GERUND)


def _is_activity(abstract: Abstract, place: int) -> bool:
    """The gerund of "theorem proving", which has a noun before it and no object."""
    before, tag, after = abstract.tags[place - 1 : place + 2]
    has_object = after in (*_OPENERS, Tag.DETERMINER, Tag.TO)
    return before in _NOUNS and tag is Tag.GERUND and not has_object
