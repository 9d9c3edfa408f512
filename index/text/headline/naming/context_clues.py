"""The clues that the words around a name give."""

import re

from index.text.headline.naming.clues import Clue, true_clues
from index.text.headline.naming.mentions import OFFER_VERB, Mention
from index.text.headline.naming.spelling import spells

AUTHORS_VOICE = re.compile(
    r"\b(?:[Ww]e|[Oo]ur|[Tt]his (?:paper|work|study|article)|is (?:proposed|presented))\b"
)
_MOST_MENTIONS_READ = 8
# How many characters around a mention are searched for each kind of clue.
_REACH_BEFORE = 45
_REACH_AFTER = 120
_REACH_BEFORE_FIRST = 200
_REACH_OF_EXAMPLE = 60
_REACH_OF_INITIALS = 80

_KIND = (
    "(?:method|model|framework|approach|algorithm|system|architecture|network|solution|technique"
    "|pipeline|benchmark|dataset|corpus|tool|library|agent|scheme|strategy|paradigm|metric)"
)
_COMPONENT = "(?:module|loss|mechanism|block|layer|strategy|task|problem|setting)"
_QUOTE = "[“‘\"']?"

_BEFORE_MENTION = {
    Clue.OFFERED: re.compile(
        rf"\b(?:{OFFER_VERB}|build|built)(?: here)?,? (?:the |an? )?(?:novel |new )?{_QUOTE}$"
    ),
    Clue.CHRISTENED: re.compile(
        rf"""
        \b
        (?: called | named | dubbed | termed | coined | namely | name | entitled
          | (?:known|denoted) [ ]as
          | (?:referred|refer) [ ]to (?:[ ]\w+){{0,2}} [ ]as
          | (?:call|name|term|dub|coin) (?:[ ]it|[ ]this|[ ]our|[ ]the)? (?:[ ]\w+){{0,2}}
        )
        (?:[ ]as)? [,:]? [ ] (?:the[ ])? {_QUOTE} $
        """,
        re.VERBOSE,
    ),
    Clue.AFTER_KIND: re.compile(rf"\b{_KIND}(?:,? |: | ?[—–] ?){_QUOTE}$"),
    Clue.OURS: re.compile(r"\b(?:[Oo]ur|proposed) $"),
    Clue.RIVAL: re.compile(
        r"""
        \b
        (?: than | like | as | over | against | [Uu]nlike | outperforms? | outperforming | to
          | e\.g\.,? | including | existing | popular | standard | vanilla | adapt | extend
          | recent | upon
        )
        [ ] (?:the[ ])? $
        """,
        re.VERBOSE,
    ),
    Clue.AFTER_PREPOSITION: re.compile(r"\b(?:on|in|for|from) (?:the )?$"),
    Clue.LISTED: re.compile(r"(?:\band|[A-Z\d],) $"),
    Clue.IN_RESULT: re.compile(
        r"""
        \b
        (?: (?:show|demonstrate|indicate|reveal|confirm|suggest) s? [ ]that
          | (?:effectiveness|superiority) [ ]of
        )
        [ ] $
        """,
        re.VERBOSE,
    ),
    Clue.AFTER_COMMA: re.compile(r"[a-z], $"),
    Clue.OBJECT: re.compile(r"\b(?:that|of|evaluate|apply|validate|train) $"),
}
_AFTER_MENTION = {
    Clue.DESCRIBED: re.compile(
        r"""
        [”’"']? \)? (?:[ ]\([^()]*\))?   # what closes the name, and an aside
        (?: , | : | [ ]?[—–-] ) [ ]?
        (?: an? | the[ ]first | the | which | short[ ]for ) [ ]
        """,
        re.VERBOSE,
    ),
    Clue.DESCRIBED_WITHOUT_COMMA: re.compile(r"\)? an? "),
    Clue.ACTS: re.compile(r"\)? (?:is|can|has|[a-z]+ly|also|not only|first|[a-z]+[^s\W]s) "),
    Clue.WINS: re.compile(
        r"(?: [a-z]+ly| can| also)? "
        r"(?:outperform|achiev|surpass|improv|reduc|attain|consist|compris|enabl|use)"
    ),
    Clue.CITED: re.compile(
        r"""
        [ ] [(\[]
        (?: [A-Z][\w-]+ [ ] (?: et[ ]al | (?:and|&)[ ]\w+,?[ ]\d )   # (Smith and Lee, 2020)
          | \d+ [,\]]                                                # [12]
        )
        """,
        re.VERBOSE,
    ),
    Clue.MODIFIES: re.compile(r"-[a-z]"),
    Clue.BEFORE_KIND: re.compile(rf"\)? {_KIND}\b"),
    Clue.RESOURCE: re.compile(r"\)?(?:,? an? [^.]{0,50})? (?:dataset|benchmark|corpus)"),
    Clue.COMPONENT: re.compile(rf"\)?(?:,? an? [\w -]{{0,25}})? {_COMPONENT}"),
}
_AT_FIRST_MENTION = {
    Clue.RIVAL: Clue.FIRST_RIVAL,
    Clue.AFTER_PREPOSITION: Clue.FIRST_AFTER_PREPOSITION,
    Clue.LISTED: Clue.FIRST_LISTED,
    Clue.MODIFIES: Clue.FIRST_MODIFIES,
    Clue.DESCRIBED: Clue.FIRST_DESCRIBED,
    Clue.ACTS: Clue.FIRST_ACTS,
    Clue.CITED: Clue.SOMEONE_ELSES,
}
# These end at the bracket of `Long Name (X)`.
_BEFORE_ABBREVIATION = {
    Clue.LONG_NAME_CAPITALISED: re.compile(r"[A-Z][\w-]+[”\"]?(?: [a-z]+)? \($"),
    Clue.LONG_NAME_CHRISTENED: re.compile(
        r"(?:called|named|dubbed|termed|coined|namely|call|name|our)(?: [^ ,.()]+){1,8} \($"
    ),
    Clue.LONG_NAME_OF_KIND: re.compile(rf"(?i:{_KIND}) \($"),
    Clue.LONG_NAME_OF_COMPONENT: re.compile(rf"(?i:{_COMPONENT})s? \($"),
}
_OFFER_UP_TO_BRACKET = re.compile(
    rf"(?:\b{OFFER_VERB}|called|named|dubbed|termed|coined|call|namely)(?: [^ ,.()]+){{1,9}} \($"
)
_LINKING_WORD = re.compile(r" (?:that|which|for|to|using|based|on|by|in|of) ")

