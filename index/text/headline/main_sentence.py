"""Splits text into sentences, and finds the one that says what a paper does.

Both are quick enough for every cursor move.
"""

import re

READ_AT_MOST = 4000  # characters

_SENTENCE_END = re.compile(
    r"""
      [.?!] [”’")]? [ ]
      (?= [^a-z\s] | [a-z]+[A-Z] )   # a sentence may start with a name such as cryoSplat
    | \n+
    """,
    re.VERBOSE,
)
_ABBREVIATION = re.compile(
    r"""
    (?: \b (?:e\.g|i\.e|al|vs|cf|Fig|Eq|Sec|No|Dr|St|resp|approx|w\.r\.t|i\.i\.d|a\.k\.a)
      | \.[A-Z]   # U.S.
    ) $
    """,
    re.VERBOSE,
)
_LONGEST_ABBREVIATION = 7

# Patterns for `re.VERBOSE`. A verb may be in any tense.
AUTHORS = r"""
    \b (?: [Ww]e | I
         | (?:[Tt]his|[Oo]ur|[Tt]he(?:[ ]present)?)
           [ ] (?:paper|work|study|article|note|research|thesis|review|survey)
       )
    (?: [ ] (?: here | also | then | first | further | thus | therefore | now | instead
              | will | have | has | (?!apply|rely) [a-z]+ly
              | (?:aims?|aimed|seeks?|attempts?) [ ]to
            )
    )* [ ]
"""
PROPOSE = "propos|introduc|present"  # without their endings
OFFER = rf"(?:{PROPOSE}|develop|describ|devis|design|contribut|offer)(?:e?s|ed?)?\b"
PROVIDE = r"(?:provid|giv|construct|build|creat|curat|releas|report|deriv)(?:e?s|ed?)?\b"
STUDY = r"""
    (?: stud[yi] | investigat | consider | examin | explor | analy[sz] | address | tackl | revisit
      | characteriz | identif[yi] | focus(?:e[sd])?[ ]on
    ) (?:e?s|ed?)? \b
"""
FIND = r"(?:shown?|demonstrat|prov|find|found|argu|reveal|establish|discover)(?:e?s|ed?)?\b"
AIM = r"""
    (?: \b (?:aim|purpose|objective|goal)s? [ ]of[ ] (?:this|our|the[ ]present)
        [ ] (?:[a-z-]+[ ]){1,3} (?:is|was|were)
      | ^ (?i: aims? | purpose | objectives? ) :
    ) [ ] [Tt]o [ ]
"""
_EXTEND = r"(?:formulat|extend|generaliz|adapt|ask|answer|resolv|settl|initiat)"
_REMARK = r"(?:evaluat|validat|test|conduct|perform|hope|believ|observ|note|discuss|bridg|fill|can)"
_PASSIVE = rf"""
    ^ (?:In[ ]this[ ]\w+,[ ])? (?:An?|The) [ ] .{{10,200}}? [ ] (?:is|are|was|were)
    [ ] (?:{PROPOSE}|describ|investigat|examin|studi|assess)ed
"""

# How surely each announces the main contribution. The first that fits counts.
_VERB_WEIGHTS = {OFFER: 3, STUDY: 2.5, PROVIDE: 2, _EXTEND: 2, FIND: 1.5, _REMARK: -1}
_WEIGHT_OF_OTHER_VERB = 0.5
_WEIGHT_WITHOUT_AUTHORS = 2.5
_NAME_BONUS = 3  # for the sentence that brings in the name
_LATENESS_PENALTY = 1.3  # for each contribution that was stated earlier
_AFTERTHOUGHT_PENALTY = 2

_AUTHORS = re.compile(AUTHORS, re.VERBOSE)
_WITHOUT_AUTHORS = re.compile(rf"{AIM} | {_PASSIVE} | \bquestion[,:][ ].+\?", re.VERBOSE)
_AFTERTHOUGHT = re.compile(
    r".{0,35}\b(?:also|further|[Ff]inally|Furthermore|Moreover|Additionally|[Ee]xperiments?|code)\b"
)


def split_sentences(text: str) -> list[str]:
    sentences = []
    start = 0
    for end in _SENTENCE_END.finditer(text):
        stop = end.start()
        earliest = max(0, stop - _LONGEST_ABBREVIATION)
        if text[stop] != "." or not _ABBREVIATION.search(text, earliest, stop):
            sentences.append(text[start : end.end()].strip())
            start = end.end()
    sentences.append(text[start:].strip())
    return [sentence for sentence in sentences if sentence]


def main_sentence(text: str, name: str | None) -> tuple[int, int] | None:
    """Its start and end in `text`, or None if no sentence speaks of the paper itself."""
    sentences = split_sentences(text[:READ_AT_MOST])
    if len(text) > READ_AT_MOST:
        sentences = sentences[:-1]  # It may be cut off.
    number = main_sentence_number(sentences, name)
    if number is None:
        return None
    end = 0
    for sentence in sentences[: number + 1]:
        end = text.index(sentence, end) + len(sentence)
    return end - len(sentences[number]), end


def main_sentence_number(sentences: list[str], name: str | None) -> int | None:
    weights: dict[int, float] = {}
    earlier = 0
    is_named = False
    for number, sentence in enumerate(sentences):
        stated = _stated_weight(sentence)
        weight = stated - _LATENESS_PENALTY * earlier
        earlier += stated > 0
        if _AFTERTHOUGHT.match(sentence):
            weight -= _AFTERTHOUGHT_PENALTY
        if name and not is_named and name in sentence:
            is_named = True
            weight += _NAME_BONUS
        if weight > 0:
            weights[number] = weight
    return max(weights, key=weights.__getitem__, default=None)


def _stated_weight(sentence: str) -> float:
    authors = _AUTHORS.search(sentence)
    if not authors:
        return _WEIGHT_WITHOUT_AUTHORS if _WITHOUT_AUTHORS.search(sentence) else 0
    for verb, weight in _VERB_WEIGHTS.items():
        if re.compile(verb, re.VERBOSE).match(sentence, authors.end()):
            return weight
    return _WEIGHT_OF_OTHER_VERB
