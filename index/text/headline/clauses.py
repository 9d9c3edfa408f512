"""The clauses of an abstract that could say what the paper does, and where each can stop."""

import re
from collections.abc import Iterator, Mapping

from index.text.headline.abstract import Abstract, Part, Span
from index.text.headline.main_sentence import AIM, AUTHORS, FIND, OFFER, PROPOSE, PROVIDE, STUDY
from index.text.headline.tagger import BEFORE_NOUN, Tag
from index.text.headline.tidy import as_within_sentence, masked
from index.text.headline.title_words import DULL
from index.text.word_kinds import ARTICLES, GENERIC_NOUNS, plural

_OWN_WORK = re.compile(r"\b(?:[Ww]e|[Oo]ur|[Tt]his (?:paper|work))\b|\ue000")
_LATER_SENTENCES = 2  # Further past its main sentence, an abstract has turned to results.

# What stands before each kind of clause. U+E000 masks the name. The first kind that fits counts.
_LEAD_INS = {
    "claim": rf"{AUTHORS} (?:{FIND}|{OFFER}) [ ]that,?[ ]",
    "plan": rf"{AUTHORS} {OFFER} [ ]to[ ] | {AIM} | (?:framework|method|approach|\ue000)[ ]to[ ]",
    "topic": rf"{AUTHORS} {STUDY} [ ] (?:the[ ](?:\w+[ ])?(?:problem|task|question)[ ]of[ ])?",
    "offer": rf"{AUTHORS} (?:\w+[ ]and[ ])? (?:{OFFER}|{PROVIDE}) [ ] (?!(?:and|on|to|that)[ ])",
    "remedy": rf"by[ ] (?:{PROPOSE}|develop|study)ing [ ]",
    "deed": rf"{AUTHORS} (?!{OFFER}|{PROVIDE}|{STUDY}|call|refer|want|\w+[ ]that) (?=[a-z]+[ ])",
    "description": r"(?: [,:—–] | \ue000[ ]is | \ue000[ ]- ) [ ]? (?=an?[ ]|the[ ]first[ ])",
    "long name": r"\ue000:[ ]",
    "action": r"(?: \ue000 | [Oo]ur[ ]\w+ | ^It ) [ ] (?=(?:[a-z]+ly[ ])?[a-z]+s[ ])",
    "relative": r"[ ] (?:that|which) [ ] (?=(?:[a-z]+ly[ ])?[a-z]+s[ ])",
}
_PATTERNS = {kind: re.compile(lead_in, re.VERBOSE) for kind, lead_in in _LEAD_INS.items()}
# What follows one of these is others' work, or what the authors do without.
_CONTRASTS = frozenset(
    """unlike than instead contrast without while whereas although however compared not outperform
    outperforms existing prior previous conventional traditional current most""".split()
)
_KEEP_THEIR_ARTICLE = ("first", "same", "largest", "most")
_IS_CONJUGATED = re.compile(r"[^e]ed$|[^su]s$|^(?:found|built|took|made)$")

_LONGEST_CLAUSE = 150  # characters
# A headline has nothing to point back to, and no room for a list, an address or a citation.
_OUT_OF_PLACE = re.compile(
    r"""
      [Tt]his | [Tt]hese | such | [Ww]e | [Oo]ur | us | latter | former | above | following
    | proposed | aforementioned | et | i\.e | [;:—] | \(? (?:i+|\d|[a-c]) \) | http.*
    """,
    re.VERBOSE,
)
# After "between" nothing is complete before an "and", nor after "treats" before an "as".
_AWAITED_AFTER = {
    stem: sequels.split()
    for sequels, stems in {
        "and or": "between both either",
        "and with into to": "combin integr coupl align unifi bridg connect fuse balanc replac",
        "as into to onto": "treat cast recast refram reformul formul convert turn map decompos",
        "to for": "allow encourag forc appli extend adapt",
    }.items()
    for stem in stems.split()
}
_NEEDS_COMPLEMENT = ("order", "ability", "need", "way", "fact", "sense")
_STOPS = frozenset(".;:—–?")
_OPENS_ADDITION = frozenset(
    """that which where whose while when by via through using without with based such in on from
    under across at over during within for""".split()
)
_AFTER_COMMA = frozenset("a an which where while thereby thus but with without even such".split())
_FINITE = (Tag.VERB, Tag.AUXILIARY)


def clauses(abstract: Abstract, chances: Mapping[str, float], phrases: list[Span]) -> list[Part]:
    """From each start to each of its endings."""
    found = []
    for first, kind in _starts(abstract, chances, phrases).items():
        word = opening = abstract.tokens[first].text
        if kind in ("plan", "deed"):
            if abstract.tags[first] is not Tag.VERB:
                continue
            opening = _third_person(word)
        for last in _endings(abstract, first, awaits_verb=kind in ("claim", "opening")):
            span = slice(first, last + 1)
            text = opening + abstract.text_of(span).removeprefix(word)
            if not abstract.text_before(first):
                text = as_within_sentence(text, abstract.text)
            found.append(Part(text, span, _features(abstract, text, span, kind)))
    return found


