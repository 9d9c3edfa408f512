"""The places where a clause can stop and still read as complete."""

import re
from collections.abc import Iterator

from index.text.headline.picker.abstract import Abstract
from index.text.headline.picker.tagger import Tag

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


def endings(abstract: Abstract, first: int, *, awaits_verb: bool) -> Iterator[int]:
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
