"""Clauses from the sentences in which the authors say what they do."""

import re
from collections.abc import Iterator, Mapping
from itertools import islice

from index.text.headline.clause import Clause, sound_endings
from index.text.headline.picker.abstract import Abstract
from index.text.headline.picker.tagger import BEFORE_NOUN, Tag, Tagger
from index.text.headline.tokens import Token, tokenize
from index.text.headline.word_kinds import ARTICLES, GENERIC_NOUNS
from index.text.headline.wording.contribution import Form, Wording
from index.text.headline.wording.shorten import without_asides, without_praise

_MOST_WORDINGS = 3
_COST_OF_WEIGHT = 0.2  # in title words, for each step below the best wording's weight
_DULL = 0.2  # An adjective with a lower chance of being in the title may be left out.
_KEEP_THEIR_ARTICLE = ("first", "same", "largest", "most")

# In "a stain removal framework for wool" the framework says nothing.
_IDLE_NOUN = re.compile(
    r"""
    ^ an? [ ] (?P<kind> (?:\S+[ ]){1,5}? [^\s-]*(?:ing|ion|ment|[A-Z]{2}) )
    [ ] (?:framework|method|approach|technique|scheme|strategy|paradigm)
    (?= [ ]for[ ] )
    """,
    re.VERBOSE,
)
_LINKING_ADVERB = re.compile(r"^(?:instead|also|then|thus|further|first|therefore) (?=\w+s )")


def stated_clauses(
    abstract: Abstract, chances: Mapping[str, float], tagger: Tagger
) -> Iterator[Clause]:
    wordings: dict[str, Wording] = {}
    for wording in sorted(abstract.wordings, key=lambda wording: -wording.weight):
        wordings.setdefault(_tightened(wording.clause), wording)
    best_weight = max((wording.weight for wording in abstract.wordings), default=0)
    for text, wording in islice(wordings.items(), _MOST_WORDINGS):
        if not text[:1].isalnum():
            continue
        tokens = tokenize(text)
        lead_in = tokenize(wording.form.value)  # The tagger knows only whole sentences.
        tags = tagger.tags(lead_in + tokens)[len(lead_in) :]
        if wording.form is not Form.STATEMENT and tags[0] is Tag.PREPOSITION:
            continue  # It hung on the name.
        endings = sound_endings(text, tokens, tags, wording.form, abstract.name)
        cost = _COST_OF_WEIGHT * (best_weight - wording.weight)
        clause = Clause(text, tokens, endings, cost)
        if wording.form is Form.THING and tokens[0].text in ARTICLES and len(tokens) > 2:
            yield from map(clause.from_token, _starts(tokens, tags, chances))
        else:
            yield clause


def _tightened(clause: str) -> str:
    clause = without_praise(without_asides(clause)).strip(" .")
    clause = _LINKING_ADVERB.sub("", clause).replace(", that ", " that ")
    return _IDLE_NOUN.sub(r"\g<kind>", clause)


def _starts(tokens: list[Token], tags: list[Tag], chances: Mapping[str, float]) -> list[int]:
    """As in a title, a noun phrase can do without its article and its dull first adjectives."""
    if tokens[1].text in _KEEP_THEIR_ARTICLE:
        return [0]
    starts: list[int] = []
    for place in range(1, len(tokens) - 2):
        token, tag = tokens[place], tags[place]
        if token.text in GENERIC_NOUNS:
            return (starts or [0]) + _after_generic_noun(tokens, tags, place)
        if tag in (Tag.COMMA, Tag.CONJUNCTION):
            continue
        if tag not in BEFORE_NOUN:
            break
        if tags[place - 1] is not Tag.ADVERB:
            starts.append(place)
        is_dull = all(chances.get(stem, 0) < _DULL for stem in token.stems)
        if tag is Tag.NOUN_MODIFIER or not is_dull:
            break
    return starts or [0]


def _after_generic_noun(tokens: list[Token], tags: list[Tag], noun: int) -> list[int]:
    """A "framework that sorts socks" says no more than "sorts socks"."""
    link = tokens[noun + 1].text
    has_verb = link in ("that", "which") and tags[noun + 2] in (Tag.VERB, Tag.ADVERB)
    return [noun + 2] if has_verb or link == "for" else []