def _features(abstract: Abstract, text: str, span: Span, kind: str) -> dict[str, float]:
    tags = abstract.tags[span]
    stems = abstract.stems_of(span)
    before = abstract.text_before(span.start)
    tag_before = abstract.tags[span.start - 1]
    has_verb = Tag.VERB in tags or Tag.AUXILIARY in tags
    return {
        f"kind: {kind}": 1,
        "is in the main sentence": abstract.sentence_of[span.start] == abstract.main_sentence,
        "follows the authors": bool(_OWN_WORK.search(masked(before, abstract.name))),
        "follows a contrast": _has_contrast(before),
        "follows a modifier": tag_before in BEFORE_NOUN,
        # In "a rack for socks that folds", it is not the socks that fold.
        "has another noun's clause": tag_before is Tag.PREPOSITION and Tag.OPENS_CLAUSE in tags,
        "starts with a gerund": tags[0] is Tag.GERUND,
        "starts with an auxiliary": tags[0] is Tag.AUXILIARY,
        "starts generically": not GENERIC_NOUNS.isdisjoint(text.split()[:3]),
        "spells the name": abstract.is_long_name(text),
        "is short": 1 / max(len(stems), 1),
        "repeats itself": len(stems) - len(set(stems)),
        "has a verb of its own": kind == "phrase" and has_verb and Tag.OPENS_CLAUSE not in tags,
        "has a contrast": _has_contrast(text),
        "has a comma": Tag.COMMA in tags,
        "has a relative clause": Tag.OPENS_CLAUSE in tags,
        "ends soon after a verb": Tag.VERB in tags[-2:],
    }


def _has_contrast(text: str) -> bool:
    return not _CONTRASTS.isdisjoint(text.lower().replace(",", "").split())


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
        if number >= main or _OWN_WORK.search(sentence):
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
    if may_be_main and not _OWN_WORK.search(sentence):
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
    return verb + "es" if verb.endswith(("o", "s")) else plural(verb)


def _endings(abstract: Abstract, first: int, *, awaits_verb: bool) -> Iterator[int]:
    """Each token that can be the last of a clause. A claim starts by awaiting its verb."""
    tokens, tags = abstract.tokens, abstract.tags
    awaited: list[str] = []
    for place in range(first, len(tokens)):
        token, tag = tokens[place], tags[place]
        if _is_barrier(abstract, first, place):
            return
        if token.text in awaited:
            awaited = []
        elif not token.stems:
            awaited = _AWAITED_AFTER.get(token.text, awaited)
        elif tag in (Tag.VERB, Tag.GERUND):
            awaited = _AWAITED_AFTER.get(token.stems[-1], awaited)
        if tag is Tag.OPENS_CLAUSE:
            awaits_verb = True
        elif _is_verb_of_clause(abstract, place):
            awaits_verb = False

        if _is_before_stop(abstract, place):
            has_meaning = token.stems or not (token.text.isalpha() or token.text in _STOPS)
            if has_meaning and not awaits_verb:
                yield place
        elif tag is Tag.NOUN and token.stems and _is_before_addition(abstract, place):
            if not awaits_verb and not awaited:
                yield place
        elif tag is Tag.NOUN and tags[place + 1] is Tag.COMMA:
            awaited = ["and", "or"]  # A list has begun.


def _is_verb_of_clause(abstract: Abstract, place: int) -> bool:
    """The tagger can take the verb of "that pairs wet socks" for a noun, but it has an object."""
    tags = abstract.tags
    if tags[place - 1] is not Tag.OPENS_CLAUSE:
        return tags[place] in _FINITE
    has_object = tags[place + 1 : place + 2] in ([Tag.DETERMINER], [Tag.MODIFIER])
    return tags[place] in (*_FINITE, Tag.GERUND) or (tags[place] is Tag.NOUN and has_object)


def _is_before_stop(abstract: Abstract, place: int) -> bool:
    if place + 1 == len(abstract.tokens):
        return True
    is_abbreviation = "." in abstract.tokens[place].text and abstract.tokens[place].text.islower()
    return abstract.tokens[place + 1].text in _STOPS and not is_abbreviation


def _is_barrier(abstract: Abstract, first: int, place: int) -> bool:
    token = abstract.tokens[place]
    is_too_far = token.end - abstract.tokens[first].start > _LONGEST_CLAUSE
    if is_too_far or abstract.sentence_of[place] != abstract.sentence_of[first]:
        return True
    # In "we propose a sorter and test it", the second verb has lost its "we".
    is_bare_verb = abstract.tags[place] is Tag.VERB and not token.text.endswith(("s", "ed"))
    if is_bare_verb and abstract.tokens[place - 1].text == "and":
        return {Tag.TO, Tag.AUXILIARY}.isdisjoint(abstract.tags[first:place])
    return _OUT_OF_PLACE.fullmatch(token.text) is not None


def _is_before_addition(abstract: Abstract, place: int) -> bool:
    words = [token.text for token in abstract.tokens[place + 1 : place + 3]]
    tags = abstract.tags[place + 1 : place + 3]
    if abstract.tokens[place].text in _NEEDS_COMPLEMENT:
        return False
    if words[0] == ",":
        return words[-1] in _AFTER_COMMA or tags[-1] in (Tag.GERUND, Tag.PARTICIPLE)
    if words[0] == "and":
        return tags[-1] in _FINITE
    return words[0] in _OPENS_ADDITION or tags[0] in (Tag.TO, Tag.PARTICIPLE)