_WE_OR_OUR = re.compile(r"\b(?:[Ww]e|[Oo]ur)\b")
_OFFER = re.compile(rf"\b{OFFER_VERB}\b")
_AFTERTHOUGHT = re.compile(
    r"\b(?:also|further|[Aa]dditionally|[Ff]urthermore|Moreover|addition|Finally)\b"
)
_START_OF_EXAMPLES = re.compile(
    r"\b(?:such as|including|like|e\.g\.,?|than|[Uu]nlike|outperforms?|compared (?:to|with)) "
    r"(?:[A-Z][\w-]*,? (?:and )?)*$"
)
# The two sides of a word within `Paired Sock Matching (PaSM)` or `PSM: Paired Sock Matching`.
_REST_OF_LONG_NAME = re.compile(r"(?:,? [\w-]+){1,6} \([A-Z][\w-]*[A-Z]\w*\)")
_START_OF_LONG_NAME = re.compile(r"[A-Z]{2}\w*(?: \(|: )(?:[\w-]+ ){0,6}$")
_ASIDE = re.compile(r" \((?P<text>[^()]+)\)")


def context_clues(mentions: list[Mention]) -> set[Clue]:
    first = mentions[0]
    clues = _clues_around(first)
    clues |= {again for clue, again in _AT_FIRST_MENTION.items() if clue in clues}
    clues |= _introduction_clues(first)
    for mention in mentions[1:_MOST_MENTIONS_READ]:
        clues |= _clues_around(mention)
    return clues


def _clues_around(mention: Mention) -> set[Clue]:
    before = mention.before(_REACH_BEFORE)
    after = mention.after()[:_REACH_AFTER]
    clues = _matching_clues(_BEFORE_MENTION, before)
    clues |= {clue for clue, pattern in _AFTER_MENTION.items() if pattern.match(after)}
    # "Known as X" ends as "such as X" does.
    if Clue.CHRISTENED in clues:
        clues.discard(Clue.RIVAL)
    if Clue.OFFERED in clues and _WE_OR_OUR.search(before):
        clues.add(Clue.OFFERED_BY_AUTHORS)
    # "We propose an X-based sorter" does not propose X.
    if Clue.MODIFIES in clues:
        clues -= {Clue.OFFERED, Clue.CHRISTENED}
    clues.add(Clue.MID_SENTENCE if mention.start else Clue.OPENS_SENTENCE)
    return clues


def _matching_clues(patterns: dict[Clue, re.Pattern[str]], text: str) -> set[Clue]:
    return {clue for clue, pattern in patterns.items() if pattern.search(text)}


def _introduction_clues(first: Mention) -> set[Clue]:
    """The first mention is where a name is introduced, or a known term is spelled out."""
    before = first.before(_REACH_BEFORE_FIRST)
    after = first.after()
    clues = _aside_clues(first.name, after)
    if before.endswith("(") and after.startswith((")", ",", ";")):
        clues |= _abbreviation_clues(before)
    elif _has_initials_nearby(first):
        clues.add(Clue.INITIALS_NEARBY)
    if _START_OF_EXAMPLES.search(first.before(_REACH_OF_EXAMPLE)):
        clues.add(Clue.SOMEONE_ELSES)
    if _REST_OF_LONG_NAME.match(after) or _START_OF_LONG_NAME.search(before):
        clues.add(Clue.WITHIN_LONG_NAME)
    if first.sentence_number == 0 and first.start == 0:
        clues.add(Clue.OPENS_ABSTRACT)
    if _AFTERTHOUGHT.search(before):
        clues.add(Clue.AFTERTHOUGHT)
    if _OFFER.search(before) and AUTHORS_VOICE.search(before):
        clues.add(Clue.IN_OFFER)
    return clues


def _aside_clues(name: str, after: str) -> set[Clue]:
    found = _ASIDE.match(after)
    if not found:
        return set()
    aside = found["text"]
    return true_clues(
        {
            Clue.ABBREVIATED: len(aside) < len(name) and " " not in aside,
            Clue.SPELLED_OUT: len(aside) > len(name),
        }
    )


def _abbreviation_clues(before: str) -> set[Clue]:
    clues = {Clue.ABBREVIATION} | _matching_clues(_BEFORE_ABBREVIATION, before)
    if offer := _OFFER_UP_TO_BRACKET.search(before):
        is_direct = not _LINKING_WORD.search(offer.group())
        clues.add(Clue.LONG_NAME_OFFERED if is_direct else Clue.LONG_NAME_NEAR_OFFER)
    return clues


def _has_initials_nearby(mention: Mention) -> bool:
    before = mention.before(_REACH_OF_INITIALS)
    after = mention.after()[:_REACH_OF_INITIALS]
    return spells(mention.name, before) or spells(mention.name, after)
