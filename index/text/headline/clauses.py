"""The clauses of an abstract that could say what the paper does."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from index.text.headline.endings import endings
from index.text.headline.main_sentence import AIM, AUTHORS, FIND, OFFER, PROVIDE, STUDY
from index.text.headline.picker.abstract import Abstract, Span
from index.text.headline.picker.tagger import BEFORE_NOUN, Tag
from index.text.headline.tidy import as_within_sentence, masked
from index.text.headline.word_kinds import ARTICLES

DULL = 0.2  # A word with a lower chance of being in the title pads a phrase.
OWN_WORK = re.compile(r"\b(?:[Ww]e|[Oo]ur|[Tt]his (?:paper|work))\b|\ue000")
_LATER_SENTENCES = 2  # Further past its main sentence, an abstract has turned to results.

# What stands before each kind of clause. U+E000 masks the name. The first kind that fits counts.
_LEAD_INS = {
    "claim": rf"{AUTHORS} (?:{FIND}|{OFFER}) [ ]that,?[ ]",
    "plan": rf"{AUTHORS} {OFFER} [ ]to[ ] | {AIM} | (?:framework|method|approach|\ue000)[ ]to[ ]",
    "topic": rf"{AUTHORS} {STUDY} [ ] (?:the[ ](?:\w+[ ])?(?:problem|task|question)[ ]of[ ])?",
    "offer": rf"{AUTHORS} (?:\w+[ ]and[ ])? (?:{OFFER}|{PROVIDE}) [ ] (?!(?:and|on|to|that)[ ])",
    "remedy": r"by[ ] (?:proposing|introducing|presenting|developing|studying) [ ]",
    "deed": rf"{AUTHORS} (?!{OFFER}|{PROVIDE}|{STUDY}|call|refer|want|\w+[ ]that) (?=[a-z]+[ ])",
    "description": r"(?: [,:—–] | \ue000[ ]is | \ue000[ ]- ) [ ]? (?=an?[ ]|the[ ]first[ ])",
    "long name": r"\ue000:[ ]",
    "action": r"(?: \ue000 | [Oo]ur[ ]\w+ | ^It ) [ ] (?=(?:[a-z]+ly[ ])?[a-z]+s[ ])",
    "relative": r"[ ] (?:that|which) [ ] (?=(?:[a-z]+ly[ ])?[a-z]+s[ ])",
}
_PATTERNS = {kind: re.compile(lead_in, re.VERBOSE) for kind, lead_in in _LEAD_INS.items()}
_KEEP_THEIR_ARTICLE = ("first", "same", "largest", "most")
_IS_CONJUGATED = re.compile(r"[^e]ed$|[^su]s$|^(?:found|built|took|made)$")


class Clause(NamedTuple):
    text: str
    span: Span
    kind: str


def clauses(
    abstract: Abstract, chances: Mapping[str, float], phrases: list[Span]
) -> Iterator[Clause]:
    """From each start to each of its endings."""
    for first, kind in _starts(abstract, chances, phrases).items():
        word = opening = abstract.tokens[first].text
        if kind in ("plan", "deed"):
            if abstract.tags[first] is not Tag.VERB:
                continue
            opening = _third_person(word)
        for last in endings(abstract, first, awaits_verb=kind in ("claim", "opening")):
            span = slice(first, last + 1)
            text = opening + abstract.text_of(span).removeprefix(word)
            if not abstract.text_before(first):
                text = as_within_sentence(text, abstract.text)
            yield Clause(text, span, kind)


def _starts(
    abstract: Abstract, chances: Mapping[str, float], phrases: list[Span]
) -> dict[int, str]:
    """For each first token, the kind of clause."""
    token_at = {token.start: place for place, token in enumerate(abstract.tokens)}
    main = abstract.main_sentence or 0
    starts: dict[int, str] = {}
    own_sentences = set()
    offset = 0
    for number, sentence in enumerate(abstract.sentences[: main + _LATER_SENTENCES + 1]):
        sentence = masked(sentence, abstract.name)
        if number >= main or OWN_WORK.search(sentence):
            own_sentences.add(number)
            for kind, column in _lead_ins(sentence, abstract.main_sentence in (None, number)):
                if offset + column in token_at:
                    for first in _trimmed(abstract, chances, token_at[offset + column]):
                        starts.setdefault(first, kind)
        offset += len(sentence) + 1
    for span in phrases:
        if abstract.sentence_of[span.start] in own_sentences:
            starts.setdefault(span.start, "phrase")
    return starts


def _lead_ins(sentence: str, may_be_main: bool) -> Iterator[tuple[str, int]]:
    for kind, pattern in _PATTERNS.items():
        for found in pattern.finditer(sentence):
            yield kind, found.end()
    if may_be_main and not OWN_WORK.search(sentence):
        yield "opening", 0


def _trimmed(abstract: Abstract, chances: Mapping[str, float], first: int) -> list[int]:
    """As in a title, a noun phrase can do without its article and its dull first adjectives."""
    tokens, tags = abstract.tokens, abstract.tags
    if tokens[first].text not in (*ARTICLES, "new", "novel"):
        return [first]
    starts = []
    for place in range(first + 1, len(tokens)):
        if tags[place] in (Tag.COMMA, Tag.CONJUNCTION):
            continue
        if tags[place] not in BEFORE_NOUN or tokens[place].text in _KEEP_THEIR_ARTICLE:
            break
        if tags[place - 1] is not Tag.ADVERB:
            starts.append(place)
        is_dull = all(chances[stem] < DULL for stem in tokens[place].stems)
        if tags[place] is Tag.NOUN_MODIFIER or not is_dull:
            break
    return starts or [first]


def _third_person(verb: str) -> str:
    if _IS_CONJUGATED.search(verb):
        return verb
    if re.search(r"[^aeiou]y$", verb):
        return verb.removesuffix("y") + "ies"
    return verb + ("es" if verb.endswith(("s", "sh", "ch", "x", "o")) else "s")
