"""The places where a clause can stop and still read as complete."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from index.text.headline.picker.tagger import Tag
from index.text.headline.tokens import Token
from index.text.headline.word_kinds import GENERIC_NOUNS
from index.text.headline.wording.contribution import Form


class Pause(Enum):
    FULL = auto()  # at the end, or before "; " or ", which"
    LIGHT = auto()  # before "that", "by" or "using"
    FAINT = auto()  # before "in" or "for"
    BEFORE_OF = auto()  # only if what follows has been said already


class Ending(NamedTuple):
    end: int
    pause: Pause


def _awaiting(sequels: str, words: str) -> dict[str, frozenset[str]]:
    return dict.fromkeys(words.split(), frozenset(sequels.split()))


# After "between" nothing is complete before an "and".
_PARTNERS = {
    **_awaiting("and", "between both"),
    **_awaiting("or", "either"),
    **_awaiting("nor", "neither"),
    **_awaiting("but", "only"),
}
# Nor after "combines" before an "and" or a "with". These are stems.
_SEQUELS_OF_VERBS = {
    **_awaiting(
        "and with into to",
        "combin integr coupl align unifi bridg connect link fuse balanc pair compar blend merg "
        "interleav replac equip endow",
    ),
    **_awaiting(
        "as into to onto",
        "treat cast recast refram reformul formul view interpret reinterpret convert turn map "
        "decompos translat shift reimagin",
    ),
    **_awaiting("to for", "allow enabl encourag forc appli extend adapt"),
}
_NEEDS_COMPLEMENT = frozenset(
    """need ability capability capacity way ways fact idea insight observation assumption one ones
    step order access respect terms addition part set number lens light role extent case cases
    setting settings situations conditions scenarios problem task components modules stages tool
    inspiration perspective purpose information class family kind type form
    notion variety range version variant series use""".split()
)
_STOPS = (";", ":", "—", "–")
_AFTER_COMMA = frozenset(
    """a an which where while whereas thereby thus but with without even including such whose
    especially particularly together""".split()
)
_OPENS_MEANS = frozenset(
    "that which where whose while by via through using without with when capable".split()
)
_OPENS_PLACE = frozenset("in for on from under across at over during within".split())
_FINITE = (Tag.VERB, Tag.AUXILIARY)
_LEAD_TO_OBJECT = frozenset([Tag.VERB, Tag.GERUND, Tag.PREPOSITION])
_LIST_CLOSERS = frozenset(["and", "or"])


def endings_of(tokens: list[Token], tags: list[Tag], form: Form) -> Iterator[Ending]:
    """In order. Each is between two tokens, and so never inside brackets."""
    awaits_verb = form is Form.STATEMENT
    partner: frozenset[str] = frozenset()
    sequel: frozenset[str] = frozenset()
    for place, token in enumerate(tokens[:-1]):
        word, tag = token.text.lower(), tags[place]
        if word in partner or (tag in _FINITE and partner == _LIST_CLOSERS):
            partner = frozenset()
        elif word in sequel:
            sequel = frozenset()
        elif tag in (Tag.VERB, Tag.GERUND) and token.stems:
            sequel = _SEQUELS_OF_VERBS.get(token.stems[-1], sequel)
        elif word != "only" or tokens[place - 1].text == "not":
            partner = _PARTNERS.get(word, partner)

        if tag is Tag.OPENS_CLAUSE:
            awaits_verb = True
        elif tag in _FINITE or (tag is Tag.GERUND and tags[place - 1] is Tag.OPENS_CLAUSE):
            awaits_verb = False

        pause = _pause_after(tokens, tags, place)
        if pause is Pause.BEFORE_OF and not _LEAD_TO_OBJECT.isdisjoint(tags[:place]):
            continue  # "Lowers the cost" asks of what.
        if pause is None:
            if tag is Tag.NOUN and tags[place + 1] is Tag.COMMA:
                partner = _LIST_CLOSERS
        elif not awaits_verb and not partner and (pause is Pause.FULL or not sequel):
            yield Ending(token.end, pause)
    if tokens[-1].stems or not tokens[-1].text.isalpha():
        yield Ending(tokens[-1].end, Pause.FULL)


def _pause_after(tokens: list[Token], tags: list[Tag], place: int) -> Pause | None:
    last = tokens[place]
    if not last.stems or last.text in _NEEDS_COMPLEMENT:
        return None
    if last.text in GENERIC_NOUNS and Tag.DETERMINER in tags[max(place - 2, 0) : place]:
        return None
    words = [token.text for token in tokens[place + 1 : place + 3]]
    if words[0] in _STOPS:
        return Pause.FULL
    is_activity = tags[place] is Tag.GERUND and tags[place - 1] is Tag.NOUN and words[0] == "for"
    if tags[place] is not Tag.NOUN and not is_activity:
        return None
    return _pause_before(words, tags[place + 1 : place + 4])


def _pause_before(words: list[str], tags: list[Tag]) -> Pause | None:
    """What follows a noun: two words and three tags, or as many as there are."""
    if words[0] == ",":
        if words[-1] in _AFTER_COMMA or tags[1:2] in ([Tag.GERUND], [Tag.PARTICIPLE]):
            return Pause.FULL
        return Pause.LIGHT if tags[1:] == [Tag.CONJUNCTION, Tag.VERB] else None
    if words[0] in _OPENS_MEANS or words == ["such", "as"] or tags[0] is Tag.TO:
        return Pause.LIGHT
    if tags[0] is Tag.PARTICIPLE and words[0].endswith("ed"):
        return Pause.LIGHT
    if words[0] == "and" and tags[1:2] in ([Tag.VERB], [Tag.AUXILIARY]):
        return Pause.LIGHT
    if words[0] == "of":
        return Pause.BEFORE_OF
    return Pause.FAINT if words[0] in _OPENS_PLACE else None
