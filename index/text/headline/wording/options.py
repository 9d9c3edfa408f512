"""Collects the clauses of an abstract that could be its headline."""

import re

from index.text.headline.wording.contribution import Form, Wording, stated_contribution

# Stands for the name while the patterns run, as compiling them for each name would be slow.
_NAME = "\ue000"
_MENTION = re.compile(rf"{_NAME}(?<![\w/-].)s?(?![\w-])")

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
_REACH_OF_NAME = 60
_CALLED = (
    r"[,—–]? ?\(?(?:(?:which |that )?we )?"
    r"(?:called|named|dubbed|termed|coined|call|term|namely|(?:known|referred to) as)"
)
_QUOTED = rf"[“\"]?{_NAME}[”\"]?(?![\w-])"
_ASIDE = r"(?: \([^()]*\))?"
_NAME_IN_CLAUSE = (
    re.compile(
        rf"{_CALLED} (?:the )?{_QUOTED}{_ASIDE}[,)]?"  # a sorter, called X, for socks
        rf"| \({_QUOTED}\)"  # a sorter (X) for socks
        rf"|, {_QUOTED}(?:,|(?=\.))"  # a sorter, X, for socks
    ),
    re.compile(rf"(?<=[a-z]) {_QUOTED}(?= (?:for|to|that) )"),  # a sorter X for socks
    re.compile(rf"^{_QUOTED}{_ASIDE}[,:]? (?:which |that )?"),  # X, which sorts socks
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


def wordings_of(sentences: list[str], name: str | None) -> list[Wording]:
    if not name:
        return _wordings_about_paper(sentences)
    marked = [sentence.replace(name, _NAME) for sentence in sentences]
    wordings = _wordings_about_name(marked) + _wordings_about_paper(marked)
    return [wording._replace(clause=wording.clause.replace(_NAME, name)) for wording in wordings]


def _wordings_about_name(sentences: list[str]) -> list[Wording]:
    """What the abstract says that the named thing is, what its letters mean, or what it does."""
    mentions = list(filter(None, map(_MENTION.search, sentences)))
    wordings = []
    for number, mention in enumerate(mentions[: len(_DESCRIPTION_WEIGHTS)]):
        before = mention.string[: mention.start()]
        after = mention.string[mention.end() :]
        place = sentences.index(mention.string)
        if description := _description(after):
            wordings.append(
                Wording(description, _form_of(description), _DESCRIPTION_WEIGHTS[number], place)
            )
        if long_name := _long_name(before, after):
            wordings.append(
                Wording(long_name + _after_long_name(after), Form.THING, _LONG_NAME_WEIGHT, place)
            )
        if _BEFORE_SUBJECT.fullmatch(before) and _AFTER_SUBJECT.match(after):
            wordings.append(Wording(after.strip(), Form.ACTION, _ACTION_WEIGHTS[number], place))
    return wordings


def _description(after: str) -> str:
    found = _DESCRIPTION.match(after)
    return found["description"] if found else ""


def _form_of(description: str) -> Form:
    return Form.THING if description.startswith(("a ", "an ", "the ")) else Form.ACTION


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
    if _form_of(description) is Form.THING:
        return ", " + description
    _, _, rest = after.partition(")")
    return rest


def _wordings_about_paper(sentences: list[str]) -> list[Wording]:
    """What the authors say that they do. The earlier, the likelier to be the main thing."""
    wordings = []
    earlier = 0
    for place, sentence in enumerate(sentences):
        stated = stated_contribution(sentence)
        if not stated:
            continue
        clause = stated.clause
        weight = stated.weight - _LATENESS_PENALTY * earlier
        if stated.weight > 0:
            earlier += 1
        if _AFTERTHOUGHT.search(sentence[:_REACH_OF_AFTERTHOUGHT]):
            weight -= _AFTERTHOUGHT_PENALTY
        if _NAME in clause:
            clause = _without_name(clause)
            if _NAME in clause[:_REACH_OF_NAME] or _BROKEN_START.match(clause):
                weight -= _GARBLED_PENALTY
            elif _NAME not in clause:
                weight += _NAME_REMOVED_BONUS
        wordings.append(Wording(clause, stated.form, weight, place))
    return wordings


def _without_name(clause: str) -> str:
    """The clause as it reads after `name: `."""
    for pattern in _NAME_IN_CLAUSE:
        clause = pattern.sub("", clause)
    return _CALLED_ANOTHER_NAME.sub(", ", clause)
