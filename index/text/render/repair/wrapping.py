"""Joins hard-wrapped lines, and keeps the breaks between paragraphs and list items.

Of the words broken at a line's end, `algo- rithm` is one word, and `mesh- based` keeps its hyphen.
With no dictionary at hand, the evidence is the text's other words and the shape of the two parts.
"""

import re
from typing import Literal

from index.text.safe import single_spaced

_PARAGRAPH_BREAK = re.compile(r"\n\s*\n")
_LIST_ITEM = re.compile(r"(?P<bullet>[-*•])\s|\(?\d{1,2}[.)]\s")
_CLAUSE_ENDS = (":", ".", ",", ";")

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

_Verdict = Literal["one word", "compound", "unsure"]


def unwrap(text: str) -> str:
    if "- " in text or "-\n" in text:
        text = _mend_broken_words(text)
    if "\n" not in text:
        return single_spaced(text)
    paragraphs = map(_unwrap_paragraph, _PARAGRAPH_BREAK.split(text))
    return "\n\n".join(filter(None, paragraphs))


def _unwrap_paragraph(paragraph: str) -> str:
    lines = [single_spaced(line) for line in paragraph.strip().split("\n")]
    if not _holds_list(lines):
        return " ".join(lines)
    parts = []
    for line in lines:
        item = _LIST_ITEM.match(line)
        if not item:
            parts.append(" " + line)
        elif item["bullet"]:
            parts.append("\n• " + line[item.end() :])
        else:
            parts.append("\n" + line)
    return "".join(parts).strip()


def _holds_list(lines: list[str]) -> bool:
    """Wrapping can put one dash or "2)" first on a line. A list has several, after a clause."""
    item_places = [place for place, line in enumerate(lines) if _LIST_ITEM.match(line)]
    if len(item_places) < 2:
        return False
    first = item_places[0]
    return first == 0 or lines[first - 1].endswith(_CLAUSE_ENDS)


def _mend_broken_words(text: str) -> str:
    breaks = list(filter(_continues_word, _BREAK.finditer(text)))
    if not breaks:
        return text
    whole_words = set(_WORD.findall(_BROKEN_WORD.sub(" ", text).lower()))
    verdicts = {found.start(): _judge(found, whole_words) for found in breaks}
    # A typesetter who split one word split others. Plain wrapping breaks only at real hyphens.
    is_typeset = "one word" in verdicts.values()

    def mend(found: re.Match[str]) -> str:
        if found.start() not in verdicts:
            return found.group()
        keeps_hyphen = verdicts[found.start()] == "compound" or not is_typeset
        return ("-" if keeps_hyphen else "") + found["right"]

    return _BREAK.sub(mend, text)


def _word_before(found: re.Match[str]) -> str:
    word = _LAST_WORD.search(found.string, max(0, found.start() - _LONGEST_WORD), found.start())
    return word.group() if word else ""


def _continues_word(found: re.Match[str]) -> bool:
    right = found["right"]
    hyphen_follows = found.string.startswith("-", found.end())
    if "\n" in found["gap"]:
        return hyphen_follows or right not in _CONJUNCTIONS
    if hyphen_follows and right in _COMPOUND_MIDDLES:
        return True
    return right.islower() and right not in _NOT_A_CONTINUATION and len(_word_before(found)) > 1


def _judge(found: re.Match[str], whole_words: set[str]) -> _Verdict:
    left, right = _word_before(found).lower(), found["right"]
    joined = left + right
    if len(left) < 2 or not joined.isalpha() or not right.islower():
        return "compound"
    if joined in whole_words:
        return "one word"
    if left in _COMPOUND_STARTS or right in _COMPOUND_ENDS or right in _NOT_A_CONTINUATION:
        return "compound"
    if left in _FIRST_SYLLABLES:
        return "one word"
    right_is_word = right in whole_words or right in _WORDS_LIKE_LAST_SYLLABLES
    if not right_is_word and _LAST_SYLLABLES.fullmatch(right):
        return "one word"
    for part in (left, right):
        if len(part) > 3 and part in whole_words:
            return "compound"
    return "unsure"
