"""Mends words broken at a line's end: `algo- rithm` is one word, `mesh- based` keeps its hyphen.

With no dictionary at hand, the evidence is the text's other words and the shape of the two parts.
"""

import re
from enum import Enum, auto
from typing import NamedTuple

# The hyphen comes first and looks back from there, which is much faster.
_BREAK = re.compile(r"-(?<=\w-)(?P<gap> *\n *| +)(?P<right>\w+)")
_BROKEN_WORD = re.compile(r"\b\w+-\s+\w+")
_WORD = re.compile(r"\w+")
_LAST_WORD = re.compile(r"\w+$")
_LONGEST_WORD = 30

# Before these words the hyphen is a suspended one (`pre- and post-`) or a dash.
_CONJUNCTIONS = frozenset(("and", "or", "nor"))
_NOT_A_CONTINUATION = _CONJUNCTIONS | frozenset(
    """to as but vs versus than rather through a an the we i e which that with without is
    are""".split()
)
# As in `state-of- the-art` and `plug- and-play`.
_COMPOUND_MIDDLES = frozenset(("the", "to", "a", "and"))
_COMPOUND_STARTS = frozenset(
    """self non multi semi cross high low well large small real long short fine state one two three
    zero few data model time end first second higher lower near full""".split()
)
_COMPOUND_ENDS = frozenset(
    """based free level scale aware specific wise like time art of dimensional driven order world
    shot trained supervised defined known making learning""".split()
)
# Syllables that begin or end words, and are no words themselves.
_FIRST_SYLLABLES = frozenset(
    """con com pro ex ap al ac ad ef es im dis dif ob ar be en pa ma mo se algo intro demon rep
    reg""".split()
)
_LAST_SYLLABLES = re.compile(
    r"""
      (?:[b-df-hj-np-tv-z]{1,2}[aeiu])? [ts]ion (?:s|al|ally|ed)?   # -tion, -mation, -sional
    | \w? (?:ments?|ness|ings?|ity|ities|ally|ical|ously|tures?|tives?|tively|ances?)
    | [bcdfglmnprstvz]?
      (?:ed|ly|ers?|ies|ous|ent|ents|ence|ences|ates?|ated|ized?|able|ible|ics?|al|els?|ods?)
    | rithms? | lems? | ples? | bles? | tems? | niques? | proach(?:es)? | duces?
    | cal | tors? | ters? | tial | cient(?:ly)? | ful
    """,
    re.VERBOSE,
)
_WORDS_LIKE_LAST_SYLLABLES = frozenset(
    """led fed red bed per rate rates rated gate gated gates date late able table sized size ring
    city vision fusion nation natives native future mature dance sing king wing""".split()
)


class _Break(NamedTuple):
    left: str
    right: str
    start: int
    """Of the hyphen."""
    end: int
    """Of the white space after the hyphen."""


class _Verdict(Enum):
    ONE_WORD = auto()
    COMPOUND = auto()
    UNSURE = auto()


def mend_broken_words(text: str) -> str:
    breaks = _find_breaks(text)
    if not breaks:
        return text
    unbroken_text = _BROKEN_WORD.sub(" ", text).lower()
    whole_words = set(_WORD.findall(unbroken_text))
    verdicts = [_judge(found.left.lower(), found.right, whole_words) for found in breaks]
    # A typesetter who split one word split others. Plain wrapping breaks only at real hyphens.
    is_typeset = _Verdict.ONE_WORD in verdicts

    parts = []
    copied = 0
    for found, verdict in zip(breaks, verdicts, strict=True):
        parts.append(text[copied : found.start])
        if verdict is _Verdict.COMPOUND or not is_typeset:
            parts.append("-")
        copied = found.end
    parts.append(text[copied:])
    return "".join(parts)


def _find_breaks(text: str) -> list[_Break]:
    breaks = []
    for found in _BREAK.finditer(text):
        left = _word_before(text, found.start())
        if _continues_word(found, left):
            breaks.append(_Break(left, found["right"], found.start(), found.end("gap")))
    return breaks


def _word_before(text: str, place: int) -> str:
    word = _LAST_WORD.search(text, max(0, place - _LONGEST_WORD), place)
    return word.group() if word else ""


def _continues_word(found: re.Match[str], left: str) -> bool:
    right = found["right"]
    hyphen_follows = found.string.startswith("-", found.end())
    if "\n" in found["gap"]:
        return hyphen_follows or right not in _CONJUNCTIONS
    if hyphen_follows and right in _COMPOUND_MIDDLES:
        return True
    return len(left) > 1 and right.islower() and right not in _NOT_A_CONTINUATION


def _judge(left: str, right: str, whole_words: set[str]) -> _Verdict:
    joined = left + right
    if len(left) < 2 or not joined.isalpha() or not right.islower():
        return _Verdict.COMPOUND
    if joined in whole_words:
        return _Verdict.ONE_WORD
    if left in _COMPOUND_STARTS or right in _COMPOUND_ENDS or right in _NOT_A_CONTINUATION:
        return _Verdict.COMPOUND
    if left in _FIRST_SYLLABLES:
        return _Verdict.ONE_WORD
    right_is_word = right in whole_words or right in _WORDS_LIKE_LAST_SYLLABLES
    if not right_is_word and _LAST_SYLLABLES.fullmatch(right):
        return _Verdict.ONE_WORD
    for part in (left, right):
        if len(part) > 3 and part in whole_words:
            return _Verdict.COMPOUND
    return _Verdict.UNSURE
