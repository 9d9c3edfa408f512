"""Clauses that start at a picked phrase, for where the authors' own wording is slow to tell."""

import re
from collections.abc import Iterator

from index.text.headline.capitals import as_within_sentence
from index.text.headline.clause import Clause, sound_endings
from index.text.headline.picker.abstract import Abstract
from index.text.headline.picker.phrases import Span, span_text
from index.text.headline.picker.pick import OPENING_SENTENCES, Phrase
from index.text.headline.picker.tagger import BEFORE_NOUN, Tag
from index.text.headline.tokens import tokenize
from index.text.headline.wording.contribution import Form

_MOST_PHRASES = 4
# In title words.
_COST = 0.2
_COST_OUTSIDE_MAIN_SENTENCE = 0.7
_COST_OF_OLD_NEWS = 0.5  # for a phrase that the abstract opened with
_COST_OF_SETTING = 0.5  # for one after "for" or "in", which tells where and not what

_RELATIVES = ("that", "which")
_GOES_ON = (*_RELATIVES, "for", "of", "based", "with", "using", "via", "by", "under")
_OPENS_MEANS = ("by", "via", "through", "with")
_AUTHORS = re.compile(r"\b(?:[Ww]e|[Oo]ur)\b")
# What follows one of these is others' work.
_CONTRAST = re.compile(
    r"""
    \b (?: unlike | than | instead | contrast | without | while | whereas | although | compared?
         | outperform\w* | existing | prior | previous | conventional | traditional
         | assumptions?
       ) \b
    """,
    re.VERBOSE | re.IGNORECASE,
)


def phrase_clauses(abstract: Abstract, phrases: list[Phrase]) -> Iterator[Clause]:
    """Each goes on with what its sentence says of the phrase."""
    own = [phrase for phrase in phrases if _is_own_work(abstract, phrase)]
    own.sort(key=lambda phrase: _cost(abstract, phrase) - phrase.worth)
    for phrase in own[:_MOST_PHRASES]:
        first, last = phrase.span
        full_stop = abstract.sentence_around(first)[-1]
        if last + 1 < full_stop and _goes_on(abstract, phrase):
            if _is_subject_of_verb(abstract.tags[last + 1 : full_stop]):
                continue
            last = full_stop - 1
        text = as_within_sentence(span_text(abstract, Span(first, last)), abstract.text)
        tokens = tokenize(text)
        tags = abstract.tags[first : last + 1]
        if len(tokens) == len(tags):  # A bracket that is never closed can split them otherwise.
            endings = sound_endings(text, tokens, tags, Form.THING, abstract.name)
            yield Clause(text, tokens, endings, _cost(abstract, phrase))


def _is_own_work(abstract: Abstract, phrase: Phrase) -> bool:
    if abstract.main_sentence is None:
        return True
    first = phrase.span.first
    sentence = abstract.sentence_of[first]
    if sentence < abstract.main_sentence:
        return False
    opening = abstract.tokens[abstract.sentence_around(first).start]
    before = abstract.text[opening.start : abstract.tokens[first].start]
    is_stated = any(wording.sentence == sentence for wording in abstract.wordings)
    return bool(is_stated or _AUTHORS.search(before)) and not _CONTRAST.search(before)


def _goes_on(abstract: Abstract, phrase: Phrase) -> bool:
    """In "a sorter for socks that folds", what follows the socks is not about them."""
    following = abstract.tokens[phrase.span.last + 1].text
    if following in _RELATIVES and _preposition_before(abstract, phrase):
        return False
    return following in _GOES_ON


def _is_subject_of_verb(following: list[Tag]) -> bool:
    """Then it opens a statement, which may be one that the authors doubt."""
    for tag in following:
        if tag in (Tag.OPENS_CLAUSE, Tag.TO, Tag.CONJUNCTION, Tag.COMMA):
            return False
        if tag in (Tag.VERB, Tag.AUXILIARY):
            return True
    return False


def _preposition_before(abstract: Abstract, phrase: Phrase) -> str | None:
    before = phrase.span.first - 1
    while before > 0 and abstract.tags[before] in (*BEFORE_NOUN, Tag.DETERMINER):
        before -= 1
    return abstract.tokens[before].text if abstract.tags[before] is Tag.PREPOSITION else None


def _cost(abstract: Abstract, phrase: Phrase) -> float:
    sentence = abstract.sentence_of[phrase.span.first]
    cost = _COST + phrase.doubt
    if sentence != abstract.main_sentence:
        cost += _COST_OUTSIDE_MAIN_SENTENCE
    if phrase.is_in_opening and sentence >= OPENING_SENTENCES:
        cost += _COST_OF_OLD_NEWS
    preposition = _preposition_before(abstract, phrase)
    if preposition and preposition not in _OPENS_MEANS:
        cost += _COST_OF_SETTING
    return cost
