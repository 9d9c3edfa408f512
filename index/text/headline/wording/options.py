"""Collects the clauses of an abstract that could be its headline."""

import re

from index.text.headline.wording.contribution import Wording, stated_contribution
from index.text.headline.wording.shorten import FIRST_GLANCE, without_praise

_DESCRIPTION = re.compile(
    r"""
    [”’"]? \)? (?:[ ]\([^()]*\))?   # what closes the name, and an aside
    (?: [ ] (?:framework|method|model|algorithm|approach|dataset|benchmark) )?
    (?: (?: , | : | [ ]?[—–] | [ ]- | ,?[ ](?:which[ ])?is | :[ ][^,]{1,70}, ) [ ]?
        (?= (?:an?|the[ ]first|the[ ]largest) [ ] )   # X, a sorter
      | ,? [ ] (?:which|that) [ ]                     # X, which sorts
    )
    (?P<description> .+ )
    """,
    re.VERBOSE,
)
_LONG_NAME_AFTER = re.compile(r" \((?P<long_name>[^()]+ [^()]+ [^()]+)\)")
_LONG_NAME_BEFORE = re.compile(
    r"""
    (?: ^ | (?<=[ ]) )
    (?P<long_name>
        (?: [A-Z][\w’-]* [ ] (?:(?:of|for|and|with|via|in|by|from|through|to)[ ])? ){2,9}
    )
    \( $
    """,
    re.VERBOSE,
)
_LONGEST_LONG_NAME = 150
_CITATION = re.compile(r"\d{4}|et al")
# The two sides of a name that is its sentence's subject: "In tests, our X quickly sorts".
_BEFORE_SUBJECT = re.compile(r"(?:[^,]{1,40}, )?(?:[Oo]ur |The )?")
_AFTER_SUBJECT = re.compile(r" (?:[a-z]+ly )?[a-z]+s ")

_AFTERTHOUGHT = re.compile(
    r"\b(?:also|further|[Ff]inally|Furthermore|Moreover|Additionally|[Ee]xperiments?|code)\b"
)
_REACH_OF_AFTERTHOUGHT = 40
_CALLED = (
    r"[,—–]? ?\(?(?:(?:which |that )?we )?"
    r"(?:called|named|dubbed|termed|coined|call|term|namely|(?:known|referred to) as)"
)
_CALLED_ANOTHER_NAME = re.compile(r" (?:named|called|termed|dubbed) (?=[A-Z])")
_BROKEN_START = re.compile(r"[,:(]|\S*\)")

# These are on the scale of the verbs' weights, where "we propose" has 3.
_DESCRIPTION_WEIGHTS = (5.5, 4, 2.5)  # at the name's first, second and third mention
_ACTION_WEIGHTS = (0.5, -0.5, -1.5)  # likewise
_LONG_NAME_WEIGHT = 5
_NAME_REMOVED_BONUS = 1
_LATENESS_PENALTY = 1.3  # for each contribution that was stated earlier
_AFTERTHOUGHT_PENALTY = 2
_GARBLED_PENALTY = 4


def wordings_about_name(sentences: list[str], name: str) -> list[Wording]:
    """What the abstract says that the named thing is, what its letters mean, or what it does."""
    whole_name = re.compile(rf"(?<![\w/-]){re.escape(name)}s?(?![\w-])")
    mentions = list(filter(None, map(whole_name.search, sentences)))
    wordings = []
    for number, mention in enumerate(mentions[: len(_DESCRIPTION_WEIGHTS)]):
        before = mention.string[: mention.start()]
        after = mention.string[mention.end() :]
        if description := _description(after):
            wordings.append(Wording(description, _DESCRIPTION_WEIGHTS[number]))
        if long_name := _long_name(before, after):
            wordings.append(Wording(long_name + _after_long_name(after), _LONG_NAME_WEIGHT))
        if _BEFORE_SUBJECT.fullmatch(before) and _AFTER_SUBJECT.match(after):
            wordings.append(Wording(after.strip(), _ACTION_WEIGHTS[number]))
    return wordings


def _description(after: str) -> str:
    found = _DESCRIPTION.match(after)
    return found["description"] if found else ""


def _long_name(before: str, after: str) -> str | None:
    """From `X (Its Long Name)` or `Long Name (X)`."""
    if found := _LONG_NAME_AFTER.match(after):
        is_citation = _CITATION.search(found["long_name"])
        return None if is_citation else found["long_name"]
    if not after.startswith(")"):
        return None
    found = _LONG_NAME_BEFORE.search(before[-_LONGEST_LONG_NAME:])
    return found["long_name"].strip() if found else None


def _after_long_name(after: str) -> str:
    description = _description(after)
    if description.startswith(("a ", "an ", "the ")):
        return ", " + without_praise(description)
    _, _, rest = after.partition(")")
    return rest


def wordings_about_paper(sentences: list[str], name: str | None) -> list[Wording]:
    """What the authors say that they do. The earlier, the likelier to be the main thing."""
    wordings: list[Wording] = []
    for sentence in sentences:
        stated = stated_contribution(sentence)
        if not stated:
            continue
        clause = stated.clause
        weight = stated.weight - _LATENESS_PENALTY * len(wordings)
        if _AFTERTHOUGHT.search(sentence[:_REACH_OF_AFTERTHOUGHT]):
            weight -= _AFTERTHOUGHT_PENALTY
        if name and name in clause:
            clause = _without_name(clause, name)
            if name in clause[:FIRST_GLANCE] or _BROKEN_START.match(clause):
                weight -= _GARBLED_PENALTY
            elif name not in clause:
                weight += _NAME_REMOVED_BONUS
        wordings.append(Wording(clause, weight))
    return wordings


def _without_name(clause: str, name: str) -> str:
    """The clause as it reads after `name: `."""
    quoted = rf"[“\"]?{re.escape(name)}[”\"]?(?![\w-])"
    aside = r"(?: \([^()]*\))?"
    as_insertion = (
        rf"{_CALLED} (?:the )?{quoted}{aside}[,)]?"  # a sorter, called X, for socks
        rf"| \({quoted}\)"  # a sorter (X) for socks
        rf"|, {quoted}(?:,|(?=\.))"  # a sorter, X, for socks
    )
    after_noun = rf"(?<=[a-z]) {quoted}(?= (?:for|to|that) )"  # a sorter X for socks
    at_start = rf"^{quoted}{aside}[,:]? (?:which |that )?"  # X, which sorts socks
    for pattern in (as_insertion, after_noun, at_start):
        clause = re.sub(pattern, "", clause)
    return _CALLED_ANOTHER_NAME.sub(", ", clause)
